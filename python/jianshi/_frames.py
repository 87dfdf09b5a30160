"""Results as pandas DataFrames, in which no whole number passes through a float."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from ._text import say

#: The type that a column's values have unless they are None, and the values.
Column: TypeAlias = tuple[type, Sequence[Any]]

INT64 = range(-(2**63), 2**63)


def _dtype(kind: type, values: Sequence[Any]) -> str:
    present = [value for value in values if value is not None]
    has_gaps = len(present) < len(values)
    if kind is int and all(type(value) is int and value in INT64 for value in present):
        return "Int64" if has_gaps else "int64"
    if kind is float and all(isinstance(value, int | float) for value in present):
        return "float64"
    if kind is bool:
        return "bool"
    return "string" if kind is str else "object"


def frame(columns: Mapping[str, Column]) -> Any:
    try:
        import pandas
    except ImportError as error:
        hint = "pip install pandas"
        raise ImportError(say(f"to_pandas needs pandas: {hint}", f"to_pandas 需要 pandas：{hint}")) from error
    return pandas.DataFrame(
        {name: pandas.Series(values, dtype=_dtype(kind, values)) for name, (kind, values) in columns.items()}
    )
