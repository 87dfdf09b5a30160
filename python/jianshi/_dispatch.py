"""Spreads a survey's rows over Dask workers, and finds the games that kill them.

When a worker dies, Dask blames every task that it held. So each task here is tied to one worker, and a row that gets
no answer goes on to a round in which it has less company. Only one that fails with a worker to itself has failed.
"""

import enum
import queue
from collections import Counter, deque
from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import distributed

from ._ledger import Row
from ._roster import Roster
from ._text import bad_input, say
from ._worker import work

LARGEST_BATCH = 64
#: While no task ends, workers that came or went are noticed after so many seconds.
ROLL_CALL = 0.5
#: A result whose worker has just died would be awaited for ever, so after so many seconds the roll is called again.
#: It may only be slow to come, so the next wait is twice as long.
FIRST_WAIT = 1


class Company(enum.Enum):
    """What a row shares: a task, or only a worker, or nothing."""

    TASK = enum.auto()
    WORKER = enum.auto()
    NONE = enum.auto()


class Task(NamedTuple):
    worker: str
    rows: list[Row]


class Loss(NamedTuple):
    """A row that got no answer."""

    row: Row
    reason: str


class Round:
    """One try at each row. Only a few tasks are out at once, so that the last are shared evenly."""

    def __init__(self, client: Any, roster: Roster, rows: list[Row], company: Company) -> None:
        self._client = client
        self._roster = roster
        self._company = company
        self._pending = deque(rows)
        self._running: dict[Any, Task] = {}
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._losses: list[Loss] = []
        self._wait = FIRST_WAIT

    def run(self) -> Generator[list[Row], None, list[Loss]]:
        """Yields answered rows as they come, and returns the rest."""
        try:
            while self._pending or self._running:
                workers = self._roster.present()
                for future, task in list(self._running.items()):
                    if task.worker not in workers:
                        self._lose(future, say("its worker died", "运行它的工作进程已终止"))
                self._hand_out(workers)
                if self._pending or self._running:
                    yield from self._collect()
        finally:
            for future in self._running:
                future.release()
        return self._losses

    def _hand_out(self, workers: dict[str, int]) -> None:
        busy = Counter(task.worker for task in self._running.values())
        room = 2 * sum(workers.values())
        # A second task for each thread saves it waiting for the next, but the last rows must not queue behind a slow one.
        depth = 2 if len(self._pending) > room else 1
        for worker, threads in workers.items():
            places = 1 if self._company is Company.NONE else depth * threads
            while self._pending and busy[worker] < places:
                share = len(self._pending) // room if self._company is Company.TASK else 1
                rows = [self._pending.popleft() for _ in range(min(share, LARGEST_BATCH) or 1)]
                future = self._client.submit(work, tuple(rows), workers=[worker], pure=False)
                self._running[future] = Task(worker, rows)
                future.add_done_callback(self._ended.put)
                busy[worker] += 1

    def _collect(self) -> Iterator[list[Row]]:
        """The answers of the next task to end, if one does before the roll is due."""
        try:
            future = self._ended.get(timeout=ROLL_CALL)
        except queue.Empty:
            return
        if future not in self._running:
            return
        if future.status == "error":
            self._lose(future, repr(future.exception()))
            return
        try:
            done = future.result(timeout=self._wait)
        except distributed.TimeoutError:
            self._ended.put(future)
            self._wait *= 2
            return
        self._wait = FIRST_WAIT
        self._pending.extendleft(reversed(self._running.pop(future).rows[len(done) :]))
        future.release()
        yield done

    def _lose(self, future: Any, reason: str) -> None:
        self._losses += [Loss(row, reason) for row in self._running.pop(future).rows]
        future.release()


def answer(client: Any, rows: list[Row]) -> Iterator[list[Row]]:
    """Yields finished rows as they come."""
    try:
        roster = Roster(client)
        for company in Company:
            losses = yield from Round(client, roster, rows, company).run()
            rows = [loss.row for loss in losses]
    except (OSError, distributed.CancelledError) as error:
        raise bad_input(
            f"the scheduler was lost ({error}); run the survey again to go on",
            f"与调度器的连接已中断（{error}）；再次运行即可继续",
        ) from error
    for row, reason in losses:
        yield [{**row, "status": "failed", "message": reason}]
