//! Octal and hexadecimal games, from the meaning of their digits.

use fastrand::Rng;

use super::oracle::Rules;

/// A code of up to three digits, all below `base`.
pub fn random_code(random: &mut Rng, base: u32) -> String {
    let whole = if random.u8(..5) == 0 { random.u32(..base / 4) * 4 } else { 0 };
    let digits: String = (0..random.usize(1..=3)).map(|_| format!("{:X}", random.u32(..base))).collect();
    format!("{whole:X}.{digits}")
}

pub fn code_rules(code: &str) -> Rules {
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(16)).collect();
    Box::new(move |part| {
        let mut options = Vec::new();
        for (rest, digit) in (0..=part[0]).rev().zip(&digits) {
            if digit & (if rest == 0 { 1 } else { 2 }) != 0 {
                options.push(vec![vec![rest]]);
            }
            for first in (1..=rest / 2).filter(|_| digit & 4 != 0) {
                options.push(vec![vec![first], vec![rest - first]]);
            }
            for first in (1..=rest / 3).filter(|_| digit & 8 != 0) {
                options.extend(
                    (first..=(rest - first) / 2)
                        .map(|second| vec![vec![first], vec![second], vec![rest - first - second]]),
                );
            }
        }
        options
    })
}
