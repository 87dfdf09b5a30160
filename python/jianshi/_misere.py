"""What questions about misère play return."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from ._arguments import Number, Path, integer
from ._files import save
from ._results import _Worded
from ._text import bad_input


class Genus(NamedTuple):
    """A heap's `grundy` value, and its `misere` values beside 0, 1, 2, … Nim heaps of two. The last two alternate."""

    grundy: int
    misere: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.grundy}^{('' if max(self.misere) < 10 else ',').join(map(str, self.misere))}"


@dataclass(frozen=True, repr=False)
class Quotient(_Worded):
    """The classes of a game's misère sums. A sum loses just when the product of its heaps' classes is a losing one.

    `order` counts the classes, and `losing` the `losing_classes`. A class is named by its shortest product of the
    `generators`, and `relations` present the monoid. `classes` has that of each heap from 0, or None for an illegal one.
    With a `period` the quotient is that of all heaps, and `classes` ends with the first period.
    """

    order: int
    losing: int
    preperiod: int | None
    period: int | None
    generators: tuple[str, ...]
    relations: tuple[tuple[str, str], ...]
    losing_classes: tuple[str, ...]
    classes: tuple[str | None, ...]
    certificate: str | None
    _rules_file: str | None = field(default=None, compare=False)

    @classmethod
    def _read(cls, text: str, printed: str, certificate: str | None, rules_file: str | None) -> "Quotient":
        """From what `quotient --json` has `printed`."""
        keys = json.loads(printed)
        return cls(
            text,
            order=int(keys["order"]),
            losing=int(keys["losing"]),
            preperiod=int(keys["preperiod"]) if "period" in keys else None,
            period=int(keys["period"]) if "period" in keys else None,
            generators=tuple(keys["generators"]),
            relations=tuple((left, right) for left, right in keys["relations"]),
            losing_classes=tuple(keys["losing_classes"]),
            classes=tuple(keys["classes"]),
            certificate=certificate,
            _rules_file=rules_file,
        )

    def class_of(self, heap: Number) -> str | None:
        """The class of a heap, unless it is illegal, or beyond the maximum of a quotient without a period."""
        size = integer(heap)
        if self.preperiod is not None and self.period is not None and size > self.preperiod:
            size = self.preperiod + (size - self.preperiod) % self.period
        return self.classes[size] if size < len(self.classes) else None

    def save(self, path: Path) -> None:
        """Write the certificate, for `check`."""
        if self.certificate is None:
            raise bad_input("a certificate cannot hold a parameter that is a list", "证书无法保存列表形式的参数")
        save(path, self.certificate.encode(), self._rules_file)
