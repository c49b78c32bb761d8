"""Where a newsroom's banned words show in a puzzle: on its board, in its lists and in its clue."""

import dataclasses
from functools import lru_cache

from puzzles.games.bans import shown_bans
from puzzles.games.editing import Sighting
from puzzles.games.protocol import Model
from puzzles.words.blocklist import Blocklist
from puzzles.words.vocabulary import Vocabulary, load_vocabulary


def sightings(game: str, puzzle: Model, language: str, banned: frozenset[str]) -> list[Sighting]:
    """One for each word and way of showing."""
    if not banned:
        return []
    return shown_bans(game, puzzle, _banning_only(language, banned))


@lru_cache(maxsize=16)
def _banning_only(language: str, banned: frozenset[str]) -> Vocabulary:
    return dataclasses.replace(load_vocabulary(language), blocklist=Blocklist(banned), ruled_banned=banned)
