from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from puzzles.games.lexagons import GAME, Level, Puzzle, draw_tree
from puzzles.games.lexagons.check import check_level
from puzzles.games.protocol import BANNED
from puzzles.words.blocklist import Blocklist
from puzzles.words.vocabulary import load_vocabulary

ONLY_RARE = {
    "offers": {"BIK": ["EW", "AB"], "BIKIN": None, "BIKEW": ["AY", "AYS"]},
    "points": {"BIKEWAYS": 10, "BIKEWAY": 1, "BIKING": None, "BIKINI": None},
}
UNSEEN_ON_TOP = {"offers": {"BIKEW": ["AYS"]}, "points": {"BIKEWAY": None, "BIKEWAYS": 10}}

SOUND = {
    "the example": {},
    "an offer without a trick": {"offers": {"BIKIN": ["G", "I"]}},
    "routes that merge": {"offers": {"BIK": ["AB", "IN", "EW", "I"], "BIKI": ["N"]}},
    "a chunk that passes over a word": {"offers": {"BIKIN": ["G", "I", "IS"]}, "points": {"BIKINIS": 7}},
    "a word on the way that is too short to win": {
        "offers": {"BIK": ["AB", "IN", "E"], "BIKE": ["WAY"], "BIKEW": None}
    },
    "ten points for an unseen form of a featured word": {
        "offers": {"BIKIN": ["G", "I", "IED"]},
        "points": {"BIKINIED": 10, "BIKEWAY": 8},
    },
    "two commoner words with the same points": {"points": {"BIKING": 1}},
}
BROKEN = [
    ("letters", {"offers": {"BIKIN": ["G", "I", "Ñ"]}}),
    ("letters", {"offers": {"BIKIN": ["G", "I", "d"]}}),
    ("dead-end", {"offers": {"BIKEW": ["AY", "A"], "BIKEWA": ["Y"], "BIKAB": ["LE"]}}),
    ("unreachable", {"points": {"BIKERS": 7}}),
    ("unreachable", {"offers": {"BIKI": ["NG"]}}),
    ("overrun", {"offers": {"BIKINI": ["S"]}, "points": {"BIKINIS": 7}}),
    ("overrun", {"offers": {"BIKINI": ["S"]}, "points": {"BIKINIS": 7, "BIKINI": None}}),
    ("offer", {"offers": {"BIKIN": ["G", "I", "G"]}}),
    ("trick", {"offers": {"BIK": ["ER", "IN", "EW"]}}),
    ("trick", {"offers": {"BIK": ["OL", "IN", "EW"]}}),
    ("trick", {"offers": {"BIK": ["E", "I", "EW"], "BIKI": ["N"]}}),
    ("trick", {"points": {"BIKING": None}}),
    ("believable", {"offers": {"BIK": ["QX", "IN", "EW"]}}),
    ("length", {"offers": {"BIK": ["ABL", "IN", "EW"]}}),
    (BANNED, {"offers": {"BIK": ["UD", "IN", "EW"]}}),
    ("word", {"points": {"BIKIND": 3}}),
    ("short", {"min_length": 7}),
    ("display", {"entry": {"display": "highway"}}),
    ("display", {"entry": {"display": "<b>"}}),
    ("rarity", {"entry": {"rarity": 0.1}}),
    ("words", {"offers": {"BIK": ["EW"], "BIKIN": None}, "points": {"BIKING": None, "BIKINI": None}}),
    ("points", {"points": {"BIKEWAY": 9}}),
    ("points", {"points": {"BIKING": 10}}),
    ("points", {"points": {"BIKINI": 6}}),
    ("obscure", UNSEEN_ON_TOP),
]


def rules(level, vocabulary, gentle=False, fiendish=False):
    return {fault.rule for fault in check_level(level, vocabulary, gentle=gentle, fiendish=fiendish)}


def day_rules(puzzle, **modes):
    return {
        fault.rule for fault in GAME.check(Puzzle(modes={**puzzle.modes, **modes}), load_vocabulary("en"))
    }


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_level_passes(name, bike_level, bikes):
    assert rules(bike_level(**SOUND[name]), bikes, gentle=True) == set()


@pytest.mark.parametrize(("rule", "changes"), BROKEN)
def test_a_level_that_breaks_one_rule_is_told_which(rule, changes, bike_level, bikes):
    assert rules(bike_level(**changes), bikes) == {rule}


def test_only_a_fiendish_level_may_give_ten_points_for_an_obscure_word(bike_level, bikes):
    assert rules(bike_level(**UNSEEN_ON_TOP), bikes, fiendish=True) == set()


def test_obscure_words_are_never_needed_to_finish_a_gentle_level(bike_level, bikes):
    assert rules(bike_level(**ONLY_RARE), bikes, gentle=True, fiendish=True) == {"featured"}
    assert rules(bike_level(**ONLY_RARE), bikes, gentle=False, fiendish=True) == set()


@pytest.mark.parametrize("word", ["BIKING", "BIKIN", "EW", "KIND", "BIK"])
def test_a_word_banned_later_is_found_in_words_letters_chunks_and_tricks(word, bike_level, bikes):
    assert rules(bike_level(), replace(bikes, blocklist=Blocklist(banned=frozenset({word})))) == {BANNED}


def test_a_blocked_word_may_lie_inside_an_innocent_one(bike_level, bikes):
    assert rules(bike_level(), replace(bikes, blocklist=Blocklist(banned=frozenset({"KING"})))) == set()


def test_a_start_may_not_repeat_within_a_day(day):
    levels = day().modes["chilled"]
    assert day_rules(day(), chilled=(levels[0], *levels[:1], *levels[2:])) == {"start"}


def test_levels_may_not_get_easier(day):
    assert day_rules(day(), fiendish=day().modes["fiendish"][::-1]) == {"ramp"}


def test_modes_may_not_get_easier(day):
    faults = GAME.check(
        Puzzle(modes={**day().modes, "chilled": day().modes["fiendish"], "fiendish": day().modes["chilled"]}),
        load_vocabulary("en"),
    )
    assert {fault.rule for fault in faults} == {"ramp"}
    assert "ramp: Level 1 of regular has shorter words than level 1 of chilled, so it may be easier." in map(
        str, faults
    )


def test_regular_starts_at_six_letters(day):
    first, *rest = day().modes["regular"]
    assert "ramp" in day_rules(day(), regular=(first.model_copy(update={"min_length": 5}), *rest))


@pytest.mark.parametrize(
    "changes",
    [
        {"offers": {"BIK": ["INIS"]}},
        {"offers": {"BIK": [""]}},
        {"offers": {"BIK": list("ABCDEFG")}},
        {"offers": {f"BIK{number}": ["A"] for number in range(200)}},
        {"points": {"BIKEWAY": 11}},
        {"start": "A" * 1000},
        {"min_length": "6"},
    ],
)
def test_the_model_refuses_a_malformed_level(changes, bike_level):
    with pytest.raises(ValidationError):
        bike_level(**changes)


def test_the_model_refuses_a_day_with_a_mode_or_a_level_missing(day):
    with pytest.raises(ValidationError):
        Puzzle(modes={"regular": day().modes["regular"]})
    with pytest.raises(ValidationError):
        Puzzle(modes={**day().modes, "regular": day().modes["regular"][1:]})


def test_a_level_with_millions_of_merging_routes_is_judged_and_drawn(bikes):
    choices = {"A" * length: ["A", "AA", "AAA"] for length in range(1, 60)}
    level = Level(start="A", min_length=6, choices=choices, words=[])
    assert "words" in rules(level, bikes)
    assert draw_tree(level).count("<polygon") == 1 + 3 * 59


letters = st.text("BIKNGÑ", min_size=1, max_size=3)
grown = st.sampled_from(["B", "BIK", "BIKI", "BIKIN", "BIKING", "BIKINI", "KUD"])
entries = st.fixed_dictionaries(
    {"word": grown, "display": letters, "rarity": st.just(0), "points": st.just(3)}
)
offers = st.dictionaries(grown, st.lists(letters, min_size=1, max_size=6))


@given(start=grown, choices=offers, words=st.lists(entries, max_size=3))
def test_a_scrambled_level_gets_faults_and_a_drawing_but_no_error(start, choices, words, bikes):
    level = Level(start=start, min_length=6, choices=choices, words=words)
    assert rules(level, bikes)
    assert draw_tree(level).endswith("</svg>")
