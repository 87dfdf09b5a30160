"""Reads one position a line, and prints who wins: first or second. Numbers may have any size."""

from __future__ import annotations

import re
import sys

# The place values are U(0) = 1 and U(i + 1) = A*U(i) + B*U(i - 1), with U(-1) = BEFORE.
A, B, BEFORE = 2, 0, 0


class Automaton:
    """Starts in state 0. A transition is a state, a letter and the next state."""

    def __init__(self, accepting: list[int], transitions: list[int]) -> None:
        self.accepting = set(accepting)
        self.next = dict(zip(zip(transitions[::3], transitions[1::3]), transitions[2::3]))

    def accepts(self, word: list[int]) -> bool:
        state = 0
        for letter in word:
            state = self.next.get((state, letter), -1)
        return state in self.accepting


# For each count of numbers on a line: the legal positions, and the losing ones.
LAWS: dict[int, tuple[Automaton, Automaton]] = {}


def letters(numbers: list[int]) -> list[int]:
    """The columns of the greedy numerals from the left, each as one number in base A + B."""
    below, place, length, largest = BEFORE, 1, 0, max(numbers)
    while place <= largest:
        below, place, length = place, A * place + B * below, length + 1
    rests, word = numbers[::-1], []
    for _ in range(length):
        below, place = place - A * below if B else below // A, below
        letter = 0
        for index, rest in enumerate(rests):
            digit, rests[index] = divmod(rest, place)
            letter = letter * (A + B) + digit
        word.append(letter)
    return word


def loses(numbers: list[int]) -> bool:
    """Whether the player to move loses."""
    if len(numbers) not in LAWS:
        counts = " or ".join(map(str, LAWS))
        raise ValueError(f"a position has {counts} numbers, not {len(numbers)}")
    (legal, losing), word = LAWS[len(numbers)], letters(numbers)
    if min(numbers) < 0 or not legal.accepts(word):
        raise ValueError("there is no such position")
    return losing.accepts(word)


def main() -> int:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    has_begun = False
    for line_number, line in enumerate(sys.stdin.buffer, 1):
        words = re.findall(rb"[^\s,;()\[\]]+", line.lstrip(b"\xef\xbb\xbf"))
        if not words or not has_begun and not re.search(rb"\d", line):
            continue
        has_begun = True
        try:
            if not all(word.isdigit() for word in words):
                raise ValueError("write each number in plain digits")
            print("second" if loses([int(word) for word in words]) else "first")
        except ValueError as error:
            print(f"error: line {line_number}: {error}", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
