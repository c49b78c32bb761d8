"""What a game offers to editors beyond the `Game` protocol: `EDITING`, in its folder's `editing.py`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Generic, NamedTuple

from pydantic import Field

from puzzles.errors import InputError
from puzzles.games.grid import Cell, Letters
from puzzles.games.protocol import BANNED, Difficulty, Game, O, P, Request
from puzzles.games.registry import load_game, load_part
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

BY_ACCIDENT = "by accident"
"""How a sighting ends when its word is on the board, but in no list."""

Respelled = Annotated[
    tuple[Letters, ...],
    Field(
        max_length=200,
        exclude_if=lambda words: not words,
        description="For the checker: the answers whose `display` is not their letters, as 7Up for SEVENUP.",
    ),
]


class Teaser(NamedTuple):
    """What feeds and link previews may show of a puzzle. It gives no answer away."""

    clue: str | None = None
    tiles: Sequence[Sequence[str]] = ()
    """The board's rows before the first move. A cell outside its shape is empty."""


def blanked(grid: Sequence[Sequence[str]], cells: Iterable[Sequence[int]]) -> list[list[str]]:
    """The grid with these cells empty."""
    tiles = [list(row) for row in grid]
    for row, column in cells:
        tiles[row][column] = ""
    return tiles


class Sighting(NamedTuple):
    """A banned word on show."""

    word: str
    how: str
    """The rest of a sentence that starts with the word, as in `is an answer`."""
    cells: Sequence[Cell] = ()

    def __str__(self) -> str:
        return f"{self.word} {self.how}"


class Wish(NamedTuple):
    """The hidden words that an editor asks for."""

    wanted: Sequence[Word]
    new: Word | None
    """The one of them that was just added."""
    spare: Sequence[Word]
    """The rest of the theme."""


class Editing(Generic[P, O]):
    """As it stands, a game whose puzzles can be re-rolled and no more. A game overrides what it has."""

    takes_rulings = False
    """Whether a word can change between bonus and required while the board stays."""
    fixed_words = 0
    """How many of the first `hidden_words` can be swapped but not dropped."""
    extra_name = "Bonus words"
    takes_message = False
    shapes: Sequence[str] = ()
    """The outlines that `shaped` knows by name."""
    sights_sensitive = False
    """Whether `sightings` covers sensitive words too. If not, the checker is asked about those."""

    def __init__(self, game: Game[P, O]) -> None:
        self.game = game

    def clue(self, puzzle: P) -> str | None:
        return None

    def teaser(self, fields: Mapping[str, Any]) -> Teaser:
        """From a document's `puzzle` as it stands, since parsing would cost more than the picture does."""
        return Teaser()

    def shaped(self, options: O, shape: str) -> O:
        """The options for a board of this outline, or for a full one if it is empty."""
        raise InputError(f"{self.game.id} has no shape to change")

    def with_clue(self, puzzle: P, clue: str) -> P:
        raise InputError(f"{self.game.id} has no clue to change")

    def hidden_words(self, puzzle: P) -> tuple[Word, ...]:
        """The words that an editor may drop, add and swap, as `Request.words` takes them."""
        return ()

    def completed(self, wish: Wish, vocabulary: Vocabulary, options: O) -> tuple[Word, ...]:
        """A list that makes a board, with the `new` word and all it can of the others `wanted`."""
        return tuple(wish.wanted)

    def extra_words(self, puzzle: P) -> Iterable[str]:
        """The folded words that count for a player, who can finish without them."""
        return ()

    def relisted(self, puzzle: P, vocabulary: Vocabulary) -> P:
        """The same board, with its lists of words brought up to this vocabulary."""
        return puzzle

    def with_rulings(self, puzzle: P, words: Iterable[str], vocabulary: Vocabulary) -> P:
        """The same board, on which these folded words stand as they do in this vocabulary."""
        return self.relisted(puzzle, vocabulary)

    def removable_words(self, puzzle: P) -> Iterable[str]:
        """The folded words that `without_word` can take out."""
        return ()

    def without_word(self, puzzle: P, word: str, request: Request[O]) -> P:
        """The puzzle with the rest kept, in which this folded word no longer counts."""
        raise InputError(f"{word} cannot be taken out of this puzzle: re-roll it instead")

    def parts(self, puzzle: P) -> dict[str, str]:
        """The pieces that can be replaced one by one: a label for editors, by id."""
        return {}

    def with_new_part(self, puzzle: P, part: str, request: Request[O]) -> P:
        raise InputError(f"{self.game.id} has no parts to replace: re-roll it instead")

    def changed_parts(self, before: P, after: P) -> list[str]:
        """Their labels."""
        return []

    def without_bans(self, puzzle: P, request: Request[O]) -> P | None:
        """The puzzle with only those parts replaced that show a blocked word. None if it must go whole."""
        return None

    def message(self, puzzle: P) -> str:
        """The hidden message, which is empty when there is none."""
        return ""

    def with_message(self, puzzle: P, text: str, request: Request[O]) -> P:
        raise InputError(f"{self.game.id} has no hidden message")

    def landmarks(self, puzzle: P) -> dict[str, list[str]]:
        """What a regular player would notice coming back, besides answers and themes, by a plural label."""
        return {}

    def can_trace(self, puzzle: P, word: str) -> bool:
        """Whether a player could enter these folded letters and be judged on them, be they a word or not.

        Anyone may send the letters, so an override counts its steps.
        """
        return False

    def objection(self, theme: Theme, vocabulary: Vocabulary, options: O) -> str | None:
        """Why the theme cannot fill a board, if it cannot."""
        return None if self.game.suits(theme, vocabulary, options) else "the theme does not suit this game"

    def sightings(self, puzzle: P, vocabulary: Vocabulary) -> Iterator[Sighting]:
        """Where the banned words show. An override agrees with the checker, and is quick enough for years."""
        for fault in self.game.check(puzzle, vocabulary):
            if fault.rule == BANNED:
                yield Sighting("A banned word", f"shows: {fault.detail}")

    def themed_options(self, options: O) -> O:
        """Those of an occasion's day, when the game takes a theme at every difficulty if it can."""
        return options

    def themed_difficulty(self, nearest: Difficulty, options: O) -> Difficulty | None:
        """The difficulty at which the game takes a theme: `nearest` itself, if it does there."""
        choices: tuple[Difficulty, ...] = (nearest, "medium", "easy", "hard")
        return next((choice for choice in choices if self.game.wants_theme(choice, options)), None)


AnyEditing = Editing[Any, Any]


@cache
def load_editing(game_id: str) -> AnyEditing:
    module = load_part(game_id, "editing")
    editing: AnyEditing = module.EDITING if module else Editing(load_game(game_id))
    return editing
