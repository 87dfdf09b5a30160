//! A misère quotient, as an answer.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::game::Game;
use crate::budget::Budget;
use crate::certificate::{Certificate, Content, QuotientCertificate};
use crate::error::{Error, Remedy, Result};
use crate::games::Ruleset;
use crate::lang;
use crate::misere::{Class, name, spelt};
use crate::model::Evidence;
use crate::solve::{HeapQuotient, find_quotient};
use crate::text::grid::grid;
use crate::text::{Language, Message, joined, misere};

/// The classes of a game's misère sums, where two sums are of one class if they have the same outcome beside every
/// third. A sum loses just when the product of its heaps' classes is a losing one.
///
/// A class is named by its shortest product of the generators `a`, `b`, …, as in `ab^2`, and the empty sum's is `1`.
/// It serialises as `quotient --json` prints it.
#[derive(Clone, Debug)]
pub struct Quotient {
    game: Ruleset,
    found: HeapQuotient,
}

impl Quotient {
    /// How many classes there are.
    #[must_use]
    pub fn order(&self) -> usize {
        self.found.monoid.order()
    }

    /// The losing classes.
    #[must_use]
    pub fn losing(&self) -> Vec<String> {
        self.losing_classes().map(|class| self.name(class)).collect()
    }

    /// The least heap from which the classes repeat, if a period is proved.
    #[must_use]
    pub fn preperiod(&self) -> Option<u64> {
        self.found.cycle.map(|cycle| cycle.preperiod)
    }

    /// The least period of the classes, if one is proved. The quotient is then that of all heaps.
    #[must_use]
    pub fn period(&self) -> Option<u64> {
        self.found.cycle.map(|cycle| cycle.period)
    }

    /// The class of a heap, unless it is illegal, or beyond the maximum of a quotient without a period.
    #[must_use]
    pub fn class(&self, heap: u64) -> Option<String> {
        let heap = self.found.cycle.map_or(heap, |cycle| cycle.reduce(heap).0);
        Some(self.name((*self.found.classes.get(usize::try_from(heap).ok()?)?)?))
    }

    /// A presentation: pairs of products that are equal, from which all other equations follow.
    #[must_use]
    pub fn relations(&self) -> Vec<(String, String)> {
        self.found.monoid.relations().map(|(word, class)| (spelt(&word), self.name(class))).collect()
    }

    /// The quotient as a file, which [`Certificate::check`] proves again.
    ///
    /// # Errors
    /// Undecided if the rules have a parameter that is a list.
    pub fn certificate(&self) -> Result<Certificate> {
        if self.game.script().is_some_and(|script| !script.list_parameters.is_empty()) {
            return Err(Error::undecided(misere::list_parameter(), Remedy::Nothing));
        }
        let width = self.found.parts.first().map_or(1, |(part, _)| part.len());
        let entries = self
            .found
            .parts
            .iter()
            .map(|(part, class)| part.iter().map(|&number| number as u64).chain([u64::from(*class)]).collect());
        Ok(Certificate(Content::Quotient(QuotientCertificate {
            rules: lang::closed(&self.game.rules(width), &self.game.parameters())?,
            order: self.order(),
            losing: self.losing_classes().collect(),
            products: self.found.monoid.products().to_vec(),
            heaps: entries.collect(),
            preperiod: self.preperiod(),
            period: self.period(),
        })))
    }

    /// The order, a presentation, the losing classes and the class of each heap. Long lists are cut short.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        let relations: Vec<_> = self.found.monoid.relations().collect();
        let equations = relations.iter().map(|(word, class)| format!("{} = {}", spelt(word), self.name(*class)));
        let losing = self.losing_classes().map(|class| self.name(class));
        let generators = self.generators();
        let sections = [
            (misere::generators(generators.len()), listing(generators.into_iter())),
            (misere::relations(relations.len()), listing(equations)),
            (misere::losing_classes(self.losing_classes().count()), listing(losing)),
            (misere::classes_of_heaps(), self.heap_table()),
        ];
        let sections = sections.map(|(heading, body)| format!("{}\n{}", heading.text(language), body.text(language)));
        format!(
            "{}\n\n{}",
            self.summary().text(language),
            joined(sections.iter().map(|section| section.trim_end()), "\n")
        )
    }

    /// The order and the period, and how they are known.
    pub(crate) fn summary(&self) -> Message {
        let game = self.game.called();
        let sentences = match self.found.cycle {
            Some(cycle) => vec![
                misere::whole_quotient(game, self.order()),
                misere::classes_repeat(cycle.period, cycle.preperiod),
                misere::proved_from(self.found.parts.len() - 1),
            ],
            None => {
                vec![misere::partial_quotient(game, self.found.classes.len() - 1, self.order()), misere::worked_out()]
            }
        };
        Message::join(&sentences, &Message::verbatim("\n"))
    }

    fn name(&self, class: Class) -> String {
        name(&self.found.monoid, class)
    }

    fn losing_classes(&self) -> impl Iterator<Item = Class> {
        (0..self.order() as Class).filter(|&class| self.found.monoid.loses(class))
    }

    fn generators(&self) -> Vec<String> {
        (0..self.found.monoid.products().len() as u32).map(|generator| spelt(&[generator])).collect()
    }

    /// Rows of ten heaps.
    fn heap_table(&self) -> Message {
        let cell =
            |class: &Option<Class>| Message::verbatim(class.map_or_else(|| "-".to_owned(), |class| self.name(class)));
        let row = |(index, classes): (usize, &[Option<Class>])| {
            [Message::verbatim(format!("{} |", 10 * index))].into_iter().chain(classes.iter().map(cell)).collect()
        };
        grid("rllllllllll", &self.found.classes.chunks(10).enumerate().map(row).collect::<Vec<_>>())
    }
}

/// The first of these items, in indented lines.
fn listing(mut items: impl Iterator<Item = String>) -> Message {
    const MOST_ITEMS: usize = 200;
    const WIDTH: usize = 100;
    let mut shown: Vec<String> = items.by_ref().take(MOST_ITEMS).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    let mut lines: Vec<String> = Vec::new();
    for item in shown {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!(", {item}"),
            _ => lines.push(format!("  {item}")),
        }
    }
    Message::verbatim(lines.join(",\n"))
}

impl Serialize for Quotient {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let losing = self.losing();
        map.serialize_entry("order", &self.order().to_string())?;
        map.serialize_entry("losing", &losing.len().to_string())?;
        if let Some(cycle) = self.found.cycle {
            map.serialize_entry("preperiod", &cycle.preperiod.to_string())?;
            map.serialize_entry("period", &cycle.period.to_string())?;
        }
        map.serialize_entry("evidence", &if self.period().is_some() { Evidence::Proved } else { Evidence::Searched })?;
        map.serialize_entry("generators", &self.generators())?;
        map.serialize_entry("relations", &self.relations())?;
        map.serialize_entry("losing_classes", &losing)?;
        let classes = self.found.classes.iter().map(|class| class.map(|class| self.name(class)));
        map.serialize_entry("classes", &classes.collect::<Vec<_>>())?;
        map.end()
    }
}

impl Game {
    /// The misère quotient of the heaps up to `max`, or of all heaps, which needs a period of their classes.
    /// It speaks of misère play, whichever convention the game has.
    ///
    /// ```
    /// let quotient = "kayles".parse::<jianshi::Game>()?.quotient(None, &jianshi::Budget::default())?;
    /// assert_eq!((quotient.order(), quotient.losing().len(), quotient.period()), (40, 9, Some(12)));
    /// assert_eq!(quotient.class(3).as_deref(), Some("ab"));
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input unless a position is typed as single heaps. Undecided if the quotient outgrows the budget, as an
    /// infinite one must. The message then says up to which heap the game is solved.
    pub fn quotient(&self, max: Option<u64>, budget: &Budget) -> Result<Quotient> {
        Ok(Quotient { game: self.rules.clone(), found: find_quotient(&self.rules, max.unwrap_or(u64::MAX), budget)? })
    }
}
