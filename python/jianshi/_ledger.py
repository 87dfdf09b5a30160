"""The file of a survey: JSON Lines, one row for each game and question, which is whole at every moment."""

import contextlib
import io
import json
import os
import time
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, TypeAlias

from . import _native
from ._arguments import Path
from ._files import cannot_write
from ._text import bad_input

FORMAT = "jianshi-survey"
VERSION = 1

Row: TypeAlias = dict[str, Any]
Key: TypeAlias = tuple[object, ...]

_TEXT, _NUMBER = (str, type(None)), (int, float, type(None))
#: The keys that resuming reads, with their types. Numbers with no upper size are decimal strings.
_REQUIRED: dict[str, tuple[type, ...]] = {
    "game": (str,),
    "parameters": (str,),
    "misere": (bool,),
    "question": (str,),
    "status": (str,),
    "rules": _TEXT,
    "max": _TEXT,
    "heaps": _NUMBER,
    "time_limit": _NUMBER,
    "memory_limit": _NUMBER,
}
DECIMALS = ("max", "preperiod", "period", "saltus", "count", "order", "losing")


def key(row: Row) -> Key:
    """What a row answers. `max` is part of the question in a count or a quotient, and otherwise part of the budget."""
    size = row["max"] if row["question"] in ("count", "quotient") else None
    thesis = row.get("asked_numeral"), row.get("claim")
    return row["game"], row["parameters"], row["misere"], row["question"], row["heaps"], size, *thesis


def _encode(rows: Iterable[Row]) -> bytes:
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def _is_decimal(text: object) -> bool:
    return isinstance(text, str) and text.isascii() and text.isdigit()


def _is_sound(row: Row) -> bool:
    position = row.get("counterexample")
    return (
        all(name in row and isinstance(row[name], types) for name, types in _REQUIRED.items())
        and all(isinstance(row.get(name), _TEXT) for name in ("asked_numeral", "claim"))
        and all(row.get(name) is None or _is_decimal(row[name]) for name in DECIMALS)
        and (position is None or (isinstance(position, list) and all(map(_is_decimal, position))))
    )


def _parse(line: str, place: str) -> Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict) or row.get("format") != FORMAT:
        raise bad_input(f"{place} is not a row of a survey", f"{place} 不是调查结果的一行")
    version = row.get("version")
    if isinstance(version, int) and version > VERSION:
        raise bad_input(
            f"{place} has version {version!r}, and this jianshi reads version {VERSION}; upgrade it",
            f"{place} 的版本是 {version!r}，而当前的 jianshi 只能读取版本 {VERSION}；请升级",
        )
    if version != VERSION or not _is_sound(row):
        raise bad_input(f"{place} has a missing or damaged key", f"{place} 有缺失或损坏的键")
    return row


def _is_torn(line: str) -> bool:
    """Whether this is the beginning of a row, as a killed writer may leave at the end of a file."""
    opening = json.dumps({"format": FORMAT})[:-1]
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return line.startswith(opening) or opening.startswith(line)
    return False


def _contents(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise bad_input(f"cannot read '{path}': {error.strerror}", f"无法读取“{path}”：{error.strerror}") from error


def read(path: Path) -> dict[Key, Row]:
    data = _contents(path)
    # This is how `json.loads` reads bytes: as `utf-8-sig`, unless PowerShell or Notepad has saved them as UTF-16.
    text = data.decode(json.detect_encoding(data), errors="replace").replace("\x1a", "")
    # A power cut leaves NUL bytes where the last rows were to be, and they may end in half a character.
    text = text.removesuffix("\0\ufffd").rstrip("\0")
    lines = io.StringIO(text, newline=None).read().split("\n")
    if _is_torn(lines[-1]):
        lines.pop()
    # Files that were joined end to end have a byte-order mark at each seam.
    numbered = ((number, line.strip().lstrip("\ufeff")) for number, line in enumerate(lines, 1))
    rows = (_parse(line, f"{path}:{number}") for number, line in numbered if line)
    return {key(row): row for row in rows}


class Ledger:
    """Rows that are kept in memory only."""

    def __init__(self) -> None:
        self.rows: dict[Key, Row] = {}

    def add(self, rows: list[Row]) -> None:
        self.rows.update((key(row), row) for row in rows)


class _Stream(Ledger):
    """A pipe or a device takes rows, but has none to go on from."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__()
        self._file = file

    def add(self, rows: list[Row]) -> None:
        super().add(rows)
        try:
            self._file.write(_encode(rows))
            self._file.flush()
        except OSError as error:
            # Closing tries the write again.
            with contextlib.suppress(OSError):
                self._file.close()
            raise cannot_write(self._file.name, error) from error


class _File(Ledger):
    """New rows are appended at once. Rows that replace others wait for a rewrite, so none is ever doubled."""

    def __init__(self, path: Path) -> None:
        self._path = path
        exists = os.path.exists(path)
        self.rows = read(path) if exists else {}
        self._is_stale = not exists or _contents(path) != _encode(self.rows.values())
        self._next_rewrite = 0.0
        self.flush()

    def add(self, rows: list[Row]) -> None:
        fresh = [row for row in rows if key(row) not in self.rows]
        self._is_stale |= len(fresh) < len(rows)
        super().add(rows)
        try:
            with open(self._path, "ab") as file:
                file.write(_encode(fresh))
        except OSError as error:
            raise cannot_write(self._path, error) from error
        if time.monotonic() >= self._next_rewrite:
            self.flush()

    def flush(self) -> None:
        if self._is_stale:
            start = time.monotonic()
            _native.save(self._path, _encode(self.rows.values()))
            self._is_stale = False
            # Rewriting takes a twentieth of the time at most.
            self._next_rewrite = start + 20 * (time.monotonic() - start)


@contextlib.contextmanager
def opened(out: Path | None) -> Iterator[Ledger]:
    """Two surveys on one file would double its rows, so it is locked. A lock ends with its process at the latest."""
    import locket

    if out is None:
        yield Ledger()
        return
    with contextlib.ExitStack() as stack:
        try:
            if os.path.exists(out) and not os.path.isfile(out):
                ledger: Ledger = _Stream(stack.enter_context(open(out, "ab")))
            else:
                # Every spelling of the path must find the same lock.
                folder, name = os.path.split(os.path.realpath(out))
                stack.enter_context(locket.lock_file(os.path.join(folder, f".{name}.lock"), timeout=0))
                ledger = _File(os.path.realpath(out) if os.path.islink(out) else out)
                stack.callback(ledger.flush)
        except locket.LockError:
            raise bad_input(f"another survey is writing '{out}'", f"另一个调查正在写入“{out}”") from None
        except OSError as error:
            raise cannot_write(out, error) from error
        yield ledger
