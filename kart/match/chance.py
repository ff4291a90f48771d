"""Chance as a pure function, so that a game repeats in any process and on any Python."""

import hashlib
import secrets
from collections.abc import Iterable
from statistics import NormalDist
from typing import TypeVar

T = TypeVar("T")

_BITS = 52


def fresh_seed() -> int:
    """Too large for a bot to find by trying seeds, and still exact in any JSON reader."""
    return secrets.randbits(48)


def uniform(seed: int, stream: str, counter: int) -> float:
    """A number strictly between 0 and 1. Different streams and counters are independent."""
    digest = hashlib.sha256(f"{seed}/{stream}/{counter}".encode()).digest()
    return ((int.from_bytes(digest[:8], "big") >> (64 - _BITS)) + 0.5) / (1 << _BITS)


def normal(seed: int, stream: str, counter: int) -> float:
    """A number from the standard normal distribution."""
    return NormalDist().inv_cdf(uniform(seed, stream, counter))


def shuffled(items: Iterable[T], seed: int, stream: str, counter: int) -> tuple[T, ...]:
    lots = sorted(enumerate(items), key=lambda lot: uniform(seed, f"{stream}/{lot[0]}", counter))
    return tuple(item for _, item in lots)
