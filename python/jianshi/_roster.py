"""Which of a cluster's workers may be given games: those that run this very jianshi.

A process that cannot load a task dies of it, so each is first asked something that needs only the standard library.
"""

import pkgutil
import sys
from typing import Any

import distributed

from . import _native, _worker
from ._text import say

#: The names that are looked up there, with their values here.
_EXPECTED = {"jianshi:__version__": _native.VERSION, "jianshi._worker:PROTOCOL": _worker.PROTOCOL}


def _fault(place: str, answer: object) -> str:
    """What is wrong with a process that gave another answer than this one would."""
    if isinstance(answer, ImportError):
        found = say(f"cannot import jianshi ({answer})", f"无法导入 jianshi（{answer}）")
    elif isinstance(answer, str):
        found = say(f"has jianshi {answer}", f"装的是 jianshi {answer}")
    else:
        found = say("has another build of jianshi", "装的是 jianshi 的另一个构建")
    return say(
        f"{place} {found}; install this jianshi {_native.VERSION} there, and restart it",
        f"{place} {found}；请在那里安装与本机相同的 jianshi {_native.VERSION}，并重新启动",
    )


def _check_scheduler(client: Any) -> None:
    """The scheduler loads every task too."""
    for name, expected in _EXPECTED.items():
        try:
            answer = client.run_on_scheduler(pkgutil.resolve_name, name)
        except (ImportError, AttributeError) as error:
            answer = error
        if answer != expected:
            address = client.scheduler.address
            raise _native.BadInput(_fault(say(f"the scheduler at {address}", f"调度器 {address}"), answer))


class Roster:
    """Workers come and go, and each is asked once."""

    def __init__(self, client: Any) -> None:
        _check_scheduler(client)
        self._client = client
        self._fit: set[str] = set()
        self._unfit: set[str] = set()
        self._call_for_workers: Any = None

    def present(self) -> dict[str, int]:
        """The address of each fit worker, with its count of threads. If there is none, the user is told."""
        if self._client.status != "running":
            raise ConnectionError(self._client.status)
        threads = self._client.nthreads()
        self._admit(threads.keys() - self._fit - self._unfit)
        fit = {address: count for address, count in threads.items() if address in self._fit}
        if fit:
            self._call_for_workers = None
        elif self._call_for_workers is None:
            address = self._client.scheduler.address
            waiting = say(
                f"waiting for a worker to join the scheduler at {address}", f"正在等待工作进程连接调度器 {address}"
            )
            print(waiting, file=sys.stderr, flush=True)
            # A cluster that grows on demand starts no worker until it sees a task.
            self._call_for_workers = self._client.submit(int, pure=False)
        return fit

    def _admit(self, newcomers: set[str]) -> None:
        """An unfit worker stops a survey that has not begun. One that joins later is only left out."""
        for name, expected in _EXPECTED.items():
            if not newcomers:
                return
            answers = self._client.run(pkgutil.resolve_name, name, workers=list(newcomers), on_error="return")
            newcomers = {address for address, answer in answers.items() if answer == expected}
            for address, answer in answers.items():
                # One that could not be reached is asked again, if it is still there.
                if address in newcomers or isinstance(answer, OSError | distributed.TimeoutError):
                    continue
                fault = _fault(say(f"the worker at {address}", f"工作进程 {address}"), answer)
                if not self._fit:
                    raise _native.BadInput(fault)
                self._unfit.add(address)
                print(say(f"note: {fault}", f"注意：{fault}"), file=sys.stderr, flush=True)
        self._fit |= newcomers
