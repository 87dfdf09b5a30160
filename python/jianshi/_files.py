"""Output files, which never replace the rules that they were made from."""

import os
import re

from . import _native
from ._arguments import Path
from ._text import bad_input


def rules_file(name: str, source: str | None) -> str | None:
    """The file that the game of this name got these rules from, if it has one. Parameters may follow its path."""
    path = re.match(r"(?is).*\.game", name)
    if path is None or source is None or source == name:
        return None
    return os.path.abspath(path[0])


def spare_rules(out: Path, rules: str | None) -> None:
    """Refuses an output that is the file of the rules, however its path is spelled."""
    if rules is not None and os.path.exists(out) and os.path.exists(rules) and os.path.samefile(out, rules):
        raise bad_input(
            f"'{out}' holds the rules of the game; write to another file", f"“{out}”是游戏的规则文件；请写入别的文件"
        )


def save(out: Path, contents: bytes, rules: str | None) -> None:
    spare_rules(out, rules)
    _native.save(out, contents)


def cannot_write(out: Path, error: OSError) -> _native.BadInput:
    return bad_input(f"cannot write '{out}': {error.strerror}", f"无法写入“{out}”：{error.strerror}")
