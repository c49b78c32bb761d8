"""From what a player types to a link, and from the link to a puzzle that the Python checkers accept."""

import gzip

import pytest

from puzzles.games.rng import Rng
from puzzles.games.strands import GAME as STRANDS
from puzzles.games.strands.model import Options
from puzzles.games.wordsearch import GAME as WORDSEARCH
from puzzles.games.wordsearch.reading import Lines
from puzzles.rendering.maker_words import word_list
from puzzles.words.blocklist import Blocklist
from puzzles.words.language import language_codes, load_language
from puzzles.words.themes import load_themes
from puzzles.words.vocabulary import load_vocabulary
from tests.maker.modules import NOTHING_BLOCKED, draft

FRUIT = ["banana", "papaya", "mango", "cherry", "grape", "orange", "kiwi"]
LEVELS = ("easy", "medium", "hard")
BEASTS = Blocklist(banned=frozenset({"TOAD"}), sensitive=frozenset({"NEWT"}))


def themes(vocabulary, count):
    suited = (
        t
        for t in Rng(1).shuffled(load_themes(vocabulary.language))
        if STRANDS.suits(t, vocabulary, Options())
    )
    return [next(suited) for _ in range(count)]


def allowed(words, vocabulary):
    return [word for word in words if not vocabulary.blocked_in(word.display) and len(word.word) > 2]


def said(notes):
    return [note["say"] for note in notes]


@pytest.mark.parametrize("language", language_codes())
def test_a_themes_whole_pool_gives_strands_puzzles_that_pass_the_checker(modules, language):
    vocabulary = load_vocabulary(language)
    drafts = [
        draft(
            theme.spangrams[0].display,
            [word.display for word in allowed(theme.words, vocabulary)],
            size="small" if number % 2 and len(theme.spangrams[0].word) < 14 else "usual",
            difficulty=LEVELS[number % 3],
        )
        for number, theme in enumerate(themes(vocabulary, 8))
    ]
    for typed, made in zip(drafts, modules.make(drafts, language=language), strict=True):
        assert made["problems"] == []
        puzzle = STRANDS.puzzle_model.model_validate(made["puzzle"])
        assert [fault for fault in STRANDS.check(puzzle, vocabulary) if fault.rule != "bonus-missing"] == []
        assert (len(puzzle.grid), len(puzzle.grid[0])) == {"usual": (8, 6), "small": (6, 5)}[typed["size"]]
        assert len(made["link"]) < 200


@pytest.mark.parametrize("language", language_codes())
def test_lists_give_word_searches_that_pass_the_checker(modules, language):
    vocabulary = load_vocabulary(language)
    drafts = []
    for number, theme in enumerate(themes(vocabulary, 6)):
        pool = [word for word in allowed(theme.words, vocabulary) if len(word.word) <= 15]
        text = " ".join(word.word for word in pool)
        words = [word.display for word in pool if f"{text} {text[::-1]}".count(word.word) == 1][:16]
        size = ("fitted", "large")[number % 2]
        drafts.append(draft("", words, "wordsearch", size, LEVELS[number % 3], "A clue"))
    for typed, made in zip(drafts, modules.make(drafts, language=language), strict=True):
        assert made["problems"] == []
        puzzle = WORDSEARCH.puzzle_model.model_validate(made["puzzle"])
        assert WORDSEARCH.check(puzzle, vocabulary) == []
        assert [entry.display for entry in puzzle.words] == typed["words"].split("\n")
        assert len(puzzle.directions) == {"easy": 3, "medium": 6, "hard": 8}[typed["difficulty"]]


def test_the_bonus_words_are_those_of_a_daily_puzzle_that_the_list_has(modules):
    vocabulary = load_vocabulary("en")
    [made] = modules.make([draft("Fruit salad", FRUIT)])
    text = gzip.decompress(word_list(vocabulary.language)).decode()
    found = modules.run(
        "([grid, list], { Traces }) => new Traces(grid).wordsOf(list)", [made["puzzle"]["grid"], text]
    )
    bonus = sorted(set(found) - {"FRUITSALAD", *map(str.upper, FRUIT)})
    assert len(bonus) > 20
    assert (
        STRANDS.check(STRANDS.puzzle_model.model_validate(made["puzzle"] | {"bonus": bonus}), vocabulary)
        == []
    )


def test_no_banned_word_can_be_traced_on_a_new_board_unless_inside_an_answer(modules):
    traced = (
        "([grids, word], { Traces }) => grids.filter((g) => new Traces(g).wordsOf(`a${word}`).length).length"
    )
    drafts = [draft("Fruit salad", FRUIT)] * 30

    def boards_with(word, blocklist):
        grids = [made["puzzle"]["grid"] for made in modules.make(drafts, blocklist=blocklist)]
        return modules.run(traced, [grids, word])

    blocklist = Blocklist(banned=frozenset({"GAP", "HERR"}))
    assert boards_with("GAP", NOTHING_BLOCKED) > 0
    assert boards_with("GAP", blocklist) == 0
    assert boards_with("HERR", blocklist) == 30


def test_words_that_can_only_spell_a_banned_word_get_no_board(modules):
    pairs = frozenset(a + b for a in "FRUITSALD" for b in "BANPYMGOCHERKIW")
    modules.run("() => { let now = 0; performance.now = () => (now += 500); }")
    try:
        [made] = modules.make([draft("Fruit salad", FRUIT)], blocklist=Blocklist(banned=pairs))
    finally:
        modules.run("() => delete performance.now")
    assert said(made["problems"]) == ["no_clean_layout"]


def test_no_blocked_word_is_in_any_line_of_a_word_search(modules):
    drafts = [draft("", FRUIT, "wordsearch", "large", "hard")] * 5
    words = ("GAP", "RAG", "NAG", "PEA")

    def sightings(blocklist):
        lines = [Lines(made["puzzle"]["grid"]) for made in modules.make(drafts, blocklist=blocklist)]
        return [path for each in lines for word in words for path in each.places(word)]

    assert sightings(NOTHING_BLOCKED)
    assert sightings(Blocklist(frozenset(words[:2]), frozenset(words[2:]))) == []


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (draft("Fruit salad", FRUIT[:-1]), {"say": "too_few", "count": 4}),
        (draft("Fruit salad", [*FRUIT[:-1], "lemon"]), {"say": "too_many", "count": 1}),
        (draft("Fruit salad", [*FRUIT[:-1], "rang"]), {"say": "inside", "word": "rang", "other": "orange"}),
        (draft("Fruit salad", [*FRUIT[:-1], "alas"]), {"say": "inside_backwards", "other": "Fruit salad"}),
        (draft("Fruit salad", [*FRUIT[:-1], "kiwi2"]), {"say": "foreign", "word": "kiwi2", "sign": "2"}),
        (draft("Fruit salad", [*FRUIT, "ox"]), {"say": "short_word", "word": "ox"}),
        (draft("Fruit salad", [*FRUIT, "T-o-a-d"]), {"say": "blocked", "field": "words"}),
        (draft("Fruit salad", [*FRUIT, "big newt"]), {"say": "blocked", "word": "newt"}),
        (draft("Toad salads", FRUIT), {"say": "blocked", "field": "key"}),
        (draft("Fruit salad", FRUIT, clue="You TÖAD!"), {"say": "blocked", "field": "clue"}),
        (draft("Fruit salad", FRUIT, clue="x" * 101), {"say": "long_clue"}),
        (draft("Fruit", [*FRUIT, "lemon"]), {"say": "short_key", "least": 6}),
        (draft("", [*FRUIT, "watermelon"]), {"say": "no_key"}),
        (draft("Fruit salad", ["fig"] * 100_000), {"say": "many_words", "count": 100_000}),
        (draft("", ["pear", "reap", "raep"], "wordsearch"), {"say": "inside_backwards"}),
        (draft("", ["pomegranate"], "wordsearch", "small"), {"say": "wider_than_grid", "most": 10}),
        (
            draft("", [f"{a}{b}xyzzy" for a in "bcdf" for b in "aeio"], "wordsearch", "small"),
            {"say": "no_room"},
        ),
    ],
    ids=lambda value: value.get("say", ""),
)
def test_each_mistake_is_named(modules, typed, problem):
    [made] = modules.make([typed], blocklist=BEASTS)
    [found] = made["problems"]
    assert problem.items() <= found.items()


def test_spare_words_are_chosen_from_and_never_nested_or_repeated(modules):
    words = [*FRUIT, "lemon", "melon", "watermelon", "fig", "Kiwi", "toadstool"]
    sets = set()
    for made in modules.make([draft("Fruit salad", ", ".join(words))] * 20, blocklist=BEASTS):
        assert (made["problems"], said(made["remarks"])) == ([], ["twice", "inside"])
        sets.add(chosen := frozenset(entry["display"] for entry in made["puzzle"]["words"]))
        assert not {"melon", "watermelon"} <= chosen
    assert len(sets) > 5


def test_a_list_of_rhymes_with_words_to_spare_gets_a_board(modules):
    rhymes = "pelle, selle, marelle, dentelle, semelle, ruelle, ficelle, gazelle, chandelle, poubelle"
    drafts = [draft("Ribambelle", f"{rhymes}, nacelle, soleil, orteil")] * 4
    modules.page.evaluate("() => { let now = 0; performance.now = () => (now += 200); }")  # twenty tries
    try:
        assert [made["problems"] for made in modules.make(drafts, language="fr")] == [[]] * 4
    finally:
        modules.page.evaluate("delete performance.now")


def test_a_list_may_be_divided_by_lines_commas_or_spaces(modules):
    lists = [divider.join(FRUIT) for divider in ("\r\n", ", ", ";", " ")] + ["ice cream, Statue of Liberty"]
    made = modules.make([draft("", text, "wordsearch") for text in lists[:-1]])
    assert [[entry["display"] for entry in each["puzzle"]["words"]] for each in made] == [FRUIT] * 4
    [phrases] = modules.make([draft("", lists[-1], "wordsearch")])
    assert [entry["word"] for entry in phrases["puzzle"]["words"]] == ["ICECREAM", "STATUEOFLIBERTY"]


def test_the_longest_list_that_the_form_takes_fits_in_a_link(modules):
    names = [f"{a}{b}z" + "’" * 9 for a in "bcdfghjklmnp" for b in "aeiou"]
    [made] = modules.make(
        [draft("", names, "wordsearch", "fitted", clue="語" * 100)], blocklist=NOTHING_BLOCKED
    )
    assert len(made["puzzle"]["words"]) == 60


@pytest.mark.parametrize("language", language_codes())
def test_words_fold_as_in_python(modules, language):
    alphabet = load_language(language).alphabet
    texts = [f"a{chr(code)}b" for code in (*range(0x20, 0x7F), *range(0xA0, 0x250), *range(0x2010, 0x2020))]
    texts += ["Stra\u1e9ee", "n\u0303", "ﬁn", "ａｂｃ", "кот", "a😀"]
    function = (
        "(texts, { fold }, b) => texts.map((t) => fold(t, b.alphabet)).map((f) => (f.foreign ? '' : f.word))"
    )
    assert modules.run(function, texts, language) == list(map(alphabet.try_fold, texts))


@pytest.mark.parametrize("language", language_codes())
def test_the_hashes_block_every_shipped_word_and_no_common_one(modules, language):
    vocabulary = load_vocabulary(language)
    blocked = sorted(vocabulary.blocklist.blocked)
    common = vocabulary.lexicon.words(vocabulary.featured.nonzero()[0][:3_000])
    function = "(words, _, blocklist) => words.filter((word) => blocklist.findIn(`Oh, ${word}!`) === word)"
    assert modules.run(function, blocked + common, language) == blocked
