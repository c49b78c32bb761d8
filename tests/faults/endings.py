"""How a site stands, in a form that can be compared with a site that nothing went wrong with."""

import posixpath
import re

import pytest
from sqlalchemy import select

from puzzles.dates import Days
from puzzles.editorial import review
from puzzles.monitoring.verify import verify
from puzzles.pipeline.runs import backfill_spans, run_backfill
from puzzles.store.slots import newest_revision
from puzzles.store.tables import AuditEntry, Slot
from tests.sites import dangling_links, day, stored_documents

QUICK = {"games": "hex", "difficulty": "easy", "game": {"hex": {"candidates": 1}}}
"""The cheapest puzzles: these tests are about everything around them."""


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


def ending(site):
    with site.store.reading() as session:
        slots = {s.key: (s.state, s.attempt, s.live, s.uploaded) for s in session.scalars(select(Slot))}
        entries = session.execute(select(Slot, AuditEntry).join(AuditEntry))
        audit = sorted((slot.key, entry.revision, entry.action, entry.who) for slot, entry in entries)
    files = dict(site.bucket.listing())
    return {"slots": slots, "audit": audit, "documents": stored_documents(site), "files": files}


def assert_ends_as(site, clean):
    found, expected = ending(site), ending(clean)
    assert expected["documents"]
    for part in expected:
        assert found[part] == expected[part], part
    assert verify(site) == []


def assert_sound(site, pages_of=""):
    """No index names a missing puzzle, and no page whose key has `pages_of` in it a missing asset."""
    keys = {key for key, _ in site.bucket.listing()}
    files = {key: site.bucket.get(key) if re.fullmatch(r"v1/(\w\w/)?[^/]+", key) else b"" for key in keys}
    assert dangling_links(files) == []
    for page in (key for key in keys if key.endswith(".html") and pages_of in key):
        links = re.findall(r'(?:src|href)="(\.[^"]*assets/[^"]+)"', site.bucket.get(page).decode())
        assert {posixpath.normpath(posixpath.join(posixpath.dirname(page), link)) for link in links} <= keys


def backfill(site, first, last):
    return run_backfill(site, backfill_spans(site.settings, Days(day(first), day(last))))


def correct(site, slot_key):
    with site.store.writing() as session:
        slot = review.claim(session, slot_key, None)
        review.correct(
            session, slot, newest_revision(session, slot).content(), site.actor("editor"), "Mended"
        )
