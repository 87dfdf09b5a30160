"""The rows of a survey as Python's values, and as a table."""

import contextlib
import functools
from collections import Counter
from collections.abc import Iterable
from typing import Any

from . import _ledger, _native
from ._arguments import Path, integer, signed
from ._frames import Column, frame
from ._ledger import Row
from ._text import MOST_ROWS, html_table, literal, say

#: Each question, with the columns of its answer.
QUESTIONS = {
    "period": ["preperiod", "period", "saltus"],
    "quotient": ["order", "losing", "preperiod", "period"],
    "prove": ["numeral", "states", "law", "formula"],
    "count": ["count"],
}
#: The columns that the answer to a claim has as well.
REFUTATION = ["counterexample", "outcome"]

_TEXTS = "format game parameters rules question claim asked_numeral status numeral law formula outcome message".split()
_TYPES: dict[str, type] = {
    **dict.fromkeys(_TEXTS, str),
    **dict.fromkeys(["version", "heaps", "memory_limit", "states", *_ledger.DECIMALS], int),
    **dict.fromkeys(["time_limit", "seconds"], float),
    "misere": bool,
}


class Survey(list[Row]):
    """The rows of a survey, as dicts. Periods, counts and counterexamples are ints here, and strings in the file."""

    def __repr__(self) -> str:
        return literal(self)

    def to_pandas(self) -> Any:
        """The rows as a DataFrame, with a column for each parameter of written rules.

        A parameter that has the name of another column, such as `max`, is called `param max`. A column of whole
        numbers is `int64`, or `Int64` if it has gaps, or `object` if one is too large for those.
        """
        keys = dict.fromkeys(name for row in self for name in row)
        columns: dict[str, Column] = {
            name: (_TYPES.get(name, object), [row.get(name) for row in self]) for name in keys
        }
        parameters = [_parameters(row) for row in self]
        for name in dict.fromkeys(name for values in parameters for name in values):
            label = f"param {name}" if name in keys else name
            columns[label] = int, [values.get(name) for values in parameters]
        return frame(columns)

    def summary(self) -> str:
        """How many rows have each status."""
        counts = Counter(row["status"] for row in self)
        return ", ".join(f"{status}: {count}" for status, count in sorted(counts.items())) or say(
            "no games", "没有游戏"
        )

    def _repr_html_(self) -> str:
        asked = {row["question"] for row in self}
        header = [
            "game",
            "parameters",
            "status",
            *dict.fromkeys(name for key in QUESTIONS if key in asked for name in QUESTIONS[key]),
        ]
        if any(row.get("claim") is not None for row in self):
            header += ["claim", *REFUTATION]
        return html_table(header, [[row.get(name) for name in header] for row in self[:MOST_ROWS]], len(self))


@functools.lru_cache(maxsize=64)
def _defaults(rules: str) -> dict[str, int]:
    try:
        declared = _native.read_defaults(rules)
    except _native.BadInput:
        return {}
    return {name: signed(text) for name, text in declared}


def _parameters(row: Row) -> dict[str, int | None]:
    """The value of each parameter: the one that was given, in order or by name, or else its default."""
    values: dict[str, int | None] = {} if row["rules"] is None else {**_defaults(row["rules"])}
    in_order = dict(enumerate(values))
    for index, argument in enumerate(row["parameters"].split(",")):
        named, _, text = argument.replace("＝", "=").rpartition("=")
        name = named.strip() or in_order.get(index)
        if name is not None and argument:
            values[name] = None
            # A value that is no number has its own row, which says so.
            with contextlib.suppress(_native.BadInput):
                values[name] = integer(text)
    return values


def _with_ints(row: Row) -> Row:
    numbers: Row = {name: integer(row[name]) for name in _ledger.DECIMALS if row.get(name)}
    if row.get("counterexample") is not None:
        numbers["counterexample"] = tuple(map(integer, row["counterexample"]))
    return {**row, **numbers}


def as_survey(rows: Iterable[Row]) -> Survey:
    return Survey(map(_with_ints, rows))


def read_survey(path: Path) -> Survey:
    """Every row of a survey's file. It needs no Dask, and may be called while the survey runs."""
    return as_survey(_ledger.read(path).values())
