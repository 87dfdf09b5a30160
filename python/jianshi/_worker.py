"""What runs on a worker: some rows' questions, each within its own budget."""

import json
import time
from collections.abc import Sequence

from . import _native
from ._arguments import amount, limits, scope, subject
from ._ledger import Row
from ._text import decimal

#: Raised whenever a row can ask something new, which an older build of the same version would ignore.
PROTOCOL = 2
#: A task hands back the rest of its batch after this many seconds, so slow games never queue behind each other.
SLICE = 0.25


def _answer(row: Row) -> Row:
    game = _native.Game(row["game"], row["rules"], row["parameters"], row["misere"])
    budget = limits(row["time_limit"], row["memory_limit"], 1)
    if row["question"] == "period":
        (preperiod, period, saltus), _, _ = game.period(amount(row["max"]), budget)
        return {
            "status": "proved",
            "preperiod": decimal(preperiod),
            "period": decimal(period),
            "saltus": decimal(saltus),
        }
    if row["question"] == "quotient":
        quotient = json.loads(game.quotient(amount(row["max"]), budget)[1])
        answer = {name: quotient.get(name) for name in ("order", "losing", "preperiod", "period")}
        return {"status": "proved" if "period" in quotient else "partial", **answer}
    if row["question"] == "count":
        return {
            "status": "counted",
            "count": decimal(game.count(scope(row["max"], row["heaps"]), False, False, budget)),
        }
    positions, values = subject(row["heaps"], None, ()), (False, None)
    _, printed, _ = game.prove(positions, row.get("asked_numeral"), row.get("claim"), values, budget)
    verdict = json.loads(printed)
    if verdict["status"] == "refuted":
        refutation = verdict["counterexample"]
        return {"status": "refuted", "counterexample": refutation["position"], "outcome": refutation["outcome"]}
    return {name: verdict.get(name) for name in ("status", "numeral", "states", "law", "formula")}


def work(batch: Sequence[Row]) -> list[Row]:
    """The answers to the first rows of the batch, one at least."""
    deadline, done = time.monotonic() + SLICE, []
    for row in batch:
        start = time.monotonic()
        try:
            answer = _answer(row)
        except _native.Undecided as error:
            answer = {"status": "undecided", "message": str(error)}
        except _native.BadInput as error:
            answer = {"status": "bad-input", "message": str(error)}
        except Exception as error:
            answer = {"status": "failed", "message": repr(error)}
        done.append({**row, **answer, "seconds": round(time.monotonic() - start, 4)})
        if time.monotonic() >= deadline:
            break
    return done
