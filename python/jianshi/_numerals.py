"""Numbers in numeral systems."""

from . import _native
from ._arguments import Number, integer, limits


def numeral(number: Number, system: str, *, time: float | None = None, memory: int | str | None = None) -> str:
    """Write a number greedily in a system such as "binary", "fibonacci" or "basis:1,3,7,20".

    >>> numeral(27, "primes")
    '1000000101'
    """
    return _native.encode([integer(number)], system, limits(time, memory, None))[0]


def decode(numeral: str, system: str, *, time: float | None = None, memory: int | str | None = None) -> int:
    """Read a numeral back.

    >>> decode("1010", "fibonacci")
    7
    """
    return _native.decode(numeral, system, limits(time, memory, None))
