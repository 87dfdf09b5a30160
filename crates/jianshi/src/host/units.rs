//! Sizes and times as people type them.

use std::time::Duration;

use crate::error::Result;
use crate::text::command;
use crate::text::typed::{plain, quoted};

/// Splits `1.5G` into its positive amount and the scale of its unit.
fn measure(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = plain(text).trim().to_lowercase().replace('_', "");
    let amount = text.trim_end_matches(char::is_alphabetic);
    let value = amount
        .trim()
        .parse::<f64>()
        .ok()
        .or_else(|| Some(crate::number::list::read_one(amount).ok()?.to_f64().value()))?;
    Some(value * scale(&text[amount.len()..])?).filter(|value| *value > 0.0)
}

pub(crate) fn bytes(text: &str) -> Result<u64> {
    let scale = |unit: &str| {
        let prefix =
            unit.strip_suffix("ib").filter(|prefix| !prefix.is_empty()).or(unit.strip_suffix('b')).unwrap_or(unit);
        ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix).map(|power| (1u64 << (10 * power)) as f64)
    };
    Ok(measure(text, scale).ok_or_else(|| command::not_a_size(quoted(text)))?.min(2f64.powi(50)) as u64)
}

pub(crate) fn seconds(text: &str) -> Result<Duration> {
    let scale = |unit: &str| match unit {
        "ms" => Some(0.001),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = measure(text, scale).ok_or_else(|| command::not_a_time(quoted(text)))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
