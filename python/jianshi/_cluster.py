"""Spreads a survey's rows over Dask workers."""

import contextlib
import logging
import sys
import types
from collections import deque
from collections.abc import Iterator
from typing import Any

import distributed

from ._ledger import Row
from ._text import bad_input
from ._worker import work

LARGEST_BATCH = 64


@contextlib.contextmanager
def _main_hidden() -> Iterator[None]:
    """A new process runs its parent's script again, unless it sees none. Workers need nothing from it."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextlib.contextmanager
def connect(scheduler: object, workers: int | None) -> Iterator[Any]:
    """A client of `scheduler`, which is an address, a cluster or a client, or else of a new local cluster."""
    with contextlib.ExitStack() as stack:
        if scheduler is None:
            stack.enter_context(_main_hidden())
            cluster = distributed.LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                # Each game keeps to its own budget.
                memory_limit=0,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
            )
            scheduler = stack.enter_context(cluster)
        if not isinstance(scheduler, distributed.Client):
            try:
                scheduler = stack.enter_context(contextlib.closing(distributed.Client(scheduler, set_as_default=False)))
            except (OSError, ValueError, TypeError) as error:
                raise bad_input(f"cannot reach the scheduler: {error}", f"无法连接调度器：{error}") from error
        yield scheduler


def answer(client: Any, rows: list[Row]) -> Iterator[list[Row]]:
    """Yields finished rows as they come. Only a few tasks are out at once, so that the last are shared evenly."""
    pending, running = deque(rows), dict[Any, list[Row]]()
    finished = distributed.as_completed(loop=client.loop)

    def submit(batch: list[Row]) -> None:
        future = client.submit(work, tuple(batch), pure=False)
        running[future] = batch
        finished.add(future)

    try:
        while pending or running:
            room = 2 * max(1, sum(client.nthreads().values()))
            while pending and len(running) < room:
                submit([pending.popleft() for _ in range(min(LARGEST_BATCH, len(pending) // room) or 1)])
            future = next(finished)
            batch = running.pop(future)
            if future.status == "error" and len(batch) > 1:
                # Perhaps one game kills every worker that tries it.
                for row in batch:
                    submit([row])
            elif future.status == "error":
                yield [{**batch[0], "status": "failed", "message": repr(future.exception())}]
            elif future.status == "lost":
                pending.extendleft(reversed(batch))
            else:
                done = future.result()
                pending.extendleft(reversed(batch[len(done) :]))
                yield done
            future.release()
    except (OSError, distributed.CancelledError) as error:
        raise bad_input(
            f"the scheduler was lost ({error}); run the survey again to go on",
            f"与调度器的连接已中断（{error}）；再次运行即可继续",
        ) from error
    finally:
        for future in running:
            future.release()
