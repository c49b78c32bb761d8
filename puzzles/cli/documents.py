"""`generate` and `check`: documents in and out, with nothing stored."""

import datetime as dt
import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from pydantic import ValidationError

from puzzles.cli.terminal import Encoding, progress_bars
from puzzles.dates import Days, parse_date, utc_now
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import InputError, quoted
from puzzles.games.registry import load_game
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.settings import Series, Settings, load_settings
from puzzles.settings.model import known_language
from puzzles.text import plain_text
from puzzles.textfile import decode, read_limited
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary, load_vocabulary


def generate(
    game: str,
    /,
    *,
    lang: str = "en",
    date: str = "today",
    days: int = 1,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    words: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    clue: str | None = None,
    shape: str | None = None,
    message: str | None = None,
    encoding: Encoding = None,
) -> None:
    """Print puzzles as JSON Lines, and store nothing.

    With `PUZZLES_SECRET` set it opens no database. Otherwise it takes the secret, and the editors'
    words and themes, from there.

    **Examples**

    ```
    puzzles generate strands --lang sv --date 2027-01-04
    puzzles generate boggle --days 7 --difficulty hard > week.jsonl
    puzzles generate wordsearch --words birds.txt --clue "On the wing"
    puzzles generate wordsearch --words birds.txt --shape heart --message "Happy birthday"
    ```

    Parameters
    ----------
    game
        The game's id, such as strands.
    lang
        The language's code.
    date
        The first date: YYYY-MM-DD, `today` or `tomorrow`.
    days
        How many days, up to 4,000.
    difficulty
        For every day, in place of the week's climb.
    words
        Your own words, from a text, CSV or xlsx file. For strands, the spangram comes first.
    clue
        The clue for your own words.
    shape
        A word search's outline: a name such as heart, or a file that draws it with # inside and . outside.
    message
        What a word search's unused letters spell.
    """
    settings = load_settings()
    game, lang = settings.known_series(game), known_language(lang)
    for flag, value in ("--clue", clue), ("--encoding", encoding):
        if value is not None and words is None:
            raise InputError(f"{flag} is for your own words: give --words FILE too")
    series = settings.series(lang, game)
    asked = Days.starting(parse_date(date, settings.today(utc_now(), lang)), days)
    if not (dates := [day for day in asked if days == 1 or series.runs_on(day)]):
        raise InputError(f"{game} runs on none of {asked}: its days are {', '.join(series.days)}")
    series, own_words = _shaped(series, shape), _own_words(words, series, encoding) if words else None
    clue = clue and plain_text(clue, "clue", 120)
    source = DailyRecipes(series, *_secret_and_newsroom(settings, lang), difficulty, own_words, clue, message)
    # A bar would draw over documents that go to the same terminal.
    with progress_bars() if days > 1 and not sys.stdout.isatty() else nullcontext() as progress:
        for done, day in enumerate(dates, 1):
            print(source.document(day).to_json())
            if progress:
                progress("Generating", done, len(dates))


def _own_words(path: Path, series: Series, encoding: str | None) -> tuple[Word, ...]:
    from puzzles.cli.word_files import words_from

    may_have_title = series.game != "strands"  # there, a first line that stands apart is the spangram
    return tuple(words_from(path, series.language, encoding, may_have_title))


def _secret_and_newsroom(settings: Settings, language: str) -> tuple[str, Newsroom]:
    if settings.secret:
        return settings.secret.get_secret_value(), Newsroom(language)
    # Only now, since importing the database's libraries takes longer than all the rest.
    from puzzles.pipeline.context import Pipeline
    from puzzles.pipeline.secret import site_secret

    with Pipeline(settings) as pipeline:
        return site_secret(pipeline), pipeline.newsroom(language)


def _shaped(series: Series, shape: str | None) -> Series:
    if shape is None:
        return series
    options = type(series.options)
    if "shape" not in options.model_fields:
        raise InputError(f"{series.game} has no shapes: leave out --shape")
    if os.path.isfile(shape):  # noqa: PTH113 (Path.is_file raises for a drawing that is too long for a name)
        shape = decode(read_limited(Path(shape), 1), shape)
    elif re.search(r"\.[a-z]{2,4}$", shape):
        raise InputError(f"--shape: there is no file {quoted(shape)}")
    try:
        chosen = options.model_validate(series.options.model_dump(exclude_unset=True) | {"shape": shape})
    except ValidationError as error:
        raise InputError(f"--shape: {error.errors()[0]['msg'].removeprefix('Value error, ')}") from None
    return replace(series, options=chosen)


def check(
    *file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    own_words: bool = False,
    encoding: Encoding = None,
) -> int:
    """Run the checkers on documents. Exits with 1, naming each broken rule.

    **Examples**

    ```
    puzzles check .puzzles/site/v1/en/2027-01-04/strands.json
    puzzles generate strands --days 7 | puzzles check -
    ```

    Parameters
    ----------
    file
        JSON or JSON Lines, up to 128 MB. `-` is standard input.
    own_words
        Check against the site's own corpus, rulings and bans as they stand, from its database.
    """
    from puzzles.importing.readers.documents import read_documents

    if not file:
        raise InputError("name a file to check, or - for standard input")
    count = broken = 0
    vocabulary_of = _own_vocabularies() if own_words else lambda language, date: load_vocabulary(language)
    for path in file:
        for where, document, puzzle in read_documents(path, encoding):
            vocabulary = vocabulary_of(document.language, document.date)
            faults = load_game(document.game).check(puzzle, vocabulary)
            for fault in faults:
                print(f"{where}: {document.series} {document.language} {document.date}: {fault}")
            count, broken = count + 1, broken + bool(faults)
    print(f"Checked {count:,}: {f'{broken:,} broken' if broken else 'all sound'}.")
    return 1 if broken else 0


def _own_vocabularies() -> Callable[[str, dt.date], Vocabulary]:
    from puzzles.cli.wiring import open_pipeline

    @cache
    def newsroom_of(language: str) -> Newsroom:
        with open_pipeline() as pipeline:
            return pipeline.newsroom(language)

    return lambda language, date: newsroom_of(language).vocabulary(date)
