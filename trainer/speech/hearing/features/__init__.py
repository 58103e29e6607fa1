"""The evidence that the scorer weighs, by name. evidence.py gathers it."""

from functools import lru_cache
from math import log

from trainer.speech.lexicon.words import Phones, distance

Features = dict[str, float]
Span = tuple[int, int]  # a word's start and end, in its sound's own time


def within(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def odds(chance: float) -> float:
    return log((chance + 0.005) / (1.005 - chance))


@lru_cache(maxsize=4096)
def unlike(ways: tuple[Phones, ...], others: tuple[Phones, ...]) -> float:
    """The share of phones in which two words differ."""
    return min((distance(a, b) / max(len(a), len(b)) for a in ways[:2] for b in others[:2]), default=1.0)
