"""The language of messages, and text that is safe to show."""

import html
from collections.abc import Iterable, Sequence
from typing import Literal

from . import _native

MOST_ROWS = 40
LONGEST_CELL = 80


def set_language(language: Literal["en", "zh"]) -> None:
    """Choose the language of answers and errors. The default is the locale's."""
    if language not in ("en", "zh"):
        raise not_one_of("language", language, ["en", "zh"])
    _native.set_chinese(language == "zh")


def say(english: str, chinese: str) -> str:
    return chinese if _native.is_chinese() else english


def bad_input(english: str, chinese: str) -> _native.BadInput:
    return _native.BadInput(say(english, chinese))


def not_one_of(name: str, given: object, choices: Iterable[str]) -> _native.BadInput:
    listed = ", ".join(choices)
    return bad_input(f"{name} is one of {listed}, not {given!r}", f"{name} 只能是 {listed} 之一，而不是 {given!r}")


def decimal(number: int) -> str:
    """`str` refuses an int of more than 4300 digits."""
    if number.bit_length() < 2000:
        return str(number)
    digits = _native.encode([abs(number)], "base:10", (None, None, None))[0]
    return f"-{digits}" if number < 0 else digits


def literal(value: object) -> str:
    """As `repr`, for lists, tuples and dicts that may hold ints of any size."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {literal(item)}" for key, item in value.items()) + "}"
    return decimal(value) if isinstance(value, int) else repr(value)


def brief(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(brief, value))}{',' * (len(value) == 1)})"
    text = "" if value is None else decimal(value) if isinstance(value, int) else str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[: LONGEST_CELL - 20]}…{text[-12:]}"


def html_text(text: str) -> str:
    return f'<pre style="white-space: pre-wrap">{html.escape(text)}</pre>'


def html_table(header: Iterable[str], rows: Sequence[Iterable[object]], count: int | None = None) -> str:
    """The first of `count` rows."""

    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(brief(cell))}</{tag}>" for cell in cells) + "</tr>"

    hidden = (len(rows) if count is None else count) - MOST_ROWS
    note = f"<p>{say(f'and {hidden} more rows', f'还有 {hidden} 行')}</p>" if hidden > 0 else ""
    body = "".join(line("td", row) for row in rows[:MOST_ROWS])
    return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>{note}"
