"""One site's settings, database, bucket and clock, wired together."""

import datetime as dt
from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from puzzles.buckets.bucket import Bucket, open_bucket
from puzzles.dates import Days, utc_now
from puzzles.editorial.audit import PIPELINE, Actor
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.errors import InputError
from puzzles.games.document import Document
from puzzles.games.registry import GAME_IDS, in_order, installed_games
from puzzles.rendering.billing import Billing
from puzzles.rendering.site import Site
from puzzles.settings import Publication, Series, Settings
from puzzles.settings.billings import billings
from puzzles.settings.places import require_apart
from puzzles.settings.publications import Pair
from puzzles.store.database import Session, Store
from puzzles.store.numbers import coming_number
from puzzles.store.schema import open_store
from puzzles.store.slots import Span, in_spans, stored_series
from puzzles.store.starts import Dates, start_dates
from puzzles.store.tables import Revision, Slot

__all__ = ["Pipeline", "Progress", "Span", "in_spans", "no_progress"]

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""


def no_progress(label: str, done: int, total: int) -> None:
    pass


@dataclass
class Pipeline:
    settings: Settings
    clock: Callable[[], dt.datetime] = utc_now
    progress: Progress = no_progress
    checkpoint: Callable[[], None] = field(default=lambda: None)
    """Called between the parts of a long job, which it may stop by raising."""
    drops_series: bool = True
    """Its runs take archives off a site, and put them on, as the settings say. The desk's do not."""
    _buckets: dict[str, Bucket] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def store(self) -> Store:
        """Migrated on first use."""
        return open_store(self.settings.database)

    @cached_property
    def bucket(self) -> Bucket:
        """With several publications, the first's."""
        return self._open(first := self.settings.publication(), first.bucket, "publish_url")

    @cached_property
    def standby(self) -> Bucket | None:
        first = self.settings.publication()
        return self._open(first, first.standby_url, "standby_url") if first.standby_url else None

    def bucket_of(self, publication: Publication) -> Bucket:
        if self._is_first(publication):
            return self.bucket
        return self._opened(publication, publication.bucket, "publish_url")

    def standby_of(self, publication: Publication) -> Bucket | None:
        if self._is_first(publication):
            return self.standby
        return self._opened(publication, url, "standby_url") if (url := publication.standby_url) else None

    def _is_first(self, publication: Publication) -> bool:
        return publication.name == next(iter(self.settings.publications), "")

    def _opened(self, publication: Publication, url: str, setting: str) -> Bucket:
        return self._buckets.get(url) or self._buckets.setdefault(url, self._open(publication, url, setting))

    def _open(self, publication: Publication, url: str, setting: str) -> Bucket:
        if setting == "standby_url":
            require_apart(publication.bucket, url)
        setting = f"publications.{publication.name}.{setting}" if publication.name else setting
        return open_bucket(url, setting, len(self.settings.publications) > 1, publication.aws_profile)

    def site(self, publication: Publication | None = None, carried: Collection[Pair] | None = None) -> Site:
        """With today's templates, and the plug-ins that `games` names or the archive holds.

        By default it has the top-level look and every series, as for the desk.
        """
        settings = self.settings
        with self.store.reading() as session:
            archived = stored_series(session, Slot.published_at.is_not(None))
        named = [
            (c, name, settings.game_of(name)) for c in settings.languages for name in settings.series_ids(c)
        ]
        games = {game for *pair, game in (*archived, *named) if carried is None or tuple(pair) in carried}
        billed = billings(settings, [row for row in archived if row[1] != row[2]])
        own = [each for each in billed if carried is None or (each.language, each.id) in carried]
        return Site(publication.site if publication else settings.site, in_order({*GAME_IDS, *games}), own)

    def billings(self) -> list[Billing]:
        """Of the series that the settings name or the archive holds."""
        with self.store.reading() as session:
            archived = stored_series(session, Slot.published_at.is_not(None))
        return billings(self.settings, [row for row in archived if row[1] != row[2]])

    def series(self, language: str, name: str) -> Series:
        """One that has left the settings has its game's, so that its puzzles can still be mended."""
        if game := self._game_of_ended(name):
            return replace(self.settings.series(language, game), id=name)
        return self.settings.series(language, name)

    def known_series(self, name: str) -> str:
        """The id of a game or a series, which may have ended, as someone typed it."""
        return name.lower() if self._game_of_ended(name.lower()) else self.settings.known_series(name)

    def _game_of_ended(self, name: str) -> str | None:
        if name in self.settings.series_tables or name in installed_games() or not name.isprintable():
            return None
        with self.store.reading() as session:
            stored = stored_series(session)
        return next((game for _, series, game in stored if series == name != game), None)

    def require_same_games(self) -> None:
        """A series' addresses, numbers and streaks belong to the game that it began with."""
        named = {series.id: series.game for series in self.settings.scheduled}
        with self.store.reading() as session:
            stored = stored_series(session)
        for _, name, game in stored:
            if game != named.get(name, game):
                raise InputError(
                    f"the series {name} already has puzzles of {game}, so it cannot become {named[name]}: "
                    "give the new series another id"
                )

    def number(self, session: Session, slot: Slot, starts: Dates | None = None) -> int | None:
        """The slot's number in its series, or the one that it will get."""
        if slot.number is not None or slot.published_at or self.settings.game_of(slot.series) != slot.game:
            return slot.number
        series = self.settings.series(slot.language, slot.series)
        start = (start_dates(session) if starts is None else starts).get((slot.language, slot.series))
        return coming_number(session, series, slot.date, start or self.today(slot.language))

    def document(self, session: Session, slot: Slot, revision: Revision) -> Document:
        """As it is published, or will be."""
        return revision.document(slot).model_copy(update={"number": self.number(session, slot)})

    def today(self, language: str) -> dt.date:
        return self.settings.today(self.clock(), language)

    def actor(self, name: str = PIPELINE) -> Actor:
        return Actor(name, self.clock())

    def newsroom(self, language: str) -> Newsroom:
        with self.store.reading() as session:
            return load_newsroom(session, language)

    house = newsroom

    def with_hooks(self, progress: Progress, checkpoint: Callable[[], None] | None = None) -> Self:
        """The same database and buckets, reporting elsewhere."""
        _ = self.store
        other = copy(self)
        other.progress, other.checkpoint = progress, checkpoint or self.checkpoint
        return other

    def span_of(self, date: dt.date, language: str, game: str) -> Span:
        return Span(self.series(language, game), Days(date, date))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "store" in vars(self):
            self.store.close()
