"""Addresses and phrases that routes and templates share."""

import datetime as dt
import re
from urllib.parse import quote, urlencode

from puzzles.store.tables import Slot, SlotKey


def url(path: str, **query: object) -> str:
    given = {name: str(value) for name, value in query.items() if value or type(value) is int}
    return f"{path}?{urlencode(given)}" if given else path


def own_page(address: str, otherwise: str) -> str:
    """An address that a form asks to go on to, unless it could lead off this site."""
    return address if re.fullmatch(r"/(?!/)[\w/?&=%.+~-]*", address, re.ASCII) else otherwise


def slot_url(key: SlotKey | Slot, page: str = "", **query: object) -> str:
    return url(f"/slots/{key.language}/{key.series}/{key.date}{page and '/'}{page}", **query)


def theme_url(language: str, theme_id: str, **query: object) -> str:
    return url(f"/themes/{language}/write", theme=theme_id, **query)


def dictionary_url(language: str, spelling: str) -> str:
    return f"https://{language}.wiktionary.org/w/index.php?search={quote(spelling)}"


def seen_name(key: SlotKey | Slot, revision: int) -> str:
    return f"{key.language}/{key.series}/{key.date}/{revision}"


def day(date: dt.date, year: bool = False) -> str:
    return f"{date:%a} {date.day} {date:%b}{f' {date.year}' if year else ''}"


def sentence(text: str) -> str:
    """An error's line, which is written for a terminal, as a page shows it."""
    return text[:1].upper() + text[1:] + ("." if text[-1:] not in ".?!" else "")
