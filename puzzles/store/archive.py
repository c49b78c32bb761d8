"""A look into a database before the settings are known to be sound. It creates and migrates nothing."""

from contextlib import closing, suppress
from pathlib import Path

from puzzles.errors import PuzzlesError
from puzzles.store.database import connect
from puzzles.store.schema import stored_version
from puzzles.store.slots import stored_series
from puzzles.store.tables import Slot
from puzzles.store.uploads import published_games


def games_in_archive(address: str) -> set[str]:
    """The games that it has published. One that cannot be read has published none."""
    if _is_absent(address):
        return set()
    with suppress(PuzzlesError), closing(connect(address)) as store, store.reading() as session:
        return published_games(session)
    return set()


def series_in_archive(address: str) -> set[tuple[str, str]] | None:
    """The language and id of each series that it has published, or None if it cannot be read."""
    if _is_absent(address):
        return set()
    with suppress(PuzzlesError), closing(connect(address)) as store:
        if stored_version(store) is None:
            return set()
        with store.reading() as session:
            return {(code, name) for code, name, _ in stored_series(session, Slot.published_at.is_not(None))}
    return None


def _is_absent(address: str) -> bool:
    return address.startswith("sqlite:///") and not Path(address.removeprefix("sqlite:///")).exists()
