"""The interface in one language: a game's own strings, under the language's, under a publisher's."""

import datetime as dt
import re
import tomllib
from functools import lru_cache
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton

from puzzles.errors import InputError, quoted
from puzzles.rendering.jinja import Serialised
from puzzles.rendering.sources import BUILT_IN, Sources, text_of

FALLBACK = "en"
"""Stands in for a missing string, so that a gap in a translation never holds back a puzzle."""
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_loaded = lru_cache(maxsize=256)(tomllib.loads)


class Strings:
    """A string is text, a list of texts, or a table of plural forms that `count` chooses from."""

    def __init__(self, sources: Sources, language: str, *parts: str) -> None:
        self.locale = _locale(language)
        self.script = Serialised()
        """The `[script]` tables, which a page hands to its scripts."""
        self.overridden: set[str] = set()
        """The keys for pages that the publisher has set in this language."""
        self._table: dict[str, Any] = {}
        for part in parts:
            for code in FALLBACK, language:
                own, shared = f"games/{part}/strings/{code}.toml", f"strings/{code}/{part}.toml"
                for name in own, BUILT_IN + shared, shared:
                    table = _parse(sources, name)
                    self.script |= table.pop("script", {})
                    self._table |= table
                if code == language and sources.get(shared) != sources.get(BUILT_IN + shared):
                    self.overridden |= table.keys()
        self._table |= self.script

    def __call__(self, key: str, **values: Any) -> Any:
        if not values and type(plain := self._table.get(key)) is str:
            return plain
        if key not in self._table:
            raise InputError(f"a template asks for the string {quoted(key)}. Add it to site.templates.")
        text = self._table[key]
        if isinstance(text, dict):
            text = text.get(self.locale.plural_form(values["count"])) or text["other"]
        if isinstance(text, list):
            return [_filled(line, values) for line in text]
        return _filled(text, values)

    def stand_in(self, key: str, other: str) -> None:
        """From now on, `key` gives the text of `other`."""
        self._table[key] = self._table[other]

    def date(self, date: dt.date, skeleton: str | None = None) -> str:
        """In full, or with just the fields of a CLDR skeleton such as `yMMMM`."""
        return _date(date, skeleton, self.locale)


def _filled(text: str, values: dict[str, Any]) -> str:
    return PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), text) if values else text


def _parse(sources: Sources, name: str) -> dict[str, Any]:
    try:
        return dict(_loaded(text_of(sources, name))) if name in sources else {}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name} is not valid TOML: {error}") from None


def _locale(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale(FALLBACK)


@lru_cache(maxsize=1024)
def _date(date: dt.date, skeleton: str | None, locale: Locale) -> str:
    noon = dt.datetime.combine(date, dt.time(12), dt.UTC)
    text = format_skeleton(skeleton, noon, locale=locale) if skeleton else format_date(date, "full", locale)
    return text[:1].upper() + text[1:]
