"""Games, and positions in them."""

from __future__ import annotations

import html
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _native
from ._arguments import Number, Numbers, Path, amount, integer, integers, limits, scope, subject
from ._files import rules_file
from ._misere import Genus, Quotient
from ._results import Guess, Move, Period, Picture, Solution, Verdict
from ._table import Table
from ._text import bad_input, brief, decimal, html_text, not_one_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Recipe(NamedTuple):
    """All that another process needs to build a game. It holds a file's rules rather than its path."""

    name: str
    source: str | None
    arguments: str
    misere: bool

    @classmethod
    def read(cls, game: Path, misere: bool, parameters: Mapping[str, Number]) -> Recipe:
        if not isinstance(game, str | os.PathLike):
            raise bad_input(
                f'a game is text such as "0.77", not {game!r}', f'游戏应写成 "0.77" 这样的文本，而不是 {game!r}'
            )
        name = os.fspath(game)
        source, arguments = _native.read_game(name) or (None, "")
        named = [f"{key}={decimal(integer(value))}" for key, value in parameters.items()]
        return cls(name, source, ",".join(filter(None, [arguments, *named])), bool(misere))


class Game:
    """A built-in game such as "bash:3", an octal or hexadecimal code, a `.game` file, or rules such as "n -> n - k*k".

    Keywords give the parameters of written rules. Every question takes `time` in seconds and `memory` in
    bytes or as text such as "2G", with the command line's defaults, and most take `threads`. A question
    raises `BadInput` if it is malformed, and `Undecided` if it does not fit those limits.
    """

    def __init__(self, game: Path, /, *, misere: bool = False, **parameters: Number) -> None:
        self.__setstate__(Recipe.read(game, misere, parameters))

    def __getstate__(self) -> tuple[str, str | None, str, bool]:
        return self._recipe[:]

    def __setstate__(self, state: tuple[str, str | None, str, bool]) -> None:
        self._recipe = Recipe(*state)
        self._rules_file = rules_file(self._recipe.name, self._recipe.source)
        self._native = _native.Game(*state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._recipe == other._recipe

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __repr__(self) -> str:
        name, _, arguments, misere = self._recipe
        named = [argument for argument in arguments.split(",") if "=" in argument and argument not in name]
        return f"Game({', '.join([repr(name), *named, *['misere=True'] * misere])})"

    def _repr_html_(self) -> str:
        try:
            picture = self.plot(first=200, time=1)._as_html()
        except (_native.Undecided, _native.BadInput):
            picture = ""
        return f"<p><b>{html.escape(repr(self))}</b></p>{html_text(self.rules)}{picture}"

    @property
    def rules(self) -> str:
        """The moves, in the rule language."""
        return self._native.rules()[0]

    @property
    def misere(self) -> bool:
        """Whether the player who cannot move wins."""
        return self._native.rules()[1]

    def at(self, *numbers: Numbers) -> Position:
        """A position of this game. Positions add up with `+`."""
        heaps = integers(numbers)
        if not heaps:
            raise bad_input("a position needs at least one number", "局面至少要有一个数")
        return Position(((self, tuple(heaps)),))

    def solve(
        self,
        *numbers: Numbers,
        all: bool = False,
        grundy: bool = False,
        explain: bool = False,
        conjecture: bool = False,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Solution:
        """Find who wins, and one winning move or `all`. `grundy` asks for the value, and `explain` for the reasons.

        `conjecture` allows a guessed formula where nothing certain answers. The `evidence` then says so.
        """
        return self.at(*numbers).solve(
            all=all, grundy=grundy, explain=explain, conjecture=conjecture, time=time, memory=memory, threads=threads
        )

    def table(
        self,
        max: Number | None = None,
        *,
        first: Number | None = None,
        heaps: int | None = None,
        sorted: bool | None = None,
        where: str | None = None,
        numeral: str | None = None,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Table:
        """List the losing positions with no number above `max`, or the `first` so many, by their largest number."""
        budget = limits(time, memory, threads)
        names, rows = self._native.table(scope(max, heaps, sorted, where), amount(first), budget)
        if numeral is None:
            return Table(rows, names, None)
        written = iter(_native.encode([number for row in rows for number in row], numeral, budget))
        return Table(rows, names, [tuple(next(written) for _ in row) for row in rows])

    def count(
        self,
        max: Number,
        *,
        heaps: int | None = None,
        sorted: bool | None = None,
        where: str | None = None,
        sum: bool = False,
        winning: bool = False,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> int:
        """Count the losing positions up to `max`, or the `winning` ones. `sum` totals their numbers instead."""
        return self._native.count(
            scope(max, heaps, sorted, where), bool(sum), bool(winning), limits(time, memory, threads)
        )

    def values(
        self,
        max: Number,
        *,
        heaps: int | None = None,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int64]:
        """The Grundy values up to `max`, with an axis for each number. Positions that `legal` rules out are masked."""
        # The command starts faster without NumPy.
        import numpy as np

        shape, data = self._native.values(scope(max, heaps), limits(time, memory, threads))
        values = np.frombuffer(data, dtype=np.int64).reshape(shape)
        return np.ma.MaskedArray(values, values < 0) if values.min() < 0 else values

    def plot(
        self,
        max: Number | None = None,
        *,
        first: Number | None = None,
        values: bool = False,
        title: str | None = None,
        heaps: int | None = None,
        sorted: bool | None = None,
        where: str | None = None,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Picture:
        """Draw the losing positions, or with `values` the Grundy values up to `max`. A PNG's `title` shows only ASCII."""
        region = scope(max, heaps, sorted, where)
        svg, png = self._native.plot(region, amount(first), bool(values), title, limits(time, memory, threads))
        return Picture(svg, png, self._rules_file)

    def period(
        self,
        max: Number | None = None,
        *,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Period:
        """Prove the period of the Grundy values, looking at no heap above `max`."""
        (preperiod, period, saltus), evidence, text = self._native.period(amount(max), limits(time, memory, threads))
        return Period(text, preperiod, period, saltus, evidence)

    def quotient(
        self, max: Number | None = None, *, time: float | None = None, memory: int | str | None = None
    ) -> Quotient:
        """Work out the misère quotient of the heaps up to `max`, or of all heaps, which needs a period."""
        return Quotient._read(*self._native.quotient(amount(max), limits(time, memory, None)), self._rules_file)

    def genus(self, max: Number, *, time: float | None = None, memory: int | str | None = None) -> list[Genus | None]:
        """The genus of each heap from 0 to `max`, or None for one that `legal` rules out."""
        genera = self._native.genus(amount(integer(max)) or 0, limits(time, memory, None))
        return [None if genus is None else Genus(genus[0], tuple(genus[1])) for genus in genera]

    def prove(
        self,
        claim: str | None = None,
        *,
        heaps: int | None = None,
        numeral: str | None = None,
        grundy: bool = False,
        value: Number | None = None,
        where: str | None = None,
        free: str | Iterable[str] = (),
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Verdict:
        """Find the law of the losing positions and prove it for all sizes, or else prove or refute a `claim`.

        With `grundy` it is about all Grundy values, and with `value` about the positions of that one.
        A claim may be made only `where` a condition holds, and for every value of the `free` parameters.
        """
        values = (bool(grundy), amount(value))
        answer = self._native.prove(subject(heaps, where, free), numeral, claim, values, limits(time, memory, threads))
        return Verdict._read(*answer, self._rules_file)

    def guess(
        self,
        *,
        grundy: bool = False,
        free: str | Iterable[str] = (),
        where: str | None = None,
        heaps: int | None = None,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Guess:
        """Look for a formula for the losing positions or the `grundy` values, and try to prove it.

        It treats the `free` parameters as variables, and speaks only of the positions `where` a condition holds.
        """
        return Guess._read(
            *self._native.guess(subject(heaps, where, free), bool(grundy), limits(time, memory, threads))
        )

    def export(
        self,
        to: Literal["cpp", "python"],
        *,
        max: Number | None = None,
        conjecture: bool = False,
        free: str | Iterable[str] = (),
        where: str | None = None,
        heaps: int | None = None,
        cases: bool = False,
        counted: bool = False,
        parts: bool = False,
        until_zero: bool = False,
        words: str | None = None,
        print: Literal["winner", "grundy", "move", "move-count"] = "winner",
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> str:
        """Write a program that answers positions of this game. The keywords are the flags of `jianshi export`."""
        if to not in ("cpp", "python"):
            raise not_one_of("to", to, ["cpp", "python"])
        flags = [bool(flag) for flag in (cases, counted, parts, until_zero, conjecture)]
        layout = flags, amount(max), words, print
        text = self._native.export(to == "cpp", subject(heaps, where, free), layout, limits(time, memory, threads))
        if text is None:
            raise not_one_of("print", print, ["winner", "grundy", "move", "move-count"])
        return text


@dataclass(frozen=True, repr=False)
class Position:
    """A position of one game, from `Game.at`, or a sum of several."""

    terms: tuple[tuple[Game, tuple[int, ...]], ...]

    def __add__(self, other: Position) -> Position:
        return Position(self.terms + other.terms) if isinstance(other, Position) else NotImplemented

    def __repr__(self) -> str:
        return " + ".join(f"{game!r}.at({', '.join(map(brief, numbers))})" for game, numbers in self.terms)

    def solve(
        self,
        *,
        all: bool = False,
        grundy: bool = False,
        explain: bool = False,
        conjecture: bool = False,
        time: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
    ) -> Solution:
        """As `Game.solve`."""
        first, *others = [(game._native, numbers) for game, numbers in self.terms]
        asked = [bool(all), bool(grundy), bool(explain), bool(conjecture)]
        outcome, found, value, evidence, text = _native.solve(first, others, asked, limits(time, memory, threads))
        moves = [Move(part, tuple(numbers), tuple(map(tuple, pieces))) for part, numbers, pieces in found]
        if outcome == "D":
            return Solution(text, outcome, [], value, evidence, drawing=moves)
        return Solution(text, outcome, moves, value, evidence)
