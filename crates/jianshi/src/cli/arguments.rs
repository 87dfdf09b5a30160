//! The commands and their flags, with help in the user's language.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use dashu_int::UBig;

use crate::error::Result;
use crate::number::{list, saturated};
use crate::play::Level;
use crate::text::{Language, Message, command, help};

struct Builder(Language);

impl Builder {
    fn text(&self, message: &Message) -> String {
        message.text(self.0).to_owned()
    }

    fn argument(&self, name: &'static str, help: Message) -> Arg {
        Arg::new(name).help(self.text(&help)).allow_negative_numbers(true).help_heading(self.text(&help::arguments()))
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

    fn choice(&self, name: &'static str, value: &'static str, choices: &[&'static str], help: Message) -> Arg {
        let parser = PossibleValuesParser::new(choices.iter().copied());
        self.option(name, value, help).value_parser(parser).hide_possible_values(true)
    }

    fn command(&self, name: &'static str, about: Message, examples: &[&str]) -> Command {
        let examples: String = examples.iter().map(|example| format!("\n  jianshi {example}")).collect();
        let template = format!("{{about}}\n\n{}: {{usage}}\n\n{{all-args}}{{after-help}}", self.text(&help::usage()));
        Command::new(name)
            .about(self.text(&about))
            .after_help(format!("{}:{examples}", self.text(&help::examples())))
            .help_template(template)
            .disable_help_flag(true)
    }

    fn game(&self) -> Arg {
        self.argument("GAME", help::game()).required(true)
    }

    fn misere(&self) -> Arg {
        self.flag("misere", help::misere()).alias("misère")
    }

    fn plot(&self) -> Arg {
        self.option("plot", "FILE", help::plot()).value_parser(value_parser!(std::path::PathBuf))
    }

    fn checkpoint(&self) -> Arg {
        self.option("checkpoint", "FILE", help::checkpoint()).value_parser(value_parser!(std::path::PathBuf))
    }

    fn region(&self) -> [Arg; 9] {
        [
            self.game(),
            self.misere(),
            self.option("where", "COND", help::condition()).allow_hyphen_values(true),
            self.option("heaps", "D", help::heaps()),
            self.option("max", "N", help::max()),
            self.flag("sorted", help::sorted()).conflicts_with("ordered"),
            self.flag("ordered", help::ordered()),
            self.option("numeral", "SYSTEM", help::beside_numeral()),
            self.choice("format", "FORMAT", &["text", "csv", "json", "markdown", "latex"], help::table_format()),
        ]
    }

    fn shared(&self) -> impl Iterator<Item = Arg> {
        let heading = self.text(&help::shared_options());
        [
            self.flag("json", help::json()),
            self.choice("lang", "en|zh", &["en", "zh"], help::lang()),
            self.option("threads", "T", help::threads()),
            self.option("time", "SECONDS", help::time()),
            self.option("memory", "SIZE", help::memory()),
            self.flag("help", help::help()).short('h').action(ArgAction::Help),
        ]
        .into_iter()
        .map(move |argument| argument.global(true).help_heading(&heading).display_order(1000))
    }
}

pub(super) fn command(language: Language) -> Command {
    let build = Builder(language);
    let solve = build
        .command(
            "solve",
            help::solve(),
            &[
                "solve nim 3 4 5 --explain",
                "solve wythoff 10^100 10^101",
                "solve fibonacci 17 --all",
                "solve nim 3 4 + 'n -> n - k*k' 30",
            ],
        )
        .arg(build.game())
        .arg(build.argument("NUMBERS", help::numbers()).num_args(0..))
        .arg(build.flag("all", help::all()))
        .arg(build.flag("explain", help::explain()))
        .arg(build.flag("grundy", help::grundy()))
        .arg(build.misere());
    let batch = build
        .command(
            "batch",
            help::batch(),
            &[
                "batch wythoff pairs.txt --words 1,0",
                "batch nim --cases --counted < input.txt",
                "batch bash:_ --print move",
            ],
        )
        .arg(build.game())
        .arg(build.argument("FILE", help::file()).value_parser(value_parser!(std::path::PathBuf)))
        .arg(build.misere())
        .arg(build.flag("cases", help::cases()))
        .arg(build.flag("counted", help::counted()))
        .arg(build.flag("until-zero", help::until_zero()))
        .arg(build.option("words", "FIRST,SECOND", help::words()).allow_hyphen_values(true))
        .arg(build.choice("print", "WHAT", &["winner", "grundy", "move", "move-count"], help::print()));
    let table = build
        .command(
            "table",
            help::table(),
            &[
                "table nim --first 17 --numeral binary",
                "table wythoff --first 16 --numeral fibonacci",
                "table wythoff --heaps 4 --max 11 --format csv",
            ],
        )
        .args(build.region())
        .arg(build.option("first", "K", help::first()))
        .arg(build.plot());
    let count = build
        .command("count", help::count(), &["count wythoff --max 10^18", "count wythoff --heaps 4 --max 383 --ordered"])
        .args(build.region())
        .mut_arg("max", |max| max.required(true))
        .arg(build.flag("sum", help::sum()))
        .arg(build.flag("winning", help::winning()));
    let values = build
        .command(
            "values",
            help::values(),
            &["values kayles --max 100", "values wythoff --max 15", "values 'n -> n - k*k' --max 1000 --summary"],
        )
        .args([build.game(), build.misere().hide(true), build.option("max", "N", help::max()).required(true)])
        .arg(build.option("heaps", "D", help::heaps()))
        .arg(build.choice("format", "FORMAT", &["text", "bfile", "csv", "json"], help::values_format()))
        .args([build.flag("summary", help::summary()), build.plot(), build.checkpoint()]);
    let period = build
        .command(
            "period",
            help::period(),
            &["period kayles", "period subtract:2,4,7", "period 0.6 --time 1h --checkpoint officers.run"],
        )
        .args([
            build.game(),
            build.misere().hide(true),
            build.option("max", "N", help::period_max()),
            build.checkpoint(),
        ]);
    let prove = build
        .command(
            "prove",
            help::prove(),
            &[
                "prove wythoff",
                "prove 'n -> n - k if 2*k <= n'",
                "prove wythoff --claim 'min(a, b) == floor(abs(a - b) * phi)'",
            ],
        )
        .args([build.game(), build.misere(), build.option("heaps", "D", help::heaps())])
        .arg(build.option("numeral", "SYSTEM", help::proof_numeral()))
        .arg(build.option("claim", "COND", help::claim()).allow_hyphen_values(true))
        .arg(build.option("out", "CERTIFICATE", help::out()).value_parser(value_parser!(std::path::PathBuf)));
    let certificate = build
        .argument("CERTIFICATE", help::certificate())
        .required(true)
        .value_parser(value_parser!(std::path::PathBuf));
    let check = build
        .command("check", help::check(), &["prove wythoff --out wythoff.json", "check wythoff.json"])
        .arg(&certificate);
    let export = build
        .command(
            "export",
            help::export(),
            &[
                "export wythoff.json --to cpp --out wythoff.cpp",
                "export wythoff.json --to dot | dot -Tsvg > wythoff.svg",
            ],
        )
        .arg(certificate)
        .arg(build.choice("to", "FORMAT", &["walnut", "cpp", "python", "dot"], help::export_format()).required(true))
        .arg(build.choice("part", "PART", &["automaton", "script"], help::walnut_part()))
        .arg(build.option("out", "FILE", help::export_out()).value_parser(value_parser!(std::path::PathBuf)));
    let play = build
        .command(
            "play",
            help::play(),
            &["play nim 3 4 5", "play wythoff 9 14 --level easy", "play bash:3 21 --misere --humans"],
        )
        .args([build.game(), build.argument("NUMBERS", help::numbers()).num_args(0..), build.misere()])
        .arg(build.choice("first", "WHO", &["you", "computer"], help::first_player()))
        .arg(build.choice("level", "LEVEL", &Level::NAMES, help::level()))
        .arg(build.option("seed", "N", help::seed()))
        .arg(build.flag("humans", help::humans()).conflicts_with_all(["first", "level", "seed"]));
    let serve = build.command("serve", help::serve(), &["serve", "serve --port 0 --time 60"]).arg(build.option(
        "port",
        "P",
        help::port(),
    ));
    let numeral = build
        .command(
            "numeral",
            help::numeral(),
            &["numeral fibonacci 100", "numeral basis:1,3,7,20 45", "numeral primes 1000000101 --decode"],
        )
        .arg(build.argument("SYSTEM", help::system()).required(true))
        .arg(build.argument("NUMBERS", help::numerals()).num_args(1..).required(true))
        .arg(build.flag("decode", help::decode()));
    let games = build
        .command("games", help::games(), &["games", "games wythoff"])
        .arg(build.game().required(false))
        .arg(build.option("heaps", "D", help::heaps()));
    let shell = build.argument("SHELL", help::shell()).required(true).hide_possible_values(true);
    let completions = build
        .command(
            "completions",
            help::completions(),
            &["completions bash > ~/.local/share/bash-completion/completions/jianshi"],
        )
        .arg(shell.value_parser(value_parser!(clap_complete::Shell)));
    let help =
        build.command("help", help::help_command(), &["help solve"]).arg(build.argument("COMMAND", help::commands()));
    build
        .command(
            "jianshi",
            help::about(),
            &["solve nim 3 4 5 --explain", "table wythoff --first 16 --numeral fibonacci", "solve --help"],
        )
        .bin_name("jianshi")
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .max_term_width(100)
        .args_override_self(true)
        .subcommand_help_heading(build.text(&help::commands()))
        .arg(build.flag("version", help::version()).short('V').action(ArgAction::Version))
        .args(build.shared())
        .disable_help_subcommand(true)
        .subcommands([
            solve,
            batch,
            table,
            count,
            values,
            period,
            prove,
            check,
            export,
            play,
            serve,
            numeral,
            games,
            completions,
            help,
        ])
}

pub(super) fn text<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a str> {
    matches.get_one::<String>(name).map(String::as_str)
}

pub(super) fn texts<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = &'a str> {
    matches.get_many::<String>(name).into_iter().flatten().map(String::as_str)
}

/// Reads a flag's value, naming the flag if that fails.
pub(super) fn parsed<T>(matches: &ArgMatches, flag: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    text(matches, flag).map(parse).transpose().map_err(|error| error.within(|fault| command::in_flag(flag, fault)))
}

pub(super) fn number(matches: &ArgMatches, flag: &str) -> Result<Option<UBig>> {
    parsed(matches, flag, list::read_one)
}

/// A count of things, for which the largest word is as good as any larger number.
pub(super) fn amount(matches: &ArgMatches, flag: &str) -> Result<Option<u64>> {
    Ok(number(matches, flag)?.as_ref().map(saturated))
}

pub(super) fn heaps(matches: &ArgMatches) -> Result<Option<usize>> {
    Ok(amount(matches, "heaps")?.map(|heaps| usize::try_from(heaps).unwrap_or(usize::MAX)))
}

/// The value of `--format`, which `--json` also sets.
pub(super) fn format<'a>(matches: &'a ArgMatches, session: &super::Session) -> Result<&'a str> {
    match text(matches, "format") {
        Some(format) if session.json && format != "json" => {
            Err(command::conflict("--json", format!("--format {format}")).into())
        }
        format => Ok(format.unwrap_or(if session.json { "json" } else { "text" })),
    }
}
