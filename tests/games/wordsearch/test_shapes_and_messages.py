"""Shapes and hidden messages keep every guarantee of a plain word search."""

import json
from dataclasses import replace

import pytest

import puzzles
from puzzles.errors import InputError
from puzzles.games.bans import shown_bans
from puzzles.games.editing import load_editing
from puzzles.games.making import Recipe, checked, make
from puzzles.games.wordsearch import GAME, WordSearch, WordSearchOptions
from puzzles.games.wordsearch.board import SHAPES
from puzzles.words.amendments import Amendments
from puzzles.words.vocabulary import load_vocabulary
from tests.samples import sample_puzzle, sample_request

PARTY = [
    "balloon",
    "cake",
    "candle",
    "present",
    "music",
    "dance",
    "games",
    "friends",
    "sweets",
    "ribbon",
    "card",
    "jelly",
]
DRAWING = "\n".join(["..####..", ".######.", "########", "###..###", "########", ".######.", "..####.."])


def made(**asked):
    return puzzles.generate("wordsearch", **{"seed": 1, "candidates": 10} | asked).parsed()


def leftover(puzzle):
    """As a player would read it, from the JSON alone."""
    data = puzzle.model_dump(mode="json")
    taken = [*data.get("outside", []), *(cell for entry in data["words"] for cell in entry["path"])]
    return "".join(t for r, row in enumerate(data["grid"]) for c, t in enumerate(row) if [r, c] not in taken)


def rules(puzzle, **change):
    return set(dict(GAME.check(puzzle.model_copy(update=change), load_vocabulary("en"))))


def test_a_plain_document_has_no_new_field():
    assert list(json.loads(sample_puzzle("wordsearch").model_dump_json())) == [
        "grid",
        "theme",
        "words",
        "directions",
    ]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_words_keep_inside_a_shape_and_the_whole_rectangle_is_sound(shape, difficulty):
    puzzle = made(shape=shape, difficulty=difficulty)
    assert 30 < len(puzzle.outside) < 130
    assert set(puzzle.outside).isdisjoint(cell for entry in puzzle.words for cell in entry.path)
    assert rules(puzzle, outside=(), theme="") == set()


def test_a_drawing_is_taken_cell_for_cell_or_stretched_to_a_given_size():
    dots = [(r, c) for r, row in enumerate(DRAWING.split()) for c, mark in enumerate(row) if mark == "."]
    assert list(made(shape=DRAWING, words=PARTY[:3]).outside) == dots
    assert list(made(shape=DRAWING.replace("\n", "/"), words=PARTY[:3]).outside) == dots
    assert len(made(shape=DRAWING, rows=14, columns=16).outside) == 4 * len(dots)


def test_a_shape_grows_to_hold_a_typed_list():
    puzzle = made(shape="star", words=[*PARTY, "counterrevolutions"])
    assert (len(puzzle.words), len(puzzle.grid) > 15) == (13, True)


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"difficulty": "hard"},
        {"shape": "heart"},
        {"words": PARTY},
        {"words": PARTY, "shape": "egg", "difficulty": "easy"},
        {"words": ["sun", "sunflower", "rain", "rainbow", "cloud", "storm"]},
        {"rows": 9, "columns": 9},
    ],
)
def test_the_message_fills_the_unused_cells_exactly(asked):
    puzzle = made(message="Happy birthday, Zoë!", **asked)
    assert (leftover(puzzle), puzzle.message.text) == ("HAPPYBIRTHDAYZOE", "Happy birthday, Zoë!")
    if "words" in asked:
        assert [entry.display for entry in puzzle.words] == asked["words"]


def test_where_it_cannot_the_puzzle_says_where_it_ends():
    puzzle = made(message="Well done", words=PARTY[:4], rows=12, columns=12)
    assert (len(puzzle.grid), leftover(puzzle)[:8], len(puzzle.message.cells)) == (12, "WELLDONE", 8)
    assert "first 8 of the" in GAME.assess(puzzle, load_vocabulary("en")).warnings[-1]


def test_a_message_may_name_a_listed_word_which_is_still_in_one_place():
    assert leftover(made(message="Have some cake and dance", words=PARTY)).startswith("HAVESOMECAKEANDDANCE")


def test_a_theme_brings_its_message():
    theme = sample_request("wordsearch").theme.model_copy(update={"message": "You found them all"})
    recipe = Recipe("wordsearch", "en", "medium", 1, WordSearchOptions(), theme)
    assert leftover(WordSearch.model_validate(make(recipe).puzzle)) == "YOUFOUNDTHEMALL"
    assert "message" not in make(replace(recipe, message="")).puzzle
    strict = replace(recipe, amendments=Amendments(banned=("FOUND",))).vocabulary
    assert not GAME.suits(theme, strict, recipe.options)
    seen = shown_bans("wordsearch", WordSearch.model_validate(make(recipe).puzzle), strict)
    assert "FOUND is in the hidden message" in map(str, seen)


def test_an_editor_adds_a_message_takes_a_word_out_and_removes_the_message():
    editing, plain = load_editing("wordsearch"), sample_puzzle("wordsearch")
    recipe = Recipe("wordsearch", "en", "medium", 1, WordSearchOptions())
    puzzle = editing.with_message(plain, "Good morning", recipe.request)
    puzzle = editing.without_word(puzzle, plain.words[0].word, recipe.request)
    checked(puzzle, recipe)
    assert (editing.hidden_words(puzzle), puzzle.theme) == (editing.hidden_words(plain)[1:], plain.theme)
    assert leftover(puzzle).startswith("GOODMORNING")
    assert editing.with_message(puzzle, " ", recipe.request).message is None


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"shape": "hart"}, "heart"),
        ({"shape": "##?\n###"}, "mark cells inside with #"),
        ({"shape": "...\n..."}, "no cell inside"),
        ({"shape": "#" * 41}, "too large"),
        ({"shape": "star", "rows": 5, "columns": 5, "words": PARTY}, "larger grid|raise `rows`"),
        ({"shape": DRAWING, "words": PARTY}, "too many letters"),
        ({"message": "Happy 40th"}, "'4'.*spell it out"),
        ({"message": "!?"}, "two or more letters"),
        ({"message": "This is shit"}, "blocked word SHIT"),
        ({"message": "ha " * 100}, "200"),
        ({"message": "ha " * 40, "rows": 9, "columns": 9}, "80 letters.*shorten it"),
        ({"message": "ha " * 20, "rows": 9, "columns": 9, "words": PARTY}, "40 letters.*shorten it"),
    ],
)
def test_what_cannot_work_is_refused_with_what_to_change(asked, reason):
    with pytest.raises(InputError, match=reason):
        made(**asked)


def test_only_a_word_search_takes_a_message():
    with pytest.raises(InputError, match="takes no hidden message"):
        puzzles.generate("hex", message="Hello")


def test_the_checker_holds_a_puzzle_to_its_shape_and_message():
    puzzle = made(shape="circle", message="Happy birthday to you", words=PARTY)
    message = puzzle.message
    assert rules(puzzle, outside=(*puzzle.outside, puzzle.words[0].path[1])) == {"outside"}
    assert rules(puzzle, outside=(*puzzle.outside, (99, 0))) == {"outside"}
    assert rules(puzzle, outside=puzzle.outside[1:]) == {"message"}
    for change in {"text": "Hello"}, {"text": "Hello", "letters": "HELLO"}, {"cells": message.cells[::-1]}:
        assert rules(puzzle, message=message.model_copy(update=change)) == {"message"}
