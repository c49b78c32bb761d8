import datetime as dt
import gzip
import io
import json
import stat
import tracemalloc
from pathlib import Path

import pytest
from sqlalchemy import func, insert, inspect, select

from puzzles.editorial import audit
from puzzles.errors import InputError
from puzzles.monitoring.verify import verify
from puzzles.pipeline.runs import run_nightly
from puzzles.store import transfer
from puzzles.store.dumpfile import Dump, Heading, read_dump, write_dump
from puzzles.store.schema import known_versions, stored_version
from puzzles.store.tables import Account, StoredValue, Table
from tests.faults.endings import QUICK, correct, ending
from tests.sites import day, key, published

FIRST_RELEASE = Path(__file__).with_name("dump-0001.jsonl")
"""Never write it again: it stands for the backups that users hold."""
AWKWARD = 'Åsa\'s "Ж" 😀 \\ \u2028 \r\n\t; DROP TABLE slots; --'

pytestmark = pytest.mark.unmigrated


def rows_of(site):
    with site.store.reading() as session:
        tables = Table.metadata.tables.values()
        return {t.name: sorted(session.execute(select(t)).all(), key=repr) for t in tables}


def dumped(site):
    with transfer.snapshot(site.store) as dump:
        write_dump(dump, file := io.BytesIO())
    return file.getvalue()


def restore(site, data):
    return transfer.restore(site.store, read_dump(io.BufferedReader(io.BytesIO(data)), "it"), "it")


def fill_empty_tables(site):
    """A row in each, whatever tables there are by now."""
    samples = {
        "VARCHAR": "draft",
        "TEXT": AWKWARD,
        "INTEGER": 1,
        "BLOB": bytes(range(256)),
        "BOOLEAN": True,
        "DATE": dt.date(1900, 2, 28),
        "DATETIME": dt.datetime(2027, 3, 28, 2, 30, 0, 1, dt.timezone(dt.timedelta(hours=2))),
    }
    with site.store.writing() as session:
        for table in Table.metadata.sorted_tables:
            if not session.execute(select(table).limit(1)).first():
                row = {c.name: samples[str(c.type).partition("(")[0]] for c in table.columns}
                row |= {c.name: {"b": AWKWARD, "a": 1} for c in table.columns if "Json" in repr(c.type)}
                session.execute(insert(table), row)


@pytest.fixture
def site(new_site):
    site = new_site(**QUICK, secret=None)
    run_nightly(site)
    return site


def test_every_row_goes_from_sqlite_to_postgresql_and_back(site, new_site, postgres, tmp_path):
    fill_empty_tables(site)
    there = new_site(
        tmp_path / "there",
        database_url=postgres.new_database(migrated=False) + "?options=-cTimeZone=Asia/Tokyo",
    )
    back = new_site(tmp_path / "back")
    restore(there, dumped(site))
    restore(back, dumped(there))
    assert all(rows_of(site).values())
    assert rows_of(site) == rows_of(there) == rows_of(back)
    assert dumped(back) == dumped(site)
    headings = [json.loads(line) for line in dumped(site).splitlines() if line.startswith(b'{"columns')]
    assert {h["table"] for h in headings} == {*inspect(site.store.engine).get_table_names()} - {
        "alembic_version"
    }


def test_a_moved_site_goes_on_as_the_first_would_have(site, new_site, database_url, tmp_path):
    moved = new_site(tmp_path / "moved", **QUICK, secret=None, database_url=database_url)
    restore(moved, dumped(site))
    for each in (site, moved):
        each.clock.advance(days=3)
        correct(each, key(0, "hex"))
        run_nightly(each)
    assert ending(moved) == ending(site)


def test_an_old_backup_catches_up_with_its_bucket(site, new_site, tmp_path):
    backup = dumped(site)
    site.clock.advance(days=30)
    run_nightly(site)
    files = dict(site.bucket.listing())
    restored = new_site(tmp_path / "restored", **QUICK, secret=None, publish_url=site.settings.bucket)
    restore(restored, backup)
    restored.clock.advance(days=31)
    (notice,) = run_nightly(restored).notices
    assert notice.startswith("The site was ahead: took 30 published puzzles")
    assert files.keys() < dict(restored.bucket.listing()).keys()
    assert str(day(31)) in json.loads(restored.bucket.get("v1/en/2027-02.json"))["days"]
    assert verify(restored) == []


def test_a_dump_of_the_first_release_still_opens(new_site, database_url):
    site = new_site(**QUICK, database_url=database_url)
    restore(site, FIRST_RELEASE.read_bytes())
    assert stored_version(site.store) == known_versions()[-1]
    assert run_nightly(site).stored.total() == 0
    (stored,) = (row for row in rows_of(site)["revisions"] if row.slot_id == 1)
    assert published(site, key(0, "hex"))["puzzle"] == stored.puzzle


def test_a_dump_is_of_one_moment_while_others_write(new_site, database_url):
    site = new_site(database_url=database_url)
    before = dumped(site)
    with transfer.snapshot(site.store) as dump:
        first = next(dump.lines)
        with site.store.writing() as session:
            audit.log(session, site.actor(), "came too late")
        write_dump(Dump(dump.schema, [first, *dump.lines]), file := io.BytesIO())
    assert file.getvalue() == before != dumped(site)


def test_neither_side_holds_a_large_table_in_memory(new_site, postgres, tmp_path):
    site, target = (new_site(tmp_path / name, database_url=postgres.new_database()) for name in "ab")
    with site.store.writing() as session:
        many = select(func.generate_series(1, 8000).cast(StoredValue.name.type), func.repeat("x", 5000))
        session.execute(insert(StoredValue).from_select(["name", "value"], many))
    _ = target.store
    tracemalloc.start()
    try:
        with transfer.snapshot(site.store) as dump, (tmp_path / "dump").open("wb") as file:
            write_dump(dump, file)
        with (tmp_path / "dump").open("rb") as file:
            assert transfer.restore(target.store, read_dump(file, "it"), "it") == 8000
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < (tmp_path / "dump").stat().st_size / 4


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n") + b"\x1a",
        lambda data: data.decode().rstrip().encode("utf-16"),
    ],
)
def test_a_dump_may_be_zipped_or_saved_on_windows(new_site, saved):
    assert restore(new_site(), saved(FIRST_RELEASE.read_bytes())) > 10


def written(*lines):
    write_dump(Dump(known_versions()[-1], lines), file := io.BytesIO())
    return file.getvalue()


FACTS = Heading(table="facts", columns=["name", "value"])
WHOLE = written(FACTS, *([str(number), "value"] for number in range(500)))
SPOILED = {
    "is not a dump": [b"", b"SQLite format 3\0", b'{"schema": 1}', b"[" * 100_000],
    "later release": [
        WHOLE.replace(b'"version":1', b'"version":2'),
        WHOLE.replace(b'"schema":"0', b'"schema":"9'),
    ],
    "cut short": [WHOLE[: WHOLE.rindex(b"{")]],
    "cannot be read": [WHOLE[:-200], gzip.compress(WHOLE)[:-20]],
    "checksum": [WHOLE.replace(b'"499"', b'"994"')],
    "goes on": [WHOLE + WHOLE],
    "not one of ours": [written(Heading(table="alembic_version", columns=["version_num"]), ["1"])],
    "does not fit": [
        written(FACTS, ["a"]),
        written(FACTS, ["a", None]),
        written(FACTS, ["a", "b"], ["a", "b"]),
    ],
    "before its table": [written(["a", "b"])],
}


def test_a_spoiled_dump_is_refused_and_restores_nothing(new_site, database_url):
    site = new_site(database_url=database_url)
    for said, files in SPOILED.items():
        for data in files:
            with pytest.raises(InputError, match=said):
                restore(site, data)
    assert not any(rows_of(site).values())
    assert restore(site, WHOLE) == 500


def test_a_database_with_one_row_in_it_is_refused(new_site, database_url):
    site = new_site(database_url=database_url)
    with site.store.writing() as session:
        session.add(Account(login="a", name="a", password_hash="", role="admin", languages=""))
    with pytest.raises(InputError, match="is not empty"):
        restore(site, WHOLE)
    assert rows_of(site)["facts"] == []


def test_the_commands_write_a_private_file_and_overwrite_only_a_dump(puzzles, tmp_path, monkeypatch):
    assert "holds no site" in puzzles("dump backup.gz").err
    assert puzzles("restore", FIRST_RELEASE).status == 0
    assert [puzzles("dump backup.gz").status, puzzles("dump backup.gz").status] == [0, 0]
    assert stat.S_IMODE((tmp_path / "backup.gz").stat().st_mode) == 0o600
    assert gzip.decompress((tmp_path / "backup.gz").read_bytes()).decode() == puzzles("dump").out
    for line in (
        "dump .puzzles/puzzles.db",
        "dump .",
        "dump no/file",
        "restore backup.gz",
        "restore nothing",
    ):
        status, _, said = puzzles(line)
        assert (status, said.count("\n")) == (2, 1), line
    monkeypatch.setenv("PUZZLES_HOME", "second")
    assert puzzles("restore backup.gz").out.startswith("Restored")
