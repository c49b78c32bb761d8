"""Three kinds of broken rule, and the marks by which a puzzle tells its checker what an editor decided.

A plain `Fault` breaks a rule of soundness, which nobody may do. An editor may let the other two stand.
"""

import hashlib
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from puzzles.games.protocol import BANNED, Fault
from puzzles.words.vocabulary import Vocabulary

MOST_REMOVED = 20_000
ACCIDENTS = "accidents"
"""In `overruled`: a hand-made board, on which a word of the shipped blocklists may be traced by accident."""


class Shortfall(Fault):
    """A standard of quality that is not met. Its detail is a whole sentence, in an editor's words."""


class Outdated(Fault):
    """A disagreement with today's word list, as a puzzle made from an earlier one may have."""


class Accident(Fault):
    """A word of the shipped blocklists that can merely be traced. Only a hand-made board may have one."""


Overruled = Annotated[
    tuple[Annotated[str, Field(max_length=40)], ...],
    Field(
        max_length=40,
        exclude_if=lambda rules: not rules,
        description="For the checker: the rules of quality, or of a later word list, that were overruled.",
    ),
]
Removed = Annotated[
    tuple[Annotated[str, Field(pattern="^[0-9a-f]{12}$")], ...],
    Field(
        max_length=MOST_REMOVED,
        exclude_if=lambda marks: not marks,
        description="For the checker: a hash of each word that is on the board, but that an editor took out.",
    ),
]


def may_be_overruled(fault: Fault) -> bool:
    return isinstance(fault, Shortfall | Outdated)


def not_overruled(faults: Iterable[Fault], overruled: tuple[str, ...]) -> list[Fault]:
    kept = (fault for fault in faults if not (isinstance(fault, Accident) and ACCIDENTS in overruled))
    return [fault for fault in kept if not (may_be_overruled(fault) and fault.rule in overruled)]


def traced_ban(word: str, detail: str, vocabulary: Vocabulary) -> Fault:
    """The editors' own bans hold on every board."""
    return (Fault if word in vocabulary.ruled_banned else Accident)(BANNED, detail)


def removal_mark(word: str) -> str:
    """Stands for a word in `removed`, so that what was taken out is not printed in the document after all."""
    return hashlib.sha256(word.encode()).hexdigest()[:12]


def not_removed(words: Iterable[str], removed: tuple[str, ...]) -> set[str]:
    marks = set(removed)
    return {word for word in words if not marks or removal_mark(word) not in marks}
