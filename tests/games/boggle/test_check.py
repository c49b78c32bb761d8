"""Each rejected puzzle is the sound one below with exactly one rule broken."""

import pytest
from pydantic import ValidationError

from puzzles.games.boggle import GAME
from puzzles.games.boggle.listing import list_words
from puzzles.games.boggle.model import Entry, Puzzle
from puzzles.words.blocklist import Blocklist
from puzzles.words.language import load_language
from puzzles.words.lexicon import Rated, build_lexicon
from puzzles.words.vocabulary import Vocabulary

GRID = (("QU", "E", "S"), ("O", "I", "T"), ("N", "S", "X"))
FEATURED = ("question", "quit", "six", "site", "zoo")
BONUS = ("ion", "ties", "qua")
CROSSED = "OSNI"


def vocabulary(featured=FEATURED, bonus=BONUS, banned=(), sensitive=(), language="en"):
    language = load_language(language)
    rated = [
        *(Rated(word, 5.0) for word in featured),
        *(Rated(word, 1.0) for word in (*bonus, CROSSED.lower())),
    ]
    blocklist = Blocklist(frozenset(banned), frozenset(sensitive))
    return Vocabulary(language, build_lexicon(language.alphabet, rated), blocklist)


def solved(words, grid=GRID, min_length=3, crossing=False):
    entries = list_words(grid, words, min_length, crossing)
    return Puzzle(grid=grid, min_length=min_length, crossing=crossing, words=entries)


def changed(puzzle, word, **fields):
    words = [e.model_copy(update=fields) if e.word == word else e for e in puzzle.words]
    return puzzle.model_copy(update={"words": tuple(words)})


def added(puzzle, word, path):
    entry = Entry(word=word, display=word.lower(), path=path, points=1, paths=1, rarity=0.5, required=False)
    return puzzle.model_copy(update={"words": (*puzzle.words, entry)})


def broken(puzzle, words):
    return {fault.rule for fault in GAME.check(puzzle, words)}


@pytest.fixture(scope="module")
def words():
    return vocabulary()


@pytest.fixture(scope="module")
def sound(words):
    return solved(words)


@pytest.mark.parametrize("rules", [{}, {"crossing": True}, {"min_length": 4, "crossing": True}])
def test_a_sound_puzzle_passes_under_each_set_of_rules(rules):
    words = vocabulary((*FEATURED, "sixt"))
    assert broken(solved(words, **rules), words) == set()


def test_the_sound_puzzle_lists_what_is_on_its_board(sound):
    assert {entry.word: (entry.points, entry.paths) for entry in sound.required} == {
        "QUESTION": (11, 1),
        "QUIT": (1, 1),
        "SITE": (1, 1),  # a second path would cross itself
        "SIX": (1, 2),
    }


def test_any_of_a_words_paths_may_be_listed(sound, words):
    for start in (0, 2), (2, 1):
        assert broken(changed(sound, "SIX", path=(start, (1, 1), (2, 2))), words) == set()


def test_a_sensitive_word_may_be_traceable_if_unlisted_but_editors_are_warned():
    words = vocabulary(sensitive=["ION"])
    assert broken(solved(words), words) == set()
    assert (
        "The blocked word ION can be traced, though it is not listed."
        in GAME.assess(solved(words), words).warnings
    )


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"path": ((0, 0), (1, 1), (1, 0))}, "path"),
        ({"path": ((0, 0), (1, 1))}, "path"),
        ({"path": ((0, 0), (1, 1), (1, 7))}, "path"),
        ({"path": ((0, 0), (1, 1), (1, -1))}, "path"),
        ({"points": 2}, "points"),
        ({"paths": 2}, "path-count"),
        ({"required": False}, "required"),
        ({"display": "quiet"}, "display"),
        ({"display": "<b>quit"}, "display"),
    ],
)
def test_a_wrong_entry_is_named(sound, words, fields, rule):
    assert broken(changed(sound, "QUIT", **fields), words) == {rule}


def test_a_path_may_not_jump(sound, words):
    jump = ((0, 0), (0, 1), (2, 1), (1, 2), (1, 1), (1, 0), (2, 0))
    assert broken(changed(sound, "QUESTION", path=jump), words) == {"path"}


def test_a_path_may_not_use_a_cell_twice():
    words = vocabulary(bonus=["tit"])
    assert broken(added(solved(words), "TIT", ((1, 2), (1, 1), (1, 2))), words) == {"path"}


def test_a_path_may_not_cross_itself(sound, words):
    assert broken(added(sound, CROSSED, ((1, 0), (2, 1), (2, 0), (1, 1))), words) == {"crossing"}


def test_a_rare_word_may_be_a_bonus_but_never_required(sound, words):
    assert broken(changed(sound, "ION", required=True), words) == {"required"}


def test_a_word_outside_the_lexicon_is_rejected(sound, words):
    assert broken(added(sound, "XTS", ((2, 2), (1, 2), (0, 2))), words) == {"unknown-word"}


def test_a_word_under_the_least_length_is_rejected():
    words = vocabulary((*FEATURED, "sixt"))
    assert broken(added(solved(words, min_length=4), "ION", ((1, 1), (1, 0), (2, 0))), words) == {"too-short"}


def test_a_word_listed_twice_is_rejected(sound, words):
    assert broken(sound.model_copy(update={"words": (*sound.words, sound.words[0])}), words) == {"duplicate"}


def test_a_word_left_out_is_rejected(sound, words):
    assert broken(sound.model_copy(update={"words": sound.words[1:]}), words) == {"missing-word"}


@pytest.mark.parametrize("banned", ["NOES", CROSSED, "ION"])
def test_a_banned_word_may_not_be_traceable_even_unlisted_or_crossing(banned):
    words = vocabulary(banned=[banned])
    assert broken(solved(words), words) == {"banned"}


def test_a_sensitive_word_may_not_be_listed(sound):
    assert broken(sound, vocabulary(sensitive=["ION"])) == {"banned"}


def test_the_long_word_must_be_a_required_one():
    words = vocabulary(["quit", "six", "site", "ion"], ["question"])
    assert broken(solved(words), words) == {"long-word"}


def test_a_tile_that_only_bonus_words_use_is_rejected():
    words = vocabulary(["question", "site"], ["six"])
    assert broken(solved(words), words) == {"idle-tile"}


@pytest.mark.parametrize("tile", ["Q", "XY"])
def test_an_unusual_tile_is_named_and_the_board_is_still_solved(sound, words, tile):
    grid = (*GRID[:2], ("N", "S", tile))
    assert broken(sound.model_copy(update={"grid": grid}), words) == {"tile", "path"}


@pytest.mark.parametrize("tile", ["Ñ", "x", "7", "😀"])
def test_a_tile_outside_the_language_is_rejected(sound, words, tile):
    assert broken(sound.model_copy(update={"grid": (*GRID[:2], ("N", "S", tile))}), words) == {"tile"}


def test_a_language_without_digraphs_has_no_qu_tile(sound):
    assert broken(sound, vocabulary(language="sv")) == {"tile"}


def test_a_board_of_one_letter_does_not_hang_the_checker():
    puzzle = Puzzle(grid=(("A",) * 6,) * 6, min_length=3, crossing=False, words=())
    assert broken(puzzle, vocabulary(["a" * 30])) == {"too-many-paths"}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"grid": [["A", "B"], ["C"]]}, "row 2 has 1 tiles"),
        ({"grid": [["A"] * 6] * 8}, "at most 6"),
        ({"grid": [["A"] * 7]}, "at most 6"),
        ({"grid": []}, "first row is empty|at least 1"),
        ({"grid": [["ABCD"]]}, "at most 3"),
        ({"min_length": 2}, "greater than or equal to 3"),
        ({"crossing": "no"}, "valid boolean"),
    ],
)
def test_the_model_refuses_what_is_malformed(sound, fields, reason):
    with pytest.raises(ValidationError, match=reason):
        Puzzle.model_validate(sound.model_dump(mode="json") | fields)
