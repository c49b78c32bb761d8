"""A site that was published before there were publications goes on as it is."""

from contextlib import closing

import pytest
from sqlalchemy import MetaData, insert, select

from puzzles.editorial import review
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.store.database import connect
from puzzles.store.schema import migrate
from puzzles.store.transfer import _reset_sequences
from tests.faults.mishaps import dumped, restore
from tests.publications.papers import assert_sound, shown
from tests.sites import decide, key


def copy_as_it_was(site, address):
    """Into a database of the schema before, with the columns that that had."""
    with closing(connect(address)) as old:
        migrate(old, "0007")
        with site.store.reading() as source, old.writing() as target:
            (ours := MetaData()).reflect(source.connection())
            (theirs := MetaData()).reflect(target.connection())
            for table in theirs.sorted_tables:
                wanted = select(*(ours.tables[table.name].c[column.name] for column in table.c))
                if table.name != "alembic_version" and (rows := source.execute(wanted).mappings().all()):
                    target.execute(insert(table), [*map(dict, rows)])
            if old.engine.dialect.name == "postgresql":
                _reset_sequences(target.connection(), theirs.sorted_tables)


@pytest.mark.unmigrated
def test_a_migrated_database_and_its_dump_upload_only_what_was_waiting(group, database_url, tmp_path):
    top = {"publish_url": f"{tmp_path}/site", "publications": {}}
    run_nightly(before := group(settings=top))
    decide(before, review.withdraw, key(0, "kids"))
    copy_as_it_was(before, database_url)
    puzzle = tmp_path / f"site/en/{key().date}/hex/index.html"
    written = puzzle.stat().st_mtime_ns

    declared = top | {"games": [], "publications": {"ours": {}}}
    site = group(tmp_path / "upgraded", settings=declared | {"database_url": database_url})
    assert run_release(site).removed > 0
    assert shown(site) == {"hex 0 r1", "tough 0 r1"}
    assert_sound(site)
    restore(restored := group(tmp_path / "restored", settings=declared), dumped(site))
    assert (run_release(restored).uploaded, puzzle.stat().st_mtime_ns) == (0, written)
    assert_sound(restored)
