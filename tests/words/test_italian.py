"""What is particular to the Italian list: verbs that its dictionary scatters, pronouns, and blasphemy."""

import pytest

from puzzles.words.vocabulary import load_vocabulary


def tier(spelling):
    vocabulary = load_vocabulary("it")
    word = vocabulary.alphabet.fold(spelling)
    if word in vocabulary.blocklist:
        return "banned" if word in vocabulary.blocklist.banned else "sensitive"
    return "featured" if vocabulary.features(word) else "accepted" if vocabulary.accepts(word) else "unlisted"


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        pytest.param("featured", "mai amiche amici uova uomini attrice città spiagge", id="everyday"),
        pytest.param("featured", "cerchiamo mangerò finiscono parlò parlarono", id="regular verbs"),
        pytest.param("featured", "preso scelgono verrebbe vanno disse prodotto", id="irregular verbs"),
        pytest.param("featured", "scopa chiavi tromba finocchio cachi verifica cazzuola", id="innocent"),
        pytest.param("accepted", "parlasti mangiassimo mangiar allegrie", id="bookish forms"),
        pytest.param("accepted", "dirglielo dimmi facendolo", id="pronouns in the corpus"),
        pytest.param("accepted", "casatiello finferli burqa", id="added"),
        pytest.param("unlisted", "mimetizzameli dellamico doverebbero obbedo paolo ecc", id="no words"),
        pytest.param("sensitive", "culi incazzato stupri zingari", id="coarse"),
        pytest.param("banned", "cazzo puttane negri porcodio diocane fuck", id="obscene"),
    ],
)
def test_italian_words_are_in_their_tier(expected, spellings):
    assert {word: tier(word) for word in spellings.split() if tier(word) != expected} == {}
