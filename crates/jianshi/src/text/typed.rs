//! Text as people type and paste it.

use std::borrow::Cow;

/// The ASCII that a full-width or typographic character stands for, or `None` if it is invisible.
pub(crate) fn plain_char(typed: char) -> Option<char> {
    Some(match typed {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => return None,
        // DOS marks the end of a file with Ctrl-Z.
        '\u{1a}' => return None,
        '！'..='～' => char::from_u32(typed as u32 - 0xfee0)?,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '、' => ',',
        '。' => '.',
        '−' | '‐' | '‑' | '–' | '—' => '-',
        '×' | '·' | '⋅' | '∗' => '*',
        '÷' => '/',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        _ if !typed.is_ascii() && typed.is_whitespace() => ' ',
        _ => typed,
    })
}

/// The text as a plain keyboard would have typed it.
pub(crate) fn plain(typed: &str) -> Cow<'_, str> {
    if typed.is_ascii() && !typed.contains('\u{1a}') {
        Cow::Borrowed(typed)
    } else {
        Cow::Owned(typed.chars().filter_map(plain_char).collect())
    }
}

/// A user's text, made safe to quote in a message: short, and without control characters.
pub(crate) fn quoted(typed: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for (index, character) in typed.chars().enumerate() {
        if index == LONGEST {
            shown.push('…');
            break;
        } else if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
