//! `jianshi play`.

mod board;
mod prompt;

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Failure, Session, arguments, game, watchdog};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Remedy};
use crate::number::brief;
use crate::play::{Contest, Level};
use crate::query::question::Question;
use crate::text::{Interface, Message, command, play, scripts};
use prompt::Prompt;

struct Computer {
    /// As [`Contest::turn`] counts.
    turn: usize,
    level: Level,
    seed: u64,
}

struct Table<'a> {
    contest: Contest,
    computer: Option<Computer>,
    budget: Budget,
    session: &'a mut Session,
}

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    if session.json {
        return Err(command::conflict("--json", "play").into());
    }
    let contest = watchdog::within(budget, session, |session| Contest::new(game::position(matches, session)?))?;
    let level = Level::named(arguments::text(matches, "level").unwrap_or(Level::NAMES[0]));
    let seed = arguments::amount(matches, "seed")?.unwrap_or_else(|| fastrand::u64(..));
    let turn = usize::from(arguments::text(matches, "first") != Some("computer"));
    let computer = level.filter(|_| !matches.get_flag("humans")).map(|level| Computer { turn, level, seed });
    Table { contest, computer, budget: budget.clone(), session }.play()
}

impl Table<'_> {
    fn say(&mut self, message: &Message) -> Done {
        Ok(writeln!(self.session.out, "{}", message.text_for(Interface::Command, self.session.language))?)
    }

    fn draw(&mut self) -> Done {
        Ok(writeln!(self.session.out, "\n{}\n", board::draw(&self.contest, self.session.language))?)
    }

    /// Each question has the whole time limit, however long the player thought.
    fn fresh(&self) -> Budget {
        self.budget.time_limit().into_iter().fold(self.budget.clone(), Budget::time)
    }

    fn introduce(&mut self) -> Done {
        let budget = self.fresh();
        // Nobody should learn only in mid-game that the computer cannot play it.
        if self.computer.as_ref().is_some_and(|computer| computer.level.thinks()) {
            self.contest
                .ask(Question::default(), &budget)
                .map_err(|error| error.with_remedy(Remedy::Instead(play::play_blind())))?;
        }
        for term in 0..self.contest.position().terms.len() {
            self.say(&self.contest.rules(term))?;
        }
        self.say(&if self.contest.position().convention.is_misere() {
            play::misere_goal()
        } else {
            play::normal_goal()
        })?;
        if self.contest.position().terms.iter().any(|game| game.script().is_some_and(|script| script.has_win())) {
            self.say(&scripts::already_won())?;
        }
        let example = self.contest.options(0, &budget)?.0.into_iter().next();
        let how_to_move = if self.contest.has_scripts() { play::how_to_replace } else { play::how_to_move };
        example.map_or(Ok(()), |step| self.say(&how_to_move(self.contest.say(&step))))
    }

    fn play(&mut self) -> Done {
        self.introduce()?;
        let mut prompt = Prompt::new();
        loop {
            self.draw()?;
            let budget = self.fresh();
            if let Some(winner) = self.contest.winner(&budget)? {
                return self.conclude(winner);
            }
            if let Some(computer) = self.computer.as_ref().filter(|computer| computer.turn == self.contest.turn()) {
                self.session.out.flush()?;
                let step = self.contest.reply(computer.level, computer.seed, &budget)?;
                self.say(&play::my_move(self.contest.say(&step)))?;
                self.contest.play(step);
            } else if !self.take_turn(&mut prompt)? {
                return Ok(());
            }
        }
    }

    /// Talks with the player until the position changes. False if they leave.
    fn take_turn(&mut self, prompt: &mut Prompt) -> Result<bool, Failure> {
        let call =
            if self.computer.is_some() { play::your_move() } else { play::players_move(self.contest.turn() + 1) };
        let (language, per_round) = (self.session.language, 1 + usize::from(self.computer.is_some()));
        while let Some(line) = prompt.ask(call.text(language), &self.budget.untimed(), self.session)? {
            // The time limit may end the process while a huge line is read.
            self.session.out.flush()?;
            let budget = self.fresh();
            let answer = match line.to_lowercase().trim_end_matches(['.', '!', '?']) {
                "quit" | "q" | "exit" | "退出" => break,
                "help" | "" | "帮助" => Ok(play::help()),
                "hint" | "h" | "提示" => {
                    self.contest.ask(Question::default(), &budget).map(|report| self.contest.hint(&report))
                }
                "why" | "w" | "为什么" => self
                    .contest
                    .ask(Question::default().explain(), &budget)
                    .map(|report| Message::verbatim(report.text_for(Interface::Command, language))),
                "undo" | "u" | "悔棋" | "撤销" if self.contest.moves_made() < per_round => {
                    Ok(play::nothing_to_undo())
                }
                "undo" | "u" | "悔棋" | "撤销" => {
                    (0..per_round).for_each(|_| drop(self.contest.undo()));
                    return Ok(true);
                }
                _ => match watchdog::within(&budget, self.session, |_| self.contest.read(&line, &budget)) {
                    Ok(step) => {
                        self.contest.play(step);
                        return Ok(true);
                    }
                    Err(error) if error.kind() == ErrorKind::BadInput => Ok(self.refusal(&line, error)),
                    Err(error) => Err(error),
                },
            };
            self.say(&or_reason(answer, command::undecided)?)?;
        }
        Ok(false)
    }

    fn refusal(&self, line: &str, error: Error) -> Message {
        let refusal = play::not_a_move(error.into_message());
        let amount = crate::number::list::read_one(line).ok();
        match amount.filter(|amount| self.contest.read(&format!("take {amount}"), &self.fresh()).is_ok()) {
            Some(amount) => Message::join(&[refusal, play::or_take(brief(&amount))], &Message::verbatim("\n")),
            None => refusal,
        }
    }

    fn conclude(&mut self, winner: usize) -> Done {
        let review = self.contest.review(winner, &self.fresh());
        self.say(&or_reason(review, play::no_review)?)?;
        self.say(&match &self.computer {
            Some(computer) if computer.turn == winner => play::i_win(),
            Some(_) => play::you_win(),
            None => play::player_wins(winner + 1),
        })
    }
}

/// Advice that cannot be given does not end the game.
fn or_reason(advice: Result<Message, Error>, excuse: impl FnOnce(Message) -> Message) -> Result<Message, Error> {
    advice.or_else(
        |error| if error.kind() == ErrorKind::Cancelled { Err(error) } else { Ok(excuse(error.into_message())) },
    )
}
