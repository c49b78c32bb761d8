"""The envelope around every puzzle, as printed by `puzzles generate` and published in the bucket."""

import datetime as dt
import json
from functools import cache
from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationError, create_model, model_validator
from pydantic_core import to_jsonable_python

from puzzles.errors import InputError
from puzzles.games.protocol import Difficulty, Model
from puzzles.games.registry import load_game
from puzzles.sponsors import Sponsor

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=to_jsonable_python)


def _is_none(value: object) -> bool:
    return value is None


class Document(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    schema_version: Literal[1] = Field(1, alias="schema")
    game: str
    series: str = Field(
        "", description="The id in the document's address. A game's own series has the game's."
    )
    language: str
    date: dt.date
    number: int | None = Field(
        None, ge=0, le=10**9, exclude_if=_is_none, description="Its number in the series, if it has one."
    )
    revision: int = Field(ge=1)
    difficulty: Difficulty
    occasion: str | None = Field(None, exclude_if=_is_none, description="The occasion that its theme is for.")
    sponsor: Sponsor | None = Field(None, exclude_if=_is_none)
    note: str | None = Field(None, exclude_if=_is_none, description="Why a published puzzle was corrected.")
    puzzle: dict[str, Any]

    @model_validator(mode="before")
    @classmethod
    def _of_its_game(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "game" in fields and not fields.get("series"):
            return fields | {"series": fields["game"]}
        return fields

    def to_json(self) -> str:
        return compact_json(self.envelope() | {"puzzle": self.puzzle})

    def envelope(self) -> dict[str, Any]:
        """All but the puzzle, which is as JSON has it already, and is too large to copy for nothing."""
        return self.model_dump(mode="json", exclude={"puzzle"})

    def parsed(self) -> Any:
        """The puzzle as its game's model."""
        try:
            return load_game(self.game).puzzle_model.model_validate(self.puzzle)
        except ValidationError as error:
            raise _malformed(error, "puzzle") from None


def compact_json(value: object) -> str:
    return _ENCODER.encode(value)


def parse_document(value: object) -> Document:
    """A document from decoded JSON."""
    try:
        return Document.model_validate(value)
    except ValidationError as error:
        raise _malformed(error) from None


def document_schema(game_id: str) -> dict[str, Any]:
    """The JSON Schema of one game's documents."""
    puzzle_model: Any = load_game(game_id).puzzle_model
    return dict(json.loads(_schema_text(game_id, puzzle_model)))


@cache
def _schema_text(game_id: str, puzzle_model: type[Model]) -> str:
    fields: dict[str, Any] = {"game": Literal[game_id], "puzzle": puzzle_model}
    model = create_model(game_id, __base__=Document, **fields)
    return compact_json(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}
    )


def _malformed(error: ValidationError, *outer: str) -> InputError:
    first = error.errors()[0]
    where = ".".join(map(str, (*outer, *first["loc"]))) or "document"
    return InputError(f"{where}: {first['msg'].removeprefix('Value error, ')}")
