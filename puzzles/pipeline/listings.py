"""What one site has of a language, as its indexes list it."""

import datetime as dt
from collections.abc import Iterable
from contextlib import suppress

from puzzles.dates import DAY, Days
from puzzles.games.registry import BrokenGameError, players_order
from puzzles.pipeline.outlets import Outlet
from puzzles.rendering.indexes import RECENT_DAYS, Listing
from puzzles.rendering.trailers import BOARD, Trailer, picture_key, trailer_of
from puzzles.store.database import Session
from puzzles.store.slots import in_language
from puzzles.store.tables import Slot, WrittenFile
from puzzles.store.uploads import last_uploaded, uploaded_revisions, uploaded_rows, written_files


def recent_days(latest: dt.date) -> Days:
    return Days(latest - (RECENT_DAYS - 1) * DAY, latest)


def recent_listings(session: Session, outlet: Outlet, language: str, latest: dt.date) -> list[Listing]:
    """With what the feed tells of each. A puzzle is read once for that, however many rounds there are."""
    listings, known = uploaded_listings(session, outlet, language, recent_days(latest)), outlet.trailers
    names = [(f"{language}/{each.date}/{each.game}/{BOARD}", each.revision) for each in listings]
    if unread := {each.date for each, name in zip(listings, names, strict=True) if name not in known}:
        wanted = Slot.language == language, Slot.date.in_(unread), Slot.series.in_({e.game for e in listings})
        for slot, revision in uploaded_revisions(session, outlet.key, *wanted):
            picture = picture_key(document := revision.document(slot))
            known[picture, revision.number] = Trailer()
            with suppress(BrokenGameError):
                known[picture, revision.number] = trailer_of(document, [picture])
    pictures = WrittenFile.key.in_([key for key, _ in names]), WrittenFile.digest.is_not(None)
    rows = written_files(session, outlet.key, *pictures) if outlet.publication.site.url else ()
    there = {row.key for row in rows}
    trailers = (known.get(name, Trailer()) for name in names)
    return [
        listing._replace(trailer=trailer if key in there else trailer._replace(picture=None))
        for listing, (key, _), trailer in zip(listings, names, trailers, strict=True)
    ]


def latest_uploaded(session: Session, outlet: Outlet, language: str) -> dt.date | None:
    if not (series := [name for code, name in outlet.carried if code == language]):
        return None
    return last_uploaded(session, outlet.key, Slot.language == language, Slot.series.in_(series))


def uploaded_listings(session: Session, outlet: Outlet, language: str, days: Days) -> list[Listing]:
    rows = uploaded_rows(session, outlet.key, in_language(language, days))
    return in_index_order(Listing(*row) for row in rows if (language, row.series) in outlet.carried)


def in_index_order(listings: Iterable[Listing]) -> list[Listing]:
    return sorted(listings, key=lambda listing: (listing.date, players_order(listing.game)))
