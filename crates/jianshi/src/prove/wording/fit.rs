//! Guesses a short formula for a sample of positions: an `or` of a few `and`s of comparisons and
//! remainders. Each `and` is grown greedily, by the condition that best sorts out what is left
//! (Quinlan's FOIL). The result is only a guess, so floating point may rank the conditions.

use dashu_int::IBig;

use crate::lang::Op;
use crate::prove::system::System;
use crate::text::joined;

const MOST_CONDITIONS: usize = 8;
const LARGEST_MODULUS: i64 = 16;

/// The difference of two expressions.
pub(super) struct Feature {
    sides: [String; 2],
    /// By position of the sample.
    values: Vec<i64>,
    /// Whether its remainders are worth a look.
    is_cyclic: bool,
}

#[derive(Clone)]
enum Condition {
    Compare(&'static str, i64),
    /// A modulus, and the remainders that pass as bits.
    Remainders(i64, u32),
}

impl Condition {
    fn holds(&self, value: i64) -> bool {
        match *self {
            Self::Compare("==", bound) => value == bound,
            Self::Compare("!=", bound) => value != bound,
            Self::Compare("<=", bound) => value <= bound,
            Self::Compare(_, bound) => value >= bound,
            Self::Remainders(modulus, rests) => rests >> value.rem_euclid(modulus) & 1 == 1,
        }
    }

    fn text(&self, [left, right]: &[String; 2]) -> String {
        match *self {
            Self::Compare(relation, bound) if right.is_empty() => format!("{left} {relation} {bound}"),
            Self::Compare("<=", -1) => format!("{left} < {right}"),
            Self::Compare(">=", 1) => format!("{left} > {right}"),
            Self::Compare(relation, 0) => format!("{left} {relation} {right}"),
            Self::Compare(relation, bound) => {
                format!("{left} {relation} {right} {} {}", if bound < 0 { '-' } else { '+' }, bound.abs())
            }
            Self::Remainders(modulus, rests) => {
                let value =
                    if right.is_empty() { left.clone() } else { format!("{left} - {}", right.replace('+', "-")) };
                let value =
                    if value.contains(['+', '-']) && !value.ends_with(')') { format!("({value})") } else { value };
                remainders(
                    &value,
                    modulus as usize,
                    &Vec::from_iter((0..modulus as usize).filter(|rest| rests >> rest & 1 == 1)),
                )
            }
        }
    }
}

/// That `value` leaves one of these remainders, which ascend.
pub(super) fn remainders(value: &str, modulus: usize, rests: &[usize]) -> String {
    let test = match *rests {
        [rest] => format!("== {rest}"),
        _ if rests.len() + 1 == modulus => format!("!= {}", modulus * (modulus - 1) / 2 - rests.iter().sum::<usize>()),
        [0, .., last] if last + 1 == rests.len() => format!("<= {last}"),
        [first, .., last] if last + 1 - first == rests.len() => format!("in {first}..{last}"),
        _ => format!("in {{{}}}", joined(rests, ", ")),
    };
    format!("{value} % {modulus} {test}")
}

/// The expressions in which a law may show, the simplest first.
pub(super) fn features(names: &[String], system: System, positions: &[Vec<i64>]) -> Vec<Feature> {
    let (count, mut features) = (names.len(), Vec::new());
    let mut add = |left: String, right: String, is_cyclic: bool, value: &dyn Fn(&[i64]) -> i64| {
        features.push(Feature {
            sides: [left, right],
            values: positions.iter().map(|at| value(at)).collect(),
            is_cyclic,
        });
    };
    let reach: i64 = [0, 1, 3, 1, 1].get(count).copied().unwrap_or(0);
    let digits =
        |index: i64| (0..count as u32).map(move |axis| index / (2 * reach + 1).pow(axis) % (2 * reach + 1) - reach);
    let mut forms: Vec<Vec<i64>> =
        (0..(2 * reach + 1).pow(count as u32)).map(|index| digits(index).collect()).collect();
    forms.retain(|form| {
        form.iter().find(|&&factor| factor != 0) > Some(&0)
            && (2..=3).all(|divisor| form.iter().any(|factor| factor % divisor != 0))
    });
    forms.extend((count > 4).then(|| vec![1; count]));
    forms.sort_by_key(|form| form.iter().map(|factor| factor.abs()).sum::<i64>());
    for form in forms {
        let side = |sign: i64| {
            let term = |(factor, name): (&i64, &String)| {
                if factor.abs() == 1 { name.clone() } else { format!("{}*{name}", factor.abs()) }
            };
            joined(form.iter().zip(names).filter(|(factor, _)| factor.signum() == sign).map(term), " + ")
        };
        add(side(1), side(-1), true, &|at| form.iter().zip(at).map(|(factor, number)| factor * number).sum());
    }
    let all = joined(names, ", ");
    let (least, most) =
        (|at: &[i64]| at.iter().copied().min().unwrap_or(0), |at: &[i64]| at.iter().copied().max().unwrap_or(0));
    if count > 1 {
        add(format!("min({all})"), String::new(), true, &least);
        add(format!("max({all})"), String::new(), true, &most);
    }
    if let [a, b] = names {
        add(format!("abs({a} - {b})"), String::new(), true, &|at| most(at) - least(at));
        add(format!("max({all})"), format!("2*min({all})"), false, &|at| most(at) - 2 * least(at));
        for (x, y) in (1..=8).flat_map(|x| (1..=8).map(move |y| (x, y))).filter(|&(x, y)| x.max(y) > 1) {
            let part =
                |name: &str, divisor: i64| if divisor == 1 { name.to_owned() } else { format!("{name} / {divisor}") };
            add(part(a, x), part(b, y), x == y, &|at| at[0] / x - at[1] / y);
            if x.min(y) > 1 {
                add(format!("{a} % {x}"), format!("{b} % {y}"), false, &|at| at[0] % x - at[1] % y);
            }
        }
        for shift in [0, 1, -1, 2, -2].into_iter().filter(|_| system == System::FIBONACCI) {
            let golden = |x: i64| {
                Op::FloorPhi.exact(&x.into(), &IBig::ZERO).ok().and_then(|floor| floor.try_into().ok()).unwrap_or(0)
            };
            let gap = if shift == 0 {
                format!("abs({a} - {b})")
            } else {
                format!("(abs({a} - {b}) + {shift})").replace("+ -", "- ")
            };
            add(format!("min({all})"), format!("floor({gap} * phi)"), false, &|at| {
                least(at) - golden(most(at) - least(at) + shift)
            });
        }
    } else if system == System::BINARY && count > 2 {
        for chosen in (0u32..1 << count.min(8)).filter(|chosen| chosen.count_ones() > 1) {
            let axes = || (0..count).filter(move |axis| chosen >> axis & 1 == 1);
            add(joined(axes().map(|axis| &names[axis]), " xor "), String::new(), false, &|at| {
                axes().fold(0, |xor, axis| xor ^ at[axis])
            });
        }
        for (sign, by) in (2..=LARGEST_MODULUS).flat_map(|by| [('%', by), ('/', by)]) {
            let part = |number: &i64| if sign == '%' { number % by } else { number / by };
            let text = joined(names.iter().map(|name| format!("{name} {sign} {by}")), " xor ");
            add(text, String::new(), false, &|at| at.iter().map(part).fold(0, |xor, part| xor ^ part));
        }
    }
    features
}

/// The conditions on a feature that suit these cells, each with the winning and losing cells that pass it.
fn conditions(feature: &Feature, cells: &[usize], loses: &[bool], largest: i64) -> Vec<(Condition, [usize; 2])> {
    let (low, high) = cells
        .iter()
        .map(|&cell| feature.values[cell])
        .fold((0, 0), |(low, high), value| (value.min(low), value.max(high)));
    let mut counts = vec![[0; 2]; (high - low + 1) as usize];
    cells.iter().for_each(|&cell| counts[(feature.values[cell] - low) as usize][usize::from(loses[cell])] += 1);
    let plus = |left: [usize; 2], right: &[usize; 2]| [left[0] + right[0], left[1] + right[1]];
    let (total, mut below, mut found) = (counts.iter().fold([0; 2], plus), [0; 2], Vec::new());
    let others = |some: [usize; 2]| [total[0] - some[0], total[1] - some[1]];
    for (value, &own) in (low..).zip(&counts) {
        let passing = [("==", own), ("<=", plus(below, &own)), (">=", others(below)), ("!=", others(own))];
        found.extend(
            passing
                .into_iter()
                .filter(|_| value.abs() <= largest)
                .map(|(relation, counts)| (Condition::Compare(relation, value), counts)),
        );
        below = plus(below, &own);
    }
    for modulus in (2..=LARGEST_MODULUS.min(largest)).filter(|_| feature.is_cyclic) {
        let mut rests = vec![[0; 2]; modulus as usize];
        (low..).zip(&counts).for_each(|(value, own)| {
            rests[value.rem_euclid(modulus) as usize] = plus(rests[value.rem_euclid(modulus) as usize], own)
        });
        let bits = |test: fn(&[usize; 2]) -> bool| {
            (0..).zip(&rests).map(|(rest, own)| u32::from(test(own)) << rest).sum::<u32>()
        };
        for chosen in [bits(|own| own[1] > 0), bits(|own| own[1] > 0 && own[0] == 0)]
            .into_iter()
            .chain((0..modulus).map(|rest| 1 << rest))
        {
            let passing =
                (0..).zip(&rests).filter(|(rest, _)| chosen >> rest & 1 == 1).map(|(_, own)| own).fold([0; 2], plus);
            found.push((Condition::Remainders(modulus, chosen), passing));
        }
    }
    found
}

/// A formula that holds on just the losing ones among these `cells`, with no constant above `largest`.
pub(super) fn formula(features: &[Feature], loses: &[bool], mut cells: Vec<usize>, largest: i64) -> Option<String> {
    let (mut sides, mut used): (Vec<Vec<String>>, _) = (Vec::new(), 0);
    while cells.iter().any(|&cell| loses[cell]) {
        let (mut passing, mut side) = (cells.clone(), Vec::new());
        while passing.iter().any(|&cell| !loses[cell]) {
            let share = |losing: usize, all: usize| (losing as f64 / all as f64).ln();
            let before = share(passing.iter().filter(|&&cell| loses[cell]).count(), passing.len());
            let (mut best, mut most) = (None, 0.0);
            for feature in features {
                for (condition, [winning, losing]) in conditions(feature, &passing, loses, largest) {
                    let gain = losing as f64 * (share(losing, winning + losing) - before);
                    // A later condition is less simple, so it must be clearly better.
                    if losing > 0 && gain > 1.001 * most {
                        (best, most) = (Some((feature, condition)), gain);
                    }
                }
            }
            used += 1;
            let (feature, condition) = best.filter(|_| used <= MOST_CONDITIONS)?;
            passing.retain(|&cell| condition.holds(feature.values[cell]));
            side.push(condition.text(&feature.sides));
        }
        cells.retain(|cell| passing.binary_search(cell).is_err());
        sides.push(side);
    }
    let text = |side: &Vec<String>| {
        if side.len() > 1 && sides.len() > 1 { format!("({})", side.join(" and ")) } else { side.join(" and ") }
    };
    Some(joined(sides.iter().map(text), " or ")).filter(|text| !text.is_empty())
}
