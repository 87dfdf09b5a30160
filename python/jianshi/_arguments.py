"""Turns what callers pass into the plain values that the native module takes."""

import numbers
import operator
import os
import sys
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, SupportsIndex, TypeAlias

from . import _native
from ._text import bad_input, decimal, literal

Number: TypeAlias = SupportsIndex | float | str
Numbers: TypeAlias = "Number | Iterable[Numbers]"
Path: TypeAlias = str | os.PathLike[str]
Limits: TypeAlias = tuple[str | None, str | None, int | None]
Scope: TypeAlias = tuple[int | None, int | None, bool | None, str | None]

LARGEST_WORD = 2**63 - 1
#: No limit of time is longer than so many seconds, which is some 30,000 years.
LONGEST_TIME = 1e12


def _from_float(value: Any) -> int:
    """A float of Python's or of NumPy's, which has fewer bits in a `float32` and more in a `longdouble`."""
    if isinstance(value, float):
        bits = sys.float_info.mant_dig
    else:
        import numpy as np

        value = value[()]
        bits = int(np.finfo(value.dtype).nmant) + 1
    if abs(value) >= 2.0**bits:
        raise bad_input(
            f"the float {value} may have been rounded; pass an int", f"浮点数 {value} 可能已被舍入；请传入整数"
        )
    return _native.read_number(str(int(value) if value.is_integer() else value))


def integer(value: Number) -> int:
    """An int that is not negative, from an int of any kind, an exact float such as 1e6, or text such as "10^18"."""
    if isinstance(value, str | Decimal):
        return _native.read_number(str(value))
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        number = int(value.numerator)
    elif isinstance(value, float) or _is_numpy_float(value):
        return _from_float(value)
    else:
        try:
            number = operator.index(value)
        except TypeError:
            raise bad_input(f"{literal(value)} is not a whole number", f"{literal(value)} 不是整数") from None
    # The native reader words the refusal.
    return number if number >= 0 else _native.read_number(decimal(number))


def _is_numpy_float(value: Any) -> bool:
    """Whether it is one float, as a scalar or as an array with no axes."""
    return hasattr(value, "dtype") and value.ndim == 0 and value.dtype.kind == "f" and not hasattr(value, "mask")


def integers(values: Numbers) -> list[int]:
    """The numbers in any nesting of sequences, arrays and text."""
    if isinstance(values, str):
        return _native.read_numbers(values)
    if isinstance(values, bytes | bytearray):
        raise bad_input(f"{values!r} is bytes; pass numbers or text", f"{values!r} 是字节串；请传入数或文本")
    if hasattr(values, "__array__") and getattr(values, "ndim", 0) > 1:
        import numpy as np

        # Iterating would give a matrix's rows as matrices again, and a DataFrame's labels.
        values = np.asanyarray(values).flat
    if isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0:
        return [number for value in values for number in integers(value)]
    return [integer(values)]  # type: ignore[arg-type]


def signed(text: str) -> int:
    """`int` refuses text of more than 4300 digits."""
    return -integer(text[1:]) if text.startswith("-") else integer(text)


def amount(value: Number | None) -> int | None:
    """A count of things, for which the largest word is as good as any larger number."""
    return None if value is None else min(integer(value), LARGEST_WORD)


def capped(time: Any) -> float:
    """A real number of seconds as a float, which an int of any size might overflow."""
    return LONGEST_TIME if time > LONGEST_TIME else float(max(time, -LONGEST_TIME))


def size(memory: int | str) -> str:
    """An amount of memory as the command takes it."""
    return decimal(min(memory, LARGEST_WORD)) if isinstance(memory, int) else str(memory)


def limits(time: float | str | None, memory: int | str | None, threads: int | None) -> Limits:
    if amount(threads) == 0:
        raise bad_input("threads must be 1 or more", "threads 至少为 1")
    seconds = capped(time) if isinstance(time, numbers.Real) else time
    return None if seconds is None else str(seconds), None if memory is None else size(memory), amount(threads)


def scope(max: Number | None, heaps: int | None, sorted: bool | None = None, where: str | None = None) -> Scope:
    return None if max is None else integer(max), amount(heaps), None if sorted is None else bool(sorted), where


def subject(
    heaps: int | None, where: str | None, free: str | Iterable[str]
) -> tuple[int | None, str | None, list[str]]:
    return amount(heaps), where, [free] if isinstance(free, str) else list(free)
