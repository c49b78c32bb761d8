import json

import pytest

from puzzles.words.language import language_codes, load_language
from puzzles.words.themes import load_themes

FRUIT = [
    "apple",
    "banana",
    "cherry",
    "grape",
    "lemon",
    "mango",
    "orange",
    "papaya",
    "peach",
    "pear",
    "plum",
    "kiwi",
    "apricot",
    "coconut",
]
TOOLS = [
    "hammer",
    "chisel",
    "pliers",
    "wrench",
    "drill",
    "clamp",
    "level",
    "ladder",
    "mallet",
    "file",
    "vise",
    "trowel",
    "sander",
    "crowbar",
]
FEWEST_ALL_YEAR = dict.fromkeys(("en", "de", "sv", "es", "fr"), 400)


def table(name="fruit", **changes):
    theme = {"clue": "Pick of the bunch", "spangrams": ["fruit salad"], "words": FRUIT} | changes
    return f"[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in theme.items())


@pytest.fixture
def check(puzzles, tmp_path):
    def check(text):
        (tmp_path / "own.toml").write_text(text)
        return puzzles("themes check own.toml --lang en")

    return check


@pytest.mark.parametrize("language", language_codes())
def test_the_shipped_pack_is_large_and_has_no_flaw(puzzles, monkeypatch, language):
    monkeypatch.setenv("PUZZLES_WORKERS", "1")
    result = puzzles(f"themes check --lang {language}")
    assert result.status == 0, result.out
    themes = load_themes(load_language(language))
    assert sum(not (t.season or t.occasion) for t in themes) >= FEWEST_ALL_YEAR.get(language, 100)


def test_a_word_outside_the_lexicon_passes_when_it_is_declared(check):
    assert check(table(words=[*FRUIT, "zesprit"], unlisted=["Zesprit"])).status == 0


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        (table(words=[*FRUIT, "bananna"]), "spelling: 'bananna'"),
        (table(unlisted=["durian"]), "spelling: DURIAN"),
        (table(words=FRUIT[:13]), "thin"),
        (table(occasion="harvest"), "occasion: occasions.toml has no 'harvest'"),
        (table(occasion="easter", season=["03-01", "04-30"]), "occasion: it has a season too"),
        (table(words=[*FRUIT, "Apple"]), "repeated: APPLE"),
        (table(words=[*FRUIT, "shit"]), "blocked"),
        (table(clue="Shit happens"), "blocked: the clue"),
        (table(clue="When life gives you lemons"), "giveaway: the clue gives away 'lemon'"),
        (table(clue="Jus d’orange"), "giveaway: the clue gives away 'orange'"),
        (table(clue="Make a fruit salad"), "giveaway: the clue gives away 'fruit salad'"),
        (table(spangrams=["fruit"]), "board: no easy strands"),
        (
            table() + table("bowl", clue="Five a day", spangrams=["fruit bowl"]),
            "duplicate: it shares 14 words",
        ),
        (
            table() + table("tools", clue="Picks of the bunch!", spangrams=["toolbox"], words=TOOLS),
            "its clue is much",
        ),
        (table() + table("tools", clue="Fix it", words=TOOLS), "shares a spangram"),
    ],
    ids=lambda value: value[:20],
)
def test_each_kind_of_flaw_is_named_alone(check, text, flaw):
    result = check(text)
    assert (result.status, flaw in result.out, result.out.endswith("flaws: 1\n")) == (1, True, True), (
        result.out
    )


def test_a_pool_that_fills_the_board_in_only_one_way_is_named(check):
    words = ["banana", "papaya", "mango", "cherry", "grape", "orange", "kiwi"]
    assert "fewer than 3 different sets" in check(table(words=words)).out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[fruit", "own.toml"),
        (table(clu="x"), "fruit.clu"),
        (table(words=["груша"]), "fruit: 'груша' has 'Г'"),
    ],
)
def test_a_malformed_file_is_refused_with_the_place(check, text, message):
    result = check(text)
    assert (result.status, message in result.err) == (2, True)


def test_the_themes_of_occasions_are_counted_apart(check):
    assert (
        "0 all-year and 0 seasonal themes, 1 for 1 occasion, flaws: 0" in check(table(occasion="easter")).out
    )


def test_an_empty_pack_does_not_pass(check):
    result = check("")
    assert (result.status, result.out) == (1, "en: there are no themes\n")
