"""All that a page can hold. Lengths are in points, from the top left corner, and the only ink is black."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

MM = 72 / 25.4
Point = tuple[float, float]


class Text(NamedTuple):
    """One line, from the left end of its baseline."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    white: bool = False


class Line(NamedTuple):
    points: Sequence[Point]
    weight: float


class Box(NamedTuple):
    """A rectangle about its centre. Round corners also make it a ring or a capsule."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    weight: float
    fill: Literal["none", "white", "black"] = "none"
    turn: float = 0
    """In degrees, clockwise."""


class Picture(NamedTuple):
    """From its top left corner. Its greys are tints of the one ink."""

    x: float
    y: float
    width: float
    height: float
    png: bytes


Mark = Text | Line | Box | Picture


class Strip(NamedTuple):
    """Marks that stay together on one page, measured from the strip's own top left corner."""

    height: float
    marks: Sequence[Mark] = ()


class Page(NamedTuple):
    title: str
    width: float
    height: float
    marks: Sequence[Mark]


def moved(mark: Mark, right: float, down: float) -> Mark:
    if isinstance(mark, Line):
        return mark._replace(points=[(x + right, y + down) for x, y in mark.points])
    return mark._replace(x=mark.x + right, y=mark.y + down)


def stacked(strips: Sequence[Strip]) -> Strip:
    marks: list[Mark] = []
    top = 0.0
    for strip in strips:
        marks += (moved(mark, 0, top) for mark in strip.marks)
        top += strip.height
    return Strip(top, marks)


def rule(left: float, right: float, y: float, weight: float) -> Line:
    return Line([(left, y), (right, y)], weight)
