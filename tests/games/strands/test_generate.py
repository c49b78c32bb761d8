from itertools import combinations
from statistics import mean

import pytest
from pydantic import ValidationError

from puzzles.errors import InputError
from puzzles.games.protocol import DIFFICULTIES, Request
from puzzles.games.rng import Rng
from puzzles.games.strands import GAME, measures
from puzzles.games.strands.model import Options
from puzzles.games.strands.pool import Pool
from puzzles.words.language import language_codes, load_language
from puzzles.words.themes import Theme, load_themes
from puzzles.words.trie import build_trie
from puzzles.words.vocabulary import load_vocabulary
from tests.games.strands.boards import FRUIT, blocking, cells, puzzle_of, traces, vocabulary_of

POOL = "apple banana cherry grape lemon lime mango melon orange papaya peach pear plum apricot kiwi coconut"
VERBS = "freír cocer batir picar hervir hornear rallar amasar saltear guisar pelar rebozar gratinar aliñar"


def theme_of(spangram="fruit salad", words=POOL, language="en"):
    fold = load_language(language).alphabet.word
    return Theme(
        id="test", clue="Five a day", spangrams=[fold(spangram)], words=list(map(fold, words.split()))
    )


def make(theme=None, seed=1, difficulty="medium", vocabulary=None, words=None, clue=None, **options):
    vocabulary = vocabulary or load_vocabulary("en")
    theme = theme or theme_of() if words is None else None
    own = None if words is None else tuple(map(vocabulary.alphabet.word, words.split()))
    request = Request(seed, difficulty, vocabulary, Options(**{"candidates": 10} | options), theme, own, clue)
    puzzle = GAME.generate(request)
    assert GAME.check(puzzle, vocabulary, theme) == []
    return puzzle


def answers(puzzle):
    return frozenset(entry.word for entry in puzzle.answers)


def in_band(puzzle, difficulty, vocabulary):
    return GAME.band(difficulty, vocabulary, Options()).holds(GAME.assess(puzzle, vocabulary).measure)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(("rows", "columns"), [(8, 6), (6, 8), (8, 8), (5, 5), (4, 16), (21, 3), (4, 4)])
def test_every_size_reaches_every_band(rows, columns, difficulty):
    puzzle = make(difficulty=difficulty, rows=rows, columns=columns)
    assert (len(puzzle.grid), len(puzzle.grid[0])) == (rows, columns)
    assert in_band(puzzle, difficulty, load_vocabulary("en"))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_theme_whose_words_all_end_alike_reaches_every_band(difficulty):
    spanish = load_vocabulary("es")
    for seed in range(4):
        puzzle = make(theme_of("entre fogones", VERBS, "es"), seed, difficulty, spanish)
        assert in_band(puzzle, difficulty, spanish)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_theme_with_only_one_vowel_reaches_every_band(difficulty):
    words = (
        "casa mapa rana lava banana manzana campana calabaza patata cascada naranja palabra lámpara sabana"
    )
    puzzle = make(theme_of("todas con a", words, "es"), 1, difficulty, vocabulary_of())
    assert in_band(puzzle, difficulty, vocabulary_of())


def test_a_theme_that_comes_back_gets_other_words():
    assert len({answers(make(seed=seed)) for seed in range(12)}) >= 11


def test_the_seed_alone_chooses_the_words():
    assert all(answers(make(seed=seed, candidates=1)) == answers(make(seed=seed)) for seed in range(6))


def test_more_candidates_give_a_better_board():
    def quality(seed, candidates):
        return GAME.assess(make(words=FRUIT, seed=seed, candidates=candidates), load_vocabulary("en")).quality

    first, best = ([quality(seed, candidates) for seed in range(20)] for candidates in (1, 100))
    assert all(one <= many for one, many in zip(first, best, strict=True))
    assert 1 - mean(best) < min(0.05, (1 - mean(first)) / 2)


def test_a_set_has_no_word_inside_another_and_no_two_forms_of_one():
    english = load_vocabulary("en")
    assert english.lemma("CHERRIES") == "CHERRY"
    theme = theme_of(words=POOL + " cherries pineapple salad mulp fig")
    pool = Pool(theme.spangrams, theme.words, english, Options())
    sets = [{word.word for word in pool.draw(Rng(seed))} for seed in range(200)]
    for pair in ({"CHERRY", "CHERRIES"}, {"APPLE", "PINEAPPLE"}, {"PLUM", "MULP"}):
        assert {len(pair & words) for words in sets} == {0, 1}
    assert not {"SALAD", "FIG"} & set().union(*sets)
    assert all(sum(map(len, words)) == 48 for words in sets)


def test_a_theme_word_outside_the_word_list_is_an_answer_like_any_other():
    puzzle = make(
        theme_of("cryptids", "jackalope mothman bigfoot yeti kraken nessies"), vocabulary=vocabulary_of()
    )
    assert "JACKALOPE" in answers(puzzle)
    assert GAME.assess(puzzle, vocabulary_of()).required[0].rarity == 1


def test_bonus_words_are_all_the_accepted_words_that_can_be_traced():
    english, puzzle = load_vocabulary("en"), make()
    found = {word for word, _ in traces(puzzle, english.lexicon.trie, english.alphabet)}
    assert list(puzzle.bonus) == sorted(
        w for w in found - answers(puzzle) if len(w) > 3 and english.accepts(w)
    )
    assert len(puzzle.bonus) > 50


def test_a_newly_sensitive_word_leaves_the_bonus_list():
    word = make(candidates=1).bonus[0]
    puzzle = make(vocabulary=blocking(load_vocabulary("en"), sensitive=[word]), candidates=1)
    assert puzzle.grid == make(candidates=1).grid
    assert word not in puzzle.bonus


def test_a_banned_word_can_be_traced_only_along_a_placed_word():
    strict = vocabulary_of(banned="RAN PEN MAP")
    for seed in range(10):
        puzzle = make(words=FRUIT, seed=seed, vocabulary=strict)
        orange = next(entry.path for entry in puzzle.words if entry.word == "ORANGE")
        assert traces(puzzle, strict.banned_trie, strict.alphabet) == [("RAN", orange[1:4])]


def test_a_blocked_theme_word_is_left_out():
    word = make().words[0].word
    for tier in ("banned", "sensitive"):
        strict = vocabulary_of(**{tier: word})
        assert not any(word in answers(make(seed=seed, vocabulary=strict)) for seed in range(8))


def test_no_spare_word_of_the_pool_can_be_traced():
    alphabet = load_vocabulary("en").alphabet
    trie = build_trie(sorted(map(alphabet.encode, POOL.upper().split())))
    for seed in range(8):
        puzzle = make(seed=seed, candidates=300)
        assert {word for word, _ in traces(puzzle, trie, alphabet)} <= answers(puzzle)


def test_an_own_list_gives_the_spangram_first_and_may_have_a_clue():
    puzzle = make(words="fruit-salad " + POOL + " apple", clue="<b>Pick & mix</b>")
    assert (puzzle.spangram.word, puzzle.spangram.display) == ("FRUITSALAD", "fruit-salad")
    assert puzzle.theme == "<b>Pick & mix</b>"


def test_an_own_list_that_fills_the_board_is_used_whole_and_its_oddities_are_warnings():
    words = "FRUITSALAD CHERRY CHERRIES FIG MANGO GRAPE PAPAYA PEACH"
    puzzle = make(words=words)
    assert answers(puzzle) == set(words.split())
    assert set(GAME.assess(puzzle, load_vocabulary("en")).warnings) >= {
        "The puzzle has no clue.",
        "FIG has under 4 letters, which players will not expect.",
        "CHERRIES and CHERRY are forms of one word.",
    }


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "needs a spangram"),
        ("fruit " + POOL, "too short to span"),
        ("fruit" * 10 + " " + POOL, "no room for a word"),
        ("fruitsalad apple fig", "5 letters in all, too few.*1 left out"),
        ("fruitsalad lime kiwi pear plum date sloe yuzu ugli acai pome", "no choice of the words adds up"),
        ("fruitsalad apple pineapple grape grapefruit raspberry kiwi", "a word inside another"),
        (FRUIT.replace("GRAPE", "RANGE"), "'RANGE' reads inside 'ORANGE'"),
        (FRUIT.replace("GRAPE", "LEMON"), "'LEMON' is a blocked word"),
        ("lemonade " + POOL, "'LEMONADE' is a blocked word"),
        ("fruitsalad" + " pear" * 2001, "at most 2000 words"),
    ],
    ids=lambda value: value[:40],
)
def test_an_own_list_that_cannot_work_is_refused_with_the_reason(words, reason):
    with pytest.raises(InputError, match=reason):
        make(words=words, vocabulary=vocabulary_of(sensitive="LEMON LEMONADE"))


def test_a_theme_suits_only_a_board_that_it_can_fill():
    english, small = load_vocabulary("en"), theme_of(words="apple lemon mango")
    assert GAME.suits(small, english, Options(rows=5, columns=5))
    assert not GAME.suits(small, english, Options())
    assert not GAME.suits(theme_of(), vocabulary_of(banned="FRUITSALAD"), Options())


@pytest.mark.parametrize("options", [{"rows": 11}, {"columns": 2}, {"candidates": 0}])
def test_options_past_the_limits_are_refused(options):
    with pytest.raises(ValidationError):
        Options(**options)


def test_the_measures_of_worked_examples():
    assert measures.awkward_steps([cells("00 01 11 22 21"), cells("02 12")]) == 40
    assert measures.winding([cells("00 01 02 12 21")]) == 2 / 3
    assert measures.division(cells("10 11 12"), 3, 3) == measures.division(cells("00 11 22"), 3, 3) == 1
    assert measures.division(cells("10 11 12"), 5, 3) == 0.5
    assert measures.division(cells("00 01 02"), 3, 3) == 0


def test_a_dull_board_gets_a_warning_for_each_fault():
    rows = {word: [(r, c) for c in range(6)] for r, word in enumerate(["FRUITS", "BANANA", "CHERRY"])}
    evidence = GAME.assess(puzzle_of(rows, 3, 6), vocabulary_of())
    assert (evidence.measure, evidence.quality, len(evidence.warnings)) == (0, 0, 3)


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_every_theme_reaches_every_band(language):
    vocabulary = load_vocabulary(language)
    for seed, theme in enumerate(load_themes(vocabulary.language)):
        for difficulty in DIFFICULTIES:
            assert in_band(make(theme, seed, difficulty, vocabulary, candidates=1), difficulty, vocabulary)


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_two_visits_to_a_theme_hardly_ever_have_the_same_words(language):
    vocabulary, alike = load_vocabulary(language), []
    for theme in load_themes(vocabulary.language):
        pool = Pool(theme.spangrams, theme.words, vocabulary, Options())
        sets = [frozenset(pool.draw(Rng(seed))) for seed in range(10)]
        alike += [one == other for one, other in combinations(sets, 2)]
    assert mean(alike) < 0.01
