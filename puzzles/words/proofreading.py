"""Faults in a pack of themes that reading can find, without making a board."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.words.alphabet import Word
from puzzles.words.answers import is_respelled
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary

FEWEST_WORDS = 14
SHORTEST_LISTED = 3
MOST_SHARED = 0.5
"""Two themes that share more than this much of the smaller pool are one theme."""
MOST_ALIKE = 0.9


class Flaw(NamedTuple):
    theme: str
    rule: str
    detail: str

    def __str__(self) -> str:
        return f"{self.theme}: {self.rule}: {self.detail}"


def proofread(themes: Sequence[Theme], vocabulary: Vocabulary) -> list[Flaw]:
    flaws = [Flaw(theme.id, *found) for theme in themes for found in _alone(theme, vocabulary)]
    return [*flaws, *_alike_pools(themes), *_alike_clues(themes, vocabulary)]


def _alone(theme: Theme, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    answers = (*theme.spangrams, *theme.words)
    counts = Counter(word.word for word in answers)
    if len(pool := {word.word for word in theme.words}) < FEWEST_WORDS:
        yield "thin", f"it has {len(pool)} words, and needs {FEWEST_WORDS}"
    yield from (("repeated", f"{word} stands twice") for word, count in counts.items() if count > 1)
    for stale in sorted(set(theme.unlisted) - set(counts)):
        yield "spelling", f"{stale} is under `unlisted`, but not in the theme"
    clue = _words_of(theme.clue, vocabulary)
    clue_lemmas = set(map(vocabulary.lemma, clue))
    for word, display in answers:
        parts = _words_of(display, vocabulary)
        listed = all(part in vocabulary.lexicon or len(part) < SHORTEST_LISTED for part in parts)
        known = listed or word in vocabulary.lexicon or word in theme.unlisted
        if not (known or is_respelled(Word(word, display), vocabulary.alphabet)):
            yield "spelling", f"{display!r} is not in the word list: correct it, or add it to `unlisted`"
        if any(part in vocabulary.blocklist for part in (word, *parts)):
            yield "blocked", f"{display!r} is or has a blocked word"
        if vocabulary.lemma(word) in clue_lemmas or word in _runs(clue):
            yield "giveaway", f"the clue gives away {display!r}"
    yield from (("blocked", f"the clue has {word}") for word in clue if word in vocabulary.blocklist)


def _words_of(text: str, vocabulary: Vocabulary) -> list[str]:
    words = []
    for part in re.findall(r"[^\W\d_]+", text):  # an apostrophe parts words too: l’eau has EAU
        try:
            words.append(vocabulary.alphabet.fold(part))
        except InputError:
            words.append(part.upper())  # a clue may quote another alphabet
    return words


def _runs(words: Sequence[str]) -> set[str]:
    return {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}


def _sharing(themes: Sequence[Theme], words: Callable[[Theme], Iterable[str]]) -> Counter[tuple[int, int]]:
    """For each pair of positions, how many words the two themes have in common."""
    holders = defaultdict(list)
    for position, theme in enumerate(themes):
        for word in sorted(set(words(theme))):
            holders[word].append(position)
    return Counter(pair for positions in holders.values() for pair in combinations(positions, 2))


def _alike_pools(themes: Sequence[Theme]) -> Iterator[Flaw]:
    for (first, second), shared in _sharing(themes, lambda theme: (w.word for w in theme.words)).items():
        if shared > MOST_SHARED * min(len(themes[first].words), len(themes[second].words)):
            yield Flaw(themes[second].id, "duplicate", f"it shares {shared} words with {themes[first].id}")
    for first, second in _sharing(themes, lambda theme: (w.word for w in theme.spangrams)):
        yield Flaw(themes[second].id, "duplicate", f"it shares a spangram with {themes[first].id}")


def _alike_clues(themes: Sequence[Theme], vocabulary: Vocabulary) -> Iterator[Flaw]:
    clues = {theme.id: _words_of(theme.clue, vocabulary) for theme in themes}
    for pair in _sharing(themes, lambda theme: clues[theme.id]):
        first, second = (themes[position] for position in pair)
        match = SequenceMatcher(None, " ".join(clues[first.id]), " ".join(clues[second.id]))
        if match.quick_ratio() > MOST_ALIKE and match.ratio() > MOST_ALIKE:
            yield Flaw(second.id, "duplicate", f"its clue is much like {first.clue!r}, of {first.id}")
