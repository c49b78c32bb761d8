"""One series' trouble is its own, and a fresh draft is made for its own day."""

import threading

import pytest

from puzzles.editorial import moving, review
from puzzles.games.protocol import NoPuzzleError
from puzzles.pipeline import batches, side_by_side
from puzzles.pipeline.forecast import preview_release
from puzzles.pipeline.refreshing import outdated_drafts, refresh_drafts
from puzzles.pipeline.release import publish_now
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.store.slots import find_slot, newest_revision
from puzzles.store.tables import State, WordRule
from tests.faults.mishaps import failing
from tests.sites import decide, key, published, slot_at, stored_documents, story

pytestmark = pytest.mark.usefixtures("remembering")


def before_making(monkeypatch, action):
    make = batches.make
    monkeypatch.setattr(batches, "make", lambda recipe: (action(recipe), make(recipe))[1])


def ban_an_answer(site, slot_key):
    with site.store.writing() as session:
        word = newest_revision(session, find_slot(session, slot_key)).puzzle["words"][0]["word"]
        session.add(WordRule(language="en", word=word, display=word, kind="banned"))


@pytest.mark.parametrize("run", [run_release, run_nightly])
def test_what_is_ready_is_on_the_site_before_anything_is_generated(new_site, monkeypatch, run):
    run_nightly(site := new_site(games="strands,hex"))
    site.clock.advance(days=1)
    ban_an_answer(site, key(1))
    seen = []
    before_making(monkeypatch, lambda recipe: seen.append(bool(published(site, key(1, "hex")))))
    run(site)
    assert set(seen) == {True}
    assert published(site, key(1))["revision"] == 2


def test_a_generator_that_hangs_keeps_no_other_series_from_being_made_and_released(new_site, monkeypatch):
    site, out = new_site(games="strands,hex", days_ahead=0), threading.Event()
    monkeypatch.setattr(side_by_side, "PATIENCE", 0.05)
    put, waits = site.bucket.put, []
    monkeypatch.setattr(site.bucket, "put", lambda file: (put(file), "latest" in file.key and out.set()))
    before_making(monkeypatch, lambda recipe: recipe.game == "strands" and waits.append(out.wait(60)))
    assert run_nightly(site).published.total() == 2
    assert waits == [True]


@pytest.mark.parametrize("trouble", ["makes no puzzle", "is gone"])
def test_a_pin_that_no_longer_works_gives_way_and_says_so(new_site, monkeypatch, trouble):
    run_nightly(site := new_site())
    with site.store.writing() as session:
        slot = find_slot(session, key(1))
        slot.pinned, slot.theme_id = True, slot.theme_id if trouble == "makes no puzzle" else "deleted"

    def refuse(recipe):
        if recipe.theme.id == slot.theme_id:
            raise NoPuzzleError("too few of its words are left")

    before_making(monkeypatch, refuse)
    site.clock.advance(days=1)
    ban_an_answer(site, key(1))
    assert any("lost its pin" in notice for notice in run_release(site).notices)
    assert published(site, key(1))["revision"] == 2
    assert (1, "unpinned", "pipeline") in story(site, key(1))


def test_a_fresh_draft_has_its_own_days_difficulty(new_site):
    run_nightly(site := new_site(games="hex"))
    tuesday, wednesday = key(1, "hex"), key(2, "hex")
    newsroom = site.newsroom("en")
    with site.store.writing() as session:
        slots = [find_slot(session, each) for each in (tuesday, wednesday)]
        moving.swap(session, *slots, newsroom, site.today("en"), site.actor("editor"))
    assert slot_at(site, tuesday).difficulty == "medium"
    decide(site, review.reject, tuesday)
    run_nightly(site)
    assert slot_at(site, tuesday).difficulty == "easy"
    decide(site, review.reject, tuesday)
    run_nightly(new_site(games="hex", difficulty="medium"))
    assert slot_at(site, tuesday).difficulty == "medium"


@pytest.fixture
def strict(new_site):
    """On Tuesday, with two games of which nothing has gone out."""
    run_nightly(new_site(games="strands,hex"))
    strict = new_site(games="strands,hex", review="required")
    strict.clock.advance(days=1)
    return strict


def test_one_approved_slot_goes_out_alone_or_says_why_not(strict):
    assert "has no approved puzzle" in publish_now(strict, key(1))
    for each in (key(1), key(2), key(2, "hex")):
        decide(strict, review.approve, each)
    assert "opens on" in publish_now(strict, key(2))
    with failing(strict.bucket):
        assert "cannot write" in publish_now(strict, key(1))
    assert publish_now(strict, key(1)) is None
    assert published(strict, key(1))
    assert story(strict, key(1, "hex")) == [(1, "generated", "pipeline")], "it borrowed nothing"


def test_a_banned_puzzle_is_not_put_out_at_once(strict):
    decide(strict, review.approve, key(1))
    ban_an_answer(strict, key(1))
    assert publish_now(strict, key(1)).startswith("Held back")
    assert not published(strict, key(1))


def test_the_preview_changes_nothing_and_tells_what_the_release_then_does(strict):
    for each in (key(1), key(2, "hex")):
        decide(strict, review.approve, each)
    assert preview_release(strict).publish == [key(1)]
    ban_an_answer(strict, key(1))
    before, preview = stored_documents(strict), preview_release(strict)
    assert (preview.publish, list(preview.replace), preview.gaps) == ([], [key(1)], [key(1)])
    assert preview.borrow == [(key(1, "hex"), key(2, "hex"), True)]
    assert "and set its own draft aside" in preview.lines()[1]
    assert stored_documents(strict) == before
    with pytest.raises(RunFailedError) as failure:
        run_release(strict)
    assert (failure.value.summary.gaps, failure.value.summary.published) == ([key(1)], {("en", "hex"): 1})


def test_refreshing_takes_only_outdated_drafts_that_no_editor_touched(new_site, monkeypatch):
    run_nightly(site := new_site(games="hex", difficulty="easy", days_ahead=3))
    assert outdated_drafts(site, site.settings.scheduled[0]) == []
    decide(site, review.approve, key(1, "hex"))
    harder = new_site(games="hex", difficulty="medium", days_ahead=3)

    def refreshed():
        refresh_drafts(harder, harder.settings.scheduled[0], Summary("refresh"), harder.actor("operator"))
        return [(slot.state, slot.difficulty) for slot in (slot_at(site, key(n, "hex")) for n in range(4))]

    kept = [(State.PUBLISHED, "easy"), (State.APPROVED, "easy")]
    with monkeypatch.context() as patch:
        before_making(patch, lambda recipe: 1 / 0)
        assert refreshed() == kept + [(State.DRAFT, "easy")] * 2
    assert refreshed() == kept + [(State.DRAFT, "medium")] * 2
