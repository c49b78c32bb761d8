"""What a puzzle says off its board: its clue, and the parts of an answer such as `storm drain`."""

from collections.abc import Iterable, Iterator

from puzzles.errors import InputError, quoted
from puzzles.games.grid import WordEntry
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary


def banned_parts(answer: Word | WordEntry, vocabulary: Vocabulary) -> list[str]:
    """A word that is only sensitive may be part of an innocent phrase, as in `sperm whale`.

    What an answer is shown as need not be its letters, and may be no blocked word either.
    """
    whole = vocabulary.alphabet.try_fold(answer.display)
    if whole == answer.word and answer.display.isalpha():
        return []
    found = [word for word in vocabulary.blocked_in(answer.display) if word != answer.word]
    shown = whole or vocabulary.alphabet.try_fold("".join(filter(str.isalpha, answer.display)))
    return [word for word in found if word == shown or word in vocabulary.blocklist.banned]


def blocked_wording(
    vocabulary: Vocabulary, clue: str | None, answers: Iterable[Word | WordEntry], message: str = ""
) -> Iterator[tuple[str, str]]:
    """Each blocked word, with the rest of a sentence that says where it stands."""
    for text, how in (clue or "", "is in the clue"), (message, "is in the hidden message"):
        yield from ((word, how) for word in vocabulary.blocked_in(text))
    for answer in answers:
        for word in banned_parts(answer, vocabulary):
            yield word, f"is part of the answer {' '.join(answer.display.split())}"


def why_blocked(answer: Word, vocabulary: Vocabulary) -> str | None:
    """The rest of a sentence that starts with the answer, if it cannot be one."""
    if answer.word in vocabulary.blocklist:
        return "is a blocked word"
    parts = banned_parts(answer, vocabulary)
    return f"has the banned word {parts[0]} in it" if parts else None


def require_unblocked(text: str, what: str, vocabulary: Vocabulary) -> None:
    if found := vocabulary.blocked_in(text):
        raise InputError(f"the {what} {quoted(text)} has the blocked word {found[0]} in it: reword it")
