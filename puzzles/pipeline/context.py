"""One site's settings, database, bucket and clock, wired together."""

import datetime as dt
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from puzzles.buckets.bucket import Bucket, open_bucket
from puzzles.dates import Days, utc_now
from puzzles.editorial.audit import PIPELINE, Actor
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.games.registry import GAME_IDS, in_order
from puzzles.rendering.site import Site
from puzzles.settings import Settings
from puzzles.settings.places import require_apart
from puzzles.store.database import Store
from puzzles.store.schema import open_store
from puzzles.store.slots import Span, in_spans
from puzzles.store.uploads import published_games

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

    @cached_property
    def store(self) -> Store:
        """Migrated on first use."""
        return open_store(self.settings.database)

    @cached_property
    def bucket(self) -> Bucket:
        return open_bucket(self.settings.bucket)

    @cached_property
    def standby(self) -> Bucket | None:
        if not self.settings.standby_url:
            return None
        require_apart(self.settings.bucket, self.settings.standby_url)
        return open_bucket(self.settings.standby_url, "standby_url")

    def site(self) -> Site:
        """With today's templates, and the plug-ins that `games` names or the archive holds."""
        with self.store.reading() as session:
            games = in_order({*GAME_IDS, *published_games(session), *self.settings.named_games})
        return Site(self.settings.site, games)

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
        return Span(self.settings.series(language, game), Days(date, date))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "store" in vars(self):
            self.store.close()
