"""A publication, wired to its bucket, its standby and the database's record of its site."""

import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import count

from puzzles.buckets.bucket import Bucket
from puzzles.pipeline.context import Pipeline
from puzzles.rendering.site import Site
from puzzles.rendering.trailers import Trailer
from puzzles.settings.places import is_same
from puzzles.settings.publications import Pair, Publication, require_own_places
from puzzles.store.database import Session, Store
from puzzles.store.sites import ADDRESS, in_pairs, known_sites, of_site, site_facts
from puzzles.store.slots import Condition, count_slots
from puzzles.store.tables import Slot
from puzzles.store.uploads import count_pending, waits_for


@dataclass(eq=False)
class Outlet:
    pipeline: Pipeline
    publication: Publication
    key: str
    """Names the site in the database."""
    carried: frozenset[Pair]
    """The series that the database has for it. Checking the site brings them up to date with the settings."""
    address: str | None
    """Where it was reached last."""
    catching_up: threading.Event = field(default_factory=threading.Event)
    """Set while the site is found to be ahead. No release should decide before that is taken in."""
    trailers: dict[tuple[str, int], Trailer] = field(default_factory=dict)
    """Those that have been read, by the key of the puzzle's picture and its revision."""
    _site: Site | None = None

    @property
    def name(self) -> str:
        return self.publication.name

    @property
    def bucket(self) -> Bucket:
        return self.pipeline.bucket_of(self.publication)

    @property
    def standby(self) -> Bucket | None:
        return self.pipeline.standby_of(self.publication)

    @property
    def waiting(self) -> Condition:
        """The rows of the queue that are this site's."""
        return waits_for(self.key, self.carried)

    @property
    def gained(self) -> frozenset[Pair]:
        """The series that it has yet to be given."""
        return self.publication.carried - self.carried

    @property
    def dropped(self) -> frozenset[Pair]:
        """The series that have yet to be taken off it."""
        return frozenset(pair for pair in self.carried if not self.publication.allows(*pair))

    def carries(self, language: str, series: str) -> bool:
        return (language, series) in self.carried or self.publication.carries(language, series)

    def has_waiting(self, session: Session, *where: Condition) -> bool:
        return count_pending(session, self.waiting, *where) > 0

    @property
    def has_moved(self) -> bool:
        return self.address is None or not is_same(self.address, self.publication.bucket)

    def count_gained(self, session: Session) -> int:
        """The published puzzles that are yet to be queued: those of a new series, or for a new address."""
        lacking = self.publication.carried if self.has_moved else self.gained
        return count_slots(session, in_pairs(lacking), Slot.live.is_not(None))

    def site(self) -> Site:
        """Its look, and its own series only."""
        self._site = self._site or self.pipeline.site(self.publication, self.carried | self.gained)
        return self._site

    def renew(self, carried: Iterable[Pair], afresh: bool) -> None:
        """`afresh` says that the site has shown puzzles, and perhaps games, that we did not know of."""
        before, self.carried = self.carried | self.gained, frozenset(carried)
        if afresh or before != self.carried | self.gained:
            self._site = None

    def fact(self, name: str) -> str:
        return of_site(name, self.key)

    def exclusive(self, lock: str = "publish") -> AbstractContextManager[Store]:
        """Each site has its own locks, so that one that hangs holds up no other."""
        return self.pipeline.store.exclusive(of_site(lock, self.key))

    def told(self, text: str) -> str:
        return self.publication.told(text)


def outlets_of(pipeline: Pipeline) -> list[Outlet]:
    """One for each publication. It writes nothing, and asks no bucket.

    A site is known by its address first, so that naming or renaming its publication uploads nothing again.
    """
    every = pipeline.settings.every_publication
    if len(every) > 1:
        require_own_places(every)
    with pipeline.store.reading() as session:
        known, addresses = {site.key: site for site in known_sites(session)}, site_facts(session, ADDRESS)
    keys: dict[str, str] = {}
    signs: list[Callable[[Publication, str], bool]] = [
        lambda each, key: key in addresses and is_same(addresses[key], each.bucket),
        lambda each, key: known[key].name == each.name,
        lambda each, key: each.is_main and not known[key].name,
    ]
    for fits in signs:
        for each in every:
            free = (key for key in known if each.name not in keys and key not in keys.values())
            if (found := next((key for key in free if fits(each, key)), None)) is not None:
                keys[each.name] = found
    outlets = []
    for each in every:
        fresh = (f"{each.name}.{number}" if number else each.name for number in count())
        key = keys[each.name] if each.name in keys else next(key for key in fresh if key not in known)
        carried = known[key].pairs if key in known else frozenset()
        outlets.append(Outlet(pipeline, each, key, carried, addresses.get(key)))
    return outlets
