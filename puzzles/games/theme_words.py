"""Which of a theme's words a puzzle may require, and which an easy day prefers."""

from collections.abc import Iterable

from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary

KNOWN_TO_CHILDREN, KNOWN_TO_ADULTS, LITTLE_KNOWN = range(3)
ENOUGH_KNOWN = 10


def requirable(words: Iterable[Word], vocabulary: Vocabulary) -> list[Word]:
    """A word that editors made bonus is never required, whichever theme lists it."""
    return [word for word in words if word.word not in vocabulary.ruled_bonus]


def obscurity(word: Word, theme: Theme, vocabulary: Vocabulary) -> int:
    index = vocabulary.lexicon.find(word.word)
    if word.word in theme.children or (index != NOWHERE and vocabulary.for_children[index]):
        return KNOWN_TO_CHILDREN
    parts = [vocabulary.alphabet.try_fold(part) for part in word.display.replace("-", " ").split()]
    known = vocabulary.features(word.word) or all(map(vocabulary.features, parts))
    return KNOWN_TO_ADULTS if known else LITTLE_KNOWN


def well_known_first(words: Iterable[Word], theme: Theme, vocabulary: Vocabulary) -> list[Word]:
    """Equals keep their order. The little-known words are left out if enough others remain."""
    ranks = {word: obscurity(word, theme, vocabulary) for word in words}
    ordered = sorted(ranks, key=ranks.__getitem__)
    known = [word for word in ordered if ranks[word] < LITTLE_KNOWN]
    return known if len(known) >= ENOUGH_KNOWN else ordered
