"""Which of the shipped words may be required."""

import numpy as np
import pytest

from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.corpus import Corpus
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary


def those(code, spellings, holds):
    vocabulary = load_vocabulary(code)
    return [word for word in spellings.split() if holds(vocabulary, vocabulary.alphabet.fold(word))]


def marked(tier):
    return lambda vocabulary, word: getattr(vocabulary, tier)[vocabulary.lexicon.find_listed([word])].any()


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("en", "teacup teacups salami beehive beehives squeak squeaked lure lures lured luring geese goes"),
        ("de", "Tischlampe Tischlampen Eiern Fluten brennt brannte gebrannt aufzumachen kleines wäre"),
        ("sv", "böcker böckerna sålde sålt hände glömde läs gröna grönt används"),
        ("es", "pingüino pingüinos niñas quemaba quemaron voy sale come titulares"),
        ("fr", "grammes calories volts ans blanches brûlait brûlerons finit dit"),
    ],
)
def test_known_lemmas_and_their_ordinary_forms_are_required(code, spellings):
    assert those(code, spellings, marked("featured")) == spellings.split()


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("en", "pasha genera plenary chit admin prick cometh saunaed"),
        ("de", "Berner abspritzen zieltest geb"),
        ("sv", "dna alt alkis slinka regeringens store"),
        ("es", "rita dino malí retrasado quemaseis quemareis quemasteis quemarlo"),
        ("en", "paradigm ellipsis teed"),
        ("de", "Mangolde Habsüchte Getreiden Bismarckturm"),
        ("es", "nueza hexágona aluminios marce ritas"),
        ("sv", "mumintrollet summit"),
        ("fr", "fermions cabrera aguets"),
        ("fr", "env rené tain attardé brûlâmes brûlassent brûlèrent écrivit"),
    ],
)
def test_obscure_words_junk_insults_and_rare_tenses_are_not_required(code, spellings):
    assert those(code, spellings, marked("featured")) == []


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("en", "barcode umami morph annexe letch"),
        ("de", "Audio Turbo Vinyl viral"),
        ("sv", "cognac sms pdf haram hostel limo cab pod notebook cringe najs vaddå webshop"),
        ("es", "pingüino banana kiwi brócoli judo karate surf tarot"),
        ("fr", "grammes calories volts kilogrammes cata email vibe"),
    ],
)
def test_everyday_words_are_accepted(code, spellings):
    assert those(code, spellings, marked("accepted")) == spellings.split()


@pytest.mark.parametrize(
    ("code", "spellings"),
    [("en", "gayyou travis levis gipsy gipsies peckerwood"), ("sv", "svarting"), ("fr", "crouillat iᵉʳ")],
)
def test_junk_and_slurs_never_count(code, spellings):
    assert those(code, spellings, marked("accepted")) == []


def test_grimness_and_childhood_go_by_family():
    assert those("en", "adultery corpses killed teacup", marked("grim")) == ["adultery", "corpses", "killed"]
    assert those("en", "puppies ran taffeta kefir killed", marked("for_children")) == ["puppies", "ran"]


@pytest.mark.parametrize("code", language_codes())
def test_children_know_three_thousand_lemmas(code):
    vocabulary = load_vocabulary(code)
    assert len(np.unique(vocabulary.lexicon.lemma[vocabulary.for_children])) >= 3000


def test_a_publishers_counts_replace_the_verdicts_but_feature_no_name():
    corpus = Corpus.of(1000, {"ABJURE": 9, "JOHN": 9, "HOUSE": 9})
    vocabulary = amended_vocabulary("en", Amendments(corpus=corpus))
    assert vocabulary.lexicon.words(np.flatnonzero(vocabulary.featured)) == ["ABJURE", "HOUSE"]
