//! The commands and their flags, with help in the user's language.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command, value_parser};

use crate::play::Level;
use crate::text::{Interface, Language, Message, help};

/// Wider lines of help are hard to read, however wide the terminal.
const HELP_WIDTH: usize = 100;

/// A place in the help after that of any flag of a command's own.
const AFTER_OWN_FLAGS: usize = 1000;

pub(super) fn command(language: Language) -> Command {
    let grammar = Grammar { language };
    let examples = ["solve nim 3 4 5 --explain", "table wythoff --first 16 --numeral fibonacci", "solve --help"];
    grammar
        .command("jianshi", help::about(), &examples)
        .bin_name("jianshi")
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .max_term_width(HELP_WIDTH)
        .args_override_self(true)
        .subcommand_help_heading(grammar.text(&help::commands()))
        .arg(grammar.flag("version", help::version()).short('V').action(ArgAction::Version))
        .args(grammar.shared_flags())
        .disable_help_subcommand(true)
        .subcommand(grammar.solve())
        .subcommand(grammar.batch())
        .subcommand(grammar.table())
        .subcommand(grammar.count())
        .subcommand(grammar.values())
        .subcommand(grammar.period())
        .subcommand(grammar.quotient())
        .subcommand(grammar.guess())
        .subcommand(grammar.prove())
        .subcommand(grammar.check())
        .subcommand(grammar.export())
        .subcommand(grammar.play())
        .subcommand(grammar.serve())
        .subcommand(grammar.numeral())
        .subcommand(grammar.games())
        .subcommand(grammar.completions())
        .subcommand(grammar.help())
}

struct Grammar {
    language: Language,
}

/// The commands.
impl Grammar {
    fn solve(&self) -> Command {
        let examples = [
            "solve nim 3 4 5 --explain",
            "solve wythoff 10^100 10^101",
            "solve fibonacci 17 --all",
            "solve nim 3 4 + 'n -> n - k*k' 30",
        ];
        self.command("solve", help::solve(), &examples)
            .arg(self.game())
            .arg(self.numbers())
            .arg(self.flag("all", help::all()))
            .arg(self.flag("explain", help::explain()))
            .arg(self.flag("grundy", help::grundy()))
            .arg(self.misere())
            .arg(self.conjecture())
    }

    fn batch(&self) -> Command {
        let examples = [
            "batch wythoff pairs.txt --words 1,0",
            "batch nim --cases --counted < input.txt",
            "batch bash:_ --print move",
        ];
        self.command("batch", help::batch(), &examples)
            .arg(self.game())
            .arg(self.path("FILE", help::file()))
            .arg(self.misere())
            .args(self.batch_layout())
            .arg(self.conjecture())
    }

    fn table(&self) -> Command {
        let examples = [
            "table nim --first 17 --numeral binary",
            "table wythoff --first 16 --numeral fibonacci",
            "table wythoff --heaps 4 --max 11 --format csv",
        ];
        self.command("table", help::table(), &examples)
            .args(self.region())
            .arg(self.option("first", "K", help::first()))
            .arg(self.flag("winning", help::list_winning()))
            .arg(self.flag("draws", help::draws()).conflicts_with("winning"))
            .arg(self.plot())
    }

    fn count(&self) -> Command {
        let examples = ["count wythoff --max 10^18", "count wythoff --heaps 4 --max 383 --ordered"];
        self.command("count", help::count(), &examples)
            .args(self.region())
            .mut_arg("max", |max| max.required(true))
            .arg(self.flag("sum", help::sum()))
            .arg(self.flag("winning", help::winning()))
            .arg(self.flag("draws", help::draws()).conflicts_with("winning"))
    }

    fn values(&self) -> Command {
        let examples =
            ["values kayles --max 100", "values wythoff --max 15", "values 'n -> n - k*k' --max 1000 --summary"];
        self.command("values", help::values(), &examples)
            .arg(self.game())
            .arg(self.refused_misere())
            .arg(self.option("max", "N", help::max()).required(true))
            .arg(self.heaps())
            .arg(self.choice("format", "FORMAT", &["text", "bfile", "csv", "json"], help::values_format()))
            .arg(self.flag("summary", help::summary()))
            .arg(self.flag("genus", help::genus()).conflicts_with_all(["summary", "plot", "checkpoint"]))
            .arg(self.plot())
            .arg(self.checkpoint())
    }

    fn period(&self) -> Command {
        let examples = ["period kayles", "period subtract:2,4,7", "period 0.6 --time 1h --checkpoint officers.run"];
        self.command("period", help::period(), &examples)
            .arg(self.game())
            .arg(self.refused_misere())
            .arg(self.option("max", "N", help::period_max()))
            .arg(self.checkpoint())
    }

    fn quotient(&self) -> Command {
        let examples = ["quotient kayles", "quotient 0.07 --max 33", "quotient 0.123 --out quotient.json"];
        self.command("quotient", help::quotient(), &examples)
            .arg(self.game())
            // It changes nothing here.
            .arg(self.misere().hide(true))
            .arg(self.option("max", "N", help::quotient_max()))
            .arg(self.path_option("out", "CERTIFICATE", help::quotient_out()))
    }

    fn guess(&self) -> Command {
        let examples = [
            "guess 'n -> n - k if 2*k <= n' --grundy",
            "guess 'param m = 3; n -> n - k if k <= m' --free m --where 'm >= 1'",
        ];
        self.command("guess", help::guess(), &examples)
            .arg(self.game())
            .arg(self.flag("grundy", help::guess_grundy()))
            .arg(self.free())
            .arg(self.narrowing())
            .arg(self.heaps())
            .arg(self.misere())
            .arg(self.path_option("out", "FILE.smt2", help::obligations_out()))
    }

    fn prove(&self) -> Command {
        let examples = [
            "prove wythoff",
            "prove 'n -> n - k if 2*k <= n'",
            "prove wythoff --claim 'min(a, b) == floor(abs(a - b) * phi)'",
            "prove nim --heaps 2 --grundy --claim 'grundy == a xor b'",
        ];
        self.command("prove", help::prove(), &examples)
            .arg(self.game())
            .arg(self.misere())
            .arg(self.heaps())
            .arg(self.option("numeral", "SYSTEM", help::proof_numeral()))
            .arg(self.flag("grundy", help::prove_grundy()))
            .arg(self.option("value", "V", help::prove_value()))
            .arg(self.condition("claim", help::claim()))
            .arg(self.free())
            .arg(self.narrowing())
            .arg(self.path_option("out", "CERTIFICATE", help::out()))
    }

    fn check(&self) -> Command {
        let examples = ["prove wythoff --out wythoff.json", "check wythoff.json"];
        self.command("check", help::check(), &examples).arg(self.certificate())
    }

    fn export(&self) -> Command {
        let examples = [
            "export nim --to cpp --cases --counted --words Yes,No",
            "export 'n -> n - k*k' --to python --max 100000",
            "export wythoff.json --to dot | dot -Tsvg > wythoff.svg",
        ];
        self.command("export", help::export(), &examples)
            .arg(self.path("CERTIFICATE", help::exported()).value_name("GAME|CERTIFICATE").required(true))
            .arg(self.choice("to", "FORMAT", &["walnut", "cpp", "python", "dot"], help::export_format()).required(true))
            .arg(self.choice("part", "PART", &["automaton", "script"], help::walnut_part()))
            .arg(self.path_option("out", "FILE", help::export_out()))
            .arg(self.option("max", "N", help::promised_max()))
            .arg(self.flag("conjecture", help::export_conjecture()))
            .arg(self.condition("where", help::promised_condition()))
            .arg(self.free().help(self.text(&help::read_parameter())))
            .arg(self.heaps())
            .arg(self.misere())
            .args(self.batch_layout())
    }

    fn play(&self) -> Command {
        let examples = ["play nim 3 4 5", "play wythoff 9 14 --level easy", "play bash:3 21 --misere --humans"];
        self.command("play", help::play(), &examples)
            .arg(self.game())
            .arg(self.numbers())
            .arg(self.misere())
            .arg(self.choice("first", "WHO", &["you", "computer"], help::first_player()))
            .arg(self.choice("level", "LEVEL", &Level::NAMES, help::level()))
            .arg(self.option("seed", "N", help::seed()))
            .arg(self.flag("humans", help::humans()).conflicts_with_all(["first", "level", "seed"]))
    }

    fn serve(&self) -> Command {
        let examples = ["serve", "serve --port 0 --time 60"];
        self.command("serve", help::serve(), &examples).arg(self.option("port", "P", help::port()))
    }

    fn numeral(&self) -> Command {
        let examples = ["numeral fibonacci 100", "numeral basis:1,3,7,20 45", "numeral primes 1000000101 --decode"];
        self.command("numeral", help::numeral(), &examples)
            .arg(self.argument("SYSTEM", help::system()).required(true))
            .arg(self.argument("NUMBERS", help::numerals()).num_args(1..).required(true))
            .arg(self.flag("decode", help::decode()))
    }

    fn games(&self) -> Command {
        let examples = ["games", "games wythoff"];
        self.command("games", help::games(), &examples).arg(self.game().required(false)).arg(self.heaps())
    }

    fn completions(&self) -> Command {
        let examples = ["completions bash > ~/.local/share/bash-completion/completions/jianshi"];
        let shell = self
            .argument("SHELL", help::shell())
            .required(true)
            .hide_possible_values(true)
            .value_parser(value_parser!(clap_complete::Shell));
        self.command("completions", help::completions(), &examples).arg(shell)
    }

    fn help(&self) -> Command {
        self.command("help", help::help_command(), &["help solve"]).arg(self.argument("COMMAND", help::commands()))
    }
}

/// The arguments that several commands take.
impl Grammar {
    fn shared_flags(&self) -> impl Iterator<Item = Arg> {
        let heading = self.text(&help::shared_options());
        let flags = [
            self.flag("json", help::json()),
            self.choice("lang", "en|zh", &["en", "zh"], help::lang()),
            self.option("threads", "T", help::threads()),
            self.option("time", "SECONDS", help::time()),
            self.option("memory", "SIZE", help::memory()),
            self.flag("verbose", help::verbose()),
            self.flag("help", help::help()).short('h').action(ArgAction::Help),
        ];
        flags.into_iter().map(move |flag| flag.global(true).help_heading(&heading).display_order(AFTER_OWN_FLAGS))
    }

    fn batch_layout(&self) -> [Arg; 6] {
        [
            self.flag("cases", help::cases()),
            self.flag("counted", help::counted()),
            self.flag("parts", help::parts()),
            self.flag("until-zero", help::until_zero()),
            self.option("words", "FIRST,SECOND", help::words()).allow_hyphen_values(true),
            self.choice("print", "WHAT", &["winner", "grundy", "move", "move-count"], help::print()),
        ]
    }

    fn conjecture(&self) -> Arg {
        self.flag("conjecture", help::conjecture())
    }

    fn free(&self) -> Arg {
        self.option("free", "PARAM", help::free()).action(ArgAction::Append).value_delimiter(',')
    }

    fn narrowing(&self) -> Arg {
        self.condition("where", help::narrowing())
    }

    fn region(&self) -> [Arg; 9] {
        [
            self.game(),
            self.misere(),
            self.condition("where", help::condition()),
            self.heaps(),
            self.option("max", "N", help::max()),
            self.flag("sorted", help::sorted()).conflicts_with("ordered"),
            self.flag("ordered", help::ordered()),
            self.option("numeral", "SYSTEM", help::beside_numeral()),
            self.choice("format", "FORMAT", &["text", "csv", "json", "markdown", "latex"], help::table_format()),
        ]
    }

    fn game(&self) -> Arg {
        self.argument("GAME", help::game()).required(true)
    }

    fn numbers(&self) -> Arg {
        self.argument("NUMBERS", help::numbers()).num_args(0..)
    }

    fn certificate(&self) -> Arg {
        self.path("CERTIFICATE", help::certificate()).required(true)
    }

    fn heaps(&self) -> Arg {
        self.option("heaps", "D", help::heaps())
    }

    fn misere(&self) -> Arg {
        self.flag("misere", help::misere()).alias("misère")
    }

    /// Taken only so that the command can say why misère play has no Grundy values.
    fn refused_misere(&self) -> Arg {
        self.misere().hide(true)
    }

    fn plot(&self) -> Arg {
        self.path_option("plot", "FILE", help::plot())
    }

    fn checkpoint(&self) -> Arg {
        self.path_option("checkpoint", "FILE", help::checkpoint())
    }
}

/// The kinds of argument.
impl Grammar {
    fn text(&self, message: &Message) -> String {
        message.text_for(Interface::Command, self.language).to_owned()
    }

    fn command(&self, name: &'static str, about: Message, examples: &[&str]) -> Command {
        let examples: String = examples.iter().map(|example| format!("\n  jianshi {example}")).collect();
        let usage = self.text(&help::usage());
        Command::new(name)
            .about(self.text(&about))
            .after_help(format!("{}:{examples}", self.text(&help::examples())))
            .help_template(format!("{{about}}\n\n{usage}: {{usage}}\n\n{{all-args}}{{after-help}}"))
            .disable_help_flag(true)
    }

    /// Negative numbers are let through, so that they are refused as numbers and not as unknown flags.
    fn argument(&self, name: &'static str, help: Message) -> Arg {
        Arg::new(name).help(self.text(&help)).allow_negative_numbers(true).help_heading(self.text(&help::arguments()))
    }

    fn path(&self, name: &'static str, help: Message) -> Arg {
        self.argument(name, help).value_parser(value_parser!(PathBuf))
    }

    fn flag(&self, name: &'static str, help: Message) -> Arg {
        Arg::new(name)
            .long(name)
            .help(self.text(&help))
            .action(ArgAction::SetTrue)
            .help_heading(self.text(&help::options()))
    }

    fn option(&self, name: &'static str, value: &'static str, help: Message) -> Arg {
        self.flag(name, help).action(ArgAction::Set).value_name(value).allow_negative_numbers(true)
    }

    fn path_option(&self, name: &'static str, value: &'static str, help: Message) -> Arg {
        self.option(name, value, help).value_parser(value_parser!(PathBuf))
    }

    /// A condition may start with a minus sign.
    fn condition(&self, name: &'static str, help: Message) -> Arg {
        self.option(name, "COND", help).allow_hyphen_values(true)
    }

    /// The help names the choices, in the user's language.
    fn choice(&self, name: &'static str, value: &'static str, choices: &[&'static str], help: Message) -> Arg {
        let parser = PossibleValuesParser::new(choices.iter().copied());
        self.option(name, value, help).value_parser(parser).hide_possible_values(true)
    }
}
