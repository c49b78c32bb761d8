"""The Dutch list, and the spelling rules by which its forms follow their lemmas."""

import pytest

from puzzles.words.families import family_of
from puzzles.words.vocabulary import load_vocabulary


def tier(spelling):
    vocabulary = load_vocabulary("nl")
    word = vocabulary.alphabet.fold(spelling)
    if word in vocabulary.blocklist:
        return "banned" if word in vocabulary.blocklist.banned else "sensitive"
    return "featured" if vocabulary.features(word) else "accepted" if vocabulary.accepts(word) else "unlisted"


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("featured", "hij ijs ijsje tijd rijden vrijheid"),
        ("featured", "supermarkt supermarkten hoofdstad hoofdsteden"),
        ("featured", "liep gelopen opgebeld wandelt verdeelt kopieert geëist evalueerde"),
        ("featured", "kinderen balletje musea ideeën commerciële groter aardse studente"),
        ("featured", "hoera negeren knikker kneuzen flikkeren piste sekse"),
        ("accepted", "ellenden factors opbellend kanker lijve tonele soest socialen"),
        ("accepted", "staatsloterij walkman teenager tentoon tweedes voedingstoffen nietsnut"),
        ("featured", "antilope ingewanden toename overzees"),
        ("unlisted", "hendrik tiffany und nov haastrecht enz negerhut"),
        ("sensitive", "verdomme lul verkrachtte"),
        ("banned", "kut hoeren negers fuck"),
    ],
)
def test_words_are_in_their_tier(expected, spellings):
    assert {word: tier(word) for word in spellings.split()} == dict.fromkeys(spellings.split(), expected)


@pytest.mark.parametrize(
    ("word", "forms", "strangers"),
    [
        ("aanvallen", "AANVIEL AANGEVALLEN AANVALT", "VALLEN AANVALLER"),
        ("zweten", "ZWEETTE GEZWEET", "ZWETERIG"),
        ("bom", "BOMMEN BOMMETJE", "BOMEN BOOM"),
        ("boom", "BOMEN BOOMPJE", "BOMMEN BOM"),
        ("schip", "SCHEPEN SCHEEPJE", "SCHIPPER"),
    ],
)
def test_a_family_follows_the_spelling_rules(word, forms, strangers):
    found = {form.word for form in family_of("nl", load_vocabulary("nl").alphabet.word(word))}
    assert set(forms.split()) <= found
    assert not found & set(strangers.split())
