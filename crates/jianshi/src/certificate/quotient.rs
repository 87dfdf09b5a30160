//! The certificate of a misère quotient: the rules, a monoid, and the class of each heap.

use std::fmt;

use serde::Deserialize;
use serde_json::json;

use crate::error::Result;
use crate::lang;
use crate::text::joined;

pub(super) const FORMAT: &str = "jianshi-quotient";
pub(super) const VERSION: u64 = 1;

/// States that a misère sum of the listed heaps loses just when the product of their classes is a losing one, and that
/// no smaller monoid would do. The classes are 0, the identity, to one less than the order.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct QuotientCertificate {
    pub(crate) rules: String,
    pub(crate) order: usize,
    pub(crate) losing: Vec<u32>,
    /// For each generator, its product with every class.
    pub(crate) products: Vec<Vec<u32>>,
    /// Each is a position's numbers and then its class. What its moves leave comes earlier.
    pub(crate) heaps: Vec<Vec<u64>>,
    /// With these two, it speaks of heaps of every size.
    pub(crate) preperiod: Option<u64>,
    pub(crate) period: Option<u64>,
}

impl QuotientCertificate {
    /// The rules without comments, which could pass for part of the statement.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn plain_rules(&self) -> Result<String> {
        let script = lang::script::Script::open(&self.rules, &Default::default())?;
        lang::closed(&self.rules, &script.parameters)
    }
}

impl fmt::Display for QuotientCertificate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const HEAPS_A_LINE: usize = 10;
        writeln!(formatter, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},")?;
        writeln!(formatter, "  \"rules\": {},\n  \"order\": {},", json!(self.rules), self.order)?;
        for (key, number) in [("preperiod", self.preperiod), ("period", self.period)] {
            if let Some(number) = number {
                writeln!(formatter, "  \"{key}\": {number},")?;
            }
        }
        let products = joined(self.products.iter().map(|products| format!("\n    {products:?}")), ",");
        writeln!(formatter, "  \"losing\": {:?},\n  \"products\": [{products}\n  ],", self.losing)?;
        let line = |heaps: &[Vec<u64>]| format!("\n    {}", joined(heaps.iter().map(|heap| format!("{heap:?}")), ", "));
        writeln!(formatter, "  \"heaps\": [{}\n  ]\n}}", joined(self.heaps.chunks(HEAPS_A_LINE).map(line), ","))
    }
}
