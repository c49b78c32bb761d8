import json

import pytest

from puzzles.cli import app
from puzzles.errors import InputError
from puzzles.words.vocabulary import load_vocabulary


@pytest.fixture
def solve(capsys):
    def run(*arguments):
        command, bound, _ = app.parse_args(["solve", "boggle", *map(str, arguments)], exit_on_error=False)
        command(*bound.args, **bound.kwargs)
        return capsys.readouterr().out

    return run


@pytest.fixture
def own_words(tmp_path):
    path = tmp_path / "my words.txt"
    path.write_text("quit\nQuites\nsea\nzebra\nit\n", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["RAYXD/WETRO/ORDOZ", "--count", "WORD"], "1\n"),
        (["WR/DO", "--count", "WORD"], "0\n"),
        (["wr/do", "--count", "word", "--allow-crossing"], "1\n"),
        (["ESTÁ", "--count", "está", "--lang", "es"], "1\n"),
        (["ARA", "--count", "ära", "--lang", "sv"], "0\n"),
        (["AAAAAA/" * 5 + "AAAAAA", "--count", "AA"], "220\n"),
    ],
)
def test_count_prints_the_number_of_paths(solve, arguments, printed):
    assert solve(*arguments) == printed


def test_the_words_of_a_file_are_listed_longest_first_with_the_total(solve, own_words):
    assert solve("QUIT/ASE", "--words", own_words).splitlines() == [
        "QU I T",
        "A S E",
        "",
        "Word    Points  Paths",
        "QUITES       3      1",
        "QUIT         1      1",
        "",
        "4 points, 2 words",
    ]


def test_json_has_a_path_for_each_word(solve, own_words):
    assert json.loads(solve("QU I T", "--words", own_words, "--json")) == {
        "grid": [["QU", "I", "T"]],
        "crossing": False,
        "points": 1,
        "words": [
            {"word": "QUIT", "display": "quit", "path": [[0, 0], [0, 1], [0, 2]], "points": 1, "paths": 1}
        ],
    }


@pytest.mark.parametrize(
    ("board", "grid"),
    [
        ("QUIT/SEA", [["QU", "I", "T"], ["S", "E", "A"]]),
        ("Quit/sea", [["QU", "I", "T"], ["S", "E", "A"]]),
        ("QUI/SEA", [["Q", "U", "I"], ["S", "E", "A"]]),
        (" th,e / IN X ", [["TH", "E"], ["IN", "X"]]),
        ("ßA/ÉB", [["SS", "A"], ["E", "B"]]),
    ],
)
def test_a_board_is_read_as_it_was_meant(solve, board, grid):
    assert json.loads(solve(board, "--count", "ZOO", "--json")) == {
        "grid": grid,
        "crossing": False,
        "word": "ZOO",
        "paths": 0,
    }


@pytest.mark.parametrize(
    ("language", "board", "word"), [("en", "HOU/XES", "HOUSE"), ("sv", "KÄR/KEL", "KÄRLEK")]
)
def test_the_languages_words_are_the_default(solve, language, board, word):
    assert word in solve(board, "--lang", language).split()


def test_a_blocked_word_of_the_language_is_not_listed(solve):
    english = load_vocabulary("en")
    word = min(word for word in english.blocklist.blocked if len(word) == 5 and word in english.lexicon)
    assert word not in {entry["word"] for entry in json.loads(solve(word, "--json"))["words"]}


def test_a_board_of_one_letter_is_solved(solve):
    assert solve("XXXXXX/" * 5 + "XXXXXX").endswith((" words\n", " word\n"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["PERS/LAT"], "row 2 has 3 tiles, but row 1 has 4"),
        (["ABCDEFG/ABCDEFG"], "too large at 2×7"),
        (["A" * 100_000], "too large at 1×100000"),
        ([""], "first row is empty"),
        (["AB/C?"], r"unknown tile '\?'"),
        (["AB/CЖ"], "not in the alphabet"),
        (["AB/CD", "--count", "A1"], "not in the alphabet"),
        (["AB/CD", "--lang", "eng"], "unknown language"),
        (["AB/CD", "--words", "no such file.txt"], "no such file.txt"),
    ],
)
def test_bad_input_is_refused_with_the_reason(solve, arguments, reason):
    with pytest.raises(InputError, match=reason):
        solve(*arguments)
