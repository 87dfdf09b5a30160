//! Turns the bytes of a file, however it was saved, into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE};

use crate::text::{Message, command};

/// The detector is slow, and has seen enough after so many bytes beyond the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// UTF-16, if the first two bytes are its byte-order mark or one ASCII character. The detector never guesses it.
pub(crate) fn wide_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [9..=126, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 9..=126, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // A line of numbers has too few letters to go by, so the detector is told a region: without one, it takes
    // `（3，5）` for Cyrillic, and with China alone it takes even `2 × 3` in Windows-1252 for GBK.
    let (_, is_malformed) = GBK.decode_without_bom_handling(bytes);
    let region = if is_malformed { b"fr" } else { b"cn" };
    detector.guess(Some(region), Utf8Detection::Allow)
}

/// Reads a line in any encoding that extends ASCII.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    refuse_binary(bytes)?;
    Ok(match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => guess(bytes).decode(bytes).0,
    })
}

/// Reads a whole file, which may also be UTF-16.
pub(crate) fn decode_file(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    let Some(wide) = wide_encoding(bytes) else { return decode(bytes) };
    let text = wide.decode(bytes).0;
    refuse_binary(text.as_bytes())?;
    Ok(text)
}

/// Text has no control characters but spacing, and DOS's end-of-file mark.
pub(crate) fn refuse_binary(bytes: &[u8]) -> Result<(), Message> {
    match bytes.iter().find(|byte| matches!(byte, 0..=8 | 14..=25 | 27..=31)) {
        Some(byte) => Err(command::binary_file(format!("0x{byte:02x}"))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_8, WINDOWS_1252};

    use super::*;

    #[test]
    fn short_lines_keep_the_characters_that_matter() {
        let chinese = [
            "3，5",
            "３ ５",
            "（3，5）",
            "3、5",
            "3　5",
            "3；5",
            "【3，5】",
            "“3”，“5”",
            "2×3",
            "序号,甲,乙",
            "编号,a,b",
            "行号;a;b",
            "n → n - 1",
            "n -> n - k if k ≤ 3",
            "n -> n - 1 # 取一个",
            "堆 -> 堆 - 1",
            "n -> n - 1；n -> n - 2",
        ];
        let western = [
            "3\u{a0}5",
            "3\u{a0}15\u{a0}7",
            "“3”,“5”",
            "2 × 3",
            "2×3",
            "n -> n – 1",
            "n -> n – k if k <= 2 · 3",
            "‘3’ ‘5’",
            "n -> n ÷ 2",
            "n -> n – 1 # à gauche",
            "N°;a;b",
        ];
        let mut wrong = Vec::new();
        for (encoding, lines) in [(GBK, &chinese[..]), (WINDOWS_1252, &western), (UTF_8, &chinese), (UTF_8, &western)] {
            for line in lines {
                let bytes = encoding.encode(line).0;
                if decode(&bytes).unwrap() != *line {
                    wrong.push((line, guess(&bytes).name()));
                }
            }
        }
        assert_eq!(wrong, []);
    }
}
