"""Progress bars and logs on stderr, and tables on stdout."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from cyclopts import Parameter

Encoding = Annotated[
    str | None, Parameter(help="Such as mac-roman, for a file that is not in UTF-8, UTF-16 or Windows-1252.")
]


class LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)  # looked up each time, since a progress bar replaces it


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """A bar for each label. Where stderr is no terminal, a line for each tenth of a long job instead."""
    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
    )
    bars: dict[str, progress.TaskID] = {}
    console = Console(file=sys.stderr)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:

        def show(label: str, done: int, total: int) -> None:
            if label not in bars:
                bars[label] = display.add_task(label)
            display.update(bars[label], completed=done, total=total)

        yield show


def _progress_lines() -> Callable[[str, int, int], None]:
    tenths: dict[str, int] = {}

    def show(label: str, done: int, total: int) -> None:
        if total >= 100 and tenths.get(label) != (tenth := 10 * done // total):
            tenths[label] = tenth
            print(f"{label} {done:,}/{total:,}", file=sys.stderr)

    return show


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
