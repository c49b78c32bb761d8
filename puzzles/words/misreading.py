"""Words from a file whose encoding is only a guess."""

import re
from contextlib import suppress

from puzzles.errors import InputError, quoted
from puzzles.textfile import NAME_THE_ENCODING
from puzzles.words.language import Language

PLAUSIBLE = re.compile(r"[\w’]*[’œ][\w’]*")
"""Mac Roman's í and ú pass for an apostrophe and a ligature, so only the language can tell them."""


def require_well_read(text: str, language: Language) -> None:
    """Refuse text that was taken for Windows-1252, and shows that it is not."""
    language.alphabet.require_well_read(text)
    for word in PLAUSIBLE.findall(text):
        with suppress(UnicodeError):
            meant = word.encode("cp1252").decode("mac-roman")
            if meant.isalpha() and _frequency(meant, language) > _frequency(word, language):
                raise InputError(
                    f"{quoted(word)} looks like a misread {quoted(meant)}: retype it, {NAME_THE_ENCODING}"
                )


def _frequency(word: str, language: Language) -> float:
    """0 with an apostrophe at either end, which wordfreq would pass over: `aqu’` is not `aqu`."""
    import wordfreq

    code = language.code.partition("-")[0]
    if code not in wordfreq.available_languages():
        return 0
    return 0 if word.strip("’") != word else float(wordfreq.word_frequency(word, code))
