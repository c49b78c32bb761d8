"""Brazilian Portuguese: reading its huge dictionary, and the list that comes of it."""

import pytest

from puzzles.language_builder.affixes import Dictionary
from puzzles.language_builder.attested import add_attested
from puzzles.language_builder.draft import Draft
from puzzles.language_builder.recipe import HunspellSource
from puzzles.words.vocabulary import load_vocabulary

AFFIXES = """
PFX D Y 1
PFX D 0 des .
SFX V Y 3
SFX V ar o ar
SFX V ar áreis ar
SFX V ar á ar
SFX M Y 2
SFX M r mento r
SFX M r mentos r
"""


def attested(*stems):
    source = HunspellSource(
        package="sample", attested_only=True, deriving_flags=["M"], fragments=["^V ar á$"]
    )
    draft = Draft()
    add_attested(draft, Dictionary(AFFIXES, "\n".join(["9", *stems])), source, "pt")
    return draft


def test_a_word_that_the_corpus_has_brings_its_unseen_forms_but_no_fragment():
    assert set(attested("nadar/V", "zurrafar/V", "Recife").levels) == {"nadar", "nado", "nadáreis"}


def test_each_prefix_and_derivation_must_be_in_the_corpus_itself():
    draft = attested("ligar/DVM", "almoçar/DVM")
    assert {"desligo", "ligamentos", "desligamento"} <= draft.levels.keys()
    assert not {"desalmoço", "almoçamento"} & draft.levels.keys()
    assert draft.inflections["desligar"] == {"desligar", "desligo", "desligáreis"}


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (
            "featured",
            "ônibus celular trem professoras pães papéis fizeram cantávamos aberta aula veado negro",
        ),
        ("accepted", "autocarro telemóvel ecrã facto cantáveis cantaste cantáramos oxigênios cágado"),
        ("unlisted", "comemo lisboa fev the projecto"),
        ("sensitive", "merdas cagou estuprada"),
        ("banned", "putas foderam viado fuck"),
    ],
)
def test_words_are_in_their_tier(expected, spellings):
    vocabulary = load_vocabulary("pt")

    def tier(word):
        if word in vocabulary.blocklist:
            return "banned" if word in vocabulary.blocklist.banned else "sensitive"
        if vocabulary.features(word):
            return "featured"
        return "accepted" if vocabulary.accepts(word) else "unlisted"

    tiers = {word: tier(vocabulary.alphabet.fold(word)) for word in spellings.split()}
    assert tiers == dict.fromkeys(tiers, expected)
