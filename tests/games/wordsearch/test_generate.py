"""Generated word searches: given lists, themes and the dictionary."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzles.errors import InputError
from puzzles.games.protocol import DIFFICULTIES, NoPuzzleError, Request
from puzzles.games.rng import Rng
from puzzles.games.wordsearch import GAME, WordSearchOptions
from puzzles.games.wordsearch.layout import Layout
from puzzles.games.wordsearch.reading import Answers, Lines, direction_counts
from puzzles.words.blocklist import Blocklist
from puzzles.words.language import language_codes
from puzzles.words.lexicon import Rated, build_lexicon
from puzzles.words.themes import Theme, load_themes
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

BEASTS = (
    "jackalope dragon unicorn griffin phoenix kraken yeti sphinx mermaid centaur troll hydra goblin basilisk"
)


def words(text, language="en"):
    return tuple(map(load_vocabulary(language).alphabet.word, text.split()))


def theme_of(text):
    return Theme(id="test", clue="A clue", spangrams=words("spangram"), words=words(text))


def request(seed=1, difficulty="hard", vocabulary=None, theme=None, given=None, clue=None, **options):
    options = WordSearchOptions(**{"candidates": 3} | options)
    return Request(seed, difficulty, vocabulary or load_vocabulary("en"), options, theme, given, clue)


def made(*arguments, **named):
    """A puzzle that has passed the checker, and lies in its band unless the words were given."""
    asked = request(*arguments, **named)
    puzzle = GAME.generate(asked)
    assert GAME.check(puzzle, asked.vocabulary, asked.theme) == []
    band = GAME.band(asked.difficulty, asked.vocabulary, asked.options)
    assert asked.words or band.holds(GAME.assess(puzzle, asked.vocabulary).measure)
    return puzzle


def listed(puzzle):
    return [entry.word for entry in puzzle.words]


def blocking(*blocked):
    english = load_vocabulary("en")
    return replace(english, blocklist=Blocklist(english.blocklist.banned | set(blocked)))


def test_eel_tin_and_odd_are_each_hidden_once_under_300_seeds():
    for seed in range(300):
        puzzle = made(seed, DIFFICULTIES[seed % 3], given=words("eel tin odd"), candidates=1)
        assert listed(puzzle) == ["EEL", "TIN", "ODD"]


def test_a_theme_word_need_not_be_in_the_lexicon():
    small = replace(
        load_vocabulary("en"), lexicon=build_lexicon(load_vocabulary("en").alphabet, [Rated("a", 4)])
    )
    puzzle = made(difficulty="easy", vocabulary=small, theme=theme_of(BEASTS))
    assert "JACKALOPE" in listed(puzzle)
    assert puzzle.theme == "A clue"


def test_a_given_list_keeps_its_order_its_spellings_and_its_clue():
    given = words("Straße Öl-Kanne Bär bär Rentner", "de")
    puzzle = made(vocabulary=load_vocabulary("de"), given=given, clue="Allerlei")
    assert listed(puzzle) == ["STRASSE", "ÖLKANNE", "BÄR", "RENTNER"]
    assert [entry.display for entry in puzzle.words] == ["Straße", "Öl-Kanne", "Bär", "Rentner"]
    assert puzzle.theme == "Allerlei"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("fern counterrevolution", "'counterrevolution' is longer than the grid"),
        ("fern ox", "'ox' has fewer than 3 letters"),
        ("stressed desserts", "'desserts' lies backwards inside 'stressed'"),
        ("fern grr", "'grr' is a blocked word"),
        ("ox fern grr", "'ox' has fewer.*'grr' is a blocked"),
        (" ".join(f"{a}{b}zzzzzzzq" for a in "abcde" for b in "fghij"), "too many letters.* 250.* 225"),
        ("fern " * 201, "1 to 200 words"),
        ("", "1 to 200 words"),
    ],
)
def test_a_list_that_cannot_work_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        GAME.generate(request(vocabulary=blocking("GRR"), given=words(text)))


def test_a_typed_word_inside_another_is_hidden_in_a_place_of_its_own():
    given = words("sun sunflower rain rainbow art strap")
    for seed in range(5):
        puzzle = made(seed, given=given)
        assert (listed(puzzle), puzzle.nesting) == ([word.word for word in given], True)
        assert [len(list(Lines(puzzle.grid).places(word))) for word in ("SUN", "RAIN", "ART")] == [2, 2, 2]
    sun, sunflower, *rest = puzzle.words
    inside = sun.model_copy(update={"path": sunflower.path[:3]})
    for change in {"nesting": False}, {"theme": None}, {"words": (inside, sunflower, *rest)}:
        assert "nested" in dict(GAME.check(puzzle.model_copy(update=change), load_vocabulary("en")))


def test_an_easy_day_passes_over_a_themes_little_known_words():
    theme = theme_of(
        "horse sheep mouse tiger lion rabbit monkey snake whale eagle camel chicken quokka dhole"
    )
    assert {"QUOKKA", "DHOLE"} <= set(listed(made(1, "medium", theme=theme)))
    assert not {"QUOKKA", "DHOLE"} & set(listed(made(1, "easy", theme=theme)))


def test_a_list_that_finds_no_room_names_the_word_left_over():
    with pytest.raises(NoPuzzleError, match=r"no room for '(aaaaaa|bbbbbb|cccccc|dddddd|eeeeee|ffffff)'"):
        GAME.generate(request(given=words("aaaaaa bbbbbb cccccc dddddd eeeeee ffffff"), rows=5, columns=8))


def test_a_list_that_needs_every_cell_is_placed():
    puzzle = made(given=words("abcde fghij klmno pqrst uvwxy"), vocabulary=blocking(), rows=5, columns=5)
    assert len(Answers(puzzle).cells) == 25


def test_a_word_as_long_as_the_longer_side_is_placed():
    assert len(made(given=words("counterrevolution fern moss"), rows=5, columns=17).words) == 3


@settings(max_examples=60)
@given(st.lists(st.text("ABE", min_size=3, max_size=7), min_size=1, max_size=6), st.integers(0, 2**64 - 1))
def test_words_of_few_letters_are_never_doubled(texts, seed):
    try:
        puzzle = made(seed, given=words(" ".join(texts)), rows=9, columns=8)
    except InputError:
        assume(False)
    assert set(listed(puzzle)) == set(texts)


def test_a_pool_loses_only_the_words_that_cannot_be_used():
    theme = theme_of("ox counterrevolution grr plant ant mouse mice fern moss ivy oak")
    chosen = set()
    for seed in range(12):
        found = set(listed(made(seed, "medium", blocking("GRR"), theme)))
        assert len(found & {"PLANT", "ANT"}) == len(found & {"MOUSE", "MICE"}) == 1
        assert found - {"PLANT", "ANT", "MOUSE", "MICE"} == {"FERN", "MOSS", "IVY", "OAK"}
        chosen |= found
    assert {"PLANT", "ANT"} <= chosen


def test_a_theme_with_too_few_usable_words_does_not_suit_and_is_refused():
    asked = request(difficulty="easy", theme=theme_of("ox fern moss counterrevolution"))
    assert not GAME.suits(asked.theme, asked.vocabulary, asked.options)
    assert GAME.suits(theme_of(BEASTS), asked.vocabulary, asked.options)
    with pytest.raises(InputError, match="fewer than 4 words"):
        GAME.generate(asked)


def test_a_themed_day_without_a_theme_is_refused():
    with pytest.raises(InputError, match="needs a theme"):
        GAME.generate(request(difficulty="easy"))


@pytest.mark.parametrize(
    ("mode", "themed"), [("mixed", [True, True, False]), ("themed", [True] * 3), ("dictionary", [False] * 3)]
)
def test_each_mode_reaches_each_band(mode, themed):
    puzzles = [made(1, difficulty, theme=theme_of(BEASTS), mode=mode) for difficulty in DIFFICULTIES]
    assert [puzzle.theme is not None for puzzle in puzzles] == themed
    assert [
        GAME.wants_theme(difficulty, WordSearchOptions(mode=mode)) for difficulty in DIFFICULTIES
    ] == themed


AWKWARD_THEMES = {
    "short": "ant bee cat dog eel fox gnu hen jay koi owl pig ram yak",
    "common letters": "tent rest nest seat east tear rent sent tree stir rein site tire near",
    "one start": " ".join(f"snow{end}" for end in BEASTS.split()),
    "long": "acknowledgement characteristics congratulations disappointments experimentation instrumentalist"
    " mischievousness notwithstanding parliamentarian photojournalism rationalisation straightforward"
    " trustworthiness unconditionally",
    "no shared letters": " ".join(letter * 5 for letter in "abcdefghijlmno"),
}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("name", AWKWARD_THEMES)
def test_an_awkward_theme_reaches_every_band(name, difficulty):
    for seed in range(3):
        assert len(made(seed, difficulty, theme=theme_of(AWKWARD_THEMES[name]), mode="themed").words) >= 4


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("mode", ["themed", "dictionary"])
@pytest.mark.parametrize(("rows", "columns"), [(5, 5), (5, 20), (12, 7), (40, 40)])
def test_every_size_reaches_every_band(rows, columns, mode, difficulty):
    theme = theme_of(f"{BEASTS} elf imp roc")
    puzzle = made(1, difficulty, theme=theme, mode=mode, rows=rows, columns=columns)
    assert (len(puzzle.grid), len(puzzle.grid[0])) == (rows, columns)


def test_a_publisher_can_choose_the_directions():
    puzzle = made(hard_directions=["S", "E"])
    assert puzzle.directions == ("E", "S")


def test_the_default_bands_do_not_overlap():
    easy, medium, hard = (GAME.band(d, load_vocabulary("en"), WordSearchOptions()) for d in DIFFICULTIES)
    assert easy.high < medium.low < medium.high < hard.low


def test_hard_boards_have_near_misses_and_others_few():
    def share(difficulty):
        puzzles = [made(seed, difficulty, theme=theme_of(BEASTS), mode="themed") for seed in range(5)]
        found = [GAME.assess(puzzle, load_vocabulary("en")).measurements for puzzle in puzzles]
        return mean(counts["Words with a near miss"] / counts["Words"] for counts in found)

    assert share("hard") > 0.9
    assert share("medium") < 0.2


def test_an_editors_bans_keep_even_common_letter_runs_out():
    vocabulary = blocking("ES", "TEE", "RAN", "SIT", "ION", "ERE")
    for seed in range(20):
        made(seed, vocabulary=vocabulary)


def test_filler_follows_the_letter_frequencies():
    vocabulary, filler = load_vocabulary("sv"), Counter()
    for seed in range(60):
        puzzle = made(seed, "easy", vocabulary, given=words("xyz", "sv"), candidates=1)
        filler.update(tile for row in puzzle.grid for tile in row)
    for letter, count in zip(vocabulary.alphabet.letters, vocabulary.letter_counts, strict=True):
        assert filler[letter] / filler.total() == pytest.approx(
            count / sum(vocabulary.letter_counts), abs=0.012
        )


@pytest.mark.parametrize("language", language_codes())
def test_dictionary_lists_hold_dictionary_forms_only(language):
    vocabulary = load_vocabulary(language)
    for seed in range(4):
        assert all(vocabulary.lemma(word) == word for word in listed(made(seed, vocabulary=vocabulary)))


def test_a_small_dictionary_gives_one_form_of_a_lemma_at_most():
    english, stems = load_vocabulary("en"), ["bake", "race", "rate", "tame", "care", "date", "stare", "trade"]
    forms = [Rated(stem[:-1] + end, 4.0, stem.upper()) for stem in stems for end in ("e", "ing")]
    small = Vocabulary(english.language, build_lexicon(english.alphabet, forms), Blocklist())
    for seed in range(10):
        found = listed(made(seed, vocabulary=small, rows=8, columns=8))
        assert len({small.lemma(word) for word in found}) == len(found)


def test_a_word_that_editors_demote_is_not_used_again():
    before = listed(made())
    demoted = replace(load_vocabulary("en"))
    demoted.featured[[demoted.lexicon.find(word) for word in before]] = False
    assert set(before).isdisjoint(listed(made(vocabulary=demoted)))


def test_the_generator_ranks_by_the_quality_that_editors_see():
    asked = request(given=words(BEASTS))
    layout = Layout(asked, asked.words)
    for seed in range(10):
        layout.lay(seed, tight=False)
        quality = layout.shape().quality
        assert GAME.assess(layout.finish(seed, "", None), asked.vocabulary).quality == quality


def test_more_candidates_give_better_puzzles():
    def quality(candidates):
        puzzles = [made(seed, candidates=candidates) for seed in range(8)]
        return mean(GAME.assess(puzzle, load_vocabulary("en")).quality for puzzle in puzzles)

    assert quality(50) > quality(1) + 0.02


def test_the_seed_decides_the_puzzle():
    assert made(1) == made(1) != made(2)


def test_importing_the_game_does_not_import_numba():
    code = "import sys, puzzles.games.wordsearch; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_every_theme_reaches_every_band_with_even_directions_and_words_that_cross(language):
    vocabulary, rng, crossing = load_vocabulary(language), Rng(0), []
    for theme in load_themes(vocabulary.language):
        assert GAME.suits(theme, vocabulary, WordSearchOptions())
        for difficulty in DIFFICULTIES:
            puzzle = made(rng.bits(), difficulty, vocabulary, theme, mode="themed", candidates=10)
            counts = direction_counts(puzzle).values()
            assert max(counts) - min(counts) <= 1, theme.id
            crossing.append(Answers(puzzle).crossing / len(puzzle.words))
    assert mean(crossing) >= 0.6


@pytest.mark.soak
@pytest.mark.parametrize("language", language_codes())
def test_a_year_of_dictionary_mode_is_sound_at_every_difficulty(language):
    vocabulary = load_vocabulary(language)
    grids = {
        made(day, DIFFICULTIES[day % 3], vocabulary, mode="dictionary", candidates=10).grid
        for day in range(366)
    }
    assert len(grids) == 366
