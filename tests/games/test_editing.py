"""Any word can be taken out of any puzzle, with the rest kept."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import puzzles
from puzzles.errors import InputError
from puzzles.games.bans import shown_bans
from puzzles.games.document import parse_document
from puzzles.games.editing import load_editing
from puzzles.games.making import BrokenPuzzleError, Recipe, checked, shortfalls
from puzzles.games.registry import load_game
from puzzles.games.rng import Rng
from puzzles.games.wordsearch.reading import Lines
from puzzles.words.amendments import Amendments
from tests.samples import sample_document, sample_puzzle

GAMES = ["strands", "wordsearch", "boggle", "lexagons"]
RELEASED = Path(__file__).parents[1] / "released/v1/en/2025-03-04"


def recipe(game, difficulty="medium", **rulings):
    return Recipe(game, "en", difficulty, 7, load_game(game).options_model(), None, Amendments(**rulings))


def saved(game, puzzle, asked):
    """As the desk would store it, having passed `puzzles check`."""
    content = checked(puzzle, asked, overrule=True)
    document = sample_document(game).model_copy(update={"puzzle": content.puzzle})
    assert puzzles.check(document.to_json()) == []
    return document.parsed()


@pytest.mark.parametrize(
    ("game", "difficulty"), [*((game, "medium") for game in GAMES), ("wordsearch", "hard")]
)
def test_words_come_out_one_by_one_and_the_rest_stay(game, difficulty):
    editing, puzzle, asked = (
        load_editing(game),
        sample_puzzle(game, "en", difficulty),
        recipe(game, difficulty),
    )
    words = set(editing.removable_words(puzzle))
    for word in Rng(1).shuffled(sorted(words))[:3]:
        puzzle = saved(game, editing.without_word(puzzle, word, asked.request), asked)
        words.remove(word)
        assert set(editing.removable_words(puzzle)) == words
        assert set(editing.removable_words(editing.relisted(puzzle, asked.vocabulary))) == words
        assert f'"{word}"' not in puzzle.model_dump_json()
    with pytest.raises(InputError, match="not one of"):
        editing.without_word(puzzle, word, asked.request)


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_from_an_earlier_word_list_can_be_edited(game):
    document = parse_document(json.loads((RELEASED / f"{game}.json").read_text()))
    editing, puzzle, asked = load_editing(game), document.parsed(), recipe(game, document.difficulty)
    word, *others = editing.removable_words(puzzle)
    edited = saved(game, editing.without_word(puzzle, word, asked.request), asked)
    lost = set(others) - set(editing.removable_words(edited))
    assert bool(lost) <= bool(shown_bans(game, puzzle, asked.vocabulary))


def test_a_standard_may_be_overruled_after_a_plain_warning():
    editing, puzzle, asked = load_editing("boggle"), sample_puzzle("boggle"), recipe("boggle")
    for word in editing.landmarks(puzzle)["Long words"]:
        puzzle = editing.without_word(puzzle, word, asked.request)
    with pytest.raises(BrokenPuzzleError):
        checked(puzzle, asked)
    warning = "No required word has 8 or more letters."
    assert warning in checked(puzzle, asked, overrule=True).evidence.warnings
    assert warning in shortfalls(saved("boggle", puzzle, asked), asked)


def test_soundness_may_not_be_overruled():
    puzzle = sample_puzzle("boggle")
    wrong = puzzle.words[0].model_copy(update={"points": 99})
    puzzle = puzzle.model_copy(update={"words": (wrong, *puzzle.words[1:]), "overruled": ("points",)})
    assert [fault.rule for fault in load_game("boggle").check(puzzle, recipe("boggle").vocabulary)] == [
        "points"
    ]
    with pytest.raises(BrokenPuzzleError, match="points"):
        checked(puzzle, recipe("boggle"), overrule=True)


def test_a_removal_excuses_no_other_missing_word():
    asked, puzzle = recipe("boggle"), sample_puzzle("boggle")
    first, second, *_ = load_editing("boggle").extra_words(puzzle)
    puzzle = load_editing("boggle").without_word(puzzle, first, asked.request)
    puzzle = puzzle.model_copy(update={"words": tuple(e for e in puzzle.words if e.word != second)})
    [fault] = load_game("boggle").check(puzzle, asked.vocabulary)
    assert str(fault) == f"missing-word: {second} is on the board, but not listed"


@pytest.mark.parametrize("game", ["boggle", "strands"])
def test_a_ruling_brings_a_word_back_and_changes_no_other(game):
    editing, puzzle, asked = load_editing(game), sample_puzzle(game), recipe(game)
    word = next(iter(editing.extra_words(puzzle)))
    other = load_game(game).assess(puzzle, asked.vocabulary).required[0].word
    without = editing.without_word(puzzle, word, asked.request)
    assert editing.with_rulings(without, [word], recipe(game, bonus=(word, other)).vocabulary) == puzzle


def test_a_word_search_keeps_its_other_words_in_place_and_no_longer_shows_the_word():
    puzzle, asked = sample_puzzle("wordsearch"), recipe("wordsearch")
    edited = load_editing("wordsearch").without_word(puzzle, puzzle.words[0].word, asked.request)
    assert edited.words == puzzle.words[1:]
    assert not list(Lines(edited.grid).places(puzzle.words[0].word))


def test_a_level_is_pruned_to_its_last_word_and_then_replaced():
    editing, puzzle, asked = load_editing("lexagons"), sample_puzzle("lexagons"), recipe("lexagons")
    edited, old = puzzle, puzzle.modes["regular"][3]
    tricks = {letters + chunk for letters, offer in old.offers().items() for chunk in offer.tricks}
    for entry in old.words[:-1]:
        edited = saved("lexagons", editing.without_word(edited, entry.word, asked.request), asked)
        level = edited.modes["regular"][3]
        assert {at + chunk for at, offer in level.offers().items() for chunk in offer.tricks} <= tricks
        assert level.words[0].points == 10
    assert "Level 4 of regular has only one word." in shortfalls(edited, asked)
    edited = saved("lexagons", editing.without_word(edited, old.words[-1].word, asked.request), asked)
    assert edited.modes["regular"][3].start != old.start
    assert editing.changed_parts(puzzle, edited) == ["Level 4 of regular"]


@pytest.mark.parametrize("part", ["chilled-1", "regular-5", "fiendish-10"])
def test_one_level_can_be_replaced(part):
    editing, puzzle, asked = load_editing("lexagons"), sample_puzzle("lexagons"), recipe("lexagons")
    edited = editing.with_new_part(puzzle, part, asked.request)
    assert editing.changed_parts(puzzle, edited) == [editing.parts(puzzle)[part]]
    assert load_game("lexagons").check(edited, asked.vocabulary) == []
    assert editing.with_new_part(puzzle, part, replace(asked.request, seed=8)) != edited


def test_a_ban_changes_only_the_levels_that_show_it():
    editing, puzzle = load_editing("lexagons"), sample_puzzle("lexagons")
    words = puzzle.modes["chilled"][8].words[0].word, puzzle.modes["fiendish"][2].words[-1].word
    asked = recipe("lexagons", banned=words)
    edited = saved("lexagons", editing.without_bans(puzzle, asked.request), asked)
    assert editing.changed_parts(puzzle, edited) == ["Level 9 of chilled", "Level 3 of fiendish"]


@pytest.mark.parametrize("game", GAMES)
def test_only_what_a_player_could_enter_can_be_traced(game):
    editing, puzzle = load_editing(game), sample_puzzle(game)
    assert all(editing.can_trace(puzzle, word) for word in list(editing.removable_words(puzzle))[:20])
    assert not any(editing.can_trace(puzzle, word) for word in ("", "E", "QXZJQ", "E" * 40))
