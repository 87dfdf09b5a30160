//! Faults in the rows of a spreadsheet.

messages! {
    in_column(column, fault) => "column {column}: {fault}", "第 {column} 列：{fault}";
    too_many_cells(cells, names, header) =>
        "the row has {cells} cells, but the header '{header}' has {names} names; remove any thousands separators, or start the header with '# ' if rows differ in length",
        "这一行有 {cells} 格，但表头“{header}”只有 {names} 个名字；请去掉千位分隔符；若各行长短不一，请在表头前加上“# ”";
    unnamed_first_column(header) =>
        "the header '{header}' leaves the first column unnamed, so it may hold row numbers; name it 'id' if it does, or anything else if it is a heap",
        "表头“{header}”的第一列没有名字，可能是行号；若是行号请命名为“序号”，若是一堆请另起名字";
    unnamed_column(header, column) =>
        "the header '{header}' leaves column {column} unnamed, but its cell is filled; remove that column, or name it if it is a heap",
        "表头“{header}”的第 {column} 列没有名字，这一格却有内容；请删去该列，若它是一堆则给它起名";
    only_row_numbers(header) =>
        "every name in the header '{header}' stands for row numbers; rename the columns of heaps",
        "表头“{header}”中的名字都表示行号；请给各堆所在的列改名";
    not_a_row_number(cell) => "'{cell}' is not a row number; remove the row if it holds totals, or else the column", "“{cell}”不是行号；若这一行是合计请删去该行，否则请删去该列";
    first_cell_empty() => "the first cell is empty, although the header names its column", "第一格是空的，但表头给这一列起了名字";
    missing_number(name) => "the number under '{name}' is missing", "“{name}”之下缺少一个数";
    not_one_number(cell, header) =>
        "'{cell}' is not one number; separate the cells as the header '{header}' does, or start that line with '# ' if it is a title",
        "“{cell}”不是一个数；请像表头“{header}”那样分隔各格；若那一行是标题，请在它前面加上“# ”";
    decimal_comma(cell, header) =>
        "'{cell}' is one cell under the header '{header}', so it has a decimal comma; write a whole number without one",
        "按照表头“{header}”的分隔符，“{cell}”是一格，其中的逗号是小数点；请写成不带逗号的整数";
    comma_or_thousands(cell, digits) =>
        "'{cell}' may have a decimal comma or a thousands separator; write {digits} if that is meant",
        "“{cell}”中的逗号可能是小数点，也可能是千位分隔符；若是后者请写 {digits}";

    row_numbers_skipped(names) =>
        "the cells under '{names}' are taken for row numbers, and skipped; rename a column that is a heap",
        "“{names}”之下的各格被当作行号而跳过；若某一列是一堆，请给它改名";
    short_row(filled, names) =>
        "the row has a number in only {filled} of {names} columns; it is read without the empty cells, as are later such rows",
        "这一行的 {names} 列中只有 {filled} 列有数；空格子不计，以后这样的行也一样";
    comma_separates(cell) =>
        "'{cell}' is read as two numbers, not as one with a decimal comma",
        "“{cell}”按两个数读入，逗号没有当作小数点";
}
