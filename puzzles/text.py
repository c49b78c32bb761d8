"""Text that people type, and that they read."""

import unicodedata

from puzzles.errors import InputError

LONGEST_TEXT = 500


def plain_text(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """Typed text on one line, without the control characters that terminals and databases trip on."""
    if len(text) > longest:
        raise InputError(f"the {what} has {len(text):,} characters, and the limit is {longest}: shorten it")
    kept = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join("".join(kept).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
