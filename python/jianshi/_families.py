"""Families of games, for surveys."""

import itertools
import math
from collections.abc import Iterable

from ._arguments import Number, Path, integer
from ._game import Recipe
from ._text import bad_input

MOST_GAMES = 2**20


def _check_size(count: int) -> None:
    if count > MOST_GAMES:
        raise bad_input(f"a family may have at most {MOST_GAMES} games", f"一族游戏最多只能有 {MOST_GAMES} 个")


def _codes(alphabet: str, digits: int) -> list[str]:
    _check_size(len(alphabet) ** min(digits, 64))
    return ["0." + "".join(code) for code in itertools.product(alphabet, repeat=digits)]


def octal_codes(digits: int) -> list[str]:
    """Every code of so many digits after "0.". Shorter codes are among them, with zeros at the end.

    >>> octal_codes(2)[:3]
    ['0.00', '0.01', '0.02']
    """
    return _codes("01234567", integer(digits))


def hexadecimal_codes(digits: int) -> list[str]:
    """As `octal_codes`, with the digits up to F, which allow leaving three heaps.

    >>> hexadecimal_codes(1)[-2:]
    ['0.E', '0.F']
    """
    return _codes("0123456789ABCDEF", integer(digits))


def subtraction_sets(max: int, size: int | None = None) -> list[str]:
    """Every subtraction game whose amounts are at most `max`, or only those with `size` amounts.

    >>> subtraction_sets(2)
    ['subtract:1', 'subtract:2', 'subtract:1,2']
    """
    largest = integer(max)
    _check_size(largest)
    sizes = range(1, largest + 1) if size is None else [integer(size)]
    _check_size(2**largest - 1 if size is None else math.comb(largest, sizes[0]))
    sets = (amounts for count in sizes for amounts in itertools.combinations(range(1, largest + 1), count))
    return ["subtract:" + ",".join(map(str, amounts)) for amounts in sets if amounts]


def parameter_grid(rules: Path, /, **parameters: Iterable[Number]) -> list[Recipe]:
    """Written rules, or a `.game` file, with every combination of these parameters' values, for `survey`.

    >>> len(parameter_grid("param a = 1; param b = 2; n -> n - k for k in a..b", a=[1, 2], b=range(3, 6)))
    6
    """
    axes = [list(itertools.islice(values, MOST_GAMES + 1)) for values in parameters.values()]
    _check_size(math.prod(map(len, axes)))
    return [
        Recipe.read(rules, False, dict(zip(parameters, values, strict=True))) for values in itertools.product(*axes)
    ]
