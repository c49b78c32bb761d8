"""A board as a picture for feeds and link previews.

Each letter is drawn once, in sixteen shades, and a picture is those cells side by side. That takes a
fraction of what drawing and filtering it would, which counts when a backfill makes thousands.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from puzzles.rendering.tiles import tile_face

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

WIDTH, HEIGHT, MARGIN = 840, 440, 16
"""The shape of a large preview card. The board also fits the square that some apps cut from its middle."""
LARGEST_CELL = 100
INK, BACKDROP = 14, 15
"""Places in the palette. Those up to INK run from white to black."""
FONT = "SourceSansPro-Bold.ttf"
NO_LETTER = "\uffff"

Pixels = NDArray[np.uint8]
"""Two to a byte."""


def board_picture(tiles: Sequence[Sequence[str]], backdrop: str) -> bytes | None:
    """A PNG. None if the font lacks one of the letters."""
    rows, columns = len(tiles), len(tiles[0])
    side = min(LARGEST_CELL, (HEIGHT - 2 * MARGIN) // rows, (WIDTH - 2 * MARGIN) // columns) // 2 * 2
    numbers: dict[str, int] = {}
    order = [[numbers.setdefault(tile, len(numbers)) for tile in row] for row in tiles]
    cells = [cell for tile in numbers if (cell := _cell(tile, side)) is not None]
    if len(cells) < len(numbers):
        return None
    board = np.stack(cells)[np.array(order)].transpose(0, 2, 1, 3).reshape(rows * side, -1)
    lines = np.full((HEIGHT, 1 + WIDTH // 2), BACKDROP * 0x11, np.uint8)
    lines[:, 0] = 0  # each line names its filter, and has none
    top, left = (HEIGHT - board.shape[0]) // 2, 1 + (WIDTH // 2 - board.shape[1]) // 2
    lines[top : top + board.shape[0], left : left + board.shape[1]] = board
    greys = bytes(255 - 230 * shade // INK for shade in range(INK + 1) for _ in "RGB")
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", WIDTH, HEIGHT, 4, 3, 0, 0, 0),
        b"PLTE": greys + bytes.fromhex(backdrop[1:]),
        b"IDAT": zlib.compress(lines.tobytes(), 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )


@lru_cache(maxsize=2048)
def _cell(tile: str, side: int) -> Pixels | None:
    from PIL import Image, ImageDraw

    pixels = np.full((side, side), BACKDROP, np.uint8)
    if text := tile_face(tile):
        font = _font(round(side * (0.74 if side < 40 else 0.6) / len(text) ** 0.4))
        if any(_shape(sign) == _shape(NO_LETTER) for sign in text):
            return None
        letter, face, gap = Image.new("L", (side, side)), Image.new("L", (side, side)), side // 25
        ImageDraw.Draw(letter).text((side / 2, side / 2 + font.size * 0.33), text, INK, font, "ms")
        ImageDraw.Draw(face).rounded_rectangle((gap, gap, side - gap - 1, side - gap - 1), 3 * gap, 1)
        pixels = np.where(np.asarray(face), np.asarray(letter), pixels)
    return (pixels[:, ::2] << 4 | pixels[:, 1::2]).astype(np.uint8)


@cache
def _shape(sign: str) -> bytes:
    return bytes(_font(20).getmask(sign))


@cache
def _font(size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    path = files("font_source_sans_pro") / "files" / FONT
    return ImageFont.truetype(str(path), max(size, 1), layout_engine=ImageFont.Layout.BASIC)
