"""Answers as people type them. `7Up=SEVENUP` is shown as 7Up, and spelled SEVENUP on the board."""

import re
import unicodedata

from puzzles.errors import InputError, quoted
from puzzles.words.alphabet import Alphabet, Word

SPELLED = "="
LONGEST_DISPLAY = 80
EXAMPLE = f"7Up{SPELLED}SEVENUP"


def read_answer(text: str, alphabet: Alphabet) -> Word:
    shown, sign, spelled = text.rpartition(SPELLED)
    if not sign:
        try:
            return alphabet.word(text)
        except InputError as error:
            if not re.search(r"[0-9&+.!?@%/]", text) or not any(map(str.isalpha, text)):
                raise
            raise InputError(f"{error}. To show it so, add its letters, as in {EXAMPLE}") from None
    visible = (" " if each.isspace() else each for each in shown if each.isspace() or each.isprintable())
    display = " ".join(unicodedata.normalize("NFC", "".join(visible)).split())
    if not display or not spelled.strip():
        raise InputError(
            f"{quoted(text)} needs what is shown before {SPELLED} and its letters after: {EXAMPLE}"
        )
    if len(display) > LONGEST_DISPLAY:
        raise InputError(f"{quoted(display)} is over {LONGEST_DISPLAY} characters long: shorten it")
    return Word(alphabet.fold(spelled.strip()), display)


def is_respelled(answer: Word, alphabet: Alphabet) -> bool:
    """Whether it is shown otherwise than it is spelled."""
    return alphabet.try_fold(answer.display) != answer.word


def as_typed(answer: Word, alphabet: Alphabet) -> str:
    """The text that `read_answer` makes this of."""
    return f"{answer.display}{SPELLED}{answer.word}" if is_respelled(answer, alphabet) else answer.display
