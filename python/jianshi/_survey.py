"""One question about a whole family of games."""

from __future__ import annotations

import math
import numbers
import os
import re
import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Literal

from . import _ledger, _native
from ._arguments import Number, Path, amount, capped, integer, limits, size
from ._files import rules_file, spare_rules
from ._game import Game, Recipe
from ._ledger import Row
from ._rows import QUESTIONS, REFUTATION, Survey, as_survey
from ._text import bad_input, decimal, literal, not_one_of, say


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
    refutation = REFUTATION if "claim" in asked else []
    answer = dict.fromkeys(["status", *QUESTIONS[asked["question"]], *refutation, "message", "seconds"])
    return {"format": _ledger.FORMAT, "version": _ledger.VERSION, **names, **asked, **answer, **fault}


def _is_due(new: Row, old: Row | None) -> bool:
    if old is None or old["status"] == "failed":
        return True
    if new["status"] is not None:
        # A file that has gone does not undo what was found from it.
        return False
    if old["rules"] != new["rules"]:
        return True
    if old.get("law") and "formula" not in old and re.search(r"\bstart\b", old["rules"] or ""):
        # Such a law may speak of the position that `start` makes, under the names of the typed numbers.
        return True

    def budget(row: Row) -> list[float]:
        return [
            math.inf if limit is None else limit
            for limit in (amount(row["max"]), row["time_limit"], row["memory_limit"])
        ]

    return old["status"] == "undecided" and any(now > then for now, then in zip(budget(new), budget(old), strict=True))


def _question(question: str, max: Number | None, heaps: int | None, time: float, memory: int | str) -> Row:
    if question not in QUESTIONS:
        raise not_one_of("question", question, QUESTIONS)
    if question == "count" and max is None:
        raise bad_input("a count needs max", "计数需要给出 max")
    if (question == "prove" and max is not None) or (question == "period" and heaps is not None):
        raise bad_input("prove takes no max, and period takes no heaps", "prove 不接受 max，period 不接受 heaps")
    if question == "quotient" and heaps is not None:
        raise bad_input("a quotient takes no heaps", "quotient 不接受 heaps")
    if not isinstance(time, numbers.Real) or not capped(time) > 0:
        raise bad_input(f"time must be above 0, not {literal(time)}", f"time 必须大于 0，而不是 {literal(time)}")
    return {
        "question": question,
        "heaps": amount(heaps),
        "max": None if max is None else decimal(integer(max)),
        "time_limit": capped(time),
        "memory_limit": _native.read_bytes(size(memory)),
    }


def _thesis(question: str, numeral: str | None, claim: str | None) -> Row:
    """The keys of a proof's question that a row has only if they were given."""
    for name, given in [("numeral", numeral), ("claim", claim)]:
        if given is not None and question != "prove":
            raise bad_input(f"only prove takes a {name}", f"只有 prove 接受 {name}")
        if not isinstance(given, str | None):
            raise bad_input(f"{name} is text, not {literal(given)}", f"{name} 应是文本，而不是 {literal(given)}")
    if numeral is not None:
        # An unknown system is refused once, rather than in every row.
        _native.encode([], numeral, limits(None, None, None))
    return {key: text for key, text in [("asked_numeral", numeral), ("claim", claim)] if text is not None}


def survey(
    games: Iterable[Game | Recipe | Path],
    question: Literal["period", "quotient", "prove", "count"],
    out: Path | None = None,
    *,
    max: Number | None = None,
    heaps: int | None = None,
    numeral: str | None = None,
    claim: str | None = None,
    misere: bool = False,
    time: float = 60,
    memory: int | str = "1G",
    scheduler: object = None,
    workers: int | None = None,
) -> Survey:
    """Ask one question of every game, on Dask, and return their rows in order.

    Rows are written to `out`, if it is given, as they finish. Run again, it skips those that are there, but retries
    an undecided game if its `max`, `time` or `memory` has grown. These limits are for each game. `numeral` and
    `claim` are as in `Game.prove`.

    `scheduler` is an address, or a Dask client or cluster. Without one, `workers` local processes are
    started, by default one for each core.
    """
    asked = _question(question, max, heaps, time, memory) | _thesis(question, numeral, claim)
    if amount(workers) == 0 or (workers is not None and scheduler is not None):
        raise bad_input("workers is 1 or more, and only for a local cluster", "workers 至少为 1，且只用于本地集群")
    try:
        from . import _cluster, _dispatch
    except ImportError as error:
        hint = "pip install 'jianshi[survey]'"
        raise ImportError(say(f"surveys need Dask: {hint}", f"调查需要 Dask：{hint}")) from error
    listed = [games] if isinstance(games, str | os.PathLike | Game) else games
    wanted = {_ledger.key(row): row for row in (_blank(game, bool(misere), asked) for game in listed)}
    if out is not None:
        for rules in {rules_file(row["game"], row["rules"]) for row in wanted.values()}:
            spare_rules(out, rules)
    with _ledger.opened(out) as ledger:
        due = [row for key, row in wanted.items() if _is_due(row, ledger.rows.get(key))]
        open_rows = [row for row in due if row["status"] is None]
        ledger.add([row for row in due if row["status"] is not None])
        if open_rows:
            with _cluster.connect(scheduler, amount(workers)) as client:
                _record(_dispatch.answer(client, open_rows), ledger, len(open_rows))
    return as_survey(ledger.rows[key] for key in wanted)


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
