"""One question about a whole family of games."""

from __future__ import annotations

import contextlib
import math
import numbers
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any, Literal

from . import _ledger, _native
from ._arguments import Number, Path, amount, integer
from ._game import Game, Recipe
from ._ledger import Row
from ._text import MOST_ROWS, bad_input, decimal, html_table, not_one_of, say

#: Each question, with the columns of its answer.
QUESTIONS = {"period": ["preperiod", "period", "saltus"], "prove": ["numeral", "states", "law"], "count": ["count"]}


class Survey(list[Row]):
    """The rows of a survey, as dicts. Periods and counts are ints here, and decimal strings in the file."""

    def to_pandas(self) -> Any:
        """The rows as a DataFrame. No number passes through a float."""
        import pandas

        return pandas.DataFrame(self, dtype=object)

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
            *(name for key in QUESTIONS if key in asked for name in QUESTIONS[key]),
        ]
        return html_table(header, [[row.get(name) for name in header] for row in self[:MOST_ROWS]], len(self))


def _with_ints(rows: Iterable[Row]) -> Survey:
    return Survey({**row, **{name: integer(row[name]) for name in _ledger.DECIMALS if row.get(name)}} for row in rows)


def read_survey(path: Path) -> Survey:
    """Every row of a survey's file. It needs no Dask, and may be called while the survey runs."""
    return _with_ints(_ledger.read(path).values())


def _blank(game: Game | Recipe | Path, misere: bool, asked: Row) -> Row:
    """A row that holds only its question, unless the game's file cannot be read."""
    fault: Row = {}
    if isinstance(game, Game):
        game = game._recipe
    elif not isinstance(game, Recipe):
        try:
            game = Recipe.read(game, False, {})
        except _native.BadInput as error:
            game, fault = Recipe(str(game), None, "", False), {"status": "bad-input", "message": str(error)}
    names = {"game": game.name, "parameters": game.arguments, "misere": game.misere or misere, "rules": game.source}
    answer = dict.fromkeys(["status", *QUESTIONS[asked["question"]], "message", "seconds"])
    return {"format": _ledger.FORMAT, "version": _ledger.VERSION, **names, **asked, **answer, **fault}


def _is_due(new: Row, old: Row | None) -> bool:
    if old is None or old["status"] == "failed":
        return True
    if new["status"] is not None:
        # A file that has gone does not undo what was found from it.
        return False
    if old["rules"] != new["rules"]:
        return True

    def budget(row: Row) -> list[float]:
        return [
            math.inf if limit is None else limit
            for limit in (amount(row["max"]), row["time_limit"], row["memory_limit"])
        ]

    return old["status"] == "undecided" and any(now > then for now, then in zip(budget(new), budget(old), strict=True))


@contextlib.contextmanager
def _locked(out: Path) -> Iterator[None]:
    """Two surveys on one file would double its rows. The lock ends with its process, however that ends."""
    import locket

    folder, name = os.path.split(out)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(locket.lock_file(os.path.join(folder, f".{name}.lock"), timeout=0))
        except locket.LockError:
            raise bad_input(f"another survey is writing '{out}'", f"另一个调查正在写入“{out}”") from None
        except OSError as error:
            raise bad_input(f"cannot write '{out}': {error.strerror}", f"无法写入“{out}”：{error.strerror}") from error
        yield


def _question(question: str, max: Number | None, heaps: int | None, time: float, memory: int | str) -> Row:
    if question not in QUESTIONS:
        raise not_one_of("question", question, QUESTIONS)
    if question == "count" and max is None:
        raise bad_input("a count needs max", "计数需要给出 max")
    if (question == "prove" and max is not None) or (question == "period" and heaps is not None):
        raise bad_input("prove takes no max, and period takes no heaps", "prove 不接受 max，period 不接受 heaps")
    if not isinstance(time, numbers.Real) or not float(time) > 0:
        raise bad_input(f"time must be above 0, not {time}", f"time 必须大于 0，而不是 {time}")
    return {
        "question": question,
        "heaps": amount(heaps),
        "max": None if max is None else decimal(integer(max)),
        "time_limit": min(float(time), 1e12),
        "memory_limit": _native.read_bytes(str(memory)),
    }


def survey(
    games: Iterable[Game | Recipe | Path],
    question: Literal["period", "prove", "count"],
    out: Path,
    *,
    max: Number | None = None,
    heaps: int | None = None,
    misere: bool = False,
    time: float = 60,
    memory: int | str = "1G",
    scheduler: object = None,
    workers: int | None = None,
) -> Survey:
    """Ask one question of every game, on Dask, and return their rows in order.

    Rows are written to `out` as they finish. Run again, it skips those that are there, but retries an
    undecided game if its `max`, `time` or `memory` has grown. These limits are for each game.

    `scheduler` is an address, or a Dask client or cluster. Without one, `workers` local processes are
    started, by default one for each core.
    """
    asked = _question(question, max, heaps, time, memory)
    if amount(workers) == 0 or (workers is not None and scheduler is not None):
        raise bad_input("workers is 1 or more, and only for a local cluster", "workers 至少为 1，且只用于本地集群")
    try:
        from . import _cluster
    except ImportError as error:
        hint = "pip install 'jianshi[survey]'"
        raise ImportError(say(f"surveys need Dask: {hint}", f"调查需要 Dask：{hint}")) from error
    listed = [games] if isinstance(games, str | os.PathLike | Game) else games
    wanted = {_ledger.key(row): row for row in (_blank(game, bool(misere), asked) for game in listed)}
    # Renaming over a link would leave the file that it points to behind.
    out = os.path.realpath(out) if os.path.islink(out) else out
    with _locked(out):
        ledger = _ledger.Ledger(out)
        due = [row for key, row in wanted.items() if _is_due(row, ledger.rows.get(key))]
        open_rows = [row for row in due if row["status"] is None]
        try:
            ledger.add(row for row in due if row["status"] is not None)
            if open_rows:
                with _cluster.connect(scheduler, amount(workers)) as client:
                    _record(_cluster.answer(client, open_rows), ledger, len(open_rows))
        finally:
            ledger.flush()
    return _with_ints(ledger.rows[key] for key in wanted)


def _record(batches: Iterator[list[Row]], ledger: _ledger.Ledger, left: int) -> None:
    is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    shown = monotonic()
    for rows in batches:
        ledger.add(rows)
        left -= len(rows)
        if is_watched and (monotonic() - shown > 1 or not left):
            shown = monotonic()
            line = say(f"games left: {left}", f"剩余游戏：{left}")
            print(f"\r{line:24}", end="" if left else "\n", file=sys.stderr, flush=True)
