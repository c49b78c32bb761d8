"""Review policies, borrowing, bans, corrections and withdrawals, on both databases."""

import json

import pytest

from puzzles.dates import Days
from puzzles.editorial.review import ChangedError, RefusedError, approve, claim, correct, reject, withdraw
from puzzles.editorial.states import add_draft
from puzzles.errors import InputError
from puzzles.games.making import Recipe, make
from puzzles.monitoring.status import read_status
from puzzles.pipeline.runs import Runner, backfill_spans, run_backfill, run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError
from puzzles.store.slots import find_slot, newest_revision
from puzzles.store.tables import OwnTheme, State, WordRule
from tests.sites import (
    bucket_files,
    dangling_links,
    day,
    decide,
    key,
    published,
    slot_at,
    stored_documents,
    story,
)

pytestmark = pytest.mark.usefixtures("remembering")


@pytest.fixture
def site(new_site, database_url):
    site = new_site(database_url=database_url, days_ahead=3)
    run_nightly(site)
    return site


@pytest.fixture
def strict(site, new_site, database_url):
    """The same site on Tuesday, with review required. Tuesday is easy, and the next two days are medium."""
    strict = new_site(database_url=database_url, days_ahead=3, review="required")
    strict.clock.advance(days=1)
    return strict


def puzzle_of(site, slot_key, revision=1):
    return json.loads(stored_documents(site)[slot_key, revision])["puzzle"]


def ban(site, word, until=None):
    with site.store.writing() as session:
        session.add(WordRule(language="en", word=word, display=word, kind="banned", until=until))


def test_under_required_review_only_an_approved_puzzle_goes_out(strict):
    with pytest.raises(RunFailedError, match="Gap: strands en 2027-01-05"):
        run_release(strict)
    assert not published(strict, key(1))
    assert read_status(strict).series[0].gaps == [day(1)]
    decide(strict, approve, key(1))
    run_release(strict)
    assert story(strict, key(1))[1:] == [(1, "approved", "editor"), (1, "published", "pipeline")]


def test_an_approved_puzzle_waits_for_its_date(site):
    decide(site, approve, key(1))
    assert run_release(site).published.total() == 0
    assert read_status(site).series[0].approved_days == 1


def test_a_gap_does_not_keep_the_rest_from_going_out(new_site):
    site = new_site(games="strands,hex", game={"hex": {"review": "required"}})
    with pytest.raises(RunFailedError) as caught:
        run_nightly(site)
    assert caught.value.summary.gaps == [key(0, "hex")]
    assert list(json.loads(site.bucket.get("v1/en/latest.json"))["games"]) == ["strands"]


def test_a_rejection_brings_a_fresh_draft_with_another_theme(site):
    theme = slot_at(site, key(1)).theme_id
    decide(site, reject, key(1), "dull")
    site.clock.advance(hours=1)
    run_nightly(site)
    slot = slot_at(site, key(1))
    assert (slot.state, slot.revision, slot.attempt) == (State.DRAFT, 2, 1)
    assert slot.theme_id not in (None, theme)
    site.clock.advance(days=1)
    run_release(site)
    assert published(site, key(1))["puzzle"] == puzzle_of(site, key(1), 2) != puzzle_of(site, key(1), 1)


def test_once_a_slot_is_due_the_replacement_for_a_rejected_puzzle_needs_an_editor(site):
    site.clock.advance(days=1)
    decide(site, reject, key(1))
    with pytest.raises(RunFailedError, match="Gap"):
        run_nightly(site)
    assert read_status(site).series[0].awaiting_review == [day(1)]
    decide(site, approve, key(1))
    run_release(site)
    assert published(site, key(1))["revision"] == 2


def test_an_empty_day_borrows_the_farthest_approved_puzzle(strict):
    for offset in (2, 3):
        decide(strict, approve, key(offset))
    assert "borrowed the puzzle of 2027-01-07" in run_release(strict).notices[0]
    document = published(strict, key(1))
    assert (document["date"], document["revision"]) == ("2027-01-05", 2)
    assert document["puzzle"] == puzzle_of(strict, key(3))
    lender = slot_at(strict, key(3))
    assert (lender.state, lender.revision, lender.attempt) == (State.DRAFT, 2, 1)
    assert lender.theme_id != slot_at(strict, key(1)).theme_id
    assert slot_at(strict, key(2)).state is State.APPROVED


def test_borrowing_prefers_the_same_difficulty(strict):
    run_backfill(strict, backfill_spans(strict.settings, Days(day(7), day(9))))
    for offset in (7, 9):
        decide(strict, approve, key(offset))
    run_release(strict)
    assert published(strict, key(1))["puzzle"] == puzzle_of(strict, key(7))


def test_a_pinned_puzzle_or_one_with_a_banned_word_is_not_lent(strict):
    for offset in (2, 3):
        decide(strict, approve, key(offset))
    with strict.store.writing() as session:
        find_slot(session, key(3)).pinned = True
    ban(strict, puzzle_of(strict, key(2))["spangram"]["word"], until=day(1))
    with pytest.raises(RunFailedError, match="Gap"):
        run_release(strict)


def test_a_seasonal_puzzle_is_not_lent(strict):
    theme = next(theme for theme in strict.newsroom("en").themes.values() if theme.season)
    content = make(Recipe("strands", "en", "easy", 1, strict.settings.scheduled[0].options, theme))
    with strict.store.writing() as session:
        add_draft(session, claim(session, key(3), 1), content, strict.actor("editor"), "edited")
    decide(strict, approve, key(3))
    with pytest.raises(RunFailedError, match="Gap"):
        run_release(strict)


def test_past_dates_never_borrow_and_fail_no_run(strict):
    decide(strict, approve, key(3))
    assert (
        run_backfill(strict, backfill_spans(strict.settings, Days(day(-2), day(-1)))).published.total() == 0
    )
    decide(strict, approve, key(1))
    assert run_release(strict).published.total() == 1
    assert read_status(strict).series[0].awaiting_review == [day(-2), day(-1)]
    assert slot_at(strict, key(3)).state is State.APPROVED


def test_the_release_step_checks_bans_again(site):
    word = puzzle_of(site, key(1))["words"][0]["word"]
    decide(site, approve, key(1))
    ban(site, word)
    site.clock.advance(days=1)
    assert word in run_release(site).notices[0]
    document = published(site, key(1))
    assert document["revision"] == 2
    assert f'"{word}"' not in json.dumps(document)


def test_a_ban_that_has_lapsed_holds_nothing_back(site):
    ban(site, puzzle_of(site, key(1))["words"][0]["word"], until=day(0))
    site.clock.advance(days=1)
    run_release(site)
    assert published(site, key(1))["revision"] == 1


def test_an_editors_theme_replaces_the_shipped_one_in_later_puzzles(site):
    with site.store.writing() as session:
        for theme in site.newsroom("en").themes.values():
            own = theme.model_copy(update={"clue": "Ours"})
            session.add(OwnTheme(language="en", id=theme.id, theme=own.model_dump(mode="json")))
    site.clock.advance(days=1)
    run_nightly(site)
    assert [puzzle_of(site, key(n))["theme"] == "Ours" for n in (3, 4)] == [False, True]


def test_a_decision_on_a_revision_that_has_been_replaced_is_refused(site):
    decide(site, reject, key(1))
    run_nightly(site)
    with pytest.raises(ChangedError, match="revision 2, not 1"), site.store.writing() as session:
        claim(session, key(1), 1)


def test_a_published_puzzle_cannot_be_rejected(site):
    with pytest.raises(RefusedError, match="already published"):
        decide(site, reject, key())


def test_a_correction_goes_out_with_its_note_and_needs_one(site):
    with site.store.writing() as session:
        slot, other = claim(session, key(), 1), newest_revision(session, find_slot(session, key(1))).content()
        with pytest.raises(InputError, match="needs a note"):
            correct(session, slot, other, site.actor("editor"), " ")
        correct(session, slot, other, site.actor("editor"), "A word was\0 misspelled.")
    run_release(site)
    assert published(site, key())["note"] == "A word was misspelled."
    assert json.loads(site.bucket.get("v1/en/latest.json"))["games"]["strands"]["revision"] == 2
    assert (1, "superseded", "pipeline") in story(site, key())


def test_a_withdrawn_puzzle_leaves_the_indexes_first_and_is_never_refilled(site, monkeypatch):
    site.clock.advance(days=1)
    run_nightly(site)
    decide(site, approve, key(3))
    decide(site, withdraw, key(1))
    delete = site.bucket.delete

    def checked_delete(name):
        delete(name)
        assert dangling_links(bucket_files(site)) == []

    monkeypatch.setattr(site.bucket, "delete", checked_delete)
    assert run_nightly(site).removed > 0
    assert [name for name in bucket_files(site) if "2027-01-05" in name] == []
    assert json.loads(site.bucket.get("v1/en/latest.json"))["date"] == "2027-01-04"
    assert slot_at(site, key(1)).state is State.WITHDRAWN
    decide(site, withdraw, key(0))
    run_release(site)
    assert [name for name in bucket_files(site) if name.startswith(("en/", "v1/en/"))] == []


def test_a_rejected_theme_is_not_given_to_another_day(site):
    turned_down = []
    for offset in (3, 2, 1):
        turned_down.append(slot_at(site, key(offset)).theme_id)
        decide(site, reject, key(offset))
        run_nightly(site)
    assert {slot_at(site, key(offset)).theme_id for offset in (1, 2, 3)}.isdisjoint(turned_down)


def test_a_backfill_that_runs_past_midnight_borrows_for_the_new_day(strict):
    decide(strict, approve, key(3))

    def slow(name, step):
        step()
        strict.clock.advance(days=name == "fill")

    run_backfill(strict, backfill_spans(strict.settings, Days(day(1), day(2))), Runner(slow))
    assert (published(strict, key(1)), published(strict, key(2))["revision"]) == (None, 2)
