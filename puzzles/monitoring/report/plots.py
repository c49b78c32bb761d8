"""The geometry of the plots, in shares of a plot's width and height. The template draws it."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


class Axis(NamedTuple):
    ticks: list[float]

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Bar(NamedTuple):
    low: float
    high: float
    total: int


class Histogram(NamedTuple):
    bars: list[Bar]
    across: Axis
    up: Axis


def round_step(span: float, most_steps: int, least: float = 0) -> float:
    """The smallest of 1, 2, 5, 10, 20 … times a power of ten that covers the span in so many steps."""
    rough = max(span / most_steps, least) or 1
    power = 10.0 ** math.floor(math.log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)


def axis(low: float, high: float, least_step: float = 0) -> Axis:
    step = round_step(high - low, 5, least_step)
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    return Axis([round(n * step, 6) for n in range(first, max(last, first + 1) + 1)])


def histogram(values: Sequence[float]) -> Histogram:
    """Each bar counts the values from its `low` up to, but not including, its `high`."""
    least = 1 if all(isinstance(value, int) for value in values) else 0.01
    width = round_step(max(values) - min(values), 30, least)
    counts = Counter(math.floor(round(value / width, 6)) for value in values)
    bars = [Bar(round(n * width, 6), round((n + 1) * width, 6), count) for n, count in sorted(counts.items())]
    return Histogram(bars, axis(bars[0].low, bars[-1].high, least), axis(0, max(counts.values()), 1))
