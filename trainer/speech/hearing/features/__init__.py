"""The evidence that the scorer weighs, by name. evidence.py gathers it."""

from math import log

Features = dict[str, float]
Span = tuple[int, int]  # a word's start and end, in its sound's own time


def within(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def odds(chance: float) -> float:
    return log((chance + 0.005) / (1.005 - chance))
