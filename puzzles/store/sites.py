"""The sites that the database has published to, and the series that each carries."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from puzzles.settings.publications import Pair
from puzzles.store.queries import upsert
from puzzles.store.slots import Condition, any_of
from puzzles.store.tables import KnownSite, Slot, StoredValue

ADDRESS = "bucket"
"""The fact that holds the address at which a site was last reached."""


def of_site(name: str, site: str) -> str:
    """The name of one site's fact or lock."""
    return f"{name}@{site}" if site else name


def known_sites(session: Session, lock: bool = False) -> list[KnownSite]:
    """Locked, they keep their series until the transaction ends."""
    query = select(KnownSite).order_by(KnownSite.key).execution_options(populate_existing=True)
    return list(session.scalars(query.with_for_update() if lock else query))


def site_facts(session: Session, name: str) -> dict[str, str]:
    """Each site's fact of this name, by the site's key."""
    named = (StoredValue.name == name) | StoredValue.name.startswith(f"{name}@")
    rows = session.execute(select(StoredValue.name, StoredValue.value).where(named))
    return {fact.partition("@")[2]: value for fact, value in rows}


def carried_by(session: Session, site: str) -> frozenset[Pair]:
    known = session.get(KnownSite, site)
    return known.pairs if known else frozenset()


def save_site(session: Session, site: str, name: str, pairs: Iterable[Pair]) -> None:
    upsert(session, KnownSite, [{"key": site, "name": name, "carries": _by_language(pairs)}])


def in_pairs(pairs: Iterable[Pair]) -> Condition:
    return any_of((Slot.language == code) & Slot.series.in_(ids) for code, ids in _by_language(pairs).items())


def _by_language(pairs: Iterable[Pair]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for language, series in sorted(pairs):
        grouped.setdefault(language, []).append(series)
    return grouped
