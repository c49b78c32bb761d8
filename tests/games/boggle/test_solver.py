import os
import pickle
import subprocess
import sys
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba.core.codegen import get_host_cpu_features

from puzzles.errors import InputError
from puzzles.games.boggle import Solver

ALL_A = ["AAAAAA"] * 6


def crosses(path):
    """Two steps cross when they have the same midpoint."""
    middles = [(a[0] + b[0], a[1] + b[1]) for a, b in pairwise(path)]
    return any(one == other for one, other in combinations(middles, 2))


def brute_force(rows, longest, crossing):
    """How many paths spell each string of up to so many letters."""
    cells = list(product(range(len(rows)), range(len(rows[0]))))
    near = {a: [b for b in cells if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1] for a in cells}
    spelled, paths = Counter(), [([cell], "") for cell in cells]
    while paths:
        path, letters = paths.pop()
        letters += rows[path[-1][0]][path[-1][1]]
        if len(letters) <= longest and (crossing or not crosses(path)):
            spelled[letters] += 1
            if len(letters) < longest:
                paths += [([*path, to], letters) for to in near[path[-1]] if to not in path]
    return spelled


def points(word):
    return {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11)


@st.composite
def boards(draw):
    height, width = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    tiles = st.sampled_from(["A", "B", "Ö", "Q", "U", "QU", "AB", "ÖQU", "Z"])
    return draw(st.lists(st.lists(tiles, min_size=width, max_size=width), min_size=height, max_size=height))


@settings(max_examples=80)
@given(
    boards(),
    st.booleans(),
    st.lists(st.text("ABÖQU", min_size=1, max_size=5)),
    st.randoms(use_true_random=True),
)
def test_the_solver_agrees_with_brute_force(rows, crossing, others, random):
    longest = 9 if len(rows) * len(rows[0]) <= 8 else 5
    spelled = brute_force(rows, longest, crossing)
    traceable = sorted(word for word in brute_force(rows, longest, True) if "Z" not in word)
    words = {*others, *random.sample(traceable, min(len(traceable), 60))}
    expected = sorted(word for word in words if len(word) >= 3 and spelled[word])
    solver = Solver(words, crossing)
    assert solver.words(rows) == expected
    assert solver.score(rows) == sum(map(points, expected))
    assert {word: solver.count(rows, word) for word in words} == {word: spelled[word] for word in words}


@pytest.mark.parametrize("crossing", [False, True])
def test_a_board_with_more_paths_than_a_batch_agrees_with_brute_force(crossing):
    rows = ["ABCABD", "CADBCA", "BDCADB", "ACBDAC", "DBACBD", "CADBAC"]
    words = ["".join(letters) for length in (4, 5) for letters in product("ABCD", repeat=length)]
    spelled = brute_force(rows, 5, crossing)
    assert Solver(words, crossing).words(rows) == sorted(word for word in words if spelled[word])


@given(st.lists(boards(), max_size=6))
def test_many_boards_of_any_shapes_score_as_they_do_alone(many):
    solver = Solver(map("".join, product("ABÖQU", repeat=3)))
    assert solver.score_many(iter(many)) == [solver.score(rows) for rows in many]


def test_more_boards_than_one_batch_are_all_scored_in_order():
    assert Solver(["CAT"]).score_many([["CAT"], ["COT"], ["TAC"]] * 3000) == [1, 0, 1] * 3000


def test_word_has_one_path_on_the_worked_example():
    assert Solver(["WORD"]).count(["RAYXD", "WETRO", "ORDOZ"], "WORD") == 1


def test_a_path_may_cross_itself_only_when_allowed():
    rows = ["WR", "DO"]
    assert (Solver(["WORD"]).count(rows, "WORD"), Solver(["WORD"]).words(rows)) == (0, [])
    assert (Solver(["WORD"], True).count(rows, "WORD"), Solver(["WORD"], True).words(rows)) == (1, ["WORD"])


@pytest.mark.parametrize("corner", list(product(range(5), repeat=2)))
def test_crossing_is_seen_in_every_block_of_the_largest_board(corner):
    rows = [["X"] * 6 for _ in range(6)]
    r, c = corner
    rows[r][c : c + 2], rows[r + 1][c : c + 2] = "WR", "DO"
    assert Solver(["WORD", "DROW", "ROD"]).words(rows) == ["ROD"]


def test_the_qu_tile_counts_as_two_letters():
    assert Solver(["QUIT"]).score([["QU", "I", "T"]]) == 1
    assert Solver(["QUITE"]).score([["QU", "I", "T", "E"]]) == 2
    assert Solver(["QUA"]).words([["QU", "A"]]) == ["QUA"]


def test_a_word_cannot_use_half_a_tile():
    assert Solver(["QAT", "UTA", "TAQ"]).words([["QU", "A"], ["T", "X"]]) == []


@pytest.mark.parametrize(
    ("length", "score"), [(2, 0), (3, 1), (4, 1), (5, 2), (6, 3), (7, 5), (8, 11), (12, 11)]
)
def test_words_score_by_their_length(length, score):
    assert Solver(["ABCDEFGHIJKL"[:length]]).score(["ABCDEF", "LKJIHG"]) == score


@pytest.mark.parametrize("word", ["ΛΟΓΟΣ", "СЛОВО", "BLÅBÄR", "ことば", "किताब"])
def test_words_may_be_in_any_alphabet(word):
    assert Solver([word, word[::-1] + word[0]]).words([word]) == [word]


@pytest.mark.parametrize("size", [33, 63, 64, 4000])
def test_an_alphabet_may_have_more_letters_than_a_mask_has_bits(size):
    letters = [chr(0x4E00 + number) for number in range(size)]
    words = [letters[n] + letters[n - 1] + letters[n - 2] for n in range(size)]
    rows = [letters[-4:], letters[:4]]
    spelled = brute_force(rows, 3, False)
    expected = sorted(word for word in words if spelled[word])
    assert len(expected) == 4
    assert Solver(words).words(rows) == expected


def test_case_and_unicode_form_do_not_matter():
    solver = Solver([unicodedata.normalize("NFD", "Ära")])
    assert solver.words([[unicodedata.normalize("NFD", "ä"), "r", "A"]]) == ["ÄRA"]
    assert solver.count("ära/xxx", "ära") == 1


def test_an_empty_list_finds_nothing():
    assert (Solver([]).words(["CAT"]), Solver([]).score(["CAT"]), Solver([]).score_many([])) == ([], 0, [])


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([], "first row is empty"),
        ([""], "first row is empty"),
        (["CAT", "CAT", "AT"], "row 3 has 2 tiles, but row 1 has 3"),
        (["CATCATC"], "too large at 1×7"),
        (["C"] * 7, "too large at 7×1"),
        (["C4T"], "unknown tile '4'"),
        (["C T"], "unknown tile ' '"),
        ([["C", ""]], "unknown tile ''"),
        ([["C", "ABCD"]], "unknown tile 'ABCD'"),
        ([["C", None]], "unknown tile 'None'"),
        ([["C", ["A"]]], "a tile is"),
    ],
)
def test_a_malformed_board_is_refused_with_the_reason(rows, reason):
    solver = Solver(["CAT"])
    for call in (
        solver.words,
        solver.score,
        lambda r: solver.count(r, "CAT"),
        lambda r: solver.score_many([r]),
    ):
        with pytest.raises(InputError, match=reason):
            call(rows)


@pytest.mark.parametrize(("words", "reason"), [("CAT", "not the one string"), (["CAT\n"], "not a letter")])
def test_a_malformed_list_is_refused_with_the_reason(words, reason):
    with pytest.raises(InputError, match=reason):
        Solver(words)


@pytest.mark.parametrize("crossing", [False, True])
def test_a_board_of_one_letter_is_solved_though_its_paths_are_countless(crossing):
    words = ["A" * length for length in range(3, 40)]
    solver = Solver([*words, "A" * 30 + "B"], crossing)
    assert solver.words(ALL_A) == words[:34]
    assert solver.score_many([["AAA"], ALL_A, ["AAAA"]]) == [1, sum(map(points, words[:34])), 2]


def test_a_count_that_would_take_years_is_refused():
    with pytest.raises(InputError, match="too many paths"):
        Solver([]).count(ALL_A, "A" * 30)


def test_a_word_that_cannot_be_on_a_board_of_one_letter_has_no_paths():
    assert [Solver([]).count(ALL_A, word) for word in ("A" * 37, "A" * 30 + "B", "")] == [0, 0, 0]


def test_threads_may_share_a_solver():
    solver = Solver(map("".join, product("ABC", repeat=5)))
    work = [[[row, row[::-1], "ABC"]] * 500 for row in ("ABC", "AAB", "CCB", "BBB")]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(solver.score_many, work)) == list(map(solver.score_many, work))


def test_a_solver_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(Solver(["WORD"], crossing=True))).words(["WR", "DO"]) == ["WORD"]


@pytest.mark.parametrize("kept", ["", "+avx2"])
def test_a_processor_with_fewer_vector_instructions_gets_the_same_scores(kept, tmp_path):
    script = """
from itertools import product
from puzzles.games.boggle import Solver
words = ["".join(letters) for length in (3, 4, 5) for letters in product("ABCDQ", repeat=length)][::3]
boards = [["ABCABD", "CADBCA", "BDCADB", "ACBDAC"], [["QA", "B", "C"], ["D", "A", "Q"]], ["A"]]
scores = [Solver(words, crossing).score_many(boards) for crossing in (False, True)]
"""
    here = {}
    exec(script, here)
    features = kept if kept in get_host_cpu_features().split(",") else ""
    plain = os.environ | {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": features,
        "PUZZLES_CACHE": str(tmp_path),
    }
    printed = subprocess.check_output([sys.executable, "-c", script + "print(scores)"], env=plain, text=True)
    assert printed == f"{here['scores']}\n"
    assert 0 < here["scores"][0][0] <= here["scores"][1][0]
