"""What exported programs may call. Each paragraph defines one name, and a program gets those that it uses."""

from __future__ import annotations

import bisect
import functools
import itertools
import math
import typing

# What Python raises where the rules have no value, as in a division by 0.
VOID = (ZeroDivisionError, IndexError, ValueError)


def passes(test: typing.Callable[[], bool]) -> bool:
    try:
        return test()
    except VOID:
        return False


def natural(x: int) -> int:
    if x < 0:
        raise ValueError
    return x


def is_square(x: int) -> bool:
    return x >= 0 and math.isqrt(x) ** 2 == x


def floor_sqrt(x: int, radicand: int) -> int:
    """floor(x * sqrt(radicand))"""
    square = x * x * natural(radicand)
    return math.isqrt(square) if x >= 0 else -math.isqrt(square) - (not is_square(square))


def floor_phi(x: int) -> int:
    """floor(x * phi), where phi is (1 + sqrt(5)) / 2"""
    return (x + floor_sqrt(x, 5)) // 2


def is_fibonacci(x: int) -> bool:
    return x >= 0 and (is_square(5 * x * x + 4) or is_square(5 * x * x - 4))


def is_power(x: int, base: int) -> bool:
    rest = x
    while abs(base) > 1 and rest != 0 and rest % base == 0:
        rest //= base
    return x >= 0 and (rest == 1 or x == base)


def popcount(x: int) -> int:
    return bin(natural(x)).count("1")


def digits(x: int, base: int) -> tuple[int, ...]:
    natural(min(x, base - 2))
    found = [x % base]
    while x >= base:
        x //= base
        found.append(x % base)
    return tuple(reversed(found))


def valuation(x: int, base: int) -> int:
    natural(min(x - 1, base - 2))
    count = 0
    while x % base == 0:
        x //= base
        count += 1
    return count


def ilog(x: int, base: int) -> int:
    natural(x - 1)
    return x.bit_length() - 1 if base == 2 else len(digits(x, base)) - 1


def is_prime(x: int) -> bool:
    """The test of Miller and Rabin. These bases decide every number below 2^64."""
    if x >> 64 > 0:
        raise OverflowError("a number is too large to factorise")
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if x < 2 or any(x % base == 0 for base in bases):
        return x in bases
    twos = valuation(x - 1, 2)
    odd = (x - 1) >> twos
    return all(pow(base, odd, x) == 1 or any(pow(base, odd << at, x) == x - 1 for at in range(twos)) for base in bases)


def some_divisor(x: int) -> int:
    """A proper divisor of a composite number, by Pollard's method."""
    common = 2 if x % 2 == 0 else x
    shift = 0
    while common == x:
        shift += 1
        slow, fast, common = 2, 2, 1
        while common == 1:
            slow = (slow * slow + shift) % x
            fast = ((fast * fast + shift) ** 2 + shift) % x
            common = math.gcd(slow - fast, x)
    return common


def ascending(members: typing.Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(members))


def factors(x: int) -> tuple[int, ...]:
    if natural(x - 1) == 0:
        return ()
    if is_prime(x):
        return (x,)
    divisor = some_divisor(x)
    return ascending(factors(divisor) + factors(x // divisor))


def omega(x: int) -> int:
    return len(set(factors(x)))


def divisors(x: int) -> tuple[int, ...]:
    found = {1}
    for prime in factors(x):
        found |= {divisor * prime for divisor in found}
    return ascending(found)


def backwards(members: tuple[typing.Any, ...]) -> tuple[typing.Any, ...]:
    return members[::-1]


def span(low: int, high: int) -> range:
    return range(low, high + 1)


def product_of(members: typing.Iterable[int]) -> int:
    return math.prod(members)


def gcd_of(members: typing.Iterable[int]) -> int:
    return functools.reduce(math.gcd, members, 0)


def xor_of(members: typing.Iterable[int]) -> int:
    total = 0
    for each in members:
        total ^= natural(each)
    return total


def upto(tops: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Every list from all zeros to these tops."""
    return tuple(itertools.product(*(range(top + 1) for top in tops)))


def heads(row: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
    """The first member of a row and the others, if it has one."""
    return [(row[0], row[1:])] if row else []


def prefixes(row: tuple[int, ...]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each way to cut a row in two."""
    return [(row[:at], row[at:]) for at in range(len(row) + 1)]


def picks(bag: tuple[int, ...]) -> set[tuple[int, tuple[int, ...]]]:
    """Each number of a bag, with the others."""
    return {(each, bag[:at] + bag[at + 1 :]) for at, each in enumerate(bag)}


def selections(bag: tuple[int, ...]) -> set[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each way to take some numbers from a bag, with those that are left."""
    ways: set[tuple[tuple[int, ...], tuple[int, ...]]] = {((), ())}
    for each in bag:
        ways = {way for taken, left in ways for way in [((*taken, each), left), (taken, (*left, each))]}
    return ways


def least_term(heap: int, factor: int) -> int:
    """The least term of a heap that is written greedily in the basis of Fibonacci Nim. In that, a term is followed by
    its sum with the least term whose product with the factor reaches it."""
    basis = [1]
    while basis[-1] < heap:
        basis.append(basis[-1] + basis[bisect.bisect_left(basis, -(-basis[-1] // factor))])
    term = 0
    while heap > 0:
        term = basis[bisect.bisect(basis, heap) - 1]
        heap -= term
    return term
