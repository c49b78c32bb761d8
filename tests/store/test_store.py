"""Every test here runs on SQLite and on PostgreSQL."""

import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import delete, select, text, update
from sqlalchemy.exc import IntegrityError

from puzzles.errors import InputError, OutageError
from puzzles.pipeline.runs import run_nightly
from puzzles.store.database import connect
from puzzles.store.queries import recall, remember
from puzzles.store.schema import MIGRATIONS, known_versions, migrate, open_store, stored_version
from puzzles.store.slots import find_slot, stored_series
from puzzles.store.tables import AuditEntry, Revision, Slot, Table
from tests.sites import MONDAY, key
from tools.testbed.servers import free_ports


@pytest.fixture
def store(database_url):
    store = open_store(database_url)
    yield store
    store.close()


def add_slot(store, **more):
    with store.writing() as session:
        session.add(
            Slot(date=MONDAY, language="en", series="strands", game="strands", difficulty="easy", **more)
        )


@pytest.mark.unmigrated
def test_the_migrations_make_the_tables_of_the_models(store):
    with store.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": True})
        assert compare_metadata(context, Table.metadata) == []


def test_the_file_names_give_the_versions_that_alembic_knows():
    revisions = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert [script.revision for script in revisions][::-1] == known_versions()


@pytest.mark.unmigrated
def test_a_database_of_the_first_version_upgrades_with_its_rows(database_url):
    store = connect(database_url)
    migrate(store, known_versions()[0])
    with store.writing() as session:
        remember(session, "secret", "kept")
    migrate(store)
    with store.reading() as session:
        assert (stored_version(store), recall(session, "secret")) == (known_versions()[-1], "kept")
    store.close()


def test_a_database_of_a_later_release_is_left_alone(store, database_url):
    with store.writing() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="version '9999', which this release does not know"):
        open_store(database_url)


def test_a_slot_exists_once(store):
    add_slot(store)
    with pytest.raises(IntegrityError):
        add_slot(store)


def test_a_transaction_that_raises_stores_nothing(store):
    def fail():
        with store.writing() as session:
            remember(session, "name", "value")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    with store.reading() as session:
        assert recall(session, "name") is None


def test_revisions_and_the_audit_log_cannot_be_changed_or_deleted(new_site, database_url):
    site = new_site(database_url=database_url, days_ahead=0)
    run_nightly(site)
    changes = (
        update(Revision).values(note="x"),
        delete(Revision),
        update(AuditEntry).values(who="x"),
        delete(AuditEntry),
    )
    for change in changes:
        with pytest.raises(IntegrityError, match="append-only"), site.store.writing() as session:
            session.execute(change)


def test_a_moment_comes_back_in_utc(store):
    moment = dt.datetime(2027, 1, 4, 0, 30, tzinfo=dt.timezone(dt.timedelta(hours=13)))
    add_slot(store, published_at=moment)
    with store.reading() as session:
        stored = session.scalar(select(Slot.published_at))
    assert (stored, stored.tzinfo) == (moment, dt.UTC)


def test_writers_that_lock_a_slot_lose_no_update(store):
    def count_up(_):
        with store.writing() as session:
            find_slot(session, key(), lock=True).attempt += 1

    add_slot(store)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count_up, range(40)))
    with store.reading() as session:
        assert find_slot(session, key()).attempt == 40


def test_a_named_lock_has_one_holder_at_a_time(store):
    inside = threading.Event()

    def enter():
        with store.exclusive("publish"):
            inside.set()

    with store.exclusive("publish"), store.exclusive("plan"):
        waiting = threading.Thread(target=enter)
        waiting.start()
        assert not inside.wait(0.3)
    assert inside.wait(30)


def test_a_lock_that_is_never_let_go_is_an_outage_and_not_a_hang(store, monkeypatch):
    monkeypatch.setattr("puzzles.store.database.LOCK_SECONDS", 0.05)

    def enter():
        with store.exclusive("publish"):
            return "inside"

    with ThreadPoolExecutor(1) as other:
        with store.exclusive("publish"), pytest.raises(OutageError, match="has kept the publish lock"):
            other.submit(enter).result()
        assert other.submit(enter).result() == "inside"


@pytest.mark.parametrize(
    "address", ["mysql://a:hunter2@db/x", "a:hunter2 db", "sqlite://", "postgres://a:p@hunter2@db"]
)
def test_an_address_of_another_kind_is_refused_without_its_password(address):
    with pytest.raises(InputError, match="must look like") as caught:
        connect(address)
    assert "hunter2" not in str(caught.value)


def test_a_database_that_is_down_is_named_without_its_password():
    with pytest.raises(OutageError, match=r"postgresql://me:\*\*\*@127.0.0.1") as caught:
        open_store(f"postgresql://me:hunter2@127.0.0.1:{free_ports(1)[0]}/site?password=hunter2")
    assert "hunter2" not in str(caught.value)


def test_a_file_that_is_no_database_is_named_and_kept(tmp_path):
    path = tmp_path / "notes 100%?.txt"
    path.write_text("my notes " * 50)
    with pytest.raises(OutageError, match="not a database"):
        open_store(f"sqlite:///{path}")
    assert path.read_text() == "my notes " * 50


def test_the_stored_series_are_found_whatever_their_order_and_number_of_days(store):
    rows = [("sv", "hex", "hex", 1), ("en", "kids", "hex", 3), ("en", "boggle", "boggle", 2)]
    with store.writing() as session:
        assert stored_series(session) == []
        for language, series, game, days in rows:
            for date in (MONDAY + dt.timedelta(days=n) for n in range(days)):
                session.add(Slot(date=date, language=language, series=series, game=game, difficulty="easy"))
        session.flush()
        assert stored_series(session) == sorted(row[:3] for row in rows)
        assert stored_series(session, Slot.date > MONDAY + dt.timedelta(days=1)) == [("en", "kids", "hex")]
