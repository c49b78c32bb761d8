"""The figures of a word list, and the words to read to judge it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from puzzles.language_builder.verdicts import lemmas_judged
from puzzles.words.families import family_of
from puzzles.words.rarity import corpus_zipfs
from puzzles.words.vocabulary import Vocabulary
from puzzles.words.wordfile import SHORTEST

READ_FROM_CENTIZIPF = 200


class Recall(NamedTuple):
    """Counts of folded forms, without the lemmas themselves."""

    listed: int
    found: int
    extra: int


def figures(vocabulary: Vocabulary) -> str:
    unseen = np.mean(vocabulary.lexicon.centizipf[vocabulary.accepted] == 0)
    return (
        f"{vocabulary.accepted.sum():,} accepted ({unseen:.0%} unseen), "
        f"{vocabulary.featured.sum():,} featured, "
        f"{vocabulary.for_children.sum():,} for children, "
        f"{(vocabulary.grim & vocabulary.accepted).sum():,} grim, "
        f"{len(vocabulary.blocklist.banned):,} banned, {len(vocabulary.blocklist.sensitive):,} sensitive"
    )


def featured_words(vocabulary: Vocabulary) -> list[str]:
    return [vocabulary.lexicon.display(index) for index in np.flatnonzero(vocabulary.featured).tolist()]


def unread_lemmas(vocabulary: Vocabulary) -> list[str]:
    """The accepted lemmas that no verdict names, ordered by their commonest form."""
    lexicon, folder = vocabulary.lexicon, vocabulary.language.folder
    judged = lemmas_judged(folder, "known") | lemmas_judged(folder, "unknown")
    read = set(map(vocabulary.alphabet.try_fold, judged))
    forms = np.flatnonzero(lexicon.centizipf >= READ_FROM_CENTIZIPF)
    lemmas = dict.fromkeys(lexicon.lemma[forms[np.argsort(lexicon.rank[forms])]].tolist())
    return [lexicon.display(at) for at in lemmas if vocabulary.accepted[at] and lexicon.word(at) not in read]


def unlisted_tokens(vocabulary: Vocabulary, listed: int) -> list[str]:
    """The corpus tokens that the list lacks, from the commonest down to its `listed`th accepted word.

    Most are names, abbreviations or foreign. The real words among them are the ones a player would miss.
    """
    lacking = []
    for token in corpus_zipfs(vocabulary.language.code):
        word = vocabulary.alphabet.try_fold(token) if token.isalpha() else ""
        if len(word) < SHORTEST or word in vocabulary.blocklist:
            continue
        if word not in vocabulary.lexicon:
            lacking.append(token)
        elif (listed := listed - 1) == 0:
            break
    return lacking


def family_recall(vocabulary: Vocabulary, path: Path) -> Recall:
    """How many of the listed forms a ban catches, in a file with a lemma and its forms on each line."""
    listed = found = extra = 0
    for line in path.read_text(encoding="utf-8").splitlines():
        if words := [vocabulary.alphabet.word(text) for text in line.partition("#")[0].split()]:
            wanted = {form.word for form in words if form.word in vocabulary.lexicon} - {words[0].word}
            family = {form.word for form in family_of(vocabulary.language.code, words[0])[1:]}
            listed, found, extra = (
                listed + len(wanted),
                found + len(family & wanted),
                extra + len(family - wanted),
            )
    return Recall(listed, found, extra)
