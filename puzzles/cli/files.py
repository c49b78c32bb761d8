"""`puzzles import` and `puzzles lists`: editors' files, in and out."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Literal

from cyclopts import App, Parameter

from puzzles.cli.reporting import report
from puzzles.cli.review import login_name
from puzzles.cli.terminal import Encoding
from puzzles.cli.wiring import open_pipeline
from puzzles.cli.words import Lang, Replace, search_stock
from puzzles.dates import parse_date
from puzzles.editorial.words import Standing
from puzzles.errors import InputError
from puzzles.importing.corpus import count_corpus, preview_corpus
from puzzles.importing.corpus import remove_corpus as drop_corpus
from puzzles.importing.handmade import MOST_PUZZLE_MEGABYTES, Wishes, preview_puzzles
from puzzles.importing.lists import Kind, export_list, preview_list
from puzzles.importing.preview import MOST_MEGABYTES, Preview, Source
from puzzles.importing.readers.corpusfile import CorpusReader
from puzzles.importing.readers.tables import BadRowsError
from puzzles.importing.themefile import MOST_THEME_MEGABYTES
from puzzles.pipeline.context import Pipeline
from puzzles.settings.model import known_language
from puzzles.textfile import MEGABYTE, name_of, opened, read_limited
from puzzles.words.language import load_language

MOST_SHOWN = 50
MOST_BOARDS = 7
File = Annotated[
    Path, Parameter(allow_leading_hyphen=True, help="Text, CSV, TSV or xlsx. `-` is standard input.")
]

Save = Annotated[bool, Parameter(help="Save it, all or nothing. Without this, only the preview is shown.")]
SkipBad = Annotated[
    bool,
    Parameter(
        negative=(),
        help="Leave out the rows that cannot be read, and list them, rather than refuse the file.",
    ),
]

import_ = App(
    name="import", help="Preview a file of puzzles, themes, words, bans or word counts, and save it."
)
lists = App(name="lists", help="Write the newsroom's lists as CSV, or remove its corpus.")


@import_.command
def puzzles(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    lang: Lang,
    series: str | None = None,
    date: str | None = None,
    save: Save = False,
    replace: Annotated[bool, Parameter(negative=())] = False,
    note: str = "",
    encoding: Encoding = None,
    skip_bad: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Take in hand-made puzzles, approved by you. Those of past dates go out at the next run.

    **Examples**

    ```
    puzzles import puzzles archive.jsonl --lang en
    puzzles import puzzles birds.ipuz --lang en --series wordsearch --date 2027-01-09 --save
    ```

    Parameters
    ----------
    file
        Documents as JSON, ipuz, or grids with their words in text, CSV or xlsx. `-` is standard input.
    series
        The series that they are for. By default each puzzle's own, or its game's.
    date
        Puzzles without a date take the series' days from this one on.
    replace
        Also overwrite days that are approved, pinned, withdrawn or published.
    note
        Tells players what changed, where a published puzzle is replaced.
    skip_bad
        Leave out the puzzles that are refused, and list them, rather than refuse the file.
    """
    language = _known(lang)
    source = Source(read_limited(file, MOST_PUZZLE_MEGABYTES), name_of(file), language, encoding, skip_bad)
    with open_pipeline() as pipeline:
        first = parse_date(date, pipeline.today(language)) if date else None
        with _offering_to_skip("puzzles"):
            preview = preview_puzzles(pipeline, source, Wishes(series, first, replace, note))
        _conclude(pipeline, preview, save)


@import_.command
def themes(
    file: File, /, *, lang: Lang, save: Save = False, encoding: Encoding = None, skip_bad: SkipBad = False
) -> None:
    """Add or replace themes, from the columns `clue`, `spangrams` and `words`.

    **Examples**

    ```
    puzzles import themes spring.xlsx --lang en
    puzzles import themes spring.xlsx --lang en --save
    ```
    """
    with open_pipeline() as pipeline:
        _conclude(pipeline, _preview(pipeline, "themes", file, lang, encoding, skip_bad), save)


@import_.command
def words(
    file: File,
    /,
    *,
    lang: Lang,
    standing: Literal["required", "bonus"] | None = None,
    save: Save = False,
    encoding: Encoding = None,
    skip_bad: SkipBad = False,
) -> None:
    """Add words to the word list, or make them required or bonus.

    **Examples**

    ```
    puzzles import words dialect.txt --lang sv --save
    puzzles import words too-hard.csv --lang en --standing bonus
    ```

    Parameters
    ----------
    standing
        For rows that give none. Without it, new words become bonus words, and others stay as they are.
    """
    with open_pipeline() as pipeline:
        _conclude(pipeline, _preview(pipeline, "words", file, lang, encoding, skip_bad, standing), save)


@import_.command
def bans(
    file: File,
    /,
    *,
    lang: Lang,
    save: Save = False,
    replace: Replace = False,
    shorten: Annotated[bool, Parameter(negative=())] = False,
    encoding: Encoding = None,
    skip_bad: SkipBad = False,
) -> None:
    """Ban words, for good or up to the date in the column `until`, and list the puzzles that show them.

    **Examples**

    ```
    puzzles import bans bans.csv --lang en
    puzzles import bans bans.csv --lang en --save --replace
    puzzles import bans public-list.txt --lang en --skip-bad --save
    ```

    Parameters
    ----------
    shorten
        Let the file's dates cut longer bans short.
    """
    if replace and not save:
        raise InputError("--replace changes puzzles, so it needs --save too")
    with open_pipeline() as pipeline:
        preview = _preview(pipeline, "bans", file, lang, encoding, skip_bad, shorten=shorten)
        _conclude(pipeline, preview, save)
        if save:
            language = load_language(_known(lang))
            banned = frozenset(language.alphabet.fold(entry.name) for entry in preview.entries)
            search_stock(pipeline, language.code, banned, replace)


@import_.command
def corpus(
    *file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    lang: Lang,
    layout: Literal["ngrams", "counts", "text"] | None = None,
    since: int | None = None,
    save: Save = False,
    encoding: Encoding = None,
    skip_bad: SkipBad = False,
) -> None:
    """Let your own corpus decide how rare each word is, and which words are featured.

    **Examples**

    ```
    puzzles import corpus archive.txt.gz --lang sv
    puzzles import corpus 1-00006-of-00024.gz 1-00007-of-00024.gz --lang en --since 1980 --save
    ```

    Parameters
    ----------
    file
        Google Books Ngrams, tables of words and counts, or plain text, of any size and perhaps gzipped.
        Together they replace any earlier corpus.
    layout
        What the files are, if their first lines mislead.
    since
        The first year to count in Ngram files. All years by default.
    """
    language = _known(lang)
    if not file:
        raise InputError("name a file to count, or - for standard input")
    with open_pipeline() as pipeline:
        size, done = sum(map(_size, file)), 0

        def on_read(more: int) -> None:
            nonlocal done
            done += more
            pipeline.progress("Megabytes read", done // MEGABYTE, max(size, done) // MEGABYTE)

        reader = CorpusReader(layout, since or 0, None, on_read, encoding)
        with _offering_to_skip():
            counted = count_corpus(_each_opened(file), language, reader, skip_bad)
        _conclude(pipeline, preview_corpus(pipeline, language, counted), save)


@lists.command
def export(
    kind: Literal["themes", "words", "bans", "corpus"], /, *, lang: Lang, shipped: bool = False
) -> None:
    """Print a list as CSV that imports again to the same data.

    **Examples**

    ```
    puzzles lists export bans --lang en > bans.csv
    puzzles lists export themes --lang sv --shipped > themes.csv
    ```

    Parameters
    ----------
    kind
        Which list.
    shipped
        The shipped themes as well as your own.
    """
    if shipped and kind != "themes":
        raise InputError("--shipped is only for themes: leave it out")
    with open_pipeline() as pipeline:
        sys.stdout.buffer.write(export_list(pipeline, kind, _known(lang), shipped))


@lists.command
def remove_corpus(*, lang: Lang) -> None:
    """Go back to the shipped frequencies, for puzzles made from now on.

    **Examples**

    ```
    puzzles lists remove-corpus --lang sv
    ```
    """
    with open_pipeline() as pipeline:
        with pipeline.store.writing() as session:
            drop_corpus(session, _known(lang), pipeline.actor(login_name()))
        report(pipeline, "Removed. Puzzles made from now on go by the shipped frequencies.")


def _known(lang: str) -> str:
    return known_language(lang)


def _preview(
    pipeline: Pipeline,
    kind: Kind,
    file: Path,
    lang: str,
    encoding: str | None,
    skip_bad: bool,
    standing: Standing | None = None,
    shorten: bool = False,
) -> Preview:
    data = read_limited(file, MOST_THEME_MEGABYTES if kind == "themes" else MOST_MEGABYTES)
    source = Source(data, name_of(file), _known(lang), encoding, skip_bad)
    with _offering_to_skip():
        return preview_list(pipeline, kind, source, standing, shorten=shorten)


@contextmanager
def _offering_to_skip(what: str = "rows") -> Iterator[None]:
    try:
        yield
    except BadRowsError as error:
        raise InputError(f"{error}. To import the other {what}, add --skip-bad") from None


def _conclude(pipeline: Pipeline, preview: Preview, save: bool) -> None:
    changes = preview.changes
    for note in preview.notes:
        print(note, file=sys.stderr)
    for entry in changes[:MOST_SHOWN]:
        print(f"{entry.effect:8}{entry.name}: {entry.after}")
        for row in () if changes[MOST_BOARDS:] else preview.boards.get(entry.name, ()):
            print(f"{'':8}{row}")
        if entry.before:
            print(f"{'':8}was: {entry.before}")
    if changes[MOST_SHOWN:]:
        print(f"… and {len(changes) - MOST_SHOWN:,} more")
    for fault in preview.skipped:
        print(f"{'skipped':8}{fault}")
    if preview.unlisted_skips:
        print(f"… and {preview.unlisted_skips:,} more skipped")
    for line in *preview.outcome, *(f"Warning: {warning}" for warning in preview.warnings):
        print(line)
    if save:
        preview.save(pipeline, pipeline.actor(login_name()))
    outcome = "Saved." if save else "Nothing is saved yet: run it again with --save."
    line = f"{preview.summary}. {outcome if changes else 'There is nothing to save.'}"
    if save and changes:
        report(pipeline, line)
    else:
        print(line)


def _size(path: Path) -> int:
    """It also finds a missing file before hours are spent on the others."""
    try:
        return 0 if str(path) == "-" else path.stat().st_size
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _each_opened(paths: Sequence[Path]) -> Iterator[tuple[IO[bytes], str]]:
    for path in paths:
        with opened(path) as file:
            yield file, name_of(path)
