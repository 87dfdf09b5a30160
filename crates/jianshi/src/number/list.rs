//! Lists of typed numbers: `3 4 5`, `3,4,5`, `(3, 4, 5)`, a row of CSV.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::expression::{MAX_DEPTH, afford, evaluate};
use super::word;
use crate::caps::Caps;
use crate::error::{Error, Result};
use crate::text::typed::{plain, quoted};
use crate::text::{Message, input};

/// Reads exactly one number, as a flag or a parameter gives it.
pub(crate) fn read_one(text: &str) -> Result<UBig> {
    let text = close_up(&plain(text));
    let text = text.trim();
    if is_thousands(text) {
        return Err(input::commas_in_one_number(quoted(text), quoted(&text.replace(',', ""))).into());
    }
    evaluate(text)
}

/// Removes the spaces around operators, so that a quoted `10^18 + 7` is one number.
pub(crate) fn close_up(text: &str) -> String {
    ["+", "-", "**", "*", "^"]
        .iter()
        .fold(text.to_owned(), |text, operator| text.replace(&format!(" {operator} "), operator))
}

/// Appends the numbers in `text`. Returns a note if commas that separate them look like thousands.
pub(crate) fn read_list(text: &str, numbers: &mut Vec<UBig>) -> Result<Option<Message>> {
    let text = plain(text);
    let first = numbers.len();
    // A short text such as `9^9999999 9^9999999 …` must not fill the memory.
    let most_bits = Caps::current().bits.saturating_add(text.len().saturating_mul(4));
    let mut bits = 0;
    let mut items = Items { rest: &text, open: Vec::new(), commas: 0, previous: "" };
    loop {
        let place = numbers.len() - first + 1;
        let number = items.next().map_err(Error::from).and_then(|item| item.map(read_item).transpose());
        let Some(number) = number.map_err(|error| error.within(|fault| input::at_number(place, fault)))? else { break };
        if word(&number).is_none() {
            bits += number.bit_len();
            if bits > most_bits {
                return Err(input::numbers_too_large().into());
            }
            afford(bits as f64 * std::f64::consts::LOG10_2)?;
        }
        numbers.push(number);
    }
    let mut runs = text.split(char::is_whitespace);
    Ok(runs
        .find(|run| is_thousands(run))
        .map(|run| input::commas_separate_heaps(quoted(run), run.split(',').count(), quoted(&run.replace(',', "")))))
}

fn read_item(item: &str) -> Result<UBig> {
    match item.strip_prefix('"').map(|cell| cell.trim_end_matches('"').trim()) {
        Some(cell) if is_thousands(cell) => evaluate(&cell.replace(',', "_")),
        Some(cell) => evaluate(cell),
        // A spreadsheet marks a number kept as text with a leading apostrophe.
        None => evaluate(item.trim_matches('\'')),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Is `text` shaped like `12,345,678`?
pub(crate) fn is_thousands(text: &str) -> bool {
    let Some((head, groups)) = text.split_once(',') else { return false };
    is_digits(head)
        && head.len() <= 3
        && !head.starts_with('0')
        && groups.split(',').all(|group| group.len() == 3 && is_digits(group))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Cuts a list into the texts of its numbers.
struct Items<'a> {
    rest: &'a str,
    /// The closing brackets still owed.
    open: Vec<char>,
    /// Commas since the last item.
    commas: usize,
    previous: &'a str,
}

impl<'a> Items<'a> {
    fn next(&mut self) -> std::result::Result<Option<&'a str>, Message> {
        let gap = self.rest;
        while let Some(character) = self.rest.chars().next() {
            match character {
                ',' | ';' => self.commas += 1,
                '(' if self.opens_a_factor() => break,
                '(' | '[' | '{' if self.open.len() == MAX_DEPTH => return Err(input::too_deep(MAX_DEPTH)),
                '(' => self.open.push(')'),
                '[' => self.open.push(']'),
                '{' => self.open.push('}'),
                ')' | ']' | '}' if self.open.pop() != Some(character) => {
                    return Err(input::unmatched_bracket(character));
                }
                ')' | ']' | '}' => {}
                _ if character.is_whitespace() => {}
                _ => break,
            }
            self.rest = &self.rest[character.len_utf8()..];
        }
        if self.rest.is_empty() {
            return self.open.last().map_or(Ok(None), |bracket| Err(input::missing_bracket(bracket)));
        }
        // Empty cells before and after the numbers are a spreadsheet's margins; one between is a gap.
        if std::mem::take(&mut self.commas) > 1 && !self.previous.is_empty() {
            return Err(input::empty_cell());
        }
        let gap = &gap[..gap.len() - self.rest.len()];
        let item;
        (item, self.rest) = self.rest.split_at(self.item_length());
        self.refuse_digit_group(gap, item)?;
        self.previous = item;
        Ok(Some(item))
    }

    /// Tells `(10^9+7)*2` from `(3, 4)`.
    fn opens_a_factor(&self) -> bool {
        let mut depth = 0;
        let close = self.rest[..self.item_length()].find(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
        });
        close.is_some_and(|close| self.rest[close + 1..].starts_with(['+', '-', '*', '^']))
    }

    fn item_length(&self) -> usize {
        if let Some(cell) = self.rest.strip_prefix('"') {
            return cell.find('"').map_or(self.rest.len(), |end| end + 2);
        }
        let mut depth = 0usize;
        let end = self.rest.find(|character| match character {
            '(' => {
                depth += 1;
                false
            }
            ')' if depth > 0 => {
                depth -= 1;
                false
            }
            ')' | ']' | '}' => true,
            _ => is_separator(character),
        });
        end.unwrap_or(self.rest.len())
    }

    /// In `1,000` and `1 000` the zeros betray one number, since nobody writes a heap as `000`
    /// unless every heap is padded alike.
    fn refuse_digit_group(&self, gap: &str, item: &str) -> std::result::Result<(), Message> {
        let head = self.previous;
        let padded = item.len() > 1 && item.starts_with('0') && is_digits(item);
        if !padded || !is_digits(head) || head.starts_with('0') {
            return Ok(());
        }
        let grouped = match gap {
            "," => item.len() == 3 || head.len() != item.len(),
            " " => item.len() == 3 && head.len() < 3,
            _ => false,
        };
        if !grouped {
            return Ok(());
        }
        let tail = self.rest.split(gap).skip(1).take_while(|group| group.len() == 3 && is_digits(group));
        let groups: Vec<&str> = [head, item].into_iter().chain(tail).collect();
        let heaps = groups
            .iter()
            .map(|group| Some(group.trim_start_matches('0')).filter(|heap| !heap.is_empty()).unwrap_or("0"));
        Err(input::one_number_or_several(
            quoted(&groups.join(gap)),
            quoted(&groups.concat()),
            quoted(&crate::text::joined(heaps, " ")),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> std::result::Result<String, String> {
        let mut numbers = Vec::new();
        read_list(text, &mut numbers).map_err(|error| error.to_string())?;
        Ok(crate::text::joined(numbers, " "))
    }

    #[test]
    fn reads_every_spelling() {
        for (typed, numbers) in [
            ("1000000 1_000_000 1e6 10^6 10**6 1E+06", "1000000 1000000 1000000 1000000 1000000 1000000"),
            ("2^64-1 10^18+7 3*2^30", "18446744073709551615 1000000000000000007 3221225472"),
            ("2^3^2 2^(1+2) (1+2)*3 (2^3)", "512 8 9 8"),
            ("(3, 4, 5)", "3 4 5"),
            ("[3,4,5]", "3 4 5"),
            ("((1+1)*2,7)", "4 7"),
            ("（３，４、５）", "3 4 5"),
            ("3,100,200", "3 100 200"),
            ("3,0,5", "3 0 5"),
            ("\"1,100\";\"7\"", "1100 7"),
            (",3,5,,", "3 5"),
            ("007 003 5.0 1.5e3 0^0 0e99999999999 1^99^99", "7 3 5 1500 1 0 1"),
            ("10,05", "10 5"),
        ] {
            assert_eq!(read(typed).as_deref(), Ok(numbers), "{typed}");
        }
    }

    #[test]
    fn refusals_name_the_cause_and_the_place() {
        for (typed, cause) in [
            ("3 -4", "number 2: '-4' is negative"),
            ("2-3", "negative"),
            ("2.5", "not a whole number"),
            ("1/2", "not a whole number"),
            ("1e-3", "not a whole number"),
            ("2^-1", "not a whole number"),
            ("1.000", "thousands"),
            ("1.23457E+17", "spreadsheet"),
            ("10^10^10", "10 million digits"),
            ("10^10000000", "10 million digits"),
            ("1e99999999999999999999", "10 million digits"),
            ("1,000,000", "write 1000000 for one number, or 1 0 0 for several"),
            ("1 000 000", "write 1000000"),
            ("3,,5", "number 2: a number is missing"),
            ("(3, 4", "')' is missing"),
            ("3]", "']' closes nothing"),
            ("three", "not a number"),
            ("10²", "not a number"),
            ("0x10", "not a number"),
        ] {
            let message = read(typed).unwrap_err();
            assert!(message.contains(cause), "{typed}: {message}");
        }
        assert!(read(&"(".repeat(100_000)).unwrap_err().contains("200"));
        assert!(read(&"1^".repeat(100_000)).unwrap_err().contains("200"));
    }

    #[test]
    fn no_text_panics() {
        let pieces = [
            "0", "1", "25", "000", ",", " ", "(", ")", "[", "]", "^", "*", "-", "+", ".", "e", "_", "\"", "'", "，",
            "é",
        ];
        let mut random = fastrand::Rng::with_seed(2);
        let accepted = (0..50_000)
            .map(|_| (0..random.usize(..7)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>())
            .filter(|text| read(text).is_ok())
            .count();
        assert!(accepted > 1000);
    }
}
