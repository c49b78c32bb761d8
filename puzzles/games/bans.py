"""The one definition of "shows a banned word", for generating, scanning and releasing."""

from puzzles.games.editing import BY_ACCIDENT, Editing, Sighting, load_editing
from puzzles.games.protocol import Model
from puzzles.games.registry import blamed_on
from puzzles.games.standards import ACCIDENTS
from puzzles.games.wording import blocked_wording
from puzzles.words.vocabulary import Vocabulary


def shown_bans(game_id: str, puzzle: Model, vocabulary: Vocabulary) -> list[Sighting]:
    """Where blocked words show: on the board, in the lists, in a phrase, in the clue or in the message.

    There is one sighting for each word and way of showing. A hand-made board is forgiven its accidents.
    """
    seen = every_sighting(game_id, puzzle, vocabulary)
    forgiven = ACCIDENTS in getattr(puzzle, "overruled", ())
    return [sighting for sighting in seen if not (forgiven and is_accident(sighting, vocabulary))]


def is_accident(sighting: Sighting, vocabulary: Vocabulary) -> bool:
    """Whether the word is merely on the board, and only a shipped list blocks it."""
    return sighting.how.endswith(BY_ACCIDENT) and sighting.word not in vocabulary.ruled_banned


def every_sighting(game_id: str, puzzle: Model, vocabulary: Vocabulary) -> list[Sighting]:
    editing = load_editing(game_id)
    with blamed_on(game_id):
        seen = list(editing.sightings(puzzle, vocabulary))
        if not seen and vocabulary.blocklist.sensitive and not editing.sights_sensitive:
            seen += Editing.sightings(editing, puzzle, vocabulary)
        wording = editing.clue(puzzle), editing.hidden_words(puzzle), editing.message(puzzle)
    seen += (Sighting(word, how) for word, how in blocked_wording(vocabulary, *wording))
    return list({sighting[:2]: sighting for sighting in seen}.values())
