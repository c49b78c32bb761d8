"""What feeds and link previews tell of a puzzle: its clue, its sponsor and its picture, but no answer."""

from collections.abc import Container
from typing import NamedTuple

from puzzles.games.document import Document
from puzzles.games.editing import Teaser, load_editing
from puzzles.games.registry import blamed_on
from puzzles.rendering.pages import game_problem

BOARD, LOGO = "board.png", "sponsor.png"
PUZZLE_FILES = ("index.html", "print.html", BOARD, LOGO)
"""All that a puzzle's folder may hold."""


class Trailer(NamedTuple):
    clue: str | None = None
    sponsor: str | None = None
    picture: str | None = None
    """Its address, from the top of the site."""


def folder_of(document: Document) -> str:
    return f"{document.language}/{document.date}/{document.series}"


def picture_key(document: Document) -> str:
    return f"{folder_of(document)}/{BOARD}"


def fresh(address: str, document: Document) -> str:
    """Feed readers and social networks keep a picture by its address, so a correction needs a new one."""
    return f"{address}?r={document.revision}" if document.note else address


def teaser_of(document: Document) -> Teaser:
    with blamed_on(document.game):
        return load_editing(document.game).teaser(document.puzzle)


def trailer_of(document: Document, on_site: Container[str]) -> Trailer:
    """`on_site` has the keys that the site holds. A day from before `site.url` was set has no picture."""
    clue, key = None if game_problem(document.game) else teaser_of(document).clue, picture_key(document)
    sponsor = document.sponsor.name if document.sponsor else None
    return Trailer(clue or None, sponsor, fresh(key, document) if key in on_site else None)
