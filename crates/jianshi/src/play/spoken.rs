//! Reads a move as people type it, in English or Chinese, without knowing the game.

use dashu_int::UBig;

use crate::error::Result;
use crate::number::list;
use crate::text::play;
use crate::text::typed::{plain, quoted};

/// `take 2 from 1 and 3 from 2`, `split 2 into 1 4`, `从两堆各取 3 个`.
#[derive(Debug, Default)]
pub(super) struct Action {
    /// `None` is a whole heap.
    pub(super) amounts: Vec<Option<UBig>>,
    /// Counted from 1.
    pub(super) heaps: Vec<UBig>,
    pub(super) every_heap: bool,
    /// What follows `split` with no word before it: the heap's number, or its size.
    pub(super) subject: Option<UBig>,
    pub(super) pieces: Vec<UBig>,
}

/// At least one of the two is there.
#[derive(Debug)]
pub(super) struct Spoken {
    pub(super) action: Option<Action>,
    pub(super) position: Option<Vec<UBig>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Word {
    Number(UBig),
    Ordinal(UBig),
    Take,
    Split,
    /// The next number names a heap.
    From,
    Heap,
    Into,
    Both,
    All,
    And,
    Filler,
}

fn english(word: &str) -> Option<Word> {
    let numbers = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let find = |words: &[&str]| words.iter().position(|known| *known == word).map(UBig::from);
    Some(match word {
        "take" | "remove" | "move" | "slide" | "subtract" | "t" => Word::Take,
        "split" | "divide" | "break" => Word::Split,
        "from" | "off" => Word::From,
        "heap" | "heaps" | "pile" | "piles" | "row" | "rows" | "step" => Word::Heap,
        "into" => Word::Into,
        "both" | "each" | "every" => Word::Both,
        "all" | "everything" => Word::All,
        "and" => Word::And,
        "i" | "the" | "of" | "it" | "rest" | "away" | "down" | "please" => Word::Filler,
        "match" | "matches" | "stone" | "stones" | "counter" | "counters" => Word::Filler,
        _ => return find(&numbers).map(Word::Number).or(find(&ordinals).map(|index| Word::Ordinal(index + 1u8))),
    })
}

/// Longer words come before those that they begin with.
const CHINESE: [(&[&str], Word); 9] = [
    (&["两堆", "每一堆", "每堆", "各堆", "所有堆", "各", "都"], Word::Both),
    (&["全部", "所有", "光", "完"], Word::All),
    (&["拆成", "分成", "拆为", "分为", "成"], Word::Into),
    (
        &[
            "移到下一级",
            "台阶",
            "其余",
            "个",
            "根",
            "颗",
            "枚",
            "走",
            "掉",
            "堆",
            "行",
            "级",
            "中",
            "里",
            "上",
            "的",
            "我",
        ],
        Word::Filler,
    ),
    (&["取", "拿", "捡", "移"], Word::Take),
    (&["把", "将", "拆"], Word::Split),
    (&["从"], Word::From),
    (&["第"], Word::Heap),
    (&["同时", "并", "和", "再"], Word::And),
];

/// A Chinese numeral below a hundred.
fn chinese_number(text: &str) -> Option<UBig> {
    let digit = |text: &str| {
        ["零", "一", "二", "三", "四", "五", "六", "七", "八", "九"]
            .iter()
            .position(|digit| *digit == text.replace('两', "二"))
    };
    let or = |text: &str, default: usize| if text.is_empty() { Some(default) } else { digit(text) };
    text.split_once('十')
        .map_or_else(|| digit(text), |(tens, ones)| Some(10 * or(tens, 1)? + or(ones, 0)?))
        .map(UBig::from)
}

fn words(text: &str) -> Result<Vec<Word>> {
    let mut rest = text;
    let mut words = Vec::new();
    let mut is_among_pieces = false;
    loop {
        rest = rest.trim_start_matches(|first: char| first.is_whitespace() || ",;+.#()".contains(first));
        let Some(first) = rest.chars().next() else { return Ok(words) };
        let run =
            |belongs: &dyn Fn(char) -> bool| rest.split_at(rest.find(|next| !belongs(next)).unwrap_or(rest.len()));
        let listed = CHINESE.iter().find_map(|(spellings, word)| {
            spellings.iter().find_map(|spelling| rest.strip_prefix(spelling)).map(|rest| (word.clone(), rest))
        });
        let word;
        (word, rest) = if let Some(listed) = listed {
            listed
        } else if first.is_ascii_digit() || first == '-' {
            // Among pieces, `2+3` is two heaps.
            let operators = if is_among_pieces { "_^*-.e" } else { "_^*-.e+" };
            let (number, rest) = run(&|next| next.is_ascii_digit() || operators.contains(next));
            let number = list::read_one(number.trim_end_matches('.'))?;
            match ["st", "nd", "rd", "th"].iter().find_map(|ending| rest.strip_prefix(ending)) {
                Some(rest) if !rest.starts_with(char::is_alphabetic) => (Word::Ordinal(number), rest),
                _ => (Word::Number(number), rest),
            }
        } else {
            let (word, rest) = run(&|next| next.is_ascii_alphabetic() || "零一二两三四五六七八九十".contains(next));
            let known = english(word).or_else(|| chinese_number(word).map(Word::Number));
            (known.ok_or_else(|| play::not_understood(quoted(text)))?, rest)
        };
        is_among_pieces |= word == Word::Into;
        if word != Word::Filler {
            words.push(word);
        }
    }
}

fn action(text: &str) -> Result<Action> {
    let (words, mut action) = (words(text)?, Action::default());
    let mut role = Word::Take;
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| &words[index]);
        // In `take 2 from 1 and 3 from 2`, the 3 is an amount again.
        let is_amount = words.get(index + 1) == Some(&Word::From) && !matches!(before, Some(Word::From | Word::Heap));
        // So it is in `把第 2 级台阶上的 3 个移到下一级`.
        let is_amount = is_amount || !text.is_ascii() && matches!(before, Some(Word::Number(_)));
        match (word.clone(), &role) {
            (Word::Number(number), Word::Into) => action.pieces.push(number),
            (Word::Number(number), Word::From | Word::Heap) if !is_amount => action.heaps.push(number),
            (Word::Number(number), Word::Split) => action.subject = Some(number),
            (Word::Number(number), _) => action.amounts.push(Some(number)),
            (Word::Ordinal(number), _) => action.heaps.push(number),
            (Word::All, Word::From) | (Word::Both, _) => action.every_heap = true,
            (Word::All, _) => action.amounts.push(None),
            (Word::And, _) => {}
            (word, _) => role = word,
        }
    }
    // `从 7 中取走 1 个，并把其余的拆成 2 + 4` names a lone heap by its size.
    if !action.pieces.is_empty() && !words.contains(&Word::Heap) && action.heaps.len() == 1 {
        action.subject = action.heaps.pop();
    }
    if action.amounts.is_empty() && action.pieces.is_empty() {
        return Err(play::not_understood(quoted(text)).into());
    }
    Ok(action)
}

fn position(text: &str) -> Result<Vec<UBig>> {
    let mut numbers = Vec::new();
    list::read_list(&text.trim_end_matches('.').replace(" + ", " "), &mut numbers)?;
    Ok(numbers)
}

pub(super) fn read(typed: &str) -> Result<Spoken> {
    let text = plain(typed).trim().to_lowercase();
    if !text.contains(|letter: char| letter.is_alphabetic() && letter != 'e') {
        return Ok(Spoken { action: None, position: Some(position(&text)?) });
    }
    let Some((head, tail)) = ["leaving", "leave", "剩下", "留下", "剩"].iter().find_map(|word| text.split_once(word))
    else {
        return Ok(Spoken { action: Some(action(&text)?), position: None });
    };
    // The position is enough, whatever words come before it.
    Ok(Spoken { action: action(head).ok(), position: Some(position(tail)?) })
}
