"""Which puzzles and solutions go on a day's page, and where it is written."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from puzzles.dates import DAY, Days
from puzzles.editorial.newsroom import Newsroom
from puzzles.errors import InputError
from puzzles.printing.export import Export, cleared_for_print, noting_refusal
from puzzles.printing.form import PrintedPuzzle
from puzzles.printing.marks import Page
from puzzles.printing.pdf import pdf
from puzzles.store.slots import find_slot, in_series, last_date, stored_revisions
from puzzles.store.tables import SlotKey


@dataclass
class PageExport(Export):
    left_out: list[str] = field(default_factory=list)
    """Why previous solutions were not printed."""

    def write(self, language: str, keys: Sequence[SlotKey]) -> Iterator[Path]:
        """A page for each date of the keys. All are set first, so a size that is too small writes none."""
        pages, stem, format = list(self._pages(language, keys)), self.destination.stem, self.press.format
        if pages and stem and format == "pdf":
            body = pdf([page for _, page in pages], language, pages[0][0].site)
            yield self.destination.write(f"{stem}.pdf", body)
            return
        for first, page in pages:
            name = stem or f"{first.document.date}-{language}-page"
            body = (
                pdf([page], language, first.site) if format == "pdf" else self.press.picture(page, language)
            )
            yield self.destination.write(f"{name}.{format}", body)

    def _pages(self, language: str, keys: Sequence[SlotKey]) -> Iterator[tuple[PrintedPuzzle, Page]]:
        """Each with its first puzzle."""
        newsroom, done = self.pipeline.newsroom(language), 0
        for date, group in groupby(keys, lambda key: key.date):
            days_keys, puzzles = list(group), []
            for key in days_keys:
                with noting_refusal(key, self.refusals):
                    puzzles.append(self.press.for_page(cleared_for_print(self.pipeline, newsroom, key)))
            if puzzles:
                solved = list(self._previous_solutions(newsroom, days_keys))
                try:
                    page = self.press.page(puzzles, solved)
                except InputError as error:
                    raise InputError(f"{date}: {error}") from None
                yield puzzles[0], page
            done += len(days_keys)
            self.pipeline.progress("Exporting", done, len(keys))

    def _previous_solutions(self, newsroom: Newsroom, keys: Sequence[SlotKey]) -> Iterator[PrintedPuzzle]:
        """Each series' last puzzle. An earlier one never stands in, since it had its turn."""
        with self.pipeline.store.reading() as session:
            before = Days(dt.date.min, keys[0].date - DAY)
            dates = [last_date(session, in_series(key.language, key.series, before)) for key in keys]
            slots = filter(None, (find_slot(session, key) for key in keys))
            grids = [_grid(each.puzzle) for slot in slots for each in stored_revisions(session, slot)]
        for previous in (key._replace(date=date) for key, date in zip(keys, dates, strict=True) if date):
            with noting_refusal(previous, self.left_out):
                document = cleared_for_print(self.pipeline, newsroom, previous)
                if _grid(document.puzzle) in grids:
                    raise InputError(f"it has the same grid as a puzzle of {keys[0].date}")
                yield self.press.for_page(document, as_solution=True)


def _grid(puzzle: dict[str, Any]) -> object:
    """A game that has none is compared whole."""
    return puzzle.get("grid", puzzle)
