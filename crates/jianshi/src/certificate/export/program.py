"""Reads one position a line, and prints who wins: first or second. Numbers may have any size."""

from __future__ import annotations

import math
import re
import sys
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

# The place values are U(0) = 1 and U(i + 1) = A*U(i) + B*U(i - 1), with U(-1) = BEFORE.
A, B, BEFORE = 2, 0, 0
# But if some are listed here, the rest follow by U(n) = C1*U(n - 1) + C2*U(n - 2) + ..., and digits are below A.
PLACES: list[int] = []
COEFFICIENTS: list[int] = []


class Automaton:
    """Starts in state 0. A transition is a state, a letter and the next state.

    A letter holds one digit of every number, in base A + B, with that of the first number lowest.
    """

    def __init__(self, accepting: list[int], transitions: list[int]) -> None:
        self.accepting = set(accepting)
        self.next = dict(zip(zip(transitions[::3], transitions[1::3]), transitions[2::3]))
        # Lines have many blocks of digits in common, so most are crossed in one look-up.
        self.jump = lru_cache(maxsize=2**17)(self.read)

    def read(self, state: int, column: tuple[bytes, ...]) -> int:
        """The state after one block of every number, or -1 if there is none."""
        for digits in zip(*column[::-1]):
            letter = 0
            for digit in digits:
                letter = letter * (A + B) + digit
            state = self.next.get((state, letter), -1)
            if state < 0:
                break
        return state

    def accepts(self, numbers: list[int]) -> bool:
        if PLACES:
            return self.read(0, spell_by_places(numbers)) in self.accepting
        count = int(max(numbers).bit_length() / BLOCK_BITS + 1 / WIDTH) + 1
        spell = short_blocks if count <= SHORT else long_blocks
        state = 0
        for column in zip(*[spell(number, count) for number in numbers]):
            state = self.jump(state, column)
            if state < 0:
                return False
        return state in self.accepting


# For each count of numbers on a line: the legal positions, or None if all are, and the losing ones.
LAWS: dict[int, tuple[Automaton | None, Automaton]] = {}

# Numerals are read from the left in blocks of WIDTH digits: so few that a block of every number has some 15 bits.
DIGIT_BITS = math.log2((A + math.sqrt(A * A + 4 * B)) / 2)
WIDTH = max(1, int(15 / max(2, *LAWS) / DIGIT_BITS))
BLOCK_BITS = WIDTH * DIGIT_BITS
# A number of up to so many blocks is spelled from tables, whose size grows with the square of this.
SHORT = 128


def places(index: int) -> tuple[int, int]:
    """U(index - 1) and U(index), by repeated doubling of the index."""
    below, place = 0, 1
    for bit in format(index + BEFORE, "b"):
        below, place = below * (2 * place - A * below), place * place + B * below * below
        if bit == "1":
            below, place = place, A * place + B * below
    return below, place


@lru_cache(maxsize=SHORT)
def table(level: int) -> tuple[list[int], list[bytes]]:
    """The values, in rising order, of the blocks that may stand so many blocks from the right, and their digits."""
    rows = [(0, b"")]
    below, place = places(level * WIDTH)
    for _ in range(WIDTH):
        above = A * place + B * below
        rows = [(digit * place + value, bytes([digit]) + rest) for digit in range(A + B) for value, rest in rows]
        rows = [row for row in rows if row[0] < above]
        below, place = place, above
    return [value for value, _ in rows], [digits for _, digits in rows]


@lru_cache(maxsize=SHORT)
def tables(count: int) -> list[tuple[list[int], list[bytes]]]:
    return [table(level) for level in reversed(range(count))]


def short_blocks(number: int, count: int) -> Iterator[bytes]:
    """The greedy numeral of the number, in so many blocks."""
    for values, blocks in tables(count):
        at = bisect(values, number) - 1
        yield blocks[at]
        number -= values[at]


def long_blocks(number: int, count: int) -> Iterator[bytes]:
    """The same for any length. In a base, each half is a numeral of its own."""
    if B:
        below, place = places(count * WIDTH)
        for _ in range(count):
            block = bytearray(WIDTH)
            for at in range(WIDTH):
                # A product with 1 would copy the whole number.
                below, place = place - (A * below if A > 1 else below), below
                while number >= place:
                    number -= place
                    block[at] += 1
            yield bytes(block)
    elif count <= SHORT:
        yield from short_blocks(number, count)
    else:
        half = count // 2
        high, low = divmod(number, A ** (half * WIDTH))
        yield from long_blocks(high, count - half)
        yield from long_blocks(low, half)


def spell_by_places(numbers: list[int]) -> tuple[bytes, ...]:
    """The greedy numerals on the listed places, all of one length."""
    while PLACES[-1] <= max(numbers):
        PLACES.append(sum(factor * PLACES[-lag] for lag, factor in enumerate(COEFFICIENTS, 1)))
    used = PLACES[: bisect(PLACES, max(numbers))]
    numerals = []
    for number in numbers:
        digits = bytearray()
        for place in reversed(used):
            digit, number = divmod(number, place)
            digits.append(digit)
        numerals.append(bytes(digits))
    return tuple(numerals)


def loses(numbers: list[int]) -> bool:
    """Whether the player to move loses."""
    if len(numbers) not in LAWS:
        counts = " or ".join(map(str, LAWS))
        raise ValueError(f"a position has {counts} numbers, not {len(numbers)}")
    legal, losing = LAWS[len(numbers)]
    if min(numbers) >= 0:
        if losing.accepts(numbers):
            return True
        if legal is None or legal.accepts(numbers):
            return False
    raise ValueError("there is no such position")


def main() -> int:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    gaps = bytes.maketrans(b",;()[]", b"      ")
    has_begun = False
    for line_number, line in enumerate(sys.stdin.buffer, 1):
        words = line.lstrip(b"\xef\xbb\xbf").translate(gaps).split()
        if not words or not has_begun and not re.search(rb"\d", line):
            continue
        has_begun = True
        try:
            if not b"".join(words).isdigit():
                raise ValueError("write each number in plain digits")
            sys.stdout.write("second\n" if loses(list(map(int, words))) else "first\n")
        except ValueError as error:
            print(f"error: line {line_number}: {error}", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
