"""A look into a database before the settings are known to be sound. It creates and migrates nothing."""

from contextlib import closing, suppress
from pathlib import Path

from puzzles.errors import PuzzlesError
from puzzles.store.database import connect
from puzzles.store.uploads import published_games


def games_in_archive(address: str) -> set[str]:
    """The games that it has published. One that cannot be read has published none."""
    if address.startswith("sqlite:///") and not Path(address.removeprefix("sqlite:///")).exists():
        return set()
    with suppress(PuzzlesError), closing(connect(address)) as store, store.reading() as session:
        return published_games(session)
    return set()
