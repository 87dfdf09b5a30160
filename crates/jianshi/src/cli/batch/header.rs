//! Lines of names above the numbers: telling one from a bad line, and what its names mean.

/// What may part the cells of a table.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Names of a column of row numbers, in lower case and without spaces or punctuation.
/// `n`, `i` and `number` are left out, since they name heaps as often.
const ROW_NUMBERS: [&str; 40] = [
    "id",
    "no",
    "nr",
    "sn",
    "sno",
    "idx",
    "index",
    "seq",
    "serial",
    "serialno",
    "serialnumber",
    "unnamed0",
    "rowid",
    "rowno",
    "rownum",
    "rownumber",
    "rowindex",
    "line",
    "lineno",
    "linenumber",
    "case",
    "caseid",
    "caseno",
    "casenumber",
    "test",
    "testid",
    "testno",
    "testcase",
    "gameid",
    "positionid",
    "序号",
    "序號",
    "编号",
    "編號",
    "行号",
    "行號",
    "序",
    "索引",
    "题号",
    "组号",
];

/// `row` numbers the rows, unless `column` stands beside it: then the two are a square of a board.
const ROW: [&str; 2] = ["row", "行"];
const COLUMN: [&str; 3] = ["col", "column", "列"];

fn bare(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn names_a_board_column(name: &str) -> bool {
    COLUMN.contains(&bare(name).as_str())
}

pub(super) fn names_a_board_row(name: &str) -> bool {
    ROW.contains(&bare(name).as_str())
}

pub(super) fn names_row_numbers(name: &str) -> bool {
    name.ends_with(['#', '№']) || name.eq_ignore_ascii_case("n°") || ROW_NUMBERS.contains(&bare(name).as_str())
}

/// The separator of the line's cells. A comma comes last, since it may also stand inside a name.
pub(super) fn separator(line: &str) -> Option<char> {
    let unquoted = || line.split('"').step_by(2);
    let has = |separator: char| unquoted().any(|part| part.contains(separator));
    // A tab after a comma only aligns the next cell.
    let tabs_separate = has('\t') && !unquoted().any(|part| part.contains(",\t"));
    if has(';') {
        Some(';')
    } else if tabs_separate {
        Some('\t')
    } else {
        has(',').then_some(',')
    }
}

/// No name in a header does. `heap 1,heap 2` is a header, and `x 5` is a bad line.
pub(super) fn starts_as_number(cell: &str) -> bool {
    cell.trim_start_matches([' ', '"', '\'', '(', '[', '{', '+', '-', '.']).starts_with(char::is_numeric)
}

/// The line without its comment. In `#,a,b`, `case #,a` and `heap #1,heap #2` the sign is part of a name.
pub(super) fn without_comment(line: &str) -> &str {
    let starts_comment = |&at: &usize| match line[at + 1..].chars().next() {
        Some(next) if SEPARATORS.contains(&next) => false,
        Some('"' | '0'..='9') => at == 0,
        None => !line[..at].ends_with(SEPARATORS),
        Some(_) => true,
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    line[..comment.unwrap_or(line.len())].trim_end()
}
