"""`export`: approved puzzles as files for print."""

import sys
from pathlib import Path
from typing import Literal

from puzzles.cli.wiring import open_pipeline
from puzzles.dates import Days, parse_date
from puzzles.errors import InputError, PuzzlesError
from puzzles.games.registry import GAME_IDS, in_order, load_part
from puzzles.printing.export import Destination, Export
from puzzles.printing.paper import read_paper
from puzzles.printing.png import PRINT_DPI, read_dpi
from puzzles.printing.press import Press
from puzzles.settings import Settings
from puzzles.settings.model import known_game, known_language
from puzzles.store.tables import SlotKey

MOST_REFUSALS = 10


def export(
    game: str | None = None,
    /,
    *,
    lang: str | None = None,
    date: str = "today",
    days: int = 1,
    format: Literal["pdf", "svg", "png", "ipuz"] = "pdf",
    size: str = "a4",
    dpi: int = PRINT_DPI,
    out: str = ".",
) -> None:
    """Write approved puzzles and their answers as PDF, SVG, PNG or ipuz, and list the files.

    Future dates are allowed, and nothing goes to the site. A draft, a withdrawn puzzle or one that
    shows a banned word is refused. Exits with 1 when some are refused, and 2 when all are.

    **Examples**

    ```
    puzzles export strands --lang sv --date 2027-01-04 --format pdf
    puzzles export --lang en --date tomorrow --days 7 --format svg --size 90mm --out week
    puzzles export wordsearch --days 30 --size letter --out booklet.pdf
    ```

    Parameters
    ----------
    game
        The game's id. Without it, each of the edition's games that has a print form.
    lang
        The language's code. The default is the site's first.
    date
        The first date: YYYY-MM-DD, `today` or `tomorrow`.
    days
        How many days, up to 4,000.
    format
        The kind of file.
    size
        `a4`, `letter`, or a column's width, such as `90mm` or `3.5in`.
    dpi
        A PNG's dots per inch, from 72 to 600.
    out
        A folder, or a file's name. One PDF can hold many puzzles.
    """
    paper, dpi = read_paper(size), read_dpi(dpi)
    with open_pipeline() as pipeline:
        settings = pipeline.settings
        language = known_language(next(iter(settings.languages), "en") if lang is None else lang)
        dates = Days.starting(parse_date(date, pipeline.today(language)), days)
        games = _printable_games(settings, language, game)
        keys = [SlotKey(day, language, each) for day in dates for each in games]
        settings.require_private(Path(out))
        destination = Destination.read(out, format, len(keys), settings.bucket)
        job = Export(pipeline, Press(settings.site, format, paper, games, dpi), destination)
        written = list(job.write(language, keys))
    for path in written:
        print(path)
    if job.refusals:
        _refuse(job.refusals, len(keys))


def _printable_games(settings: Settings, language: str, named: str | None) -> list[str]:
    working = in_order({*GAME_IDS, *settings.named_games} - settings.broken_games.keys())
    printable = [game for game in working if load_part(game, "print_form")]
    if named is not None:
        if (game := known_game(named)) in settings.broken_games:
            raise PuzzlesError(settings.broken_games[game])
        if game not in printable:
            raise InputError(f"{game} has no print form. Choose from {', '.join(printable)}")
        return [game]
    games = [series.id for series in settings.scheduled if series.language == language]
    if not set(games) & set(printable):
        raise InputError(f"the site has no game in {language} with a print form: check --lang, or name one")
    if skipped := [game for game in games if game not in printable]:
        print(f"Skipped, with no print form: {', '.join(skipped)}.", file=sys.stderr)
    return [game for game in games if game in printable]


def _refuse(refusals: list[str], asked: int) -> None:
    if asked == 1:
        raise InputError(refusals[0])
    for refusal in refusals[:MOST_REFUSALS]:
        print("puzzles:", refusal, file=sys.stderr)
    total = f"{len(refusals):,} of {asked:,} puzzles refused"
    if len(refusals) > MOST_REFUSALS:
        total += f", the first {MOST_REFUSALS} of them named above"
    raise InputError(f"{total}. Nothing was written") if len(refusals) == asked else PuzzlesError(total)
