"""`generate` and `check`: documents in and out, with nothing stored."""

import datetime as dt
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from puzzles.cli.own_words import own_words as read_own
from puzzles.cli.terminal import Encoding, progress_bars
from puzzles.cli.wiring import open_pipeline
from puzzles.dates import Days, parse_date
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import InputError
from puzzles.games.registry import load_game
from puzzles.importing.readers.documents import read_documents
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.pipeline.secret import site_secret
from puzzles.settings import load_settings
from puzzles.settings.model import known_game, known_language
from puzzles.text import plain_text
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
    """
    game, lang = known_game(game), known_language(lang)
    for flag, value in ("--clue", clue), ("--encoding", encoding):
        if value is not None and words is None:
            raise InputError(f"{flag} is for your own words: give --words FILE too")
    may_have_title = game != "strands"  # there, a first line that stands apart is the spangram
    with Pipeline(load_settings()) as pipeline:
        dates = Days.starting(parse_date(date, pipeline.today(lang)), days)
        source = DailyRecipes(
            series=pipeline.settings.series(lang, game),
            words=tuple(read_own(words, lang, encoding, may_have_title)) if words else None,
            clue=clue and plain_text(clue, "clue", 120),
            difficulty=difficulty,
            secret=site_secret(pipeline),
            newsroom=Newsroom(lang) if pipeline.settings.secret else pipeline.newsroom(lang),
        )
    # A bar would draw over documents that go to the same terminal.
    with progress_bars() if days > 1 and not sys.stdout.isatty() else nullcontext() as progress:
        for done, day in enumerate(dates, 1):
            print(source.document(day).to_json())
            if progress:
                progress("Generating", done, days)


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
    if not file:
        raise InputError("name a file to check, or - for standard input")
    count = broken = 0
    vocabulary_of = _own_vocabularies() if own_words else lambda language, date: load_vocabulary(language)
    for path in file:
        for where, document, puzzle in read_documents(path, encoding):
            vocabulary = vocabulary_of(document.language, document.date)
            faults = load_game(document.game).check(puzzle, vocabulary)
            for fault in faults:
                print(f"{where}: {document.game} {document.language} {document.date}: {fault}")
            count, broken = count + 1, broken + bool(faults)
    print(f"Checked {count:,}: {f'{broken:,} broken' if broken else 'all sound'}.")
    return 1 if broken else 0


def _own_vocabularies() -> Callable[[str, dt.date], Vocabulary]:
    @cache
    def newsroom_of(language: str) -> Newsroom:
        with open_pipeline() as pipeline:
            return pipeline.newsroom(language)

    return lambda language, date: newsroom_of(language).vocabulary(date)
