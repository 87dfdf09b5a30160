"""Tables of losing positions, and the forms that notebooks and papers want them in."""

from collections.abc import Iterable
from typing import Any

from ._frames import Column, frame
from ._text import MOST_ROWS, decimal, html_table, literal

#: A `tabular` cannot break across pages, and a page holds about so many rows.
ROWS_ON_A_PAGE = 40


class Table(list[tuple[int, ...]]):
    """A list of losing positions, whose numbers are called `names`.

    `numerals` has the same rows in the numeral system that was asked for, if one was.
    """

    def __init__(self, rows: Iterable[tuple[int, ...]], names: list[str], numerals: list[tuple[str, ...]] | None):
        super().__init__(rows)
        self.names = names
        self.numerals = numerals

    def __repr__(self) -> str:
        return literal(self)

    def to_pandas(self) -> Any:
        """A DataFrame with a column for each name, such as `a`, and for its numerals, such as `a (numeral)`."""
        columns: dict[str, Column] = {}
        for axis, name in enumerate(self.names):
            columns[name] = int, [row[axis] for row in self]
        if self.numerals is not None:
            for axis, name in enumerate(self.names):
                columns[f"{name} (numeral)"] = str, [row[axis] for row in self.numerals]
        return frame(columns)

    def to_latex(self) -> str:
        """The numbered rows as a `tabular`, or above 40 rows as a `longtable`, which needs the package of that name."""
        names = [name.replace("_", r"\_") for name in self.names]
        header = [r"\#", *names]
        rows = [[str(index), *map(decimal, row)] for index, row in enumerate(self)]
        if self.numerals is not None:
            header += [f"{name} (numeral)" for name in names]
            rows = [[*row, *written] for row, written in zip(rows, self.numerals, strict=True)]
        is_long = len(rows) > ROWS_ON_A_PAGE
        environment = "longtable" if is_long else "tabular"
        reminder = r" % \usepackage{longtable}" if is_long else ""
        lines = [
            rf"\begin{{{environment}}}{{{'r' * len(header)}}}{reminder}",
            " & ".join(header) + r" \\",
            "\\hline\n\\endhead" if is_long else r"\hline",
            *(" & ".join(row) + r" \\" for row in rows),
            rf"\end{{{environment}}}",
        ]
        return "\n".join(lines) + "\n"

    def _repr_html_(self) -> str:
        numerals = self.numerals or [()] * MOST_ROWS
        rows = [(index, *row, *written) for index, row, written in zip(range(MOST_ROWS), self, numerals, strict=False)]
        return html_table(["#", *self.names, *(self.names if self.numerals else [])], rows, len(self))
