"""The file of a survey: JSON Lines, one row for each game and question, which is whole at every moment."""

import json
import os
import time
from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _native
from ._arguments import Path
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
DECIMALS = ("max", "preperiod", "period", "saltus", "count")


def key(row: Row) -> Key:
    """What a row answers. `max` is part of the question in a count, and otherwise part of the budget."""
    size = row["max"] if row["question"] == "count" else None
    return row["game"], row["parameters"], row["misere"], row["question"], row["heaps"], size


def _encode(rows: Iterable[Row]) -> bytes:
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def _is_sound(row: Row) -> bool:
    decimals = (row.get(name) for name in DECIMALS)
    return all(name in row and isinstance(row[name], types) for name, types in _REQUIRED.items()) and all(
        text is None or (isinstance(text, str) and text.isascii() and text.isdigit()) for text in decimals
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
    text = data.decode(json.detect_encoding(data), errors="replace").replace("\x1a", "")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if _is_torn(lines[-1]):
        lines.pop()
    # Files that were joined end to end have a byte-order mark at each seam.
    numbered = ((number, line.strip().lstrip("\ufeff")) for number, line in enumerate(lines, 1))
    rows = (_parse(line, f"{path}:{number}") for number, line in numbered if line)
    return {key(row): row for row in rows}


class Ledger:
    """New rows are appended at once. Rows that replace others wait for a rewrite, so none is ever doubled."""

    def __init__(self, path: Path) -> None:
        self._path = path
        exists = os.path.exists(path)
        self.rows = read(path) if exists else {}
        self._is_stale = not exists or _contents(path) != _encode(self.rows.values())
        self._next_rewrite = 0.0
        self.flush()

    def add(self, rows: Iterable[Row]) -> None:
        fresh = []
        for row in rows:
            if key(row) in self.rows:
                self._is_stale = True
            else:
                fresh.append(row)
            self.rows[key(row)] = row
        try:
            with open(self._path, "ab") as file:
                file.write(_encode(fresh))
        except OSError as error:
            reason = f"'{self._path}': {error.strerror}"
            raise bad_input(f"cannot write {reason}", f"无法写入 {reason}") from error
        if time.monotonic() >= self._next_rewrite:
            self.flush()

    def flush(self) -> None:
        if self._is_stale:
            start = time.monotonic()
            _native.save(self._path, _encode(self.rows.values()))
            self._is_stale = False
            # Rewriting takes a twentieth of the time at most.
            self._next_rewrite = start + 20 * (time.monotonic() - start)
