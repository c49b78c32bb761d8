"""Check today's puzzles on the public site, as a player gets them. It needs neither database nor bucket."""

import datetime as dt
import html
import json
import re
from collections.abc import Iterator
from typing import TypeVar
from urllib.parse import quote, urljoin

import httpx
from pydantic import BaseModel, ValidationError

from puzzles.dates import DAY, EVERY_DAY, WEEKDAYS
from puzzles.errors import InputError, OutageError
from puzzles.games.document import parse_document
from puzzles.pipeline.clocks import MOST_AHEAD
from puzzles.rendering.site_settings import SiteSettings
from puzzles.settings import Publication, Settings

SECONDS = 15
MOST_BYTES = 8_000_000
MOST_GRACE = 24 * 60
ASSET = re.compile(r'(?:src|href)="([^"]*\bassets/[^"]+)"')

M = TypeVar("M", bound=BaseModel)


class _Series(BaseModel):
    days: tuple[str, ...] = EVERY_DAY


class _Language(BaseModel):
    games: list[str]
    series: dict[str, _Series] = {}


class _Root(BaseModel):
    languages: dict[str, _Language]


class _Latest(BaseModel):
    date: dt.date
    games: dict[str, object]


class _AmissError(Exception):
    """One file is not as it should be."""


class Monitor:
    """One look at a site. `checked` counts the puzzles that were sound."""

    def __init__(
        self,
        url: str,
        settings: Settings,
        now: dt.datetime,
        grace_minutes: int,
        publication: str | None = None,
    ) -> None:
        try:
            self.url = str(httpx.URL(str(SiteSettings(url=url).url)))
        except (ValueError, httpx.InvalidURL):
            raise InputError("--url must be the site's address, as in https://example.com/puzzles/") from None
        if not 0 <= grace_minutes <= MOST_GRACE:
            raise InputError(f"--grace is {grace_minutes}: give minutes from 0 to {MOST_GRACE}")
        self._settings, self._moment = settings, now - dt.timedelta(minutes=grace_minutes)
        self._latest = now + MOST_AHEAD
        self._sound_assets: set[str] = set()
        self._client = httpx.Client(
            headers={"User-Agent": "daily-puzzles"}, timeout=SECONDS, follow_redirects=True
        )
        self.checked = 0
        self._publication = self._which(publication)
        self.label = ""
        """What tells it from the settings' other sites in an alert."""
        if settings.publications:
            self.label = (
                self._publication.name if self._publication else re.sub(r"^\w+://|:", " ", self.url).strip()
            )

    def _which(self, name: str | None) -> Publication | None:
        """The declared publication that should be at this address, if that can be told."""
        every = self._settings.every_publication
        if name or len(self._settings.publications) == 1:
            return self._settings.publication(name)
        return next((each for each in every if each.name and each.site.url == self.url), None)

    def problems(self) -> list[str]:
        try:
            with self._client:
                editions = self._editions(self._index("v1/index.json", _Root))
                found = [line for code, games in editions.items() for line in self._edition(code, games)]
        except (_AmissError, OutageError) as error:
            return [str(error)]
        return list(dict.fromkeys(found)) if found or self.checked else ["empty: v1/index.json names no game"]

    def _editions(self, root: _Root) -> dict[str, dict[str, tuple[str, ...]]]:
        """Each language's series, with their days.

        What the settings name must be there. Where they are silent, the site's own index says.
        """
        settings, own, editions = self._settings, self._publication, {}
        is_unknown = bool(settings.publications) and own is None
        is_named = "languages" in settings.model_fields_set or (own and own.only_languages)
        for language in (own or settings).languages if is_named and not is_unknown else root.languages:
            table = settings.language.get(language)
            shown, names = root.languages.get(language, _Language(games=[])), settings.series_ids(language)
            if is_unknown:
                names = tuple(name for name in shown.games if name in names)
            elif own and own.only_series:
                names = tuple(name for name in names if name in own.only_series)
            elif not ("games" in settings.model_fields_set or (table and table.games)):
                names = (*shown.games, *(name for name in names if name in settings.series_tables))
            if settings.publications and not (names and language in settings.languages):
                continue  # it has no series there, or only an archive
            editions[language] = {
                name: settings.schedule_of(language, name).get("days", shown.series.get(name, _Series()).days)
                for name in names
            }
        return editions

    def _edition(self, language: str, games: dict[str, tuple[str, ...]]) -> Iterator[str]:
        key, today = f"v1/{language}/latest.json", self._settings.today(self._moment, language)
        try:
            latest = self._index(key, _Latest)
        except _AmissError as error:
            yield str(error)
            return
        running = {day for days in games.values() for day in days} or EVERY_DAY
        week = (today - n * DAY for n in range(7))
        if any(date > latest.date and WEEKDAYS[date.weekday()] in running for date in week):
            yield f"stale: {key} is at {latest.date}, and today is {today}"
            return
        if latest.date > (last := self._settings.today(self._latest, language)):
            yield f"early: {key} is at the future date {latest.date}, and today is {last}"
            return
        for game, days in games.items():
            if WEEKDAYS[latest.date.weekday()] not in days and game not in latest.games:
                continue
            try:
                self._puzzle(language, latest.date, game)
                if game not in latest.games:
                    raise _AmissError(f"unlisted: {key} does not name {game}")
                self.checked += 1
            except _AmissError as error:
                yield str(error)

    def _puzzle(self, language: str, date: dt.date, game: str) -> None:
        key, page = f"v1/{language}/{date}/{game}.json", f"{language}/{date}/{game}/index.html"
        try:
            document = parse_document(json.loads(self._get(key)))
            document.parsed()
        except (ValueError, RecursionError):
            raise _AmissError(f"damaged: {key} is no puzzle document") from None
        if (document.language, document.date, document.series) != (language, date, game):
            raise _AmissError(f"damaged: {key} holds another puzzle")
        text = self._get(page).decode(errors="replace")
        if str(date) not in text:  # as from a host that answers every path with its front page
            raise _AmissError(f"damaged: {page} is not the puzzle's page")
        for link in ASSET.findall(text):
            asset = urljoin(self.url + page, html.unescape(link))
            if asset.startswith(self.url) and asset not in self._sound_assets:
                self._get(asset.removeprefix(self.url))
                self._sound_assets.add(asset)

    def _index(self, key: str, model: type[M]) -> M:
        try:
            return model.model_validate_json(self._get(key))
        except ValidationError:
            raise _AmissError(f"damaged: {key} is not an index of puzzles") from None

    def _get(self, key: str) -> bytes:
        try:
            with self._client.stream("GET", self.url + quote(key, safe="%/")) as answer:
                if not answer.is_success:
                    raise _AmissError(f"missing: {key} (the site answered {answer.status_code})")
                return next(answer.iter_bytes(MOST_BYTES), b"")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise OutageError(f"unreachable: {self.url} ({error})") from None
