//! Says a law as a person would. Each wording has an automaton of its own, and is used only if that
//! equals the law's, but for a few positions that are then listed.

mod fit;

use dashu_int::UBig;
use jianshi_automata::Dfa;

use super::allowance::{Allowance, Built, Stop};
use super::formula::Compiler;
use super::law::Law;
use super::system::System;
use crate::budget::{Budget, largest_that_fits};
use crate::error::Result;
use crate::lang::{Cond, Expr, Registers, condition};
use crate::text::{Language, Message, joined, proofs};

const MOST_EXCEPTIONS: usize = 12;
/// About how many positions a formula is fitted to.
const SAMPLE: u64 = 1 << 12;

/// What a wording claims.
enum Pattern {
    Formula(String),
    /// In binary, every column adds up to a multiple of this.
    Columns(usize),
    /// The smaller number ends in an even count of zeros, and the larger is it with one more.
    Shifted,
    /// In Ostrowski's system for this gap, the numbers are ⌊tα⌋ and that plus t·gap, where α = β + 1 − gap.
    Beatty(u8),
    /// A positive number ends in an odd count of zeros, or else in an even one.
    Zeros {
        is_odd: bool,
    },
    /// The other number is below the last place that the number on this track uses.
    BelowLastTerm(usize),
    Nothing,
    Everything,
}

/// The positions of a small cube that are legal, and whether each loses.
struct Sample {
    side: i64,
    positions: Vec<Vec<i64>>,
    loses: Vec<bool>,
}

impl Sample {
    /// False if a formula surely has too many exceptions.
    fn allows(&self, pattern: &Pattern, names: &[String]) -> bool {
        let Pattern::Formula(text) = pattern else { return true };
        let (Ok(test), mut registers) = (condition(text, names, &[], None), Registers::new()) else { return false };
        let mut wrong = self
            .positions
            .iter()
            .zip(&self.loses)
            .filter(|(at, loses)| test.holds(at, &mut registers) != Some(**loses));
        wrong.nth(2 * MOST_EXCEPTIONS).is_none()
    }

    /// Formulas that fit it, but perhaps for a corner of small positions.
    fn formulas(&self, names: &[String], system: System) -> Vec<Pattern> {
        let (features, mut texts) = (fit::features(names, system, &self.positions), Vec::new());
        for corner in [0, 1, 2, 4].map(|sixteenths| sixteenths * self.side / 16) {
            let cells =
                (0..self.loses.len()).filter(|&cell| self.positions[cell].iter().any(|&number| number >= corner));
            texts.extend(
                fit::formula(&features, &self.loses, cells.collect(), self.side / 3)
                    .filter(|text| !texts.contains(text)),
            );
        }
        texts.into_iter().map(Pattern::Formula).collect()
    }
}

fn golden_pairs(a: &str, b: &str) -> String {
    format!("min({a}, {b}) == floor(abs({a} - {b}) * phi)")
}

impl Law {
    fn sample(&self, budget: &Budget) -> Result<Sample> {
        let (heaps, radix) = (self.subject.heaps as u32, self.system().radix() as u32);
        let side = largest_that_fits(SAMPLE / 4, |side| side.saturating_pow(heaps) <= SAMPLE);
        let digits = (0..side)
            .map(|number| self.system().letters(&[number.into()], budget))
            .collect::<Result<Vec<Vec<u32>>>>()?;
        let mut sample = Sample { side: side as i64, positions: Vec::new(), loses: Vec::new() };
        for cell in 0..side.pow(heaps) {
            let at: Vec<i64> = (0..heaps).map(|axis| (cell / side.pow(axis) % side) as i64).collect();
            let letter = |place: usize| {
                at.iter().rfold(0, |letter, &number| letter * radix + digits[number as usize].get(place).unwrap_or(&0))
            };
            let word = || (0..digits[digits.len() - 1].len()).rev().map(|place| letter(place) as usize);
            if self.model.legal.accepts(word()) {
                sample.loses.push(self.losing.accepts(word()));
                sample.positions.push(at);
            }
        }
        Ok(sample)
    }

    /// The remainders that lose among some large heaps, if they seem to repeat: for all heaps, and
    /// from the last exception on.
    fn remainders(&self, name: &str, sample: &Sample, budget: &Budget) -> Result<Vec<Pattern>> {
        const FROM: usize = 1 << 30;
        let loses =
            (FROM..FROM + 2048).map(|heap| self.loses(&[heap.into()], budget)).collect::<Result<Vec<bool>>>()?;
        let period = (2..=1024).find(|&period| loses[period..] == loses[..loses.len() - period]).unwrap_or(1);
        let rests: Vec<usize> = (0..period).filter(|rest| loses[(rest + period - FROM % period) % period]).collect();
        if !(1..period.min(40)).contains(&rests.len()) {
            return Ok(Vec::new());
        }
        let text = fit::remainders(name, period, &rests);
        let last = sample
            .positions
            .iter()
            .zip(&sample.loses)
            .rfind(|(at, loses)| rests.contains(&(at[0] as usize % period)) != **loses);
        let later = last.map(|(at, _)| format!("{name} > {} and {text}", at[0]));
        Ok([text].into_iter().chain(later).map(Pattern::Formula).collect())
    }

    /// The classic kinds of law.
    fn patterns(&self, names: &[String], sample: &Sample, budget: &Budget) -> Result<Vec<Pattern>> {
        let mut patterns = vec![Pattern::Nothing, Pattern::Everything];
        match (names, self.system()) {
            ([n], system) => {
                patterns.extend(self.remainders(n, sample, budget)?);
                let shifted = [n.clone(), format!("{n} + 1"), format!("{n} + 2"), format!("{n} - 1")].into_iter();
                let scaled =
                    shifted.flat_map(|x| [format!("power({x}, {})", system.radix()), format!("fibonacci({x})")]);
                patterns
                    .extend(scaled.map(Pattern::Formula).chain([false, true].map(|is_odd| Pattern::Zeros { is_odd })));
            }
            ([a, b], system) => {
                patterns.extend([
                    Pattern::Formula(format!("{a} == {b}")),
                    Pattern::BelowLastTerm(0),
                    Pattern::BelowLastTerm(1),
                ]);
                if let System::Ostrowski(gap) = system {
                    patterns.push(if gap == 1 { Pattern::Shifted } else { Pattern::Beatty(gap) });
                }
            }
            (_, System::BINARY) => patterns.extend((2..=names.len()).map(Pattern::Columns)),
            _ => {}
        }
        Ok(patterns)
    }

    fn compiled(&self, pattern: &Pattern, names: &[String], effort: &mut Allowance) -> Built<Dfa> {
        let alphabet = self.losing.alphabet().clone();
        Ok(match pattern {
            Pattern::Formula(text) => {
                let test = condition(text, names, &[], None).map_err(|_| Stop::Exhausted)?;
                Compiler::new(self.system(), effort).cond(test.cond())?
            }
            Pattern::Columns(modulus) => {
                let sums = alphabet.weighted(|_| 1);
                Dfa::explore(
                    alphabet,
                    (),
                    |_, letter| (sums[letter] % *modulus as i64 == 0).then_some(()),
                    |_| true,
                    effort,
                )?
            }
            Pattern::Shifted => {
                let shifted = self.system().shifted(|zeros| zeros != Some(true), effort)?;
                shifted.or(&shifted.renamed(|track| 1 - track, effort)?, effort)?
            }
            Pattern::Beatty(gap) => {
                // Track 2 is t, and track 3 is ⌊tβ⌋.
                let mut facts = vec![self.system().times_root(effort)?.renamed(|track| 2 + track, effort)?];
                let mut compiler = Compiler::new(self.system(), effort);
                for (track, times) in [(0, 1 - i32::from(*gap)), (1, 1)] {
                    facts.push(
                        compiler
                            .cond(&Cond::zero(Expr::var(3) + Expr::var(2).times(&times.into()) - Expr::var(track)))?,
                    );
                }
                let pairs = compiler.all(facts, 2)?;
                pairs.or(&pairs.renamed(|track| 1 - track, effort)?, effort)?
            }
            Pattern::Zeros { is_odd } => {
                self.system().shifted(|zeros| zeros == Some(*is_odd), effort)?.exists(1, effort)?
            }
            Pattern::BelowLastTerm(track) => {
                let [own, other] =
                    [true, false].map(|is_own| alphabet.weighted(|axis| ((axis == *track) == is_own).into()));
                // Once the other number has begun, this one must have ended.
                let step = |&has_begun: &bool, letter: usize| {
                    Some(has_begun || other[letter] > 0).filter(|&has_begun| !has_begun || own[letter] == 0)
                };
                Dfa::explore(alphabet, false, step, |_| true, effort)?
            }
            Pattern::Nothing => Dfa::constant(alphabet, false),
            Pattern::Everything => Dfa::constant(alphabet, true),
        })
    }

    /// The positions of a set, if they are few.
    fn few(&self, set: &Dfa) -> Option<Vec<Vec<UBig>>> {
        let (mut words, mut pending) = (Vec::new(), vec![(set.start(), Vec::new())]);
        while let Some((state, word)) = pending.pop() {
            words.extend(set.is_accepting(state).then(|| word.clone()));
            let letters = set
                .row(state)
                .iter()
                .enumerate()
                .filter(|&(letter, &after)| after != 0 && (letter > 0 || !word.is_empty()));
            pending.extend(letters.map(|(letter, &after)| (after, [&word[..], &[letter]].concat())));
            // Every live state leads to some position, and a longer word has been round a cycle.
            if words.len() + pending.len() > MOST_EXCEPTIONS || word.len() > set.states() as usize {
                return None;
            }
        }
        let number = |word: &[usize], track: usize| {
            let digits = word.iter().rev().flat_map(|&letter| set.alphabet().digits(letter).nth(track));
            digits.zip(self.system().places()).map(|(digit, place)| place * digit).sum()
        };
        let mut positions: Vec<Vec<UBig>> =
            words.iter().map(|word| (0..self.subject.heaps).map(|track| number(word, track)).collect()).collect();
        positions.sort();
        Some(positions)
    }

    /// The losing positions that the pattern leaves out, and the others that it includes, if both are few.
    fn exceptions(
        &self,
        pattern: &Pattern,
        names: &[String],
        effort: &mut Allowance,
    ) -> Built<Option<[Vec<Vec<UBig>>; 2]>> {
        let claimed = self.compiled(pattern, names, effort)?.and(&self.model.legal, effort)?;
        let (missed, extra) = (self.losing.without(&claimed, effort)?, claimed.without(&self.losing, effort)?);
        Ok(self.few(&missed).zip(self.few(&extra)).map(Into::into))
    }

    /// The pattern in words with its exceptions, and whether it has none, if it is proved to have few.
    fn said(&self, pattern: &Pattern, names: &[String], budget: &Budget) -> Result<Option<(Message, bool)>> {
        let exceptions = Allowance::run(budget, 1 << 25, |effort| self.exceptions(pattern, names, effort))?;
        let Some([missed, extra]) = exceptions.flatten() else { return Ok(None) };
        let list = |positions: &[Vec<UBig>]| {
            let shown = |numbers: &Vec<UBig>| {
                if numbers.len() == 1 { numbers[0].to_string() } else { format!("({})", joined(numbers, ", ")) }
            };
            joined(positions.iter().map(shown), ", ")
        };
        let mut words = match pattern {
            Pattern::Nothing => return Ok((!missed.is_empty()).then(|| (proofs::is_one_of(list(&missed)), true))),
            Pattern::Everything => proofs::is_any(),
            Pattern::Formula(text) => Message::verbatim(text),
            Pattern::Columns(2) => proofs::even_columns(joined(names, " xor ")),
            Pattern::Columns(modulus) => proofs::column_multiples(modulus),
            Pattern::Beatty(2) => proofs::beatty_pairs(2, "sqrt(2)"),
            Pattern::Beatty(gap) => {
                proofs::beatty_pairs(gap, format!("(sqrt({}) - {})/2", u32::from(*gap).pow(2) + 4, i32::from(*gap) - 2))
            }
            Pattern::Zeros { is_odd: true } => proofs::odd_zeros(&names[0], self.system()),
            Pattern::Zeros { is_odd: false } => proofs::even_zeros(&names[0], self.system()),
            Pattern::BelowLastTerm(track) => proofs::below_last_term(&names[*track], &names[1 - track], self.system()),
            Pattern::Shifted => {
                let golden = golden_pairs(&names[0], &names[1]);
                let is_same = Allowance::run(budget, 1 << 22, |effort| {
                    Ok(self.compiled(&Pattern::Formula(golden.clone()), names, effort)?
                        == self.compiled(pattern, names, effort)?)
                })?;
                let words = proofs::shifted(self.system());
                if is_same == Some(true) { proofs::that_is(words, golden) } else { words }
            }
        };
        if !missed.is_empty() {
            words = proofs::also_losing(words, list(&missed));
        }
        if !extra.is_empty() {
            words = proofs::yet_winning(words, list(&extra));
        }
        Ok(Some((words, missed.is_empty() && extra.is_empty())))
    }

    /// When a position loses, as the end of a sentence. `names` are those of its numbers.
    ///
    /// A classic pattern is taken if it has no exception, or if it speaks of pairs or columns. Otherwise the shortest wording wins.
    pub(crate) fn words(&self, names: &[String], budget: &Budget) -> Result<Option<Message>> {
        let (sample, mut wordings) = (self.sample(budget)?, Vec::new());
        for pattern in self.patterns(names, &sample, budget)?.iter().filter(|pattern| sample.allows(pattern, names)) {
            match self.said(pattern, names, budget)? {
                Some((words, is_exact))
                    if is_exact || matches!(pattern, Pattern::Shifted | Pattern::Beatty(_) | Pattern::Columns(_)) =>
                {
                    return Ok(Some(words));
                }
                said => wordings.extend(said),
            }
        }
        for pattern in sample.formulas(names, self.system()).iter().filter(|pattern| sample.allows(pattern, names)) {
            wordings.extend(self.said(pattern, names, budget)?);
        }
        Ok(wordings.into_iter().map(|(words, _)| words).min_by_key(|words| words.text(Language::English).len()))
    }
}
