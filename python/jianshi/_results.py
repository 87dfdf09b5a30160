"""What questions return. Each result pickles, and shows itself in a notebook."""

import base64
import json
import os
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._arguments import Path, integer, limits, signed
from ._files import save
from ._text import bad_input, brief, html_table, html_text, not_one_of, say

Evidence: TypeAlias = Literal["theorem", "searched", "proved", "conjecture"]


class Move(NamedTuple):
    """A winning move: in which `part`, counted from 0, `from_` which numbers, and `to` which positions."""

    part: int
    from_: tuple[int, ...]
    to: tuple[tuple[int, ...], ...]

    def __repr__(self) -> str:
        return f"Move(part={self.part}, from_={brief(self.from_)}, to={brief(self.to)})"


@dataclass(frozen=True, repr=False)
class _Worded:
    #: The result in words, as the command prints it.
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.text.splitlines()[0][:400]}>"

    def _repr_html_(self) -> str:
        return html_text(self.text)


@dataclass(frozen=True, repr=False)
class Solution(_Worded):
    """Who wins a position, how, and how that is known.

    `outcome` is "N" if the player to move wins, "P" if the other does, and "D" for a draw, which only
    rules with `draws` have. `drawing` then holds the moves that keep it. `grundy` is None if the
    position has no value, as in misère play, and may be None unless it was asked for.
    """

    outcome: Literal["N", "P", "D"]
    moves: list[Move]
    grundy: int | None
    evidence: Evidence
    drawing: list[Move] = field(default_factory=list)


@dataclass(frozen=True, repr=False)
class Period(_Worded):
    """G(n + period) = G(n) + saltus for every n >= preperiod, with the least period and preperiod."""

    preperiod: int
    period: int
    saltus: int
    evidence: Evidence


@dataclass(frozen=True, repr=False)
class Verdict(_Worded):
    """A law that is proved for all sizes, or a claim that is refuted.

    A proof has its `numeral` system, its `automaton` with its count of `states`, and the text of its `certificate`.
    If they were found, it has a `law` in words, and a `formula` that `prove` accepts as a claim. A refutation has a
    `counterexample` and its true `outcome`, and against a claim about values its `grundy` value.
    """

    status: Literal["proved", "refuted"]
    law: str | None = None
    numeral: str | None = None
    states: int | None = None
    certificate: str | None = None
    counterexample: tuple[int, ...] | None = None
    outcome: Literal["N", "P"] | None = None
    formula: str | None = None
    _parameters: tuple[tuple[str, int], ...] = ()
    _rules_file: str | None = field(default=None, compare=False)
    grundy: int | None = None

    @classmethod
    def _read(cls, text: str, printed: str, certificate: str | None, rules_file: str | None) -> "Verdict":
        """From what `prove --json` has `printed`."""
        keys = json.loads(printed)
        refutation = keys.get("counterexample", {})
        return cls(
            text,
            keys["status"],
            law=keys.get("law"),
            numeral=keys.get("numeral"),
            states=keys.get("states"),
            certificate=certificate,
            counterexample=tuple(map(integer, refutation["position"])) if refutation else None,
            outcome=refutation.get("outcome"),
            grundy=integer(refutation["grundy"]) if refutation.get("grundy") else None,
            formula=keys.get("formula"),
            _parameters=tuple((name, signed(value)) for name, value in keys.get("parameters", {}).items()),
            _rules_file=rules_file,
        )

    @property
    def parameters(self) -> dict[str, int]:
        """The value that each parameter of the rules had. The verdict says nothing of other values."""
        return dict(self._parameters)

    @property
    def automaton(self) -> dict[str, Any] | None:
        """A proof's `start`, `accepting` states, and `transitions` as [state, digits, next], as in its certificate."""
        return None if self.certificate is None else dict(json.loads(self.certificate)["automaton"])

    def _certificate(self) -> str:
        if self.certificate is None:
            raise bad_input("only a law that automata proved has a certificate", "只有用自动机证明的规律才有证书")
        return self.certificate

    def save(self, path: Path) -> None:
        """Write the certificate, for `check`."""
        save(path, self._certificate().encode(), self._rules_file)

    def export(self, to: Literal["walnut", "cpp", "python", "dot"], *, time: float | None = None) -> str:
        """The proof as a Walnut script, a program or a Graphviz drawing."""
        text = _native.export(self._certificate(), to, limits(time, None, None))
        if text is None:
            raise not_one_of("to", to, ["walnut", "cpp", "python", "dot"])
        return text

    def _repr_html_(self) -> str:
        automaton = self.automaton
        if automaton is None or self.law is None:
            return html_text(self.text)
        names = {state: f"{state}*" for state in automaton["accepting"]}
        rows = [
            (names.get(old, old), " ".join(map(str, digits)), names.get(new, new))
            for old, digits, new in automaton["transitions"]
        ]
        header = [say("state (* accepts)", "状态（* 表示接受）"), say("digits", "数字"), say("next", "下一状态")]
        return html_text(self.text) + html_table(header, rows)


@dataclass(frozen=True, repr=False)
class Guess(_Worded):
    """A `formula` in the rule language: when a position loses, or its Grundy value.

    It is a conjecture unless its `status` is "proved", by the `proof` of "automata" or "z3". `tested` has the table
    that it was `fitted` on and the `further` one, each with its count of `positions` and the `max` of each number.
    `obligations` is SMT-LIB for any solver to check, where the formula can be put so.
    """

    status: Literal["proved", "conjecture"]
    formula: str
    proof: Literal["automata", "z3"] | None
    tested: dict[str, dict[str, Any]] = field(compare=False)
    obligations: str | None = field(compare=False)

    @classmethod
    def _read(cls, text: str, printed: str, obligations: str | None) -> "Guess":
        """From what `guess --json` has `printed`."""
        keys = json.loads(printed)
        tested = {
            table: {"positions": int(size["positions"]), "max": {name: int(top) for name, top in size["max"].items()}}
            for table, size in keys["tested"].items()
        }
        return cls(text, keys["status"], keys["formula"], keys["proof"], tested, obligations)


def check(path: Path, *, time: float | None = None, memory: int | str | None = None) -> bool:
    """Check a certificate's file, trusting nothing in it. Returns True, or raises `Rejected` with the reason."""
    _native.check(path, limits(time, memory, None))
    return True


@dataclass(frozen=True)
class Picture:
    """A plot, as the text of an `svg` file and the bytes of a `png` file."""

    svg: str = field(repr=False)
    png: bytes = field(repr=False)
    _rules_file: str | None = field(default=None, repr=False, compare=False)

    def save(self, path: Path) -> None:
        """Write it to a file whose name ends in .png or .svg."""
        ending = os.path.splitext(path)[1].lower()
        if ending not in (".png", ".svg"):
            raise not_one_of(say("a plot's ending", "图片的扩展名"), ending, [".png", ".svg"])
        save(path, self.png if ending == ".png" else self.svg.encode(), self._rules_file)

    def _repr_png_(self) -> bytes:
        return self.png

    def _as_html(self) -> str:
        data = base64.b64encode(self.png).decode()
        return f'<img alt="{say("Losing positions", "必败局面")}" src="data:image/png;base64,{data}">'
