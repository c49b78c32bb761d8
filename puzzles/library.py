"""Making and checking puzzles from Python, with no database, settings or secret."""

import datetime as dt
import json
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from puzzles.dates import parse_date, utc_now
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import InputError, PuzzlesError, quoted, unknown
from puzzles.games.document import Document, parse_document
from puzzles.games.protocol import DIFFICULTIES, Difficulty, Fault, NoPuzzleError
from puzzles.games.registry import load_game
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.settings import Series
from puzzles.settings.load import problem_with
from puzzles.settings.model import CLIMBING_WEEK, known_game, known_language
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.answers import read_answer
from puzzles.words.language import load_language
from puzzles.words.vocabulary import load_vocabulary

__all__ = ["Document", "Fault", "InputError", "NoPuzzleError", "PuzzlesError", "check", "generate"]

ANY_DAY = dt.date(2000, 1, 5)
"""A medium day. It stands in when no date is given, so that a seed gives the same puzzle tomorrow."""


def generate(
    game: str,
    *,
    language: str = "en",
    words: Iterable[str] | None = None,
    clue: str | None = None,
    seed: int | str | None = None,
    difficulty: Difficulty | None = None,
    date: dt.date | str | None = None,
    options: Mapping[str, Any] | None = None,
    message: str | None = None,
    **more_options: Any,
) -> Document:
    """A checked puzzle. See docs/api.md."""
    game, language, today = known_game(game), known_language(language), utc_now().date()
    if difficulty not in (None, *DIFFICULTIES):
        raise unknown("difficulty", str(difficulty), DIFFICULTIES)
    if clue is not None and words is None:
        raise InputError("a clue is for your own words: give `words` too")
    if not isinstance(message, str | None):
        raise InputError(f"`message` is a string, not {quoted(message)}")
    model = load_game(game).options_model
    try:
        chosen = model.model_validate({**(options or {}), **more_options})
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, (game, *first["loc"])))
        raise InputError(f"{where}: {problem_with(first, list(model.model_fields))}") from None
    day = (
        None
        if date is None
        else parse_date(str(date.date() if isinstance(date, dt.datetime) else date), today)
    )
    recipes = DailyRecipes(
        Series(language, game, "optional", CLIMBING_WEEK, 0, chosen),
        secrets.token_hex() if seed is None else str(seed),
        Newsroom(language),
        difficulty,
        None if words is None else _folded(words, language),
        clue and plain_text(clue, "clue"),
        message,
        keeps_occasions=day is not None,
    )
    return recipes.document(day or ANY_DAY).model_copy(update={"date": day or today})


def check(document: Document | Mapping[str, Any] | str | bytes) -> list[Fault]:
    """Every rule that a document breaks. It may also be given as JSON, decoded or not."""
    try:
        parsed = parse_document(json.loads(document) if isinstance(document, str | bytes) else document)
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"the document is not JSON: {error}") from None
    return load_game(parsed.game).check(parsed.parsed(), load_vocabulary(parsed.language))


def _folded(words: Iterable[str], language: str) -> tuple[Word, ...]:
    """In their order, each once."""
    if isinstance(words, str) or not (texts := list(words)) or not all(isinstance(t, str) for t in texts):
        raise InputError(
            f"`words` is a list of one or more strings, such as ['sun', 'rain'], not {quoted(words)}"
        )
    distinct: dict[str, Word] = {}
    for word in (read_answer(text, load_language(language).alphabet) for text in texts):
        distinct.setdefault(word.word, word)
    return tuple(distinct.values())
