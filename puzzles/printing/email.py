"""A puzzle as a block for a newsletter: its clue, a picture of its board, and a link. It has no answers."""

import re
from functools import cache
from io import BytesIO
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from PIL import Image

from puzzles.buckets.files import File
from puzzles.errors import InputError, quoted
from puzzles.folders import resource_folder
from puzzles.printing.board import Board
from puzzles.printing.form import PrintedPuzzle, file_stem
from puzzles.printing.marks import Page, moved
from puzzles.printing.png import png
from puzzles.rendering.colours import BLACK, WHITE, contrast
from puzzles.rendering.site_settings import SiteSettings
from puzzles.rendering.strings import Strings

WIDEST_PICTURE, WIDEST_CELL, MARGIN = 480, 48, 4
"""In a screen's pixels. The file has twice as many, for sharp screens."""
LOGO_WIDTH, LOGO_HEIGHT = 160, 48
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def read_image_url(url: str | None) -> str:
    """What goes before a picture's name. Without an address, the picture lies beside the block."""
    if url is None:
        return ""
    if not re.fullmatch(r"https?://[^\s/?#@<>\"\\]+(/[^\s?#<>\"\\]*)?", url):
        raise InputError(
            f"--image-url is {quoted(url)}: give a folder's address, as https://example.com/newsletter/"
        )
    return url.rstrip("/") + "/"


def email(
    printed: PrintedPuzzle, page: Page, site: SiteSettings, t: Strings, image_url: str
) -> tuple[bytes, File]:
    """The block and its picture. The block is ASCII, since it has no head to name an encoding in."""
    document, accent = printed.document, site.colours.accent
    # Mail services cache a picture by its address, so a correction needs a new one.
    picture = File(f"{file_stem(document)}-board-r{document.revision}.png", png(page, dpi=2 * 72))
    logo = sponsor_logo(printed)
    block = _template().render(
        printed=printed,
        clue=printed.form.to_find and printed.form.to_find.clue,
        t=t,
        link=f"{site.url}{document.language}/{document.date}/{document.series}/index.html",
        picture=image_url + quote(picture.key),
        width=round(page.width),
        logo=logo and {"address": image_url + quote(logo.key), "size": _logo_size(logo.body)},
        accent=accent,
        on_accent=max(WHITE, BLACK, key=lambda shade: contrast(shade, accent)),
    )
    return CONTROLS.sub("", block).encode("ascii", "xmlcharrefreplace"), picture


def sponsor_logo(printed: PrintedPuzzle) -> File | None:
    """It lies beside the board's picture."""
    document = printed.document
    png = document.sponsor.png if document.sponsor else None
    return File(f"{file_stem(document)}-sponsor-r{document.revision}.png", png) if png else None


def _logo_size(png: bytes) -> tuple[int, int]:
    """Outlook goes by the attributes alone."""
    wide, high = Image.open(BytesIO(png)).size
    scale = min(LOGO_WIDTH / wide, LOGO_HEIGHT / high, 1)
    return max(round(wide * scale), 1), max(round(high * scale), 1)


def board_alone(board: Board) -> Page:
    """A point of this page is a pixel."""
    side = min(WIDEST_CELL, (WIDEST_PICTURE - 2 * MARGIN) / board.across)
    width = side * board.across
    height, marks = board.strip(width, side)
    return Page("", width + 2 * MARGIN, height + 2 * MARGIN, [moved(mark, MARGIN, MARGIN) for mark in marks])


@cache
def _template() -> Template:
    return Environment(
        loader=FileSystemLoader(resource_folder("templates") / "email"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    ).get_template("puzzle.html")
