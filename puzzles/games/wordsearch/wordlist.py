"""Which words to hide: all of a given list, or a choice from a theme's pool."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from puzzles.errors import InputError, quoted
from puzzles.games.protocol import Difficulty
from puzzles.games.theme_words import requirable
from puzzles.games.wording import why_blocked
from puzzles.games.wordsearch.model import MOST_WORDS, SHORTEST_WORD, WordSearchOptions
from puzzles.words.alphabet import Word
from puzzles.words.themes import Theme, load_themes
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import Vocabulary

LEAST_THEME_WORDS = 4
_THEME_LETTERS = 60
"""A theme's letters, as a percentage of the cells. More would leave near misses no room."""
_LEAST_ROOM = 5 * LEAST_THEME_WORDS
_LONGEST_DISPLAY = 200
_MOST_NAMED = 5
_LETTERS = itemgetter(0)


def vet_list(
    given: Sequence[Word], vocabulary: Vocabulary, options: WordSearchOptions, difficulty: Difficulty
) -> list[Word]:
    """The given words, each once, or an InputError that says which cannot be hidden and why."""
    if not 1 <= len(given) <= MOST_WORDS:
        raise InputError(f"a word search takes 1 to {MOST_WORDS} words, not {len(given)}")
    first_spelling = dict(zip(map(_LETTERS, given), given, strict=True))
    if len(first_spelling) < len(given):
        first_spelling.update((word.word, word) for word in reversed(given))
    words, longest = list(first_spelling.values()), options.longest_word(difficulty)
    if not _plainly_fit(words, vocabulary, longest):
        _refuse([f"{quoted(w.display)} {why}" for w in words if (why := _objection(w, vocabulary, longest))])
    refuse_nested([pair for pair in nested_pairs(words) if len(pair[0].word) == len(pair[1].word)])
    if (letters := sum(map(len, first_spelling))) > options.cells:
        raise InputError(
            f"too many letters: the {len(words)} words have {letters}, and the grid has"
            f" {options.cells} cells. Remove some words, or raise `rows` and `columns`"
        )
    return words


def pool_of(theme: Theme, vocabulary: Vocabulary) -> list[Word]:
    """The theme's words that may be listed. Grim ones may only if a publisher's own theme has them."""
    words = requirable(theme.words, vocabulary)
    indices = (vocabulary.lexicon.find(word.word) for word in words)
    mild = [word for word, at in zip(words, indices, strict=True) if at == NOWHERE or not vocabulary.grim[at]]
    return mild if len(mild) < len(words) and theme in load_themes(vocabulary.language) else words


def usual_room(options: WordSearchOptions) -> int:
    return max(options.cells * _THEME_LETTERS // 100, _LEAST_ROOM)


def choose_from_pool(
    pool: Iterable[Word],
    vocabulary: Vocabulary,
    options: WordSearchOptions,
    difficulty: Difficulty,
    room: int | None = None,
) -> list[Word]:
    """Words in the pool's order, passing over each that cannot be used or cannot join those before it.

    They have at most `room` letters in all.
    """
    chosen: dict[str, Word] = {}
    letters: list[str] = []
    text = ""
    longest, room = options.longest_word(difficulty), usual_room(options) if room is None else room
    for word in pool:
        if len(word.word) > room or _objection(word, vocabulary, longest):
            continue
        lemma = vocabulary.lemma(word.word)
        both_ways = f"{word.word} {word.word[::-1]}"
        if lemma in chosen or word.word in text or any(map(both_ways.__contains__, letters)):
            continue
        chosen[lemma], text = word, f"{text} {both_ways}"
        letters.append(word.word)
        room -= len(word.word)
        if len(chosen) == options.theme_words:
            break
    return list(chosen.values())


def _plainly_fit(words: Sequence[Word], vocabulary: Vocabulary, longest: int) -> bool:
    """One look at a whole list of single words that are written as they are hidden, as most lists are."""
    letters, displays = zip(*words, strict=True)
    return (
        SHORTEST_WORD <= min(map(len, letters)) <= max(map(len, letters)) <= longest
        and vocabulary.alphabet.spells("".join(letters))
        and " ".join(displays).upper() == " ".join(letters)
        and vocabulary.blocklist.blocked.isdisjoint(letters)
    )


def _objection(word: Word, vocabulary: Vocabulary, longest: int) -> str | None:
    if len(word.word) < SHORTEST_WORD:
        return f"has fewer than {SHORTEST_WORD} letters: remove it"
    if len(word.word) > longest:
        return f"is longer than the grid ({len(word.word)} letters, where {longest} fit): use a larger grid"
    if not vocabulary.alphabet.spells(word.word):
        return f"has a letter outside the alphabet {vocabulary.alphabet.letters}: remove it"
    if why := why_blocked(word, vocabulary):
        return f"{why}: remove it"
    if len(word.display) > _LONGEST_DISPLAY:
        return f"is written with more than {_LONGEST_DISPLAY} characters: shorten it"
    return None


def _inside(word: Word, other: Word) -> bool:
    return word.word in other.word or word.word[::-1] in other.word


def nested_pairs(words: Sequence[Word]) -> list[tuple[Word, Word]]:
    """Each word that reads inside another, forwards or backwards, with that other."""
    if not (repeated := _repeated(tuple(map(_LETTERS, words)))):
        return []
    suspects = [word for word in words if word.word in repeated]
    return [
        (word, other)
        for word in suspects
        for other in words
        if _inside(word, other) and (len(word.word), word.word) < (len(other.word), other.word)
    ]


@lru_cache(maxsize=1)
def _repeated(words: tuple[str, ...]) -> frozenset[str]:
    """One scan of the longer words clears nearly every word, and spares comparing it with each other."""
    repeated, longer = list[str](), ""
    for word in sorted(words, key=len, reverse=True):
        if word in longer:
            repeated += word, word[::-1]
        longer = f"{longer} {word} {word[::-1]}"
    return frozenset(repeated)


def refuse_nested(pairs: Sequence[tuple[Word, Word]]) -> None:
    _refuse(
        [
            f"{quoted(word.display)} lies {'' if word.word in other.word else 'backwards '}inside"
            f" {quoted(other.display)}, so it would be in the grid twice: remove one of them"
            for word, other in pairs
        ]
    )


def _refuse(problems: Sequence[str]) -> None:
    if problems:
        more = [f"and {len(problems) - _MOST_NAMED} more"] if len(problems) > _MOST_NAMED else []
        raise InputError("; ".join([*problems[:_MOST_NAMED], *more]))
