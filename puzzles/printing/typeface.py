"""Source Sans, under the SIL Open Font License: what it can print, and how wide that is."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from puzzles.errors import InputError, quoted

EM = 1000
"""The font's units in a type size."""
CAP_HEIGHT = 0.66
STAND_INS = str.maketrans({"\u2011": "-", "\u2007": "\u00a0", "\ufe0e": None, "\ufe0f": None})
BREAKING_SPACE = re.compile(r"[^\S\u00a0\u202f]+")


class Face:
    def __init__(self, weight: str) -> None:
        self.name = f"SourceSansPro-{weight}"
        self.path = str(files("font_source_sans_pro") / "files" / f"{self.name}.ttf")
        self._font = TTFont(self.path)
        self._glyphs = {chr(code): glyph for code, glyph in self._font.getBestCmap().items()}
        metrics = self._font["hmtx"]
        self.advances: dict[str, int] = {sign: metrics[glyph][0] for sign, glyph in self._glyphs.items()}

    def outline(self, character: str) -> str:
        """SVG path data in the font's units, with y upwards."""
        glyphs = self._font.getGlyphSet()
        pen = SVGPathPen(glyphs, ntos=lambda value: f"{value:g}")
        glyphs[self._glyphs[character]].draw(pen)
        return str(pen.getCommands())


@cache
def face(bold: bool) -> Face:
    return Face("Bold" if bold else "Regular")


def printable(text: str) -> str:
    """On one line, without what has no shape. A sign that the font lacks is refused, never left blank."""
    text = BREAKING_SPACE.sub(" ", unicodedata.normalize("NFC", text).translate(STAND_INS))
    text = "".join(sign for sign in text if unicodedata.category(sign) not in ("Cc", "Cf"))
    for sign in text:
        if sign not in face(False).advances:
            raise InputError(
                f"the print font has no {sign!r} (U+{ord(sign):04X}), as in {quoted(text)}: "
                "change that text, or print the site's page"
            )
    return text.strip(" ")


def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(map(face(bold).advances.__getitem__, text)) * size / EM


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`. A word is split only when it is wider than a whole line."""
    lines: list[str] = []
    for word in filter(None, printable(text).split(" ")):
        if lines and width_of(joined := f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        for sign in word:
            if lines[-1] and width_of(lines[-1] + sign, size, bold) > width:
                lines.append("")
            lines[-1] += sign
    return lines
