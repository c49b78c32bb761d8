from dataclasses import replace

import pytest

from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.blocklist import Blocklist, load_blocklist
from puzzles.words.language import load_language
from puzzles.words.lexicon import Rated, build_lexicon
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary

GERMAN = load_language("de")
RATED = [
    Rated("Aal", 3.0),
    Rated("Aale", 2.99, "Aal"),
    Rated("Bob", 5.0, featurable=False),
    Rated("Gift", 4.0),
    Rated("Mist", 4.0),
]


@pytest.fixture
def vocabulary():
    blocklist = Blocklist(banned=frozenset({"MIST", "MURKS"}), sensitive=frozenset({"GIFT"}))
    return Vocabulary(GERMAN, build_lexicon(GERMAN.alphabet, RATED), blocklist)


@pytest.mark.parametrize(
    ("word", "accepted", "featured"),
    [
        ("AAL", True, True),
        ("AALE", True, False),
        ("BOB", True, False),
        ("GIFT", False, False),
        ("MIST", False, False),
        ("MURKS", False, False),
    ],
)
def test_tiers(vocabulary, word, accepted, featured):
    assert (vocabulary.accepts(word), vocabulary.features(word)) == (accepted, featured)
    assert vocabulary.count_featured([word, "AAL"]) == featured + 1


def test_a_blocked_word_that_is_not_listed_blocks_no_other(vocabulary):
    unlisted = replace(vocabulary, blocklist=Blocklist(frozenset({"MURKS"})))
    assert unlisted.accepted.all()


def test_an_unlisted_word_is_its_own_lemma_and_as_rare_as_can_be(vocabulary):
    assert (vocabulary.lemma("AALE"), vocabulary.lemma("HECHTE")) == ("AAL", "HECHTE")
    assert vocabulary.rarity("AAL") < vocabulary.rarity("HECHTE") == 1


def test_letters_are_counted_in_featured_words_only(vocabulary):
    counts = dict(zip(GERMAN.alphabet.letters, vocabulary.letter_counts, strict=True))
    assert {letter: count for letter, count in counts.items() if count} == {"A": 2, "L": 1}


def test_sensitive_words_are_in_the_blocked_trie_only(vocabulary):
    def holds(trie):
        return {word for word in ("GIFT", "MURKS") if trie.find(GERMAN.alphabet.encode(word)) != NOWHERE}

    assert holds(vocabulary.banned_trie) == {"MURKS"}
    assert holds(vocabulary.blocked_trie) == {"GIFT", "MURKS"}


def test_the_digest_changes_when_a_word_changes_tier(vocabulary):
    moved = Blocklist(banned=frozenset({"MIST"}), sensitive=frozenset({"GIFT", "MURKS"}))
    assert replace(vocabulary, blocklist=moved).digest != vocabulary.digest


def test_blocklists_are_folded_and_may_have_comments(tmp_path):
    (tmp_path / "banned.txt").write_text("\ufeff# None of these\r\nSoße  soßen # nor\r\n", encoding="utf-8")
    (tmp_path / "sensitive.txt").write_text("\nKa\u0308se\n", encoding="utf-8")
    assert load_blocklist(replace(GERMAN, folder=tmp_path)) == Blocklist({"SOSSE", "SOSSEN"}, {"KÄSE"})


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("This is shit!", ["SHIT"]),
        ("Down the Storm-drain, in a storm's wake", ["STORM", "STORMDRAIN"]),
        ("a storm  drain", ["STORM", "STORMDRAIN"]),
        ("Brainstorms: the pen is blue, and who're you?", []),
        ("Ω storm Ω drain", ["STORM"]),
        ("", []),
    ],
)
def test_blocked_words_and_phrases_are_found_whole(text, found):
    assert amended_vocabulary("en", Amendments(banned=("STORM", "STORMDRAIN"))).blocked_in(text) == found


def test_a_bonus_ruling_is_kept_for_a_word_that_is_not_listed():
    assert amended_vocabulary("en", Amendments(bonus=("TRAILMIX",))).ruled_bonus == {"TRAILMIX"}
