"""`report`: a page of plots."""

import os
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from puzzles.cli.wiring import open_pipeline, split_names
from puzzles.dates import Days, parse_date
from puzzles.errors import InputError
from puzzles.games.registry import players_order
from puzzles.monitoring.report.page import render_report, study
from puzzles.pipeline.runs import backfill_spans


def report(
    *,
    days: int = 365,
    first: Annotated[str, Parameter(name="--from")] = "today",
    lang: tuple[str, ...] = (),
    game: tuple[str, ...] = (),
    stored: bool = False,
    out: Path = Path("report.html"),
) -> None:
    """Write one page of plots: difficulty by weekday, word counts, rarity and repeats.

    Days without a stored puzzle are generated for the report, and not kept.

    **Examples**

    ```
    puzzles report --days 365
    puzzles report --from 2026-01-01 --stored --lang sv --game boggle --out boggle.html
    ```

    Parameters
    ----------
    days
        How many days, up to 4,000.
    first
        The first date.
    lang
        Only these languages.
    game
        Only these games.
    stored
        Generate nothing, and show only what is stored.
    out
        The file to write.
    """
    if out.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise InputError(f"cannot write {out}: give --out a file in a folder that you may write to")
    with open_pipeline() as pipeline:
        settings = pipeline.settings
        settings.require_private(out)
        covered = Days.starting(parse_date(first, settings.today(pipeline.clock())), days)
        spans = backfill_spans(settings, covered, split_names(lang), split_names(game))
        spans.sort(key=lambda span: players_order(span.series.id))
        sections = list(study(pipeline, spans, stored))
    out.write_text(render_report(settings.site.name, covered, sections), encoding="utf-8")
    print(f"Wrote {out}, on {sum(len(section.figures.points) for section in sections):,} puzzles.")
