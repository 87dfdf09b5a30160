"""Turns what callers pass into the plain values that the native module takes."""

import numbers
import operator
import os
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from . import _native
from ._text import bad_input, decimal

Number: TypeAlias = SupportsIndex | float | str
Numbers: TypeAlias = "Number | Iterable[Numbers]"
Path: TypeAlias = str | os.PathLike[str]
Limits: TypeAlias = tuple[str | None, str | None, int | None]
Scope: TypeAlias = tuple[int | None, int | None, bool | None, str | None]

#: Beyond this a float may have been rounded from another integer.
EXACT_FLOATS = 2**53
LARGEST_WORD = 2**63 - 1


def integer(value: Number) -> int:
    """An int that is not negative, from an int of any kind, an exact float such as 1e6, or text such as "10^18"."""
    if isinstance(value, str):
        return _native.read_number(value)
    if isinstance(value, float):
        if abs(value) >= EXACT_FLOATS:
            raise bad_input(
                f"the float {value} may have been rounded; pass an int", f"浮点数 {value} 可能已被舍入；请传入整数"
            )
        return _native.read_number(str(int(value)) if value.is_integer() else format(value, ".17g"))
    try:
        number = operator.index(value)
    except TypeError:
        raise bad_input(f"{value!r} is not a whole number", f"{value!r} 不是整数") from None
    # The native reader words the refusal.
    return number if number >= 0 else _native.read_number(f"-{decimal(-number)}")


def integers(values: Numbers) -> list[int]:
    """The numbers in any nesting of sequences, arrays and text."""
    if isinstance(values, str):
        return _native.read_numbers(values)
    if isinstance(values, bytes):
        raise bad_input(f"{values!r} is bytes; pass numbers or text", f"{values!r} 是字节串；请传入数或文本")
    if isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0:
        return [number for value in values for number in integers(value)]
    return [integer(values)]  # type: ignore[arg-type]


def amount(value: Number | None) -> int | None:
    """A count of things, for which the largest word is as good as any larger number."""
    return None if value is None else min(integer(value), LARGEST_WORD)


def limits(time: float | str | None, memory: int | str | None, threads: int | None) -> Limits:
    if amount(threads) == 0:
        raise bad_input("threads must be 1 or more", "threads 至少为 1")
    seconds = min(float(time), 1e12) if isinstance(time, numbers.Real) else time
    return None if seconds is None else str(seconds), None if memory is None else str(memory), amount(threads)


def scope(max: Number | None, heaps: int | None, sorted: bool | None = None, where: str | None = None) -> Scope:
    return None if max is None else integer(max), amount(heaps), None if sorted is None else bool(sorted), where
