from contextlib import suppress
from itertools import islice

import pytest

from puzzles.editorial import review, themes
from puzzles.editorial.changes import Change
from puzzles.errors import InputError
from puzzles.games.making import make
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError
from puzzles.workbench import reworking, saving
from puzzles.workbench.bench import Workbench
from tests.sites import decide, key, published, slot_at


@pytest.fixture
def site(new_site):
    site = new_site(games="strands,boggle")
    run_nightly(site)
    return site


def answers(content):
    return {answer.word for answer in content.evidence.required}


def test_an_alternative_is_made_again_from_its_description_alone(site, monkeypatch):
    monkeypatch.setattr(reworking, "made", make)  # no cache
    changes = list(islice(Workbench(site, key(1)).alternatives(), 2))
    first, again = ([Workbench(site, key(1)).result(Change.read(str(c))) for c in changes] for _ in range(2))
    assert first == again
    assert first[0].theme != first[1].theme
    saving.save(Workbench(site, key(1)), changes[1], site.actor())
    assert next(Workbench(site, key(1)).alternatives()).attempt == changes[1].attempt + 1


def test_each_word_can_be_dropped_and_the_theme_fills_the_room(site):
    bench = Workbench(site, key(1))
    spangram, *others = (
        entry["word"] for entry in (bench.current.puzzle["spangram"], *bench.current.puzzle["words"])
    )
    for word in others:
        folded = list(dict(bench.rework.hidden(bench.result(bench.exchanging(Change(), word, "")))))
        assert (folded[0], word in folded, sum(map(len, folded))) == (spangram, False, 48)
    with pytest.raises(InputError, match="swap it for another"):
        bench.exchanging(Change(), spangram, "")
    assert (
        bench.result(bench.exchanging(Change(), spangram, "odd job man")).puzzle["spangram"]["word"]
        == "ODDJOBMAN"
    )


@pytest.mark.parametrize(
    ("out", "new", "cause"),
    [
        ("", "", "name a word"),
        ("quokka", "", "not one of"),
        ("", "cat", "under 4 letters"),
        ("", "z" * 40, "cells"),
    ],
)
def test_an_exchange_that_cannot_work_says_why(site, out, new, cause):
    with pytest.raises(InputError, match=cause):
        Workbench(site, key(1)).exchanging(Change(), out, new)


def test_a_ruling_for_one_puzzle_outlasts_the_next_edit_and_the_release(site):
    boggle = key(1, "boggle")
    before = Workbench(site, boggle).current
    word = min(sorted(answers(before)), key=len)
    listed = {entry["word"] for entry in before.puzzle["words"]}
    invented = next(text for row in before.puzzle["grid"] if (text := "".join(row)) not in listed)
    for text, standing in (word, "bonus"), (invented, "required"):
        bench = Workbench(site, boggle)
        saving.save(bench, bench.ruling(Change(), text, standing, False), site.actor(), approve=True)
    site.clock.advance(days=1)
    run_release(site)
    required = {entry["word"] for entry in published(site, boggle)["puzzle"]["words"] if entry["required"]}
    assert required == answers(before) - {word} | {invented}
    assert site.newsroom("en").rules == []


def test_a_ruling_that_misses_a_standard_must_be_meant_and_one_that_misses_the_board_is_refused(site):
    bench = Workbench(site, key(1, "boggle"))
    long_words = tuple(word for word in answers(bench.current) if len(word) >= 8)
    [warning, *_] = bench.overruled(Change(bonus=long_words))
    assert (warning[0].isupper(), warning[-1], "long-word" in warning) == (True, ".", False)
    with pytest.raises(InputError, match="To overrule that"):
        saving.save(bench, Change(bonus=long_words), site.actor())
    assert saving.save(bench, Change(bonus=long_words), site.actor(), overrule=True).revision == 2
    assert not answers(Workbench(site, bench.key).current) & set(long_words)
    with pytest.raises(InputError, match="cannot be found on this board"):
        bench.ruling(Change(), "xylophonist", "required", False)


def test_an_edit_of_a_puzzle_that_is_due_does_not_go_out_by_policy(site):
    site.clock.advance(days=1)
    saving.save(Workbench(site, key(1)), Change(clue="Half done"), site.actor())
    with suppress(RunFailedError):
        run_release(site)
    assert published(site, key(1)) is None


def test_a_published_puzzle_changes_only_with_a_note_and_keeps_its_approval(site):
    with pytest.raises(review.RefusedError, match="needs a note"):
        saving.save(Workbench(site, key()), Change(clue="Quietly"), site.actor(), approve=True)
    with pytest.raises(review.RefusedError, match="already published"):
        saving.take_back_approval(site, {key(): 1}, site.actor())
    assert slot_at(site, key()).revision == 1


def test_a_move_needs_future_dates_and_leaves_a_pin_alone(site):
    saving.save(
        Workbench(site, key(2)), next(Workbench(site, key(2)).alternatives()).but(pin=True), site.actor()
    )
    for target, seen, swap, cause in (
        (key(), 1, True, "only between future dates"),
        (key(2), 2, False, "unpin it first"),
        (key(7), 0, True, "no puzzle to swap with"),
    ):
        with pytest.raises(review.RefusedError, match=cause):
            saving.relocate(site, {key(1): 1, target: seen}, site.actor(), swap)
    assert slot_at(site, key(7)) is None


def test_a_theme_is_pinned_on_a_day_when_the_game_would_have_none(new_site):
    site, saturday = new_site(games="wordsearch"), key(5, "wordsearch")
    theme = next(iter(site.newsroom("en").themes.values()))
    saving.save(Workbench(site, saturday), Change(attempt=1, theme=theme.id, pin=True), site.actor())
    decide(site, review.reject, saturday)
    assert saving.refill(site, [saturday]) == []
    assert Workbench(site, saturday).current.puzzle["theme"] == theme.clue


def test_a_pinned_theme_of_ones_own_cannot_be_deleted(site):
    shipped = site.newsroom("en").themes[slot_at(site, key(1)).theme_id]
    own = themes.Writing.of(shipped).theme("en", themes.new_id("Smörgås!", {"smorgas"}))
    with site.store.writing() as session:
        themes.save_theme(session, "en", own, site.actor(), seen="")
    saving.save(Workbench(site, key(1)), Change(attempt=1, theme="smorgas-2", pin=True), site.actor())
    for theme, cause in (own, "unpin it first"), (shipped, "shipped theme"):
        with pytest.raises(review.RefusedError, match=cause), site.store.writing() as session:
            themes.delete_theme(session, "en", theme.id, site.actor(), themes.version_of(theme))


@pytest.mark.parametrize(("first", "last"), [("12-24", ""), ("02-30", "03-01"), ("Christmas", "12-26")])
def test_a_season_needs_two_real_days(first, last):
    with pytest.raises(InputError, match="MM-DD"):
        themes.Writing(first=first, last=last).theme("en", "id")
