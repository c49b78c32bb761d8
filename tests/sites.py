"""A small site with a clock that tests can move, and ways to look into it."""

import datetime as dt
import json
import os
import posixpath
import subprocess
import sys
from dataclasses import dataclass

from sqlalchemy import select

from puzzles.editorial import review
from puzzles.pipeline.context import Pipeline
from puzzles.settings import Settings
from puzzles.store.logs import history
from puzzles.store.slots import find_slot
from puzzles.store.tables import Revision, Slot, SlotKey

MONDAY = dt.date(2027, 1, 4)
FEW_CANDIDATES = {
    game: {"candidates": count}
    for game, count in {"strands": 20, "wordsearch": 5, "boggle": 2, "lexagons": 1, "hex": 1}.items()
}


def day(offset):
    return MONDAY + dt.timedelta(days=offset)


def key(offset=0, game="strands", language="en"):
    return SlotKey(day(offset), language, game)


@dataclass
class Clock:
    now: dt.datetime = dt.datetime(2027, 1, 4, 12, tzinfo=dt.UTC)

    def __call__(self):
        return self.now

    def advance(self, **length):
        self.now += dt.timedelta(**length)


def open_site(home, **settings):
    """English strands with two days of stock, at noon on MONDAY, unless told otherwise."""
    small = {"languages": "en", "games": "strands", "days_ahead": 2, "secret": "test", "workers": 1}
    return Pipeline(Settings(home=home, **small | {"game": FEW_CANDIDATES} | settings), Clock())


def slot_at(site, slot_key):
    with site.store.reading() as session:
        return find_slot(session, slot_key)


def story(site, slot_key):
    """The audit log of a slot, as (revision, action, who)."""
    with site.store.reading() as session:
        return [(e.revision, e.action, e.who) for e in history(session, find_slot(session, slot_key))]


def decide(site, decision, slot_key, reason=""):
    """Apply `review.approve`, `review.reject` or `review.withdraw` as an editor."""
    with site.store.writing() as session:
        return decision(session, review.claim(session, slot_key, None), site.actor("editor"), reason)


def stored_documents(site):
    """Every revision's JSON, as it is or would be published, by slot and number."""
    with site.store.reading() as session:
        rows = session.execute(select(Slot, Revision).join(Revision)).all()
        return {(slot.key, row.number): site.document(session, slot, row).to_json() for slot, row in rows}


def bucket_files(site):
    return {name: site.bucket.get(name) for name, _ in site.bucket.listing()}


def published(site, slot_key):
    body = site.bucket.get(f"v1/{slot_key.language}/{slot_key.date}/{slot_key.series}.json")
    return body and json.loads(body)


def dangling_links(files):
    """The keys that a JSON index names and the bucket lacks."""

    def links(value):
        for name, inner in value.items():
            if name in ("url", "latest") and isinstance(inner, str):
                yield inner
            elif isinstance(inner, dict):
                yield from links(inner)

    indexes = [
        name for name in files if name.startswith("v1/") and name.count("/") <= 2 and "schema" not in name
    ]
    named = (
        posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
        for name in indexes
        for link in links(json.loads(files[name]))
    )
    return sorted(set(named) - set(files))


def command(*arguments):
    return [sys.executable, "-m", "puzzles", *map(str, arguments)]


def run_command(*arguments, cwd, stdin=None, **environment):
    """`puzzles` in a process of its own."""
    return subprocess.run(
        command(*arguments),
        cwd=cwd,
        env=os.environ | environment,
        input=stdin,
        capture_output=True,
        text=True,
    )
