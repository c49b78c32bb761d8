"""Years of published puzzles, for any number of series, in seconds.

Each earlier day has a copy of today's puzzle, with its audit log, and empty files that are on record.
"""

import datetime as dt
import hashlib
from pathlib import Path

from sqlalchemy import insert, select, text

from puzzles.dates import DAY, Days
from puzzles.pipeline.context import Pipeline
from puzzles.store.tables import Slot, State
from puzzles.store.uploads import record_files

EMPTY = hashlib.md5(b"", usedforsecurity=False).hexdigest()
STATEMENTS = (
    """INSERT INTO revisions (slot_id, number, difficulty, puzzle, theme, evidence, inputs)
       SELECT past.id, 1, past.difficulty, puzzle, theme, evidence, inputs
       FROM slots past JOIN slots model USING (language, series) JOIN revisions ON slot_id = model.id
       WHERE past.date < :today AND model.date = :today""",
    "INSERT INTO uploads (site, slot_id, revision) SELECT '', id, 1 FROM slots WHERE date < :today",
    """INSERT INTO audit_log (at, who, action, reason, slot_id, revision, state)
       SELECT published_at, 'pipeline', step, '', id, 1, step FROM slots,
       (SELECT 'draft' AS step UNION SELECT 'approved' UNION SELECT 'published') steps WHERE date < :today""",
    "UPDATE starts SET date = (SELECT min(date) FROM slots)",
    "ANALYZE",
)


def add_history(pipeline: Pipeline, days: int) -> None:
    """To a site in a folder, which has had its first nightly run."""
    today = pipeline.today("en")
    past = Days(today - days * DAY, today - DAY)
    with pipeline.store.writing() as session:
        models = list(session.scalars(select(Slot).where(Slot.date == today)))
        for month in sorted({date.replace(day=1) for date in past}):
            dates = [date for date in Days.month_of(month) if date in past]
            rows = [_slot(model, date, (date - past.first).days + 1) for date in dates for model in models]
            session.connection().execute(insert(Slot), rows)
            files = _files(models, dates) | (_indexes(month) if today not in Days.month_of(month) else {})
            record_files(session, "", ((key, part, EMPTY) for key, part in files.items()))
            for path in (Path(pipeline.bucket.url, key) for key in files):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
        for statement in STATEMENTS:
            session.execute(text(statement), {"today": str(today)})


def _slot(model: Slot, date: dt.date, number: int) -> dict[str, object]:
    same = {name: getattr(model, name) for name in ("language", "series", "game", "difficulty", "theme_id")}
    out = {"state": State.PUBLISHED, "published_at": dt.datetime.combine(date, dt.time(), dt.UTC)}
    ones = dict.fromkeys(("revision", "live", "uploaded", "counted_from"), 1)
    return same | out | ones | {"date": date, "number": number}


def _files(models: list[Slot], dates: list[dt.date]) -> dict[str, str]:
    return {
        key.format(f"en/{date}/{model.series}"): f"puzzle {model.series} en {date}"
        for date in dates
        for model in models
        for key in ("v1/{}.json", "{}/index.html", "{}/print.html")
    }


def _indexes(month: dt.date) -> dict[str, str]:
    keys = "v1/en/{}.json", "en/{}/index.html", "en/sitemap-{}.xml"
    return {key.format(f"{month:%Y-%m}"): f"month en {month}" for key in keys}
