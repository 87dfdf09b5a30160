"""Reaches a Dask cluster, or starts one."""

import contextlib
import logging
import sys
import types
from collections.abc import Iterator
from typing import Any

import distributed

from ._text import bad_input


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
