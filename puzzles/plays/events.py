"""What a page says of a play."""

import datetime as dt
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from puzzles.errors import InputError
from puzzles.store.tables import SlotKey

MOST_BYTES = 16 * 1024


class Event(BaseModel):
    """Other fields are dropped unread."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    language: str = Field(pattern=r"^[\w-]{1,64}$")
    date: dt.date
    series: str = Field(pattern=r"^[\w.-]{1,64}$")
    revision: int = Field(ge=1)
    event: Literal["start", "end"]
    outcome: Literal["won", "lost", "revealed"] | None = None
    seconds: float | None = Field(None, ge=0)
    hints: int | None = Field(None, ge=0)
    found: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _ends_somehow(self) -> Self:
        if self.event == "end" and not self.outcome:
            raise ValueError("an end needs an outcome: won, lost or revealed")
        return self

    @property
    def key(self) -> SlotKey:
        return SlotKey(self.date, self.language, self.series)


def parse_event(body: bytes) -> Event:
    try:
        return Event.model_validate_json(body)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(map(str, first["loc"])) or "the event"
        raise InputError(f"{where}: {first['msg'].removeprefix('Value error, ')}") from None
