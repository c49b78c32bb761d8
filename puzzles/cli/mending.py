"""`refresh` and `take-back`."""

from puzzles.cli.review import login_name
from puzzles.cli.terminal import print_table, progress_bars
from puzzles.cli.wiring import (
    confirm,
    despite_sites_behind,
    is_attended,
    open_pipeline,
    split_names,
    update_standby,
)
from puzzles.dates import EVER
from puzzles.pipeline import early_days
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.refreshing import outdated_drafts, refresh_drafts
from puzzles.pipeline.runs import backfill_spans
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.settings import load_settings
from puzzles.text import counted


def refresh(*, lang: tuple[str, ...] = (), game: tuple[str, ...] = (), dry_run: bool = False) -> None:
    """Make the unapproved drafts again, after an upgrade or a change of settings.

    It takes the drafts after today whose generator, word lists, options or difficulty have changed.
    What an editor has approved, edited, moved or pinned stays as it is.

    **Examples**

    ```
    puzzles refresh --dry-run
    puzzles refresh --lang de,sv --game boggle
    ```

    Parameters
    ----------
    lang
        Only these languages.
    game
        Only these games.
    dry_run
        Count the drafts, and change nothing.
    """
    summary = Summary("refresh")
    with open_pipeline() as pipeline:
        spans = backfill_spans(pipeline.settings, EVER, split_names(lang), split_names(game))
        if dry_run:
            rows = [(s.language, s.id, len(outdated_drafts(pipeline, s))) for s, _ in spans]
            print_table(("Language", "Game", "Outdated"), rows)
            print(f"Would refresh {counted(sum(row[2] for row in rows), 'draft')}.")
            return
        for series, _ in spans:
            refresh_drafts(pipeline, series, summary, pipeline.actor(login_name()))
        update_standby(pipeline)
    print(f"Refreshed {counted(summary.stored.total(), 'draft')}.", *summary.notices, sep="\n")
    if not summary.ok:
        raise RunFailedError(summary)


def take_back(*, yes: bool = False) -> None:
    """Take the days that a wrong clock released early off the site.

    Their puzzles return to the stock, and go out on their dates. Set the clock right first.

    **Examples**

    ```
    puzzles take-back
    ```

    Parameters
    ----------
    yes
        Do not ask, as it otherwise does in a terminal.
    """
    summary = Summary("take-back")
    with Pipeline(load_settings()) as pipeline:
        if is_attended() and not yes and (early := early_days.early_slots(pipeline, summary)):
            confirm(f"This takes {counted(len(early), 'puzzle')} off the site, from {early[0].date} on.")
        with despite_sites_behind(pipeline), progress_bars() as pipeline.progress:
            count = early_days.take_back(pipeline, summary, pipeline.actor(login_name()))
        update_standby(pipeline)
    print(
        f"Took back {counted(count, 'puzzle')}." if count else "No day is out early.",
        *summary.notices,
        sep="\n",
    )
