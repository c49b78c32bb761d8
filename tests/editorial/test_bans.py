import dataclasses

import pytest

from puzzles.editorial import review, words
from puzzles.editorial.changes import Change
from puzzles.editorial.sightings import sightings
from puzzles.games.bans import shown_bans
from puzzles.games.editing import Editing
from puzzles.games.protocol import BANNED
from puzzles.games.registry import load_game
from puzzles.games.rng import Rng
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.blocklist import Blocklist
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench import ban_search, saving
from puzzles.workbench.bench import Workbench
from tests.samples import sample_puzzle
from tests.sites import day, decide, key, published, slot_at


def ban(site, text, until=None):
    with site.store.writing() as session:
        words.ban(session, "en", [words.typed_word("en", text)], until, site.actor())


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle", "lexagons"])
def test_the_quick_search_for_a_word_agrees_with_the_checker(game):
    puzzle, shipped = sample_puzzle(game), load_vocabulary("en")
    answers = [answer.word for answer in load_game(game).assess(puzzle, shipped).required]
    pieces = sorted({piece for word in answers for piece in (word, word[:3], word[-3:], word[:4][::-1])})
    verdicts = set()
    for word in [*Rng(1).shuffled(pieces)[:14], answers[0], "TEA", "ERS", "QQQ"]:
        vocabulary = dataclasses.replace(shipped, blocklist=Blocklist(frozenset([word])))
        by_checker = any(fault.rule == BANNED for fault in load_game(game).check(puzzle, vocabulary))
        assert any(shown_bans(game, puzzle, vocabulary)) == by_checker, word
        verdicts.add(by_checker)
    assert verdicts == {True, False}


def test_a_game_with_no_search_of_its_own_falls_back_on_its_checker():
    puzzle = sample_puzzle("strands")
    vocabulary = dataclasses.replace(load_vocabulary("en"), blocklist=Blocklist(frozenset([puzzle.bonus[0]])))
    assert puzzle.bonus[0] in str(next(Editing(load_game("strands")).sightings(puzzle, vocabulary)))


@pytest.mark.parametrize(
    ("clue", "found"),
    [
        ("After the storm!", ["STORM"]),
        ("Storm's end", ["STORM"]),
        ("Brainstorm", []),
        ("New York, new", ["NEWYORK"]),
    ],
)
def test_a_clue_shows_a_ban_only_as_whole_words(clue, found):
    assert amended_vocabulary("en", Amendments(banned=("NEWYORK", "STORM"))).blocked_in(clue) == found


def test_a_ban_is_seen_in_part_of_an_answer():
    puzzle = sample_puzzle("wordsearch")
    phrase = puzzle.words[0].model_copy(update={"display": "quokka drain"})
    [seen] = sightings(
        "wordsearch", puzzle.model_copy(update={"words": (phrase,)}), "en", frozenset(["QUOKKA"])
    )
    assert str(seen) == "QUOKKA is part of the answer quokka drain"


def test_the_release_holds_back_an_approved_puzzle_whose_clue_has_been_banned(new_site):
    site = new_site()
    run_nightly(site)
    saving.save(Workbench(site, key(1)), Change(clue="After the quake"), site.actor(), approve=True)
    ban(site, "quake")
    site.clock.advance(days=1)
    assert "QUAKE is in the clue" in run_release(site).notices[0]
    assert "quake" not in published(site, key(1))["puzzle"]["theme"]


def test_a_pinned_theme_whose_clue_is_banned_is_unpinned_and_replaced(new_site):
    site = new_site()
    run_nightly(site)
    theme = site.newsroom("en").themes[slot_at(site, key(1)).theme_id]
    saving.save(Workbench(site, key(1)), Change(attempt=1, theme=theme.id, pin=True), site.actor())
    ban(site, max(theme.clue.split(), key=len).strip("?!,."))
    assert ban_search.replace(site, "en", {key(1): 2}, site.actor()) == ([key(1)], [], [key(1)], 0)
    assert (slot_at(site, key(1)).pinned, slot_at(site, key(1)).theme_id == theme.id) == (False, False)


def test_a_puzzle_with_a_banned_word_cannot_be_moved_under_the_ban_or_restored(new_site):
    site = new_site()
    run_nightly(site)
    decide(site, review.approve, key(2))
    ban(site, Workbench(site, key(2)).current.puzzle["words"][0]["word"], until=day(1))
    with pytest.raises(review.RefusedError, match="cannot run on"):
        saving.relocate(site, {key(2): 1, key(1): 1}, site.actor(), swap=False)
    ban(site, Workbench(site, key(1)).current.puzzle["words"][0]["word"])
    saving.reroll(Workbench(site, key(1)), site.actor())
    with pytest.raises(review.RefusedError, match="is an answer"):
        saving.save(Workbench(site, key(1)), Change(restore=1), site.actor())
