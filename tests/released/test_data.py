"""What release 5924643 stored and published survives an upgrade, by each of the ways to make one."""

import datetime as dt
import gzip
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing

import psycopg
import pytest
from fastapi.testclient import TestClient

from puzzles.editor.app import create_app
from puzzles.editorial.changes import Change
from puzzles.pipeline.runs import run_nightly
from puzzles.store.tables import SlotKey
from puzzles.workbench.bench import Workbench
from puzzles.workbench.saving import save
from tests.released.publisher import puzzles, site_on
from tests.released.surface import HERE, lacking

RENAMED = {("starts", "game"): "series"}
"""Columns that a later migration gave another name."""


@pytest.fixture(params=["sqlite", "postgresql", "dump to sqlite", "dump to postgresql"])
def connect(request, folder, monkeypatch):
    """Puts the release's rows where the settings look for them, and gives plain connections to them."""
    url = None
    if request.param.endswith("postgresql"):
        url = request.getfixturevalue("postgres").new_database(migrated=False)
        monkeypatch.setenv("PUZZLES_DATABASE_URL", url)
    if request.param.startswith("dump"):
        puzzles("restore", HERE / "dump.jsonl.gz")
    elif url:
        with psycopg.connect(url) as connection:
            connection.execute(gzip.decompress((HERE / "postgresql.sql.gz").read_bytes()))
            assert connection.execute("SELECT * FROM public.alembic_version").fetchall() == [("0003",)]
    else:
        request.getfixturevalue("old_database")
    return lambda: closing(psycopg.connect(url) if url else sqlite3.connect(folder / "home/puzzles.db"))


def released_tables():
    with closing(sqlite3.connect(":memory:")) as connection:
        image = bytearray(gzip.decompress((HERE / "puzzles.db.gz").read_bytes()))
        image[18:20] = 1, 1  # the header's mark of a write-ahead log, which memory cannot have
        connection.deserialize(image)
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: rows_of(connection, name) for (name,) in names if name != "alembic_version"}


def rows_of(connection, table):
    """With each value in the form that SQLite keeps."""

    def plain(value):
        if isinstance(value, dt.datetime):
            return f"{value.astimezone(dt.UTC):%Y-%m-%d %H:%M:%S.%f}"
        return str(value) if isinstance(value, dt.date) else value

    cursor = connection.execute(f"SELECT * FROM {table}")
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, map(plain, row), strict=True)) for row in cursor]


def assert_rows_kept(connection, table, old):
    new = rows_of(connection, table)
    assert len(new) >= len(old), table
    for columns in old[:1]:
        names = [name if name in new[0] else RENAMED[table, name] for name in columns]
        kept = Counter(tuple(row[name] for name in names) for row in new)
        assert not Counter(tuple(row.values()) for row in old) - kept, table


def read_json(path):
    return json.loads(path.read_bytes())


def assert_same_json(site, patterns):
    old = [path for pattern in patterns for path in HERE.glob(pattern)]
    assert len(old) >= 11
    for path in old:
        name = path.relative_to(HERE)
        assert lacking(read_json(path), read_json(site / name), str(name)) == []
    assert not (site / "v1/en/2025-03-03/boggle.json").exists(), "it was withdrawn"


def test_every_row_is_kept_and_the_same_json_is_published(connect, folder):
    puzzles("status")
    with connect() as connection:
        for table, rows in released_tables().items():
            assert_rows_kept(connection, table, rows)
    puzzles("render")
    assert_same_json(folder / "home/site", ["v1/index.json", "v1/en/**/*.json", "v1/fil/**/*.json"])
    for schema in HERE.glob("v1/schema/*"):
        assert (folder / "home/site" / schema.relative_to(HERE)).exists()


def test_the_site_goes_on_with_its_editors_work(connect, folder):
    site, old = folder / "home/site", released_tables()
    with site_on(6) as pipeline:
        assert run_nightly(pipeline).ok
        with TestClient(create_app(pipeline)) as desk:
            assert sign_in(desk, "not the password").status_code != 303
            assert sign_in(desk, "a long enough password").status_code == 303
            shown = {
                "/bans/en": ["QUAGMIRE", "FLOODED", "31 Mar"],
                "/words/en": ["THEE", "YEET"],
                "/themes/en": ["Café society"],
                "/files/fil": ["counts.csv"],
                "/slots/en/boggle/2025-03-03": ["A reader’s complaint"],
            }
            for path, texts in shown.items():
                page = desk.get(path).raise_for_status().text.casefold()
                assert [text for text in texts if text.casefold() not in page] == [], path

    assert_same_json(site, ["v1/*/2025-03-0?/*.json"])
    latest = read_json(site / "v1/en/latest.json")
    assert (latest["date"], len(latest["games"])) == ("2025-03-06", 5)
    assert read_json(site / "v1/en/2025-03-06/strands.json")["puzzle"]["theme"] == "Café society"
    with connect() as connection:
        for table in "revisions", "audit_log", "starts", "word_rules", "house_themes", "corpora", "accounts":
            assert_rows_kept(connection, table, old[table])
        starts = {(row["language"], row["series"]): row["date"] for row in rows_of(connection, "starts")}
        for row in (row for row in rows_of(connection, "slots") if row["published_at"]):
            first, date = map(dt.date.fromisoformat, (starts[row["language"], row["series"]], row["date"]))
            assert row["number"] == ((date - first).days + 1 if date >= first else None)
        assert_rows_kept(connection, "facts", [row for row in old["facts"] if "secret" in row["name"]])
        for change in "UPDATE revisions SET note = 'x'", "DELETE FROM audit_log":
            with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError), match="append-only"):
                connection.execute(change)
            connection.rollback()


def sign_in(desk, password):
    token = re.search(r'name="csrf" value="(\w+)"', desk.get("/sign-in").text)[1]
    form = {"name": "desk", "password": password, "csrf": token}
    return desk.post("/sign-in", data=form, follow_redirects=False)


def test_the_settings_the_overrides_and_the_outside_language_are_honoured(old_database, folder):
    site = folder / "home/site"
    with site_on(6) as pipeline:
        run_nightly(pipeline)
    shown = {
        "en/2025-03-06/hex/index.html": ["The Bugle’s own hive", "<h1>Beeline</h1>", "Back to the news"],
        "en/2025-03-06/strands/index.html": ["Spun at the Bugle", 'data-part="board"', "<h1>Yarn</h1>"],
        "en/2025-03-06/boggle/index.html": ["Words in your bag", "Egg timer", "<h1>Letter Trail</h1>"],
        "en/index.html": ["The Bugle Puzzles", "https://bugle.example/puzzles/en/", "/logo.", "/custom."],
        "fil/2025-03-06/wordsearch/index.html": ["Paano maglaro", "<h1>Hanap-Salita</h1>"],
    }
    for name, texts in shown.items():
        page = (site / name).read_text(encoding="utf-8")
        assert [text for text in texts if text not in page] == [], name
    assert any("#b3261e" in path.read_text() for path in site.glob("assets/colours.*.css"))

    made = {path.stem: read_json(path)["puzzle"] for path in site.glob("v1/en/2025-03-06/*.json")}
    assert (made["hex"]["radius"], made["boggle"]["crossing"], len(made["wordsearch"]["grid"])) == (
        3,
        True,
        12,
    )
    (outside,) = site.glob("v1/fil/2025-03-06/*.json")
    assert (read_json(outside)["difficulty"], read_json(outside)["puzzle"]["theme"]) == ("easy", "Matamis")
    puzzles("check", "--own-words", outside)


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle", "lexagons"])
def test_a_word_can_be_taken_out_of_a_puzzle_made_from_the_old_word_lists(old_database, game):
    with site_on(4) as pipeline:
        bench = Workbench(pipeline, SlotKey(dt.date(2025, 3, 4), "en", game))
        had = {answer.word for answer in bench.current.evidence.required}
        word = min(had - {bench.current.puzzle.get("spangram", {}).get("word")})
        change = bench.exchanging(Change(), word, "")
        save(bench, change, pipeline.actor("desk"), note="One word is gone.", overrule=True)
        has = {answer.word for answer in Workbench(pipeline, bench.key).current.evidence.required}
    assert word not in has
    assert 2 * len(had & has) >= len(had)
