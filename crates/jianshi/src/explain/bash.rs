//! Bash's remainder, and the reply that restores it.

use dashu_base::DivRem;
use dashu_int::UBig;

use super::Lesson;
use crate::number::brief;
use crate::text::{Message, lessons};

pub(super) fn one_heap(heap: &UBig, period: &UBig) -> Lesson {
    if heap.is_zero() {
        return vec![lessons::nothing_left()];
    }
    let (rounds, rest) = heap.div_rem(period);
    let (limit, period) = (brief(&(period - 1u8)), brief(period));
    vec![
        lessons::bash_rounds(limit, &period),
        Message::verbatim(format!("  {} = {} × {period} + {}", brief(heap), brief(&rounds), brief(&rest))),
        if rest.is_zero() { lessons::bash_loses(period) } else { lessons::bash_wins(brief(&rest), period) },
    ]
}
