"""Where a newsroom's banned words show in a puzzle: on its board, in its lists and in its clue."""

import dataclasses
import re
import unicodedata
from functools import lru_cache

from puzzles.games.bans import shown_bans
from puzzles.games.editing import Sighting, load_editing
from puzzles.games.protocol import Model
from puzzles.games.registry import blamed_on
from puzzles.words.blocklist import Blocklist
from puzzles.words.language import load_language
from puzzles.words.vocabulary import Vocabulary, load_vocabulary

LONGEST_PHRASE = 4
"""In words. A ban on `New York` is kept as NEWYORK, which a clue may show in pieces."""


def sightings(game: str, puzzle: Model, language: str, banned: frozenset[str]) -> list[Sighting]:
    """One for each word and way of showing."""
    if not banned:
        return []
    return shown_bans(game, puzzle, _banning_only(language, banned))


def in_text(game: str, puzzle: Model, language: str, banned: frozenset[str]) -> list[Sighting]:
    """What no checker reads: the clue, and the parts of an answer such as `storm drain`."""
    with blamed_on(game):
        clue, answers = load_editing(game).clue(puzzle), load_editing(game).hidden_words(puzzle)
    in_clue = banned_among(clue or "", language, banned)
    return [Sighting(word, "is in the clue") for word in in_clue] + [
        Sighting(word, f"is part of the answer {answer.display}")
        for answer in answers
        for word in banned_among(answer.display, language, banned)
        if word != answer.word
    ]


def banned_among(text: str, language: str, banned: frozenset[str]) -> list[str]:
    fold = load_language(language).alphabet.try_fold
    words = [fold(word) for word in re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text))]
    phrases = (words[at : at + count + 1] for at in range(len(words)) for count in range(LONGEST_PHRASE))
    return sorted(banned.intersection(map("".join, phrases)))


@lru_cache(maxsize=16)
def _banning_only(language: str, banned: frozenset[str]) -> Vocabulary:
    return dataclasses.replace(load_vocabulary(language), blocklist=Blocklist(banned), ruled_banned=banned)
