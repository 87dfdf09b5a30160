//! Turns the bytes of a file, however it was saved, into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::text::{Message, command};

/// UTF-16, if the first two bytes are its byte-order mark or one ASCII character.
pub(super) fn wide_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [9..=126, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 9..=126, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Reads UTF-8, or else what Windows saves in Chinese and in Western locales.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    refuse_binary(bytes)?;
    Ok(match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => GB18030
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0),
    })
}

/// Text has no control characters but spacing, and DOS's end-of-file mark.
pub(super) fn refuse_binary(bytes: &[u8]) -> Result<(), Message> {
    match bytes.iter().find(|byte| matches!(byte, 0..=8 | 14..=25 | 27..=31)) {
        Some(byte) => Err(command::binary_file(format!("0x{byte:02x}"))),
        None => Ok(()),
    }
}
