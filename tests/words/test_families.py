"""A ban's family. The recall over `families/` is measured by `python -m tools.lexicons.survey --families`."""

from pathlib import Path

import pytest

from puzzles.language_builder.survey import family_recall
from puzzles.words.families import family_of
from puzzles.words.language import language_codes, load_language
from puzzles.words.vocabulary import load_vocabulary


def family(code, spelling):
    return [form.word for form in family_of(code, load_language(code).alphabet.word(spelling))]


@pytest.mark.parametrize(
    ("code", "word", "forms", "strangers"),
    [
        ("en", "burn", "BURNING BURNT BURNED BURNS", "BURNER BURNISH"),
        ("en", "flooding", "FLOOD FLOODED", "FLOODGATE"),
        ("en", "find", "FOUND FINDING", "FOUNDED"),
        ("en", "her", "", "HERRING HERD"),
        ("es", "quemar", "QUEMA QUEMADO QUEMADAS QUEMO", "QUEMADURA"),
        ("es", "niño", "NIÑA NIÑAS NIÑOS", "NIÑERA"),
        ("es", "niña", "NIÑO", "NIÑEZ"),
        ("de", "verbrennen", "VERBRANNT VERBRANNTE VERBRANNTEM", "BRENNEN VERBRENNUNG"),
        ("de", "Haus", "HÄUSER HAUSES", "HAU HAUEN"),
        ("sv", "sälja", "SÅLDE SÅLT SÅLDA SÄLJS", "SÄLJARE"),
        ("fr", "organiser", "ORGANISE ORGANISEES ORGANISANT", "ORGANISATION"),
    ],
)
def test_a_family_has_its_headwords_and_irregular_forms_and_no_strangers(code, word, forms, strangers):
    found = set(family(code, word))
    assert set(forms.split()) <= found
    assert not found & set(strangers.split())


def test_the_word_comes_first_and_once_listed_or_not():
    assert family("en", "storm drain") == ["STORMDRAIN"]
    assert family("en", "mice") == ["MICE", *sorted(set(family("en", "mouse")) - {"MICE"})]


@pytest.mark.parametrize("code", language_codes())
def test_a_ban_catches_nearly_all_forms_of_news_words(code):
    recall = family_recall(load_vocabulary(code), Path(__file__).parent / "families" / f"{code}.txt")
    assert recall.found >= 0.95 * recall.listed > 100
