"""What every game provides. The rest of the pipeline knows games only through this."""

from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar, get_args

from pydantic import BaseModel, ConfigDict

from puzzles.errors import PuzzlesError
from puzzles.games.rng import Turn
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

BANNED = "banned"
"""The rule that every checker names when a blocked word is listed or can be found where it may not."""
MANY_BANS = 200
"""With so many of the editors' bans, a search that keeps meeting blocked words blames them."""


class Model(BaseModel):
    """The base of everything in a document."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Options(BaseModel):
    """The base of a game's settings: its table in `puzzles.toml`. Every field has a default."""

    model_config = ConfigDict(frozen=True, extra="forbid")


P = TypeVar("P", bound=Model)
O = TypeVar("O", bound=Options)  # noqa: E741


class NoPuzzleError(PuzzlesError):
    """The search used up its steps. The input may be fine, and another seed may work."""


class TooManyBansError(NoPuzzleError):
    """Every candidate showed a banned word. Another seed is unlikely to help."""

    @classmethod
    def of(cls, what: str, vocabulary: Vocabulary) -> "TooManyBansError":
        return cls(
            f"found no {what} that keeps clear of the {len(vocabulary.ruled_banned):,} banned words: "
            "lift some bans, those on short and common words first"
        )


@dataclass(frozen=True)
class Request(Generic[O]):
    """Everything that a puzzle is a function of."""

    seed: int
    difficulty: Difficulty
    vocabulary: Vocabulary
    options: O
    theme: Theme | None = None
    """Set when the game wants one."""
    words: tuple[Word, ...] | None = None
    """Someone's own list, in its order, which replaces the theme's words. The band is then only an aim."""
    clue: str | None = None
    """The clue for `words`."""
    turn: Turn | None = None
    """The day's place in its series, by which a game can keep clear of what the days around it use."""
    message: str | None = None
    """A message to hide, in place of the theme's. Empty for none at all."""


class Fault(NamedTuple):
    """A broken rule."""

    rule: str
    detail: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.detail}"


class Band(NamedTuple):
    """The values of a game's measure that count as one difficulty, both ends included."""

    low: float
    high: float

    def holds(self, measure: float) -> bool:
        return self.low <= measure <= self.high


class Answer(Model):
    word: str
    display: str
    rarity: float


class Evidence(Model):
    """What an editor needs to judge a puzzle. It is worked out from the puzzle alone."""

    measure: float
    """The difficulty, in the game's own `measure_name`."""
    quality: float
    """From 0 to 1: the score by which the generator picks among its candidates."""
    measurements: dict[str, float]
    """Labelled for editors, as in `{"Bonus words": 212}`."""
    required: tuple[Answer, ...]
    """The words that a player needs to finish, rarest first."""
    warnings: tuple[str, ...]
    """Reasons to look closer, each a sentence. A good puzzle has none."""


class Game(Protocol[P, O]):
    """Importing a game must not import numba: kernels are imported where they are called."""

    @property
    def id(self) -> str: ...

    @property
    def version(self) -> int:
        """Raised whenever the same request would give another puzzle."""

    @property
    def puzzle_model(self) -> type[P]:
        """Refuses what is malformed or too large. What is well formed but wrong is for `check`."""

    @property
    def options_model(self) -> type[O]: ...

    @property
    def measure_name(self) -> str:
        """What difficulty is measured in, as in `required words`."""

    @property
    def takes_words(self) -> bool:
        """Whether a puzzle can be made from someone's own list."""

    def wants_theme(self, difficulty: Difficulty, options: O) -> bool: ...

    def suits(self, theme: Theme, vocabulary: Vocabulary, options: O) -> bool:
        """Whether the theme can make a puzzle, judged quickly and without a search."""

    def band(self, difficulty: Difficulty, vocabulary: Vocabulary, options: O) -> Band: ...

    def generate(self, request: Request[O]) -> P:
        """The best of many candidates inside the band.

        Raises InputError, at once, for a request that cannot work, and NoPuzzleError when the search ends.
        """

    def check(self, puzzle: P, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
        """Every broken rule. Shares no search code with `generate`. The theme is given where it is known."""

    def assess(self, puzzle: P, vocabulary: Vocabulary) -> Evidence:
        """The evidence for a puzzle that passes `check`."""


class Themeless:
    """The protocol's answers for a game that takes neither themes nor lists of words."""

    takes_words = False

    def wants_theme(self, difficulty: Difficulty, options: Options) -> bool:
        return False

    def suits(self, theme: Theme, vocabulary: Vocabulary, options: Options) -> bool:
        return False
