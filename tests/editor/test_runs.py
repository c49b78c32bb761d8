"""Releases and backfills from the desk: told beforehand, stoppable, and never in each other's way."""

import time
from contextlib import suppress

import pytest

from puzzles.editor.background import BACKFILL, Scope
from puzzles.editor.wording import slot_url
from puzzles.pipeline.runs import run_nightly
from puzzles.pipeline.summary import RunFailedError
from puzzles.store.slots import count_slots
from puzzles.store.tables import Backfill, Slot
from tests.editor.forms import Page
from tests.sites import day, key, published

pytestmark = pytest.mark.xdist_group("editor")


def span(first, last):
    return {"first": str(day(first)), "last": str(day(last)), "lang": "en", "game": "strands"}


def progress(client, until):
    deadline = time.monotonic() + 120
    while not until(page := Page(client.get("/runs/progress"))):
        assert time.monotonic() < deadline, page.text
        time.sleep(0.1)
    return page


def ended(client):
    return progress(client, lambda page: "Running" not in page.text and "Stopping" not in page.text)


def start(client, kind, **query):
    action, fields = Page(client.get(f"/runs/{kind}", params=query)).form(f"/runs/{kind}")
    return client.post(action, data=fields).raise_for_status()


@pytest.fixture
def strict(new_desk):
    desk = new_desk(stocked=False, review="required")
    with suppress(RunFailedError):
        run_nightly(desk.site)
    return desk


def test_approving_todays_puzzle_puts_it_out_at_once(strict):
    answer = strict.client().post(slot_url(key(), "approve"), data={"revision": 1}).json()
    assert (answer["message"].endswith("It is on the site now."), answer["undo"]) == (True, None)
    assert published(strict.site, key())["puzzle"] == strict.puzzle(key())


def test_a_release_says_which_drafts_would_give_way_and_does_only_what_it_said(strict):
    client = strict.client()
    client.post(slot_url(key(2), "approve"), data={"revision": 1}).raise_for_status()
    page = Page(client.get("/runs/release"))
    assert (
        "1 draft of today would give way" in page.text,
        "Common Thread, English, Mon 4 Jan" in page.text,
    ) == (
        True,
        True,
    )
    assert client.post("/runs/release").status_code == 409
    client.post("/queue/unapprove", data={"slot": f"en/strands/{day(2)}/1"}).raise_for_status()
    client.post(slot_url(key(1), "approve"), data={"revision": 1}).raise_for_status()
    action, stale = page.form("/runs/release")
    assert (client.post(action, data=stale).status_code, published(strict.site, key())) == (409, None)
    lent = strict.puzzle(key(1))
    start(client, "release")
    ended(client)
    assert published(strict.site, key())["puzzle"] == lent


def test_a_large_backfill_is_counted_blocks_no_release_and_is_stopped_and_undone(desk):
    client, years = desk.client(), span(-1100, -1)
    refusal = client.post("/runs/backfill", data=years)
    assert (refusal.status_code, "1,100 puzzles" in refusal.text) == (409, True)
    start(client, "backfill", **years)
    running = progress(client, lambda page: "Generating" in page.text)
    desk.site.clock.advance(days=1)
    client.post("/runs/release").raise_for_status()  # with no forecast, which the backfill keeps changing
    progress(client, lambda page: "Done" in page.text)
    assert published(desk.site, key(1))

    action, fields = running.form("/runs/stop")
    assert desk.client("swedish").post(action, data=fields).status_code == 403
    client.post(action, data=fields).raise_for_status()
    assert "stopped by editor" in ended(client).text
    start(client, "undo", **years)
    ended(client)
    assert "No day has been missed" in client.get("/").text
    with desk.site.store.reading() as session:
        assert count_slots(session, Slot.date < day(0), Slot.live.is_not(None)) == 0


@pytest.mark.parametrize("scope", [None, Scope(kind=BACKFILL).model_dump(mode="json")])
def test_a_backfill_that_died_with_its_desk_shows_so_at_once_and_blocks_no_other(desk, scope):
    with desk.site.store.writing() as session:
        begun = {"step": "Generating", "done": 1, "total": 9, "heard_at": desk.site.clock(), "scope": scope}
        session.add(Backfill(who="editor", title="Backfill", summary="", **begun))
    client = desk.client()
    assert "Stopped before the end" in client.get("/runs").text
    start(client, "backfill", **span(-1, -1))
    ended(client)
    assert published(desk.site, key(-1))
