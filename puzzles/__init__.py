"""Daily Puzzles: generate, review and publish puzzles as a static site. docs/api.md lists what is public."""

from typing import TYPE_CHECKING

from puzzles import aliases

if TYPE_CHECKING:
    from puzzles.errors import InputError, PuzzlesError
    from puzzles.games.document import Document
    from puzzles.games.protocol import Fault, NoPuzzleError
    from puzzles.library import check, generate

__all__ = ["Document", "Fault", "InputError", "NoPuzzleError", "PuzzlesError", "check", "generate"]

aliases.install()


def __getattr__(name: str) -> object:
    """On first use, so that `puzzles --help` does not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from puzzles import library

    return getattr(library, name)
