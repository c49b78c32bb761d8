import dataclasses
import subprocess
import sys
from collections import Counter
from itertools import islice, pairwise, product

import pytest

from puzzles.errors import InputError
from puzzles.games.boggle import GAME
from puzzles.games.boggle.generate import candidates
from puzzles.games.boggle.listing import list_words
from puzzles.games.boggle.model import Options, Puzzle
from puzzles.games.protocol import DIFFICULTIES, NoPuzzleError, Request
from puzzles.games.tracing import trace_all
from puzzles.words.alphabet import Word
from puzzles.words.blocklist import Blocklist
from puzzles.words.language import language_codes, load_language
from puzzles.words.lexicon import Rated, build_lexicon
from puzzles.words.vocabulary import Vocabulary, load_vocabulary


def request(language="en", difficulty="medium", seed=1, **options):
    return Request(seed, difficulty, load_vocabulary(language), Options(**options))


def with_words(spellings):
    english = load_language("en")
    lexicon = build_lexicon(english.alphabet, (Rated(spelling, 5.0) for spelling in spellings))
    return Request(1, "easy", Vocabulary(english, lexicon, Blocklist()), Options(candidates=1))


def sound_puzzle(asked):
    puzzle, vocabulary = GAME.generate(asked), asked.vocabulary
    assert GAME.check(puzzle, vocabulary) == []
    assert GAME.band(asked.difficulty, vocabulary, asked.options).holds(
        GAME.assess(puzzle, vocabulary).measure
    )
    assert list(trace_all(puzzle.grid, vocabulary.blocked_trie, vocabulary.alphabet)) == []
    cells = set(product(range(asked.options.rows), range(asked.options.columns)))
    assert {cell for entry in puzzle.required for cell in entry.path} == cells
    return puzzle


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("language", language_codes())
def test_a_puzzle_is_sound_and_in_its_band(language, difficulty):
    puzzle = sound_puzzle(request(language, difficulty))
    assert Puzzle.model_validate_json(puzzle.model_dump_json()) == puzzle


@pytest.mark.parametrize(
    ("rows", "columns", "min_length", "crossing"),
    [(3, 3, 3, False), (3, 6, 4, True), (6, 6, 3, True), (5, 4, 4, False)],
)
def test_the_options_shape_the_puzzle(rows, columns, min_length, crossing):
    asked = request(rows=rows, columns=columns, min_length=min_length, crossing=crossing, candidates=2)
    puzzle = sound_puzzle(asked)
    assert (len(puzzle.grid), len(puzzle.grid[0]), puzzle.crossing) == (rows, columns, crossing)
    assert min(len(entry.word) for entry in puzzle.words) == puzzle.min_length == min_length


def test_the_bands_are_apart_at_every_size():
    for rows, columns, min_length in product(range(3, 7), range(3, 7), (3, 4)):
        options = Options(rows=rows, columns=columns, min_length=min_length)
        bands = [GAME.band(difficulty, load_vocabulary("en"), options) for difficulty in DIFFICULTIES]
        assert all(easier.low < easier.high < harder.low for easier, harder in pairwise(bands))


def test_the_seed_alone_decides_the_puzzle():
    assert GAME.generate(request(seed=5)) == GAME.generate(request(seed=5)) != GAME.generate(request(seed=6))


def test_the_search_and_the_editors_see_the_same_quality_and_the_best_is_kept_or_bettered():
    asked = request("de", candidates=6)
    qualities = []
    for quality, grid in islice(candidates(asked), 6):
        puzzle = Puzzle(
            grid=grid, min_length=3, crossing=False, words=list_words(grid, asked.vocabulary, 3, False)
        )
        qualities.append(GAME.assess(puzzle, asked.vocabulary).quality)
        assert qualities[-1] == quality / 10_000
    assert GAME.assess(GAME.generate(asked), asked.vocabulary).quality >= max(qualities) > min(qualities)


@pytest.mark.parametrize("tier", ["banned", "sensitive"])
def test_words_that_editors_block_stay_off_the_board(tier):
    asked = request(candidates=2)
    first, blocklist = GAME.generate(asked), asked.vocabulary.blocklist
    more = {entry.word for entry in first.required}
    blocklist = dataclasses.replace(blocklist, **{tier: getattr(blocklist, tier) | more})
    vocabulary = dataclasses.replace(asked.vocabulary, blocklist=blocklist)
    assert {fault.rule for fault in GAME.check(first, vocabulary)} >= {"banned"}
    assert more.isdisjoint(
        e.word for e in sound_puzzle(dataclasses.replace(asked, vocabulary=vocabulary)).words
    )


def test_a_long_word_with_qu_gets_the_one_tile():
    short = map("".join, product("aeionst", repeat=3))
    puzzle = sound_puzzle(with_words(["question", *islice(short, 0, None, 4)]))
    [question] = [entry for entry in puzzle.words if entry.word == "QUESTION"]
    assert (len(question.path), question.points) == (7, 11)


def test_a_vocabulary_with_no_long_word_is_refused_at_once():
    with pytest.raises(InputError, match="too few featured words"):
        GAME.generate(with_words(map("".join, product("abcd", repeat=3))))


def test_a_search_that_cannot_succeed_ends():
    with pytest.raises(NoPuzzleError, match="no easy 4×4 board"):
        GAME.generate(with_words(first + "ghijkl" + last for first, last in product("abcdef", "uvwxy")))


def test_a_list_of_ones_own_words_is_refused_rather_than_ignored():
    with pytest.raises(InputError, match="takes no word list"):
        GAME.generate(dataclasses.replace(request(), words=(Word("CAT", "cat"),)))


def test_a_dull_board_carries_warnings():
    english = load_language("en")
    rated = [Rated("a" * length, 3.1, lemma="AAA") for length in range(3, 6)]
    vocabulary = Vocabulary(english, build_lexicon(english.alphabet, rated), Blocklist())
    grid = (("A",) * 3,) * 2
    puzzle = Puzzle(grid=grid, min_length=3, crossing=False, words=list_words(grid, vocabulary, 3, False))
    assert GAME.assess(puzzle, vocabulary).warnings == (
        "3 of the 3 required words are less familiar ones.",
        "2 of the 3 required words are only further forms of another.",
        "6 of the 6 tiles are A.",
    )


def test_checking_and_assessing_do_not_import_numba():
    script = (
        "import sys; from puzzles.games.boggle import GAME;"
        "from puzzles.words.vocabulary import load_vocabulary;"
        "given = GAME.puzzle_model.model_validate_json(sys.stdin.read()), load_vocabulary('en');"
        "print(GAME.check(*given), GAME.assess(*given).measure > 0, 'numba' in sys.modules)"
    )
    puzzle = GAME.generate(request()).model_dump_json()
    done = subprocess.run(
        [sys.executable, "-c", script], input=puzzle, capture_output=True, text=True, check=True
    )
    assert done.stdout == "[] True False\n"


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_a_year_of_boards_is_varied_and_seldom_warned_about(language):
    year = [sound_puzzle(request(language, DIFFICULTIES[day % 3], seed=day)) for day in range(365)]
    warned = sum(bool(GAME.assess(puzzle, load_vocabulary(language)).warnings) for puzzle in year)
    longest = Counter(max((entry.word for entry in puzzle.required), key=len) for puzzle in year)
    sizes = {d: [len(puzzle.words) for puzzle in year[i::3]] for i, d in enumerate(DIFFICULTIES)}
    print(f"{language}: {warned} warned, {len(longest)} longest words, commonest {longest.most_common(3)}")
    print("words in all:", {difficulty: (min(counts), max(counts)) for difficulty, counts in sizes.items()})
    assert len({puzzle.grid for puzzle in year}) == len(year)
    assert warned <= len(year) // 20
    assert len(longest) >= len(year) * 2 // 3
