"""From a recipe to a checked puzzle, for any game. Nothing is stored or printed by another route."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import Field

from puzzles.errors import InputError
from puzzles.games.bans import every_sighting, is_accident
from puzzles.games.editing import load_editing
from puzzles.games.protocol import (
    BANNED,
    Difficulty,
    Evidence,
    Fault,
    Model,
    NoPuzzleError,
    Options,
    Request,
    TooManyBansError,
)
from puzzles.games.registry import load_game
from puzzles.games.rng import Rng, Turn
from puzzles.games.standards import ACCIDENTS, Shortfall, may_be_overruled
from puzzles.sponsors import Sponsor
from puzzles.words.alphabet import Word
from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.answers import is_respelled
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

SEARCHES = 3


@dataclass(frozen=True)
class Recipe:
    """All the inputs of one puzzle. It is small and holds no secret, so any worker can be sent it."""

    game: str
    language: str
    difficulty: Difficulty
    seed: int
    options: Options
    theme: Theme | None = None
    amendments: Amendments = field(default_factory=Amendments)
    words: tuple[Word, ...] | None = None
    clue: str | None = None
    turn: Turn | None = None
    message: str | None = None

    @property
    def vocabulary(self) -> Vocabulary:
        return amended_vocabulary(self.language, self.amendments)

    @property
    def request(self) -> Request[Any]:
        own = self.words, self.clue, self.turn, self.message
        return Request(self.seed, self.difficulty, self.vocabulary, self.options, self.theme, *own)


class Inputs(Model):
    """What a puzzle was made from, besides its theme and difficulty."""

    generator: int
    seed: str
    """In hexadecimal, since JSON readers lose the low bits of large numbers."""
    options: dict[str, Any]
    words: str
    """The digest of the word data, editors' changes included."""
    rulings: Amendments | None = Field(default=None, exclude_if=lambda rulings: rulings is None)
    """An editor's rulings for this puzzle alone."""
    dropped: tuple[str, ...] = Field(default=(), exclude_if=lambda words: not words)
    """The folded words that an editor took out, which a re-roll must not bring back."""
    added: tuple[Word, ...] = Field(default=(), exclude_if=lambda words: not words)
    """Those that an editor put in."""
    handmade: bool = Field(default=False, exclude_if=lambda handmade: not handmade)
    """The board was imported, and no seed makes it."""
    typed: tuple[Word, ...] = Field(default=(), exclude_if=lambda words: not words)
    """The list that an editor typed for this day, from which a re-roll takes its words too."""
    shape: str | None = Field(default=None, exclude_if=lambda shape: shape is None)
    """An editor's outline for this board. It is empty for a full grid, where the settings have a shape."""
    sponsor: Sponsor | None = Field(default=None, exclude_if=lambda sponsor: sponsor is None)
    """The day's own, in place of its theme's. It stays when the day gets another puzzle."""
    unsponsored: bool = Field(default=False, exclude_if=lambda unsponsored: not unsponsored)
    """An editor has taken the theme's sponsor off this puzzle."""


class Checked(Model):
    """A puzzle that has passed its checker."""

    puzzle: dict[str, Any]
    difficulty: Difficulty
    theme: Theme | None
    evidence: Evidence
    inputs: Inputs

    @property
    def sponsor(self) -> Sponsor | None:
        """The one that players see."""
        of_theme = self.theme.sponsor if self.theme and not self.inputs.unsponsored else None
        return self.inputs.sponsor or of_theme

    def noting(self, **inputs: object) -> "Checked":
        return self.model_copy(update={"inputs": self.inputs.model_copy(update=inputs)})

    def in_place_of(self, earlier: "Checked") -> "Checked":
        """With what an editor last decided about the day's sponsor, which holds for any board."""
        same = self.theme and earlier.theme and self.theme.id == earlier.theme.id
        unsponsored = (earlier if same else self).inputs.unsponsored
        return self.noting(sponsor=earlier.inputs.sponsor, unsponsored=unsponsored)

    def sponsored_by(self, sponsor: Sponsor | None) -> "Checked":
        """Whatever its theme says."""
        return self.noting(
            sponsor=sponsor, unsponsored=bool(not sponsor and self.theme and self.theme.sponsor)
        )


def stored_sponsor(theme: Mapping[str, Any] | None, inputs: Mapping[str, Any] | None) -> Sponsor | None:
    """As `Checked.sponsor`, from those two fields as they are stored."""
    theme, inputs = theme or {}, inputs or {}
    fields = inputs.get("sponsor") or (not inputs.get("unsponsored") and theme.get("sponsor"))
    return Sponsor.model_validate(fields) if fields else None


class BrokenPuzzleError(NoPuzzleError):
    """The checker refused a puzzle."""


def make(recipe: Recipe) -> Checked:
    """Generate and check. A search that ends without a puzzle is run again, from a seed that follows."""
    if recipe.words is not None and not load_game(recipe.game).takes_words:
        raise InputError(f"{recipe.game} takes no word list: leave it out")
    if recipe.message and not load_editing(recipe.game).takes_message:
        raise InputError(f"{recipe.game} takes no hidden message: leave it out")
    seed, later_seeds = recipe.seed, Rng(~recipe.seed)
    for _ in range(SEARCHES - 1):
        try:
            return _search(recipe, seed)
        except BrokenPuzzleError:
            raise  # a fault in the generator, which another seed would only hide
        except TooManyBansError:
            raise
        except NoPuzzleError:
            seed = later_seeds.bits()
    return _search(recipe, seed)


def checked(puzzle: Model, recipe: Recipe, overrule: bool = False) -> Checked:
    """Put a generated or edited puzzle through its checker.

    With `overrule` it need only be sound. The standards that it misses become warnings, and are noted in
    the puzzle, so that the checker lets them pass from then on.
    """
    game, vocabulary = load_game(recipe.game), recipe.vocabulary
    puzzle = _with_respellings(puzzle, recipe, trusted=overrule)
    faults = _faults(_marked(puzzle, ()) if overrule else puzzle, recipe)
    excused = [fault for fault in faults if overrule and may_be_overruled(fault)]
    if faults := [fault for fault in faults if not (overrule and may_be_overruled(fault))]:
        raise BrokenPuzzleError("; ".join(map(str, faults[:3])))
    seen = every_sighting(recipe.game, puzzle, vocabulary)
    accidents = [each for each in seen if ACCIDENTS in _overruled(puzzle) and is_accident(each, vocabulary)]
    if seen := [sighting for sighting in seen if sighting not in accidents]:
        raise BrokenPuzzleError("; ".join(str(Fault(BANNED, str(sighting))) for sighting in seen[:3]))
    if overrule:
        puzzle = _marked(puzzle, {fault.rule for fault in excused}, forgiving=bool(accidents))
    evidence = game.assess(puzzle, vocabulary)
    told = " ".join(evidence.warnings).split()
    traced = (f"The blocked word {sighting}." for sighting in accidents if sighting.word not in told)
    warnings = tuple(dict.fromkeys((*traced, *_sentences(excused), *evidence.warnings)))
    inputs = Inputs(
        generator=game.version,
        seed=f"{recipe.seed:016x}",
        options=recipe.options.model_dump(mode="json"),
        words=vocabulary.digest,
    )
    return Checked(
        puzzle=puzzle.model_dump(mode="json"),
        difficulty=recipe.difficulty,
        theme=recipe.theme,
        evidence=evidence.model_copy(update={"warnings": warnings}),
        inputs=inputs,
    )


def shortfalls(puzzle: Model, recipe: Recipe) -> list[str]:
    """A sentence for each standard of quality that the puzzle misses, overruled already or not."""
    return _sentences(_faults(_marked(puzzle, ()), recipe))


def _faults(puzzle: Model, recipe: Recipe) -> list[Fault]:
    theme = recipe.theme if recipe.words is None else None
    return load_game(recipe.game).check(puzzle, recipe.vocabulary, theme)


def _with_respellings(puzzle: Model, recipe: Recipe, trusted: bool) -> Model:
    """Tell the checker which answers a person asked to have shown otherwise than they are spelled."""
    if "respelled" not in type(puzzle).model_fields:
        return puzzle
    theme, alphabet = recipe.theme, recipe.vocabulary.alphabet
    given = recipe.words or ((*theme.spangrams, *theme.words) if theme else ())
    answers = load_editing(recipe.game).hidden_words(puzzle)
    words = tuple(w.word for w in answers if is_respelled(w, alphabet) and (trusted or w in given))
    return puzzle if words == vars(puzzle)["respelled"] else puzzle.model_copy(update={"respelled": words})


def _sentences(faults: list[Fault]) -> list[str]:
    return list(dict.fromkeys(fault.detail for fault in faults if isinstance(fault, Shortfall)))


def _overruled(puzzle: Model) -> tuple[str, ...]:
    return getattr(puzzle, "overruled", ())


def _marked(puzzle: Model, rules: Iterable[str], forgiving: bool = True) -> Model:
    """Only an import forgives accidents, so an edit keeps that mark and never adds it."""
    kept = [ACCIDENTS] if forgiving and ACCIDENTS in _overruled(puzzle) else []
    has_field = "overruled" in type(puzzle).model_fields
    return puzzle.model_copy(update={"overruled": tuple(sorted({*rules, *kept}))}) if has_field else puzzle


def _search(recipe: Recipe, seed: int) -> Checked:
    game, vocabulary = load_game(recipe.game), recipe.vocabulary
    puzzle = game.generate(replace(recipe.request, seed=seed))
    result = checked(puzzle, recipe)
    # Someone's own words, or a message that must fit, leave too little choice to promise the band.
    bound = recipe.words is None and not load_editing(recipe.game).message(puzzle)
    band = game.band(recipe.difficulty, vocabulary, recipe.options)
    if bound and not band.holds(result.evidence.measure):
        raise BrokenPuzzleError(
            f"{result.evidence.measure:g} {game.measure_name} is outside the {recipe.difficulty} band, "
            f"{band.low:g} to {band.high:g}"
        )
    return result
