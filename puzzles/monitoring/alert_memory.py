"""Which alerts were sent, and when.

It is kept twice: in the database, which every worker sees, and in the home, for when the database is down.
"""

import datetime as dt
from contextlib import suppress
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from puzzles.errors import OutageError
from puzzles.store.database import Store
from puzzles.store.queries import recall, remember

FACT = "alerts"
FILE_BYTES = 16_384
"""The file is padded and written in place, so that a full disk can be reported once like any other fault."""


class Sent(BaseModel):
    as_of: AwareDatetime = dt.datetime.min.replace(tzinfo=dt.UTC)
    topics: dict[str, AwareDatetime] = {}


class AlertMemory:
    def __init__(self, home: Path, store: Store | None) -> None:
        self._file, self._store = home / "alerts.json", store

    def read(self) -> Sent:
        copies = [Sent()]
        with suppress(OSError, ValidationError):
            copies.append(Sent.model_validate_json(self._file.read_bytes()))
        if self._store:
            with suppress(OutageError, ValidationError), self._store.reading() as session:
                copies.append(Sent.model_validate_json(recall(session, FACT) or ""))
        return max(copies, key=lambda sent: sent.as_of)

    def write(self, sent: Sent) -> None:
        text = sent.model_dump_json()
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch()
            with self._file.open("r+b") as file:
                file.write(text.encode().ljust(FILE_BYTES))
                file.truncate()
        if self._store:
            with suppress(OutageError), self._store.writing() as session:
                remember(session, FACT, text)
