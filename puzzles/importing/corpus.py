"""A publisher's corpus: counting it, what it would do to the featured words, and removing it."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.editorial.audit import Actor, log
from puzzles.errors import InputError, PuzzlesError
from puzzles.games.making import Recipe
from puzzles.games.protocol import DIFFICULTIES
from puzzles.games.registry import load_game
from puzzles.importing.preview import MOST_NAMED, Entry, Preview, short_name, some_of
from puzzles.importing.readers.corpusfile import DESCRIPTIONS, CorpusReader, Layout
from puzzles.importing.readers.formulas import write_csv
from puzzles.importing.readers.headings import Column
from puzzles.importing.readers.tally import Tally
from puzzles.pipeline.context import Pipeline
from puzzles.store.database import Session
from puzzles.store.queries import upsert
from puzzles.store.tables import OwnCorpus
from puzzles.textfile import NAME_THE_ENCODING
from puzzles.words.amendments import Amendments, amended_vocabulary
from puzzles.words.corpus import Corpus
from puzzles.words.vocabulary import Vocabulary, load_vocabulary
from puzzles.workbench.bench import made

ENOUGH_FEATURED = 10_000
"""See docs/files.md for what the games do with fewer."""
COMMON_INITIAL = 100
"""A letter that starts this many featured words is in any whole corpus."""
MOST_SKIPS_LISTED = 1000
UNLISTED = "(other words)"


class Counted(NamedTuple):
    corpus: Corpus
    name: str
    notes: list[str]
    spoiled: int = 0
    skipped: tuple[str, ...] = ()
    """The first of the rows that were left out."""
    skips: int = 0


def count_corpus(
    files: Iterable[tuple[IO[bytes], str]], language: str, reader: CorpusReader, skip_bad: bool = False
) -> Counted:
    """Several files add up to one corpus."""
    skipped, skips = list[str](), 0

    def skip(error: InputError) -> None:
        nonlocal skips
        if (skips := skips + 1) <= MOST_SKIPS_LISTED:
            skipped.append(str(error))

    reader = dataclasses.replace(reader, on_bad=skip) if skip_bad else reader
    tally, names = Tally(load_vocabulary(language).lexicon), []
    layouts: dict[Layout, list[str]] = {}
    for file, name in files:
        layout, counted = reader.read(file, name)
        tally.add(counted)
        names.append(short_name(name))
        layouts.setdefault(layout, []).append(names[-1])
    notes = [f"Read as {DESCRIPTIONS[layout]}: {some_of(alike)}." for layout, alike in layouts.items()]
    name = names[0] + (f" and {len(names) - 1:,} more" if names[1:] else "")
    return Counted(tally.corpus(name), name, notes, tally.spoiled, tuple(skipped), skips)


def preview_corpus(pipeline: Pipeline, language: str, counted: Counted) -> Preview:
    newsroom, today = pipeline.newsroom(language), pipeline.today(language)
    before = newsroom.vocabulary(today)
    amendments = newsroom.amendments(today).model_copy(update={"corpus": counted.corpus})
    after = amended_vocabulary(language, amendments)

    def write(session: Session, actor: Actor) -> None:
        row = {"language": language, "name": counted.name, "packed": counted.corpus.packed}
        upsert(session, OwnCorpus, [row])
        log(session, actor, "imported a corpus", f"{language}: {counted.name}")

    entry = Entry(
        "corpus", described(counted.corpus), described(newsroom.corpus) if newsroom.corpus else None
    )
    outcome = [
        f"Featured words: {after.featured.sum():,}, where there are now {before.featured.sum():,}.",
        *_examples("Newly featured", after.featured & ~before.featured, after),
        *_examples("No longer featured", before.featured & ~after.featured, before),
    ]
    warnings = list(_doubts(after)) or list(_failures(pipeline, language, amendments))
    if counted.spoiled:
        warnings.append(
            f"Words spoiled by another encoding: {counted.spoiled:,}. To mend them, {NAME_THE_ENCODING}."
        )
    unlisted = counted.skips - len(counted.skipped)
    return Preview([entry], write, counted.notes, warnings, outcome, list(counted.skipped), unlisted)


def described(corpus: Corpus) -> str:
    total, counts = corpus.counts()
    return (
        f"{total:,} words of text, with {len(counts):,} different listed words (digest {corpus.digest[:8]})"
    )


def remove_corpus(session: Session, language: str, actor: Actor) -> None:
    """Later puzzles go by the shipped frequencies again."""
    stored = _stored(session, language)
    session.delete(stored)
    log(session, actor, "removed a corpus", f"{language}: {stored.name}")


def export_corpus(session: Session, language: str) -> bytes:
    total, counts = Corpus(_stored(session, language).packed).counts()
    commonest = sorted(counts.items(), key=lambda pair: -pair[1])
    rows = [(UNLISTED, total - sum(counts.values())), *commonest]
    return write_csv((Column.WORD, Column.COUNT), ((word.lower(), str(count)) for word, count in rows))


def _stored(session: Session, language: str) -> OwnCorpus:
    if stored := session.get(OwnCorpus, language):
        return stored
    raise InputError(f"no corpus has been imported for {language}: it goes by the shipped frequencies")


def _examples(label: str, which: NDArray[np.bool_], vocabulary: Vocabulary) -> Iterator[str]:
    lexicon, indices = vocabulary.lexicon, np.flatnonzero(which)
    if commonest := indices[np.argsort(lexicon.rank[indices])][:MOST_NAMED].tolist():
        yield f"{label}: {len(indices):,}, such as {', '.join(map(lexicon.display, commonest))}."


def _doubts(vocabulary: Vocabulary) -> Iterator[str]:
    if (featured := int(vocabulary.featured.sum())) < ENOUGH_FEATURED:
        yield (
            f"The corpus is too small: it leaves {featured:,} featured words, and the word games need about "
            f"{ENOUGH_FEATURED:,}. With fewer they repeat themselves, or fail to make puzzles."
        )
    usual, own = map(_initials, (load_vocabulary(vocabulary.language.code), vocabulary))
    if missing := np.flatnonzero((usual >= COMMON_INITIAL) & (own == 0)).tolist():
        letters = ", ".join(vocabulary.alphabet.letters[code] for code in missing)
        yield f"No featured word starts with {letters}. If the corpus comes in parts, import them together."


def _failures(pipeline: Pipeline, language: str, amendments: Amendments) -> Iterator[str]:
    """Enough words may still be the wrong ones, so each game tries its hardest day that has no theme."""
    for series in pipeline.settings.scheduled:
        game, options = series.game, series.options
        days = [d for d in DIFFICULTIES if d in series.week and not load_game(game).wants_theme(d, options)]
        if series.language == language and days:
            try:
                made(Recipe(game, language, days[-1], 0, options, None, amendments))
            except PuzzlesError as failure:
                yield f"With this corpus, {game} made no {days[-1]} puzzle in a trial: {failure}."


def _initials(vocabulary: Vocabulary) -> NDArray[np.intp]:
    """By letter: how many featured words it starts."""
    codes = vocabulary.lexicon.codes
    first_letters = codes.data[codes.offsets[:-1][vocabulary.featured]]
    return np.bincount(first_letters, minlength=len(vocabulary.alphabet.letters))
