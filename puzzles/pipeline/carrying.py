"""Give a site the series that its publication has gained, and take off those that it has dropped."""

from collections.abc import Collection

from puzzles.pipeline.outlets import Outlet
from puzzles.pipeline.summary import Summary
from puzzles.settings.publications import Pair, pairs_named
from puzzles.store.database import Session, Store
from puzzles.store.sites import in_pairs, known_sites, save_site
from puzzles.store.slots import count_slots, last_date
from puzzles.store.tables import Slot
from puzzles.store.uploads import queue_published, queue_uploaded, was_uploaded
from puzzles.text import counted


def carry(
    outlet: Outlet, store: Store, summary: Summary, found: Collection[Pair], moved: bool, is_new: bool
) -> None:
    """`found` has the series that the bucket was seen to show. One that `is_new` has no archive to keep.

    Only a run, a render or a repair takes an archive off or puts one on, and not the desk's, whose settings
    may be old. The others may only begin a series, or a site.
    """
    publication = outlet.publication
    may_drop = outlet.pipeline.drops_series and (summary.is_run or summary.kind in ("render", "repair"))

    def plan(session: Session, lock: bool) -> tuple[frozenset[Pair], frozenset[Pair], bool]:
        known = next((site for site in known_sites(session, lock) if site.key == outlet.key), None)
        had = known.pairs if known else frozenset()
        kept = {pair for pair in (() if is_new else had) if publication.allows(*pair) or not may_drop}
        given = {
            pair
            for pair in publication.carried
            if may_drop or moved or pair in had or not last_date(session, in_pairs([pair]), Slot.uploaded > 0)
        }
        wanted = frozenset(given | kept | {pair for pair in found if publication.allows(*pair)})
        return (
            had,
            wanted,
            known is not None and had == wanted and (known.name == publication.name or not may_drop),
        )

    with store.reading() as session:
        had, wanted, is_done = plan(session, lock=False)
    if not is_done:
        with store.writing() as session:
            had, wanted, _ = plan(session, lock=True)
            save_site(session, outlet.key, publication.name, wanted)
            queue_published(session, outlet.key, in_pairs(wanted - had))
            queue_uploaded(session, outlet.key, in_pairs(had - wanted))
            gone = count_slots(session, in_pairs(had - wanted), was_uploaded(outlet.key), Slot.live > 0)
        if gone:
            summary.notice(outlet.told(_dropping(pairs_named(had - wanted), gone, is_new)))
    outlet.renew(wanted, afresh=bool(found))


def _dropping(series: str, puzzles: int, is_new: bool) -> str:
    if is_new:
        return (
            f"The new address gets no puzzles of {series}. To give it their archive, "
            "name them in a publication's `series` and `languages`"
        )
    return f"Taking {counted(puzzles, 'puzzle')} of {series} off the site. Naming them again brings them back"
