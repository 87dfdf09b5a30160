//! How far a formula was tested.

use jianshi_guess::{Row, Table};
#[cfg(feature = "service")]
use serde_json::{Value, json};

use crate::text::joined;

/// How many positions a table has, and the largest of each of their numbers.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub(crate) positions: usize,
    largest: Vec<(String, i64)>,
}

impl Extent {
    pub(crate) fn of(rows: &[Row], table: &Table) -> Self {
        let largest_of = |number: &dyn Fn(&Row) -> i64| rows.iter().map(number).max().unwrap_or(0);
        let mut largest = Vec::new();
        if let Some(list) = &table.list {
            largest.push((format!("len({list})"), largest_of(&|row| row.list.len() as i64)));
            largest.push((format!("max({list})"), largest_of(&|row| row.list.iter().copied().max().unwrap_or(0))));
        }
        largest.extend(
            table.names.iter().enumerate().map(|(index, name)| (name.clone(), largest_of(&|row| row.numbers[index]))),
        );
        Self { positions: rows.len(), largest }
    }

    pub(crate) fn bounds(&self) -> String {
        joined(self.largest.iter().map(|(name, largest)| format!("{name} <= {largest}")), ", ")
    }

    #[cfg(feature = "service")]
    pub(crate) fn json(&self) -> Value {
        let max: Value = self.largest.iter().map(|(name, largest)| (name.clone(), largest.to_string())).collect();
        json!({ "positions": self.positions.to_string(), "max": max })
    }
}
