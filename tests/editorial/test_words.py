import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.editorial import bans, words
from puzzles.errors import InputError
from puzzles.games.registry import GAME_IDS
from puzzles.pipeline.runs import run_nightly
from puzzles.words.additions import with_words
from puzzles.words.alphabet import Alphabet
from puzzles.words.lexicon import Rated, build_lexicon
from tests.sites import day, key, published

SPELLINGS = st.sets(st.text("abä", min_size=1, max_size=4), min_size=1, max_size=12)


def typed(*texts, language="en"):
    return [words.typed_word(language, text) for text in texts]


@given(SPELLINGS, SPELLINGS)
def test_added_words_join_a_lexicon_and_leave_the_listed_ones_as_they_were(listed, added):
    old = build_lexicon(Alphabet("ABÄ"), [Rated(word, len(word), min(listed)) for word in sorted(listed)])
    new = with_words(old, added)

    def entry(lexicon, word):
        at = lexicon.find(word.upper())
        return lexicon.display(at), lexicon.rank[at], lexicon.zipf(at), lexicon.word(lexicon.lemma[at])

    assert [new.word(at) for at in range(len(new))] == sorted(word.upper() for word in listed | added)
    assert sorted(new.rank) == list(range(len(new)))
    assert all(entry(new, word) == entry(old, word) for word in listed)
    assert all(entry(new, word)[::3] == (word, word.upper()) for word in added - listed)


def test_a_word_that_the_list_lacks_is_added_with_its_spelling_until_it_is_forgotten(new_site):
    site, standings = new_site(), []
    for standing in "required", "bonus", None:
        with site.store.writing() as session:
            if standing:
                words.rule(session, "en", typed("Blorpé"), standing, site.actor())
            else:
                words.forget(session, "en", typed("BLORPE"), site.actor())
        vocabulary = site.newsroom("en").vocabulary(day(0))
        standings.append((vocabulary.accepts("BLORPE"), vocabulary.features("BLORPE")))
        if standing:
            assert vocabulary.lexicon.display(vocabulary.lexicon.find("BLORPE")) == "Blorpé"
    assert standings == [(True, True), (True, False), (False, False)]


def test_every_game_is_made_under_the_rulings_and_a_board_lists_an_added_word(new_site, tmp_path):
    site = new_site(games=GAME_IDS, days_ahead=0)
    plain = new_site(home=tmp_path / "plain", days_ahead=0)
    run_nightly(plain)
    grid = published(plain, key())["puzzle"]["grid"]
    invented = ["".join(row[:4]) for row in grid]
    with site.store.writing() as session:
        words.rule(session, "en", typed(*invented), "bonus", site.actor())
        words.rule(session, "en", typed("blorp", "aardwolf"), "required", site.actor())
    assert run_nightly(site).published.total() == len(GAME_IDS)
    assert set(invented) & set(published(site, key())["puzzle"]["bonus"])


def test_a_ban_ends_on_its_last_day_and_a_later_ban_replaces_it(new_site):
    site = new_site()
    with site.store.writing() as session:
        words.ban(session, "en", typed("flood"), day(2), site.actor())
    assert [site.newsroom("en").vocabulary(day(n)).accepts("FLOOD") for n in (2, 3)] == [False, True]
    with site.store.writing() as session:
        words.ban(session, "en", typed("flood"), None, site.actor())
    assert site.newsroom("en").banned(day(900)) == {"FLOOD"}
    assert site.newsroom("sv").banned(day(0)) == set()


def test_the_forms_of_a_word_are_found_from_any_of_them():
    forms = [word.word for word in words.forms_of("en", *typed("floods"))]
    assert forms[0] == "FLOODS"
    assert {"FLOOD", "FLOODED"} <= set(forms)
    assert "FLOODLIGHT" not in forms


@pytest.mark.parametrize("text", ["", "at", "r2d2", "a" * 41, "汉字汉"])
def test_what_cannot_be_a_word_on_a_board_is_refused(text):
    with pytest.raises(InputError):
        typed(text)


def test_the_shipped_blocklist_cannot_be_overruled(new_site):
    site = new_site()
    blocked = typed(max(site.newsroom("en").vocabulary(day(0)).blocklist.banned))
    with site.store.writing() as session:
        with pytest.raises(InputError, match="shipped blocklist"):
            words.rule(session, "en", blocked, "bonus", site.actor())
        with pytest.raises(InputError, match="shipped blocklist"):
            bans.lift_form(session, "en", blocked[0], site.actor())
