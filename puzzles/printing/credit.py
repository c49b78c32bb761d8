"""The line that says who pays for a puzzle, with their logo in greys."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from puzzles.logos import on_white
from puzzles.printing.blocks import Measure, Paragraph
from puzzles.printing.marks import Picture, Strip, moved, stacked
from puzzles.sponsors import Sponsor

LOGO_HEIGHT, LOGO_WIDTH = 2.6, 9
"""At most, in sizes of the type."""


class Credit(NamedTuple):
    """With no sponsor it prints nothing."""

    label: str = ""
    sponsor: Sponsor | None = None

    def strips(self, measure: Measure) -> list[Strip]:
        if self.sponsor is None:
            return []
        if not self.sponsor.logo:
            return [self._text(self.sponsor, measure)]
        png, (wide, high) = _in_greys(self.sponsor.png)
        widest = min(LOGO_WIDTH * measure.size, measure.width / 3)
        scale = min(LOGO_HEIGHT * measure.size / high, widest / wide)
        logo = Picture(measure.width - wide * scale, 0, wide * scale, high * scale, png)
        text = self._text(self.sponsor, measure._replace(width=logo.x - measure.size / 2))
        height = max(text.height, logo.height)
        marks = [moved(mark, 0, (height - text.height) / 2) for mark in text.marks]
        return [Strip(height, [*marks, moved(logo, 0, (height - logo.height) / 2)])]

    def _text(self, sponsor: Sponsor, measure: Measure) -> Strip:
        lines = Paragraph(self.label, bold=True), Paragraph(sponsor.host, 0.85)
        return stacked([strip for line in lines for strip in line.strips(measure)])


@lru_cache(maxsize=16)
def _in_greys(png: bytes) -> tuple[bytes, tuple[int, int]]:
    image = on_white(Image.open(BytesIO(png)))
    image.save(file := BytesIO(), "PNG")
    return file.getvalue(), image.size
