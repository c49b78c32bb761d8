"""The tables, which are worked out in bulk, say what a plain reading of the words would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.games.lexagons.ramp import demands
from puzzles.games.lexagons.reading import Lines, WordSpotter
from puzzles.games.lexagons.sequels import SLOT
from puzzles.games.lexagons.stock import Shape, stock_of
from puzzles.games.lexagons.tables import WIDTH, banned_starts, shunned
from puzzles.words.trie import build_trie
from puzzles.words.vocabulary import load_vocabulary


def runs(letters, past=0):
    return {letters[first:end] for end in range(past + 1, len(letters) + 1) for first in range(end)}


@given(st.frozensets(st.text("AB", min_size=1, max_size=5)), st.text("AB", max_size=8), st.integers(0, 8))
def test_the_spotter_finds_each_word_that_ends_past_a_place(words, letters, past):
    assert set(WordSpotter(words).inside(letters, past)) == words & runs(letters, past)
    assert WordSpotter(words).any_inside(letters) == bool(words & runs(letters))


@given(st.sets(st.text("AB", min_size=1, max_size=5)), st.lists(st.text("AB", min_size=1, max_size=6)))
def test_lines_read_all_at_once_as_they_would_one_by_one(words, texts):
    alphabet = load_vocabulary("en").alphabet
    lines, trie = Lines(texts, alphabet), build_trie(sorted(map(alphabet.encode, words)))
    assert set(lines.holding(trie)) == {n for n, text in enumerate(texts) if words & runs(text)}
    starting = {n for n, text in enumerate(texts) if any(word.startswith(text) for word in words)}
    assert set(lines.starting(trie)) == starting


@pytest.mark.parametrize(
    ("language", "letters"), [("en", "ASS"), ("en", "BIT"), ("sv", "ÖVN"), ("de", "SCH")]
)
def test_a_starts_sets_hold_what_they_should(language, letters):
    vocabulary = load_vocabulary(language)
    stock, lexicon, bad = stock_of(vocabulary), vocabulary.lexicon, shunned(vocabulary)
    indecent = banned_starts(vocabulary)
    # A start that is itself blocked, or begins a banned word, has no goals: its neighbour stands in.
    refused = letters in indecent or bool(bad & runs(letters))
    assert (letters in stock.start_letters) != refused
    known = sorted(stock.start_letters)
    start = stock.start(stock.start_letters.index(next(each for each in known if each >= letters)))
    heads = {word[:end] for word in bad for end in range(3, len(word) + 1)}
    asked = demands("regular", 1, "easy")
    for goal in range(0, len(start.words), len(start.words) // 40 + 1):
        word, place = start.words[goal], start.places[goal]
        later = start.words[goal + 1].ljust(WIDTH) if goal + 1 < len(start.words) else ""
        assert (lexicon.word(place), bad & runs(word)) == (word, set())
        for n in range(3, len(word) + 1):
            sets = start.vowel, start.within, start.decent, start.unfinished, start.last
            assert [*(each[n] >> goal & 1 for each in sets), start.risky[goal] >> n & 1] == [
                word[n : n + 1] in stock.vowels,
                n == len(word),
                word[:n] not in indecent,
                word[:n] not in lexicon,
                not later.startswith(word[:n]),
                bool(heads & runs(word[:n], n - 1)),
            ]
        common = lexicon.centizipf[place] >= asked.least_centizipf
        allowed = common or (lexicon.lemma[place] == place and vocabulary.for_children[place])
        assert start.goals(asked) >> goal & 1 == (allowed and len(word) in asked.lengths)
        commoner = start.commoner[start.sixteenths[goal]]
        others = [other for number, other in enumerate(start.places) if commoner >> number & 1]
        assert (lexicon.rank[others] < lexicon.rank[place]).all()


def test_sequels_follow_the_last_two_letters_in_featured_words(bikes):
    stock = stock_of(bikes)

    def sequels(letters, *shape):
        first, stop = stock.sequels(letters, Shape(*shape))
        return [stock.sequel_text[at : at + SLOT].strip() for at in range(first, stop, SLOT)]

    assert sequels("BIK", 1, True, False)[0] == "I"
    assert sorted(sequels("BIK", 1, True, False)) == ["A", "E", "I"]
    assert sorted(sequels("BIK", 3, True, True)) == ["ERS", "ING", "INI"]
    assert (sequels("BIK", 1, True, True), sequels("BIK", 2, False, False)) == (["E"], [])
