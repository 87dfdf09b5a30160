//! The kinds of law that people have words for: each as an automaton, as a sentence, and as a formula.

use jianshi_automata::Dfa;

use super::lists::MOST_EXCEPTIONS;
use super::remainders;
use super::sample::Sample;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::{Cond, Expr, Registers, condition, read_claim};
use crate::prove::allowance::{Allowance, Built, Stop};
use crate::prove::formula::Compiler;
use crate::prove::system::System;
use crate::prove::typed::LosingSet;
use crate::text::{Message, joined, proofs};

/// What a wording claims.
pub(super) enum Pattern {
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
    /// The number is 0 or a place value.
    PlaceValue,
}

/// The α of [`Pattern::Beatty`], which is (√(gap² + 4) − gap + 2) / 2, in lowest terms.
fn beatty_ratio(gap: u32) -> String {
    match gap {
        2 => "sqrt(2)".to_owned(),
        _ if gap.is_multiple_of(2) => format!("sqrt({}) - {}", gap * gap / 4 + 1, gap / 2 - 1),
        _ => format!("(sqrt({}) - {})/2", gap * gap + 4, gap - 2),
    }
}

/// [`Pattern::Beatty`] as a condition: t is the difference over the gap.
fn beatty_formula(gap: u32, a: &str, b: &str) -> String {
    let t = format!("(abs({a} - {b}) / {gap})");
    let times_t = |factor: u32| if factor == 1 { t.clone() } else { format!("{factor}*{t}") };
    let smaller = match gap {
        2 => format!("floor({t} * sqrt(2))"),
        _ if gap.is_multiple_of(2) => format!("floor({t} * sqrt({})) - {}", gap * gap / 4 + 1, times_t(gap / 2 - 1)),
        _ => format!("(floor({t} * sqrt({})) - {}) / 2", gap * gap + 4, times_t(gap - 2)),
    };
    format!("({a} - {b}) % {gap} == 0 and min({a}, {b}) == {smaller}")
}

/// The two orders of a set of pairs.
fn in_either_order(pairs: &Dfa, effort: &mut Allowance) -> Built<Dfa> {
    Ok(pairs.or(&pairs.renamed(|track| 1 - track, effort)?, effort)?)
}

impl Pattern {
    /// False if a formula surely has too many exceptions.
    pub(super) fn may_fit(&self, sample: &Sample, names: &[String]) -> bool {
        let Self::Formula(text) = self else { return true };
        let Ok(test) = condition(text, names, &[], &[]) else { return false };
        let mut registers = Registers::new();
        let cells = sample.positions.iter().zip(&sample.loses);
        let mut wrong = cells.filter(|(position, loses)| test.holds(position, &mut registers) != Some(**loses));
        wrong.nth(2 * MOST_EXCEPTIONS).is_none()
    }

    pub(super) fn never(names: &[String]) -> String {
        format!("{} < 0", names[0])
    }

    pub(super) fn always(names: &[String]) -> String {
        format!("{} >= 0", names[0])
    }

    /// The classic kinds that suit the set's system and its count of numbers, the plainest first.
    pub(super) fn classics(set: &LosingSet, names: &[String], sample: &Sample, budget: &Budget) -> Result<Vec<Self>> {
        let mut formulas = vec![Self::never(names), Self::always(names)];
        let mut others = Vec::new();
        match names {
            [n] => {
                formulas.extend(remainders::of_large_heaps(set, n, budget)?);
                for x in [n.clone(), format!("{n} + 1"), format!("{n} + 2"), format!("{n} - 1")] {
                    formulas.extend([format!("power({x}, {})", set.system.radix()), format!("fibonacci({x})")]);
                }
                others.extend([false, true].map(|is_odd| Self::Zeros { is_odd }));
                others.extend(matches!(set.system, System::Linear(_)).then_some(Self::PlaceValue));
            }
            [a, b] => {
                formulas.push(format!("{a} == {b}"));
                others.extend([0, 1].map(Self::BelowLastTerm));
                // Other systems than a gap's own may follow its square root: Fibonacci's does for the gap 4.
                if let Some(gap @ 2..) = sample.partner_of_one().map(|partner| partner.saturating_sub(1))
                    && matches!(set.system, System::Ostrowski(own) if u32::from(own) != gap)
                {
                    formulas.push(beatty_formula(gap, a, b));
                }
                match set.system {
                    System::FIBONACCI | System::Linear(_) => others.push(Self::Shifted),
                    System::Ostrowski(gap) => others.push(Self::Beatty(gap)),
                    System::Base(_) => {}
                }
            }
            _ if set.system == System::BINARY => others.extend((2..=names.len()).map(Self::Columns)),
            _ => {}
        }
        if names.len() > 1 {
            formulas.extend(remainders::of_each_number(sample, names));
        }
        Ok(formulas.into_iter().map(Self::Formula).chain(others).collect())
    }

    /// Whether it says something that no fitted formula would, so that it is worth some exceptions.
    pub(super) fn is_beyond_fitting(&self) -> bool {
        matches!(self, Self::Shifted | Self::Beatty(_) | Self::Columns(_))
    }

    /// Whether it looks at ever higher digits of so many free numbers, which comparisons and remainders cannot.
    pub(super) fn needs_every_digit(&self, numbers: usize) -> bool {
        match *self {
            Self::Zeros { .. } | Self::BelowLastTerm(_) => true,
            Self::Columns(modulus) => modulus > 2 && numbers > modulus,
            _ => false,
        }
    }

    pub(super) fn automaton(&self, set: &LosingSet, names: &[String], effort: &mut Allowance) -> Built<Dfa> {
        let system = set.system;
        let alphabet = set.legal.alphabet().clone();
        match *self {
            Self::Formula(ref text) => {
                let claim = read_claim(text, names, &[], &[]).map_err(|_| Stop::Exhausted)?;
                Compiler::new(system, effort).claim(&claim, 0)
            }
            Self::PlaceValue => Self::Formula(self.formulas(system, names).concat()).automaton(set, names, effort),
            Self::Columns(modulus) => {
                let sums = alphabet.weighted(|_| 1);
                let step = |(): &(), letter: usize| (sums[letter] % modulus as i64 == 0).then_some(());
                Ok(Dfa::explore(alphabet, (), step, |()| true, effort)?)
            }
            Self::Shifted => in_either_order(&system.shifted(|is_odd| is_odd != Some(true), effort)?, effort),
            Self::Beatty(gap) => {
                // Track 2 is t, and track 3 is ⌊tβ⌋.
                let mut facts = vec![system.times_root(effort)?.renamed(|track| 2 + track, effort)?];
                let mut compiler = Compiler::new(system, effort);
                for (track, times) in [(0, 1 - i32::from(gap)), (1, 1)] {
                    let number = Expr::var(3) + Expr::var(2).times(&times.into());
                    facts.push(compiler.cond(&Cond::zero(number - Expr::var(track)))?);
                }
                in_either_order(&compiler.all(facts, 2)?, effort)
            }
            Self::Zeros { is_odd } => Ok(system.shifted(|zeros| zeros == Some(is_odd), effort)?.exists(1, effort)?),
            Self::BelowLastTerm(track) => {
                let own = alphabet.weighted(|axis| (axis == track).into());
                let other = alphabet.weighted(|axis| (axis != track).into());
                // Once the other number has begun, this one must have ended.
                let step = |&had_begun: &bool, letter: usize| {
                    let has_begun = had_begun || other[letter] > 0;
                    (!has_begun || own[letter] == 0).then_some(has_begun)
                };
                Ok(Dfa::explore(alphabet, false, step, |_| true, effort)?)
            }
        }
    }

    /// In words, unless it is a formula. Its own letters are none of the `names` or the `parameters`.
    pub(super) fn sentence(&self, system: System, names: &[String], parameters: &[String]) -> Option<Message> {
        let system = crate::text::names::system(system);
        Some(match *self {
            Self::Formula(_) => return None,
            Self::PlaceValue => proofs::a_place_value(&names[0]),
            Self::Columns(2) => proofs::even_columns(),
            Self::Columns(modulus) => proofs::column_multiples(modulus),
            Self::Shifted => proofs::shifted(system),
            Self::Beatty(gap) => {
                let is_taken =
                    |letter: &String| names.iter().chain(parameters).any(|name| name.eq_ignore_ascii_case(letter));
                let letters = "trsuvw".chars().map(String::from).chain((1..).map(|index| format!("t{index}")));
                let mut free = letters.filter(|letter| !is_taken(letter));
                proofs::beatty_pairs(free.next()?, free.next()?, gap, beatty_ratio(gap.into()))
            }
            Self::Zeros { is_odd: true } => proofs::odd_zeros(&names[0], system),
            Self::Zeros { is_odd: false } => proofs::even_zeros(&names[0], system),
            Self::BelowLastTerm(track) => proofs::below_last_term(&names[track], &names[1 - track], system),
        })
    }

    /// Conditions that may say the same. Each must still be compared with the law.
    pub(super) fn formulas(&self, system: System, names: &[String]) -> Vec<String> {
        match (self, names, system) {
            (Self::Formula(text), ..) => vec![text.clone()],
            (Self::Columns(2), ..) => vec![format!("{} == 0", joined(names, " xor "))],
            (Self::Columns(modulus), ..) if *modulus == names.len() => vec![joined(names, " == ")],
            (Self::PlaceValue, [n], _) => vec![format!("{n} == lowest({n})")],
            (Self::Shifted, [a, b], System::Linear(_)) => {
                vec![format!("trailing(min({a}, {b})) % 2 == 0 and max({a}, {b}) == shift(min({a}, {b}))")]
            }
            (Self::Zeros { is_odd }, [n], System::Linear(_)) => {
                vec![format!("{n} > 0 and trailing({n}) % 2 == {}", u8::from(*is_odd))]
            }
            (Self::BelowLastTerm(track), _, System::Linear(_)) => {
                vec![format!("{own} == 0 or {} < lowest({own})", names[1 - track], own = names[*track])]
            }
            (Self::Shifted, [a, b], _) => vec![format!("min({a}, {b}) == floor(abs({a} - {b}) * phi)")],
            (Self::Beatty(gap), [a, b], _) => vec![beatty_formula((*gap).into(), a, b)],
            // With z trailing zeros, n xor (n − 1) is 2^(z + 1) − 1.
            (Self::Zeros { is_odd }, [n], System::BINARY) => {
                vec![format!("{n} > 0 and ({n} xor ({n} - 1)) % 3 == {}", u8::from(!is_odd))]
            }
            (Self::BelowLastTerm(track), _, System::BINARY) => {
                let (own, other) = (&names[*track], &names[1 - track]);
                vec![format!("{own} == 0 or 2*{other} < ({own} xor ({own} - 1))")]
            }
            // The steps of a Beatty sequence have two sizes, and the parity of the zeros says which.
            (Self::Zeros { .. }, [n], System::Ostrowski(gap)) => {
                let gap = u32::from(gap);
                let (root, least) = match gap {
                    1 => ("phi".to_owned(), 1),
                    _ if gap.is_multiple_of(2) => (format!("sqrt({})", gap * gap / 4 + 1), gap / 2),
                    _ => return Vec::new(),
                };
                let with_step =
                    |step: u32| format!("{n} > 0 and floor(({n} + 1) * {root}) - floor({n} * {root}) == {step}");
                vec![with_step(least), with_step(least + 1)]
            }
            _ => Vec::new(),
        }
    }
}
