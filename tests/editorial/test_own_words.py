"""A day's puzzle from a typed list, answers that are shown otherwise than spelled, and a board's shape."""

import json

import pytest

import puzzles
from puzzles.editorial.changes import Change
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.themes import Writing
from puzzles.errors import InputError
from puzzles.games.bans import shown_bans
from puzzles.importing.handmade import Wishes, preview_puzzles
from puzzles.importing.preview import Source
from puzzles.importing.readers.wordlist import parse_word_list
from puzzles.importing.themes import export_themes
from puzzles.store.tables import WordRule
from puzzles.words.answers import as_typed, read_answer
from puzzles.words.language import load_language
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench
from tests.pipeline.test_occasion_files import imported
from tests.sites import day, key

DRINKS = ["7Up=SEVENUP", "Dr Pepper = doctor pepper", "lemonade", "cola", "tonic", "cordial"]
MORE = ["soda", "juice", "water", "squash", "nectar", "smoothie", "cider"]
SEARCH = key(1, "wordsearch")


def shown(site, slot_key):
    bench = Workbench(site, slot_key)
    return dict(bench.rework.hidden(bench.current))


def saved(site, slot_key, change_of):
    bench = Workbench(site, slot_key)
    saving.save(bench, change_of(bench), site.actor("editor"), overrule=True)
    return Workbench(site, slot_key).current


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("en", "7Up = seven up", ("SEVENUP", "7Up")),
        ("en", "E=mc²=EMCSQUARED", ("EMCSQUARED", "E=mc²")),
        ("en", "café", ("CAFE", "café")),
        ("sv", "Åre=ARE", ("ARE", "Åre")),
    ],
)
def test_an_answer_is_read_and_written_back(language, text, word):
    alphabet = load_language(language).alphabet
    assert (
        read_answer(text, alphabet)
        == word
        == read_answer(as_typed(read_answer(text, alphabet), alphabet), alphabet)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("7Up", "as in 7Up=SEVENUP"), ("7Up=", "letters after"), ("=UP", "what is shown"), ("7Up=7UP", "'7'")],
)
def test_a_faulty_one_is_refused_with_the_remedy(text, cause):
    with pytest.raises(InputError, match=cause):
        read_answer(text, load_language("en").alphabet)


def test_a_list_in_a_file_or_a_call_has_them_and_the_checker_allows_only_those():
    words = parse_word_list("\n".join(DRINKS).encode(), "list", load_language("en").alphabet)
    assert words[:2] == [("SEVENUP", "7Up"), ("DOCTORPEPPER", "Dr Pepper")]
    document = puzzles.generate("wordsearch", words=DRINKS, seed=1, candidates=2).model_dump(mode="json")
    assert (sorted(document["puzzle"]["respelled"]), puzzles.check(document)) == (
        ["DOCTORPEPPER", "SEVENUP"],
        [],
    )
    next(entry for entry in document["puzzle"]["words"] if entry["word"] == "COLA")["display"] = "tea"
    assert [fault.rule for fault in puzzles.check(document)] == ["display"]


@pytest.mark.parametrize("word", ["shit=SHIRT", "Shit 4 U=SHIRT", "$hirt=SHIT", "sperm=WHALE"])
def test_the_blocklists_see_both_spellings(word):
    with pytest.raises(InputError, match=r"blocked word|banned word"):
        puzzles.generate("wordsearch", words=[*DRINKS, word], seed=1)


def test_a_later_ban_sees_both_too(new_site):
    site = new_site(games="wordsearch")
    content = saved(site, SEARCH, lambda bench: bench.listing([], DRINKS, "Pop"))
    puzzle = Workbench(site, SEARCH).editing.game.puzzle_model.model_validate(content.puzzle)
    for banned in "DRPEPPER", "SEVENUP":
        newsroom = Newsroom("en", [WordRule(word=banned, kind="banned", display=banned)])
        assert [each.word for each in shown_bans("wordsearch", puzzle, newsroom.vocabulary(day(1)))] == [
            banned
        ]


def test_a_theme_keeps_them_through_its_form_its_file_and_its_boards(new_site, tmp_path):
    site = new_site()
    file = f'id,clue,spangrams,words\nfair,Pop,4 Drinks=FOURDRINKS,"{",".join(DRINKS + MORE)}"\n'
    theme = imported(site, file.encode())
    assert Writing.of(theme, "en").theme("en", "fair") == theme
    with site.store.reading() as session:
        assert imported(new_site(tmp_path / "other"), export_themes(session, "en")) == theme
    saved(site, key(1), lambda bench: saving.pinning(bench, "fair"))
    assert shown(site, key(1))["FOURDRINKS"] == "4 Drinks"


def test_a_hand_made_grid_has_them(new_site):
    site, rows = new_site(games="wordsearch"), ["SEVENUP", "QCOLAZX", "ZTONICQ", "XQZJKQZ", "JZQXZJK"]
    words = [{"word": "SEVENUP", "display": "7Up"}, "Cola!=COLA", "tonic"]
    document = {"game": "wordsearch", "date": str(day(1)), "puzzle": {"grid": rows, "words": words}}
    preview = preview_puzzles(site, Source(json.dumps(document).encode(), "ours", "en"), Wishes())
    preview.save(site, site.actor("editor"))
    assert shown(site, SEARCH) == {"SEVENUP": "7Up", "COLA": "Cola!", "TONIC": "tonic"}
    assert any("SEVENUP is shown as “7Up”" in warning for warning in preview.warnings)


def test_a_re_roll_keeps_the_list_its_clue_its_edits_and_its_shape(new_site):
    site = new_site(games="wordsearch")
    saved(site, SEARCH, lambda bench: bench.listing([], DRINKS, "Pop"))
    saved(site, SEARCH, lambda bench: bench.exchanging(Change(), "7Up=SEVENUP", "V8=VEEEIGHT"))
    before = saved(site, SEARCH, lambda bench: bench.shaping(Change(), "Heart"))
    after = saved(site, SEARCH, saving.rerolling)
    assert set(shown(site, SEARCH).values()) == {"V8", "Dr Pepper", *DRINKS[2:]}
    assert (after.puzzle["theme"], after.theme, after.puzzle["outside"]) == (
        "Pop",
        None,
        before.puzzle["outside"],
    )
    assert (after.puzzle["grid"] != before.puzzle["grid"], site.newsroom("en").own_themes) == (True, [])
    assert "outside" not in saved(site, SEARCH, lambda bench: bench.shaping(Change(), "")).puzzle
    other = saved(site, SEARCH, lambda bench: next(bench.alternatives()))
    assert (other.puzzle["theme"], other.inputs.typed) == (other.theme.clue, ())


def test_strands_takes_what_fills_its_board_and_names_the_rest(new_site):
    bench = Workbench(site := new_site(), key(1))
    change = bench.listing(["soft drinks"], DRINKS + MORE, "Pop")
    hidden, left = bench.rework.hidden(bench.result(change)), bench.left_out(change)
    assert (hidden[0].word, len({*hidden, *left}), len(hidden) + len(left)) == ("SOFTDRINKS", 14, 14)
    saved(site, key(1), lambda _: change)
    assert saved(site, key(1), saving.rerolling).puzzle["spangram"]["word"] == "SOFTDRINKS"


@pytest.mark.parametrize(
    ("game", "fixed", "words", "cause"),
    [
        ("wordsearch", [], ["cola", "7Up", "ab"], "7Up=SEVENUP, 'ab' must have 3"),
        ("wordsearch", [], ["cola"] * 201, "1 to 200 words"),
        ("strands", [], DRINKS, "one spangram"),
        ("strands", ["soft drinks"], ["cola", "soda"], "too few for the 38 cells"),
        ("hex", [], DRINKS, "takes no list"),
    ],
)
def test_a_list_that_cannot_work_is_refused_with_the_cause(new_site, game, fixed, words, cause):
    with pytest.raises(InputError, match=cause):
        Workbench(new_site(games=game), key(1, game)).listing(fixed, words, "")


def test_what_is_shown_is_taken_for_neither_a_bullet_nor_a_comment():
    text = "# a=b\n1. 3.14=PIE\n3.15=PIES\nRoute #66=ROUTE # a=road\n#1=NUMBERONE\n7Up=SEVENUP #pop\n"
    words = parse_word_list(text.encode(), "list", load_language("en").alphabet)
    assert [word.display for word in words] == ["3.14", "3.15", "Route #66", "#1", "7Up"]
