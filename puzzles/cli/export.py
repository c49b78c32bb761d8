"""`export`: approved puzzles as files for print."""

import sys
from pathlib import Path

from puzzles.cli.wiring import open_pipeline
from puzzles.dates import Days, parse_date
from puzzles.errors import InputError, PuzzlesError
from puzzles.games.registry import GAME_IDS, in_order, load_part
from puzzles.pipeline.context import Pipeline
from puzzles.printing.email import read_image_url
from puzzles.printing.export import Destination, Export, keys_to_print
from puzzles.printing.page_export import PageExport
from puzzles.printing.paper import WIDTH_BY_HEIGHT, read_page_size, read_paper
from puzzles.printing.png import PRINT_DPI, read_dpi
from puzzles.printing.press import Format, Press
from puzzles.rendering.site_settings import SiteSettings
from puzzles.settings import Series, Settings
from puzzles.settings.model import known_language
from puzzles.settings.publications import Publication

MOST_REFUSALS = 10
PICTURES_BESIDE = (
    "Import the pictures into your mail service with the HTML, or upload them and give --image-url. "
    "The HTML alone has no picture."
)


def export(
    game: str | None = None,
    /,
    *,
    lang: str | None = None,
    publication: str | None = None,
    date: str = "today",
    days: int = 1,
    format: Format = "pdf",
    page: bool = False,
    size: str = "a4",
    dpi: int = PRINT_DPI,
    image_url: str | None = None,
    out: str = ".",
) -> None:
    """Write approved puzzles and their answers for print, apps or a newsletter, and list the files.

    Future dates are allowed, and nothing goes to the site. A draft, a withdrawn puzzle or one that
    shows a banned word is refused. Exits with 1 when some are refused, and 2 when all are.

    **Examples**

    ```
    puzzles export strands --lang sv --date 2027-01-04 --format pdf
    puzzles export --lang en --date tomorrow --days 7 --format svg --size 90mm --out week
    puzzles export wordsearch --days 30 --size letter --out booklet.pdf
    puzzles export --page --date tomorrow --size 260x180mm
    puzzles export --format email --image-url https://example.com/newsletter/
    ```

    Parameters
    ----------
    game
        The id of a game or a series. Without it, each of the edition's that has a print form.
    lang
        The language's code. The default is the site's first.
    publication
        Whose name, links and series to use. The default is the first that carries the puzzles.
    date
        The first date: YYYY-MM-DD, `today` or `tomorrow`.
    days
        How many days, up to 4,000.
    format
        The kind of file. `email` is an HTML block with a picture of the board, and no answers.
    page
        Set each day's puzzles on one page, with the previous solutions small beneath them.
    size
        `a4`, `letter`, or a column's width, such as `90mm` or `3.5in`. With `--page`, also
        a width and a height, such as `260x180mm`.
    dpi
        A PNG's dots per inch, from 72 to 600.
    image_url
        The address of the folder to which you upload an email's pictures.
    out
        A folder, or a file's name. One PDF or email can hold many puzzles.
    """
    if page and game and WIDTH_BY_HEIGHT.fullmatch(game):  # `--page 260x180mm`
        size = game
        game = None
    if page and format in ("ipuz", "email"):
        raise InputError(f"--page cannot be written as {format}: choose pdf, svg or png")
    if image_url is not None and format != "email":
        raise InputError("--image-url is for --format email")
    paper = read_page_size(size) if page else read_paper(size)
    dpi, pictures_at = read_dpi(dpi), read_image_url(image_url)
    with open_pipeline() as pipeline:
        settings = pipeline.settings
        named = settings.publication(publication) if publication else None
        languages = (
            (named or settings.publication()).languages if settings.publications else settings.languages
        )
        language = known_language(next(iter(languages), "en") if lang is None else lang)
        dates = Days.starting(parse_date(date, pipeline.today(language)), days)
        chosen = _publication(settings, named, language, game and pipeline.known_series(game))
        series = _printable_series(pipeline, language, game, chosen)
        keys = keys_to_print(pipeline, language, series, dates)
        games = in_order({each.game for each in series})
        settings.require_private(Path(out))
        count, of = (len({key.date for key in keys}), "page") if page else (len(keys), "puzzle")
        destination = Destination.read(out, format, count, settings.bucket, of)
        look = chosen.site if chosen else _unlinked_look(settings, format)
        press = Press(look, format, paper, games, dpi, pictures_at, pipeline.billings())
        job = (PageExport if page else Export)(pipeline, press, destination)
        written = list(job.write(language, keys))
    for path in written:
        print(path)
    for reason in job.left_out if isinstance(job, PageExport) else ():
        print(f"A previous solution is left out: {reason}.", file=sys.stderr)
    if written and format == "email":
        print(f"Upload the pictures to {pictures_at}" if pictures_at else PICTURES_BESIDE, file=sys.stderr)
    if job.refusals:
        _refuse(job.refusals, len(keys))


def _publication(
    settings: Settings, named: Publication | None, language: str, series: str | None
) -> Publication | None:
    """None where the settings declare none, or none carries what is asked for."""
    ids = [series] if series else [each.id for each in settings.scheduled_in(language)]
    able = [each for each in settings.every_publication if any(each.carries(language, name) for name in ids)]
    if named and named not in able:
        raise InputError(f"the publication {named.name} does not carry {series or 'anything'} in {language}")
    if not named and able[1:]:
        others = ", ".join(each.name for each in able[1:])
        print(f"This is for {able[0].name}. For another, give --publication: {others}.", file=sys.stderr)
    return named or (able[0] if able and settings.publications else None)


def _unlinked_look(settings: Settings, format: Format) -> SiteSettings:
    if settings.publications and format == "email":
        raise InputError("an email links to the puzzle, and no publication carries this one")
    return settings.site


def _printable_series(
    pipeline: Pipeline, language: str, named: str | None, publication: Publication | None
) -> list[Series]:
    settings = pipeline.settings
    working = in_order({*GAME_IDS, *settings.named_games} - settings.broken_games.keys())
    printable = [game for game in working if load_part(game, "print_form")]
    if named is not None:
        name = pipeline.known_series(named)
        if problem := settings.broken_games.get(settings.game_of(name)):
            raise PuzzlesError(problem)
        series = pipeline.series(language, name)
        if (game := series.game) not in printable:
            raise InputError(f"{game} has no print form. Choose from {', '.join(printable)}")
        return [series]
    edition = [
        each
        for each in settings.scheduled_in(language)
        if not publication or publication.carries(language, each.id)
    ]
    if not any(series.game in printable for series in edition):
        raise InputError(f"the site has no game in {language} with a print form: check --lang, or name one")
    if skipped := [series.id for series in edition if series.game not in printable]:
        print(f"Skipped, with no print form: {', '.join(skipped)}.", file=sys.stderr)
    return [series for series in edition if series.game in printable]


def _refuse(refusals: list[str], asked: int) -> None:
    if asked == 1:
        raise InputError(refusals[0])
    for refusal in refusals[:MOST_REFUSALS]:
        print("puzzles:", refusal, file=sys.stderr)
    total = f"{len(refusals):,} of {asked:,} puzzles refused"
    if len(refusals) > MOST_REFUSALS:
        total += f", the first {MOST_REFUSALS} of them named above"
    raise InputError(f"{total}. Nothing was written") if len(refusals) == asked else PuzzlesError(total)
