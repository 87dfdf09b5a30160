//! Draws the heaps as rows of matches.

use crate::number::{brief, saturated};
use crate::play::Contest;
use crate::text::{Language, play};

const MOST_ROWS: usize = 40;
const MOST_MATCHES: u64 = 50;

/// Matches in fives, so that they can be counted at a glance.
fn matches(count: u64) -> String {
    let shown = (0..count.min(MOST_MATCHES)).map(|index| if index % 5 == 0 { " |" } else { "|" });
    shown.chain((count > MOST_MATCHES).then_some(" ...")).collect()
}

pub(super) fn draw(contest: &Contest, language: Language) -> String {
    let (position, heaps) = (contest.position(), contest.heaps());
    let sizes: Vec<String> = heaps.iter().take(MOST_ROWS).map(|heap| brief(heap.size)).collect();
    let width = sizes.iter().map(|size| size.chars().count()).max().unwrap_or(0);
    let (mut lines, mut term) = (Vec::new(), None);
    for (index, (heap, size)) in heaps.iter().zip(&sizes).enumerate() {
        let part = &position.parts[heap.part];
        if position.terms.len() > 1 && term.replace(part.term) != Some(part.term) {
            lines.push(position.game_of(part).quoted_name());
        }
        let label = crate::text::answers::heap(format!("{:>1$}", index + 1, sizes.len().to_string().len()));
        let is_last = heaps.get(index + 1).is_none_or(|next| next.part != heap.part);
        let memory =
            contest.memory(heap.part).filter(|_| is_last).map(|memory| format!("  ({})", memory.text(language)));
        let row = matches(saturated(heap.size)) + &memory.unwrap_or_default();
        lines.push(format!("  {}: {size:>width$} {row}", label.text(language)).trim_end().to_owned());
    }
    if heaps.len() > MOST_ROWS {
        lines.push(format!("  {}", play::more_heaps(heaps.len() - MOST_ROWS).text(language)));
    }
    lines.join("\n")
}
