"""The word data of the languages that come with the package."""

import numpy as np
import pytest
import wordfreq

from puzzles.language_builder.suspects import reviewed_words
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary

every_language = pytest.mark.parametrize("code", language_codes())


def tier(code, spelling):
    vocabulary = load_vocabulary(code)
    word = vocabulary.alphabet.fold(spelling)
    if word in vocabulary.blocklist:
        return "banned" if word in vocabulary.blocklist.banned else "sensitive"
    return "featured" if vocabulary.features(word) else "accepted" if vocabulary.accepts(word) else "unlisted"


def entry(code, spelling):
    """The display and frequency of the word that this spelling folds to."""
    lexicon = load_vocabulary(code).lexicon
    index = lexicon.find(lexicon.alphabet.fold(spelling))
    return lexicon.display(index), lexicon.zipf(index)


@pytest.mark.parametrize(
    ("code", "expected", "spellings"),
    [
        ("en", "featured", "color café app bass grape raccoon classic therapist lesbian"),
        ("en", "accepted", "john colour centre bikinied aardwolf hey"),
        ("en", "unlisted", "teh london nasa etc dont"),
        ("en", "sensitive", "damn bastards raped"),
        ("en", "banned", "fucking sluts faggots"),
        ("de", "featured", "Straße Haus her Not Marsch dick Sandwichs Krankenversicherung"),
        ("de", "accepted", "google Muckefuck"),
        ("de", "unlisted", "Paris Berlin Merkel usw the Negermusik"),
        ("de", "sensitive", "Arsch Nazis gefoltert"),
        ("de", "banned", "Scheiße Arschlöcher fuck"),
        ("sv", "featured", "sås slut sex hård sjuk sporre inkludera hemleverans"),
        ("sv", "accepted", "kalle kåta vindkraftspark"),
        ("sv", "unlisted", "the stockholm bnp osv negerkung"),
        ("sv", "sensitive", "jävlar skiten våldtäkter"),
        ("sv", "banned", "fittan kuken negrer fuck"),
        ("es", "featured", "martillo año cono negro computadora pollo"),
        ("es", "accepted", "decirle dámelo maría"),
        ("es", "unlisted", "juan núm pág madrid the"),
        ("es", "sensitive", "culos cagando ano"),
        ("es", "banned", "coño putas maricón fuck"),
    ],
)
def test_words_are_in_their_tier(code, expected, spellings):
    assert {word: tier(code, word) for word in spellings.split()} == dict.fromkeys(
        spellings.split(), expected
    )


def test_bikinied_is_the_rarest_of_its_neighbours():
    words = ["BIKING", "BIKERS", "BIKEWAY", "BIKEWAYS", "BIKINI", "BIKINIS", "BIKINIED"]
    assert max(words, key=load_vocabulary("en").rarity) == "BIKINIED"


@pytest.mark.parametrize(("code", "spelling"), [("es", "canción"), ("de", "Straße"), ("sv", "idé")])
def test_frequency_is_that_of_the_proper_spelling(code, spelling):
    assert entry(code, spelling) == (spelling, wordfreq.zipf_frequency(spelling, code))


def test_the_commoner_of_esta_and_está_stands_for_both():
    commoner = max(["esta", "está"], key=lambda spelling: wordfreq.zipf_frequency(spelling, "es"))
    assert entry("es", "ESTA") == (commoner, wordfreq.zipf_frequency(commoner, "es"))


@pytest.mark.parametrize("spelling", ["Spiel", "Schlaf", "Kapsel", "Hinweise", "aber", "abbiegen", "ich"])
def test_german_words_are_displayed_in_their_usual_case(spelling):
    assert entry("de", spelling)[0] == spelling


@pytest.mark.parametrize(
    ("code", "form", "lemma"),
    [("en", "MICE", "MOUSE"), ("de", "HÄUSER", "HAUS"), ("sv", "BÖCKER", "BOK"), ("es", "LUCES", "LUZ")],
)
def test_forms_know_their_lemma(code, form, lemma):
    assert load_vocabulary(code).lemma(form) == lemma


@every_language
def test_ranks_are_distinct_and_follow_frequency(code):
    lexicon = load_vocabulary(code).lexicon
    assert np.array_equal(np.sort(lexicon.rank), np.arange(len(lexicon)))
    assert (np.diff(lexicon.centizipf[np.argsort(lexicon.rank)]) <= 0).all()


@every_language
def test_there_are_enough_words_and_none_is_too_short(code):
    vocabulary = load_vocabulary(code)
    assert vocabulary.accepted.sum() > 200_000
    assert vocabulary.featured.sum() > 20_000
    assert np.diff(vocabulary.lexicon.codes.offsets).min() == 3


@every_language
def test_a_blocked_word_has_one_tier_and_three_letters_or_more(code):
    blocklist = load_vocabulary(code).blocklist
    assert not blocklist.banned & blocklist.sensitive
    assert min(map(len, blocklist.blocked)) >= 3


@every_language
def test_the_inflections_of_a_blocked_word_are_blocked_unless_reviewed_as_harmless(code):
    vocabulary = load_vocabulary(code)
    missed = np.flatnonzero(vocabulary.accepted & ~vocabulary.accepted[vocabulary.lexicon.lemma])
    assert set(vocabulary.lexicon.words(missed)) - reviewed_words(vocabulary.language) == set()


@every_language
def test_the_data_comes_with_its_licence_and_credit(code):
    folder = load_vocabulary(code).language.folder
    assert "words.xz is derived from" in (folder / "LICENSE").read_text(encoding="utf-8")
    assert "Robyn Speer" in (folder / "CREDITS.md").read_text(encoding="utf-8")
