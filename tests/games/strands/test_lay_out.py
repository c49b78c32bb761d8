import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.strands import AWKWARD, FEW_LETTERS
from puzzles.errors import InputError
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.rng import Rng
from puzzles.games.strands import lay_out, layout
from puzzles.games.strands.check import check_layout
from tests.games.strands.boards import FRUIT, puzzle_of

SPANGRAM, *WORDS = FRUIT.split()


def faults(words, seed, rows=8, columns=6):
    paths = lay_out(words[0], words[1:], seed, rows=rows, columns=columns)
    assert list(paths) == words
    return check_layout(puzzle_of(paths, rows, columns))


@pytest.mark.parametrize(
    "words",
    [
        *AWKWARD,
        "SUPERCALIFRAGILISTICEXPIALIDOCIOUS NANNY KITE SUGAR",
        "GARDEN FIG YEW OAK ELM ASH IVY BOX ROSE KAYAK TULIP LILY RUE",
    ],
)
def test_sets_that_editors_write_are_laid_out(words):
    for seed in range(10):
        assert faults(words.split(), seed) == []


@pytest.mark.parametrize(
    ("words", "seeds"),
    [
        (FEW_LETTERS[0], 5),
        ("BANANABOAT BANDANA CABANA SAVANNA HAVANA MARACAS MANGO", 5),
        *(pytest.param(words, 20, marks=pytest.mark.soak) for words in FEW_LETTERS),
    ],
)
def test_sets_of_few_letters_are_laid_out_under_every_seed(words, seeds):
    for seed in range(seeds):
        assert faults(words.split(), seed) == []


@given(st.integers(3, 21), st.integers(3, 21), st.integers(0, 2**64))
def test_words_of_any_lengths_fill_a_board_of_any_size(rows, columns, seed):
    columns, rng = min(columns, 64 // rows), Rng(seed)
    tiles = "".join(chr(0x4E00 + number) for number in range(rows * columns))
    shortest = min(rows, columns)
    cut = shortest + rng.below(len(tiles) // 2 - shortest + 1)
    words, rest = [tiles[:cut]], tiles[cut:]
    while rest:
        cut = 3 + rng.below(10)
        cut = cut if len(rest) - cut >= 3 else len(rest)
        words, rest = [*words, rest[:cut]], rest[cut:]
    assert faults(words, seed, rows, columns) == []


def test_the_seed_alone_decides_the_layout():
    layouts = [lay_out(SPANGRAM, WORDS, seed) for seed in (7, 7, 8, -7, 10**30)]
    assert layouts[0] == layouts[1]
    assert len(set(map(str, layouts))) == 4


def test_words_may_be_typed_in_any_form_and_come_back_as_typed():
    typed = [
        "Fruit salad",
        "blåbär",
        unicodedata.normalize("NFD", "piña"),
        "Süß-holz",
        "o’Henry",
        "Mango",
        "kiwi",
        "PLUMS",
    ]
    tiles = ["FRUITSALAD", "BLÅBÄR", "PIÑA", "SÜSSHOLZ", "OHENRY", "MANGO", "KIWI", "PLUMS"]
    paths = lay_out(typed[0], iter(typed[1:]), 1)
    assert list(paths) == typed
    assert list(paths.values()) == list(lay_out(tiles[0], tiles[1:], 1).values())
    assert faults(tiles, 1) == []


def test_a_letter_with_a_mark_is_not_the_plain_letter():
    assert faults(FRUIT.replace("MANGO", "MAÑGO").replace("GRAPE", "MANGO").split(), 1) == []


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("KIWI", "FIG", "47 letters in all.*add 1"),
        ("KIWI", "LEMON", "49 letters in all.*remove 1"),
        ("FRUITSALAD", "FRUIT SALAD", "'FRUIT' is too short to span.*needs 6"),
        ("GRAPE", "RANGE", "'RANGE' reads inside 'ORANGE'"),
        ("GRAPE", "SALAD", "'SALAD' reads inside 'FRUITSALAD'"),
        ("GRAPE", "OGNAM", "'MANGO' reads backwards inside 'OGNAM'"),
        ("GRAPE", "mango", "'MANGO' is given twice"),
        ("KIWI", "K1WI", "'K1WI' has '1', which is not a letter"),
        ("KIWI", "KIWI --", "'--' has no letters"),
        ("KIWI", "FIG Q", "'Q' is a single letter"),
    ],
)
def test_a_set_that_cannot_work_is_refused_with_the_reason(old, new, reason):
    spangram, *words = FRUIT.replace(old, new).split()
    with pytest.raises(InputError, match=reason):
        lay_out(spangram, words, 1)


@pytest.mark.parametrize(
    ("words", "size", "reason"),
    [
        (" ".join(WORDS), {}, "as a list"),
        ([*WORDS, None], {}, "not text"),
        (WORDS, {"rows": 11}, "at most 64 cells"),
        (WORDS, {"rows": 24, "columns": 2}, "sides of 3"),
    ],
)
def test_a_mistaken_call_is_refused(words, size, reason):
    with pytest.raises(InputError, match=reason):
        lay_out(SPANGRAM, words, 1, **size)


def test_a_hopeless_search_ends(monkeypatch):
    monkeypatch.setattr(layout, "ROUNDS", 2_000)
    with pytest.raises(NoPuzzleError, match="traced only once"):
        lay_out("AAAB", ["AAAC", "AAAD"], 1, rows=3, columns=4)
