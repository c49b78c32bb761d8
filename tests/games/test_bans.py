"""Bans and rulings hold in every game, however many there are."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import puzzles
from puzzles.errors import InputError
from puzzles.games.bans import shown_bans
from puzzles.games.editing import Wish, load_editing
from puzzles.games.making import BrokenPuzzleError, Recipe, checked, make
from puzzles.games.protocol import TooManyBansError
from puzzles.games.registry import load_game
from puzzles.games.rng import Rng
from puzzles.games.tracing import TooManyStepsError, trace_all
from puzzles.games.wordsearch.index import word_index
from puzzles.games.wordsearch.wordlist import pool_of
from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.themes import Theme, load_themes
from puzzles.words.vocabulary import load_vocabulary
from tests.samples import sample_puzzle

SOAK = pytest.mark.soak
THEMED = ["strands", "wordsearch"]
POOL = "storm drain,cairn,gutter,puddle,cloud,thunder,drizzle,boots,umbrella,shower,mist,hail,breeze"


def theme(clue="Wet outside"):
    word = load_vocabulary("en").alphabet.word
    return Theme(
        id="wet", clue=clue, spangrams=(word("bad weather"),), words=tuple(map(word, POOL.split(",")))
    )


def recipe(game, seed=1, **rulings):
    options = load_game(game).options_model(candidates=2)
    return Recipe(game, "en", "medium", seed, options, theme(), Amendments(**rulings))


def answers(game, **rulings):
    return {a.word for seed in range(12) for a in make(recipe(game, seed, **rulings)).evidence.required}


@pytest.mark.parametrize("game", THEMED)
def test_a_ban_keeps_a_phrase_out_of_the_pool_and_a_ruling_a_word(game):
    assert {"STORMDRAIN", "CAIRN"} <= answers(game)
    assert not {"STORMDRAIN", "CAIRN"} & answers(game, banned=("STORM",), bonus=("CAIRN",))


def test_a_swap_does_not_fill_its_room_with_a_bonus_word_or_a_banned_phrase():
    asked = recipe("strands", banned=("STORM",), bonus=("CAIRN",))
    word, editing = asked.vocabulary.alphabet.word, load_editing("strands")
    wanted = [*map(word, ["bad weather", "gutter", "puddle", "thunder", "drizzle", "umbrella"])]
    wanted[-1] = word("breezes")
    spare = [word("cairn"), word("storm drain"), word("cloud")]
    chosen = editing.completed(Wish(wanted, None, spare), asked.vocabulary, asked.options)
    assert [each.word for each in chosen if each not in wanted] == ["CLOUD"]


@pytest.mark.parametrize("game", THEMED)
def test_a_blocked_word_of_the_shipped_lists_counts_in_a_clue(game):
    asked, puzzle = recipe(game), load_editing(game).with_clue(sample_puzzle(game), "This is shit")
    assert list(map(str, shown_bans(game, puzzle, asked.vocabulary))) == ["SHIT is in the clue"]
    with pytest.raises(BrokenPuzzleError, match="SHIT is in the clue"):
        checked(puzzle, replace(asked, theme=None), overrule=True)
    assert not load_game(game).suits(theme("This is shit"), asked.vocabulary, asked.options)
    assert "SHIT" in load_editing(game).objection(theme("This is shit"), asked.vocabulary, asked.options)
    with pytest.raises(InputError, match="blocked word SHIT"):
        puzzles.generate(game, words=["bad weather", *POOL.split(",")], clue="This is shit")


def test_a_typed_phrase_with_a_banned_word_is_refused_by_name():
    asked = recipe("wordsearch", banned=("STORM",))
    with pytest.raises(InputError, match="'storm drain' has the banned word STORM"):
        make(replace(asked, words=theme().words))


def test_a_ban_does_not_cost_lexagons_the_other_words_with_its_start():
    from puzzles.games.lexagons.stock import stock_of

    stock = stock_of(amended_vocabulary("en", Amendments(banned=("STORM",))))
    assert (stock.decent("", "STO"), stock.decent("STO", "RM")) == (True, False)


def test_tracing_counts_its_steps():
    vocabulary = amended_vocabulary("en", Amendments(banned=("A" * 30 + "B",)))
    with pytest.raises(TooManyStepsError):
        list(trace_all(["AAAAAA"] * 6, vocabulary.banned_trie, vocabulary.alphabet, 1000))


@cache
def many_bans(count):
    lexicon = load_vocabulary("en").lexicon
    return Amendments(banned=tuple(sorted(Rng(1).shuffled(lexicon.words(np.arange(len(lexicon))))[:count])))


@pytest.mark.parametrize("game", ["strands", "wordsearch", pytest.param("boggle", marks=SOAK), "lexagons"])
@pytest.mark.parametrize("count", [pytest.param(15_000, marks=SOAK), 50_000])
def test_very_many_bans_give_a_clean_puzzle_or_an_error_that_blames_them(game, count):
    rules, options = load_game(game), load_game(game).options_model()
    strict = Recipe(game, "en", "medium", 1, options, None, many_bans(count))
    themes = (
        t for t in load_themes(strict.vocabulary.language) if rules.suits(t, strict.vocabulary, options)
    )
    assert shown_bans(game, sample_puzzle(game), strict.vocabulary)
    try:
        puzzle = rules.puzzle_model.model_validate(make(replace(strict, theme=next(themes, None))).puzzle)
        outcome = shown_bans(game, puzzle, strict.vocabulary)
    except TooManyBansError as error:
        outcome = str(error)
    assert outcome == [] or f"{count:,} banned words: lift some" in outcome


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_no_grim_word_is_drawn_for_a_word_search(difficulty):
    vocabulary = load_vocabulary("en")
    assert vocabulary.grim[vocabulary.lexicon.find("ADULTERY")]
    entries = word_index(vocabulary, difficulty, 15).entries
    assert not vocabulary.grim[entries].any()
    assert vocabulary.for_children[entries].all() == (difficulty == "easy")


def test_a_grim_word_stays_only_in_a_publishers_own_theme():
    vocabulary = load_vocabulary("en")
    shipped = [word.word for each in load_themes(vocabulary.language) for word in pool_of(each, vocabulary)]
    assert not vocabulary.grim[vocabulary.lexicon.find_listed(shipped)].any()
    own = theme().model_copy(update={"words": (vocabulary.alphabet.word("adultery"),)})
    assert pool_of(own, vocabulary) == list(own.words)


@pytest.mark.parametrize("game", ["strands", "boggle"])
def test_an_easy_day_prefers_the_words_that_children_know(game):
    vocabulary = load_vocabulary("en")

    def share(difficulty):
        days = (make(replace(recipe(game, seed), difficulty=difficulty)) for seed in range(8))
        words = [answer.word for day in days for answer in day.evidence.required]
        return vocabulary.for_children[vocabulary.lexicon.find_listed(words)].sum() / len(words)

    assert share("easy") > share("medium")
