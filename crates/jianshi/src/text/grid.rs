//! Text in aligned columns.

use unicode_width::UnicodeWidthStr;

use super::message::Message;

/// Appends `cell` padded on the left to `width` terminal columns.
pub(crate) fn push_right(line: &mut String, cell: &str, width: usize) {
    line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width())));
    line.push_str(cell);
}

/// Lays rows out as an indented table. `alignment` has an `l` or an `r` for each column.
pub(crate) fn grid(alignment: &str, rows: &[Vec<Message>]) -> Message {
    Message::build(|language| {
        let width = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.text(language).width()).max().unwrap_or(0)
        };
        let columns: Vec<(char, usize)> =
            alignment.chars().enumerate().map(|(column, side)| (side, width(column))).collect();
        let lines = rows.iter().map(|row| {
            let mut line = String::new();
            for (cell, &(side, width)) in row.iter().zip(&columns) {
                let cell = cell.text(language);
                line.push_str("  ");
                if side == 'r' {
                    push_right(&mut line, cell, width);
                } else {
                    line.push_str(cell);
                    push_right(&mut line, "", width - cell.width());
                }
            }
            line.trim_end().to_owned()
        });
        super::joined(lines, "\n")
    })
}
