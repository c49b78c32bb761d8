"""Years of published puzzles in a PostgreSQL database, in seconds.

The days are planned as usual. Their puzzles are copies of today's, and their files are recorded as
written but not uploaded, since a nightly run never lists the bucket.
"""

from sqlalchemy import func, select, text

from puzzles.dates import DAY, Days
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.plan import plan
from puzzles.pipeline.runs import backfill_spans
from puzzles.pipeline.secret import site_secret
from puzzles.store.tables import Slot

STATEMENTS = (
    """INSERT INTO revisions (slot_id, number, difficulty, puzzle, theme, evidence, inputs)
       SELECT past.id, 1, past.difficulty, puzzle, theme, evidence, inputs
       FROM slots past JOIN slots model USING (language, game) JOIN revisions ON slot_id = model.id
       WHERE past.date < :today AND model.date = :today""",
    """UPDATE slots SET revision = 1, live = 1, uploaded = 1, state = 'published', published_at = date
       WHERE date < :today""",
    "INSERT INTO uploads (site, slot_id, revision) SELECT '', id, 1 FROM slots WHERE date < :today",
    """INSERT INTO audit_log (at, who, action, reason, slot_id, revision, state)
       SELECT date, 'pipeline', step, '', id, 1, step
       FROM slots, unnest(ARRAY['draft', 'approved', 'published']) step WHERE date < :today""",
    """INSERT INTO written_files (key, part, digest)
       SELECT concat_ws('/', language, date, game, file),
              concat_ws(' ', 'puzzle', game, language, date), md5('')
       FROM slots, unnest(ARRAY['document.json', 'index.html', 'print.html']) file WHERE date < :today""",
    """INSERT INTO written_files (key, part, digest)
       SELECT DISTINCT concat_ws('/', language, month, file),
              concat_ws(' ', 'month', language, month), md5('')
       FROM slots, to_char(date, 'YYYY-MM-01') month, unnest(ARRAY['month.json', 'page', 'sitemap']) file
       WHERE date < date_trunc('month', CAST(:today AS date))""",
    "UPDATE starts SET date = (SELECT min(date) FROM slots)",
    "ANALYZE",
)


def add_history(pipeline: Pipeline, days: int) -> int:
    """Give a site that has had its first nightly run this many earlier days. Returns their puzzles."""
    today = pipeline.settings.today(pipeline.clock())
    spans = backfill_spans(pipeline.settings, Days(today - days * DAY, today - DAY))
    plan(pipeline, spans, site_secret(pipeline))
    with pipeline.store.writing() as session:
        for statement in STATEMENTS:
            session.execute(text(statement), {"today": today})
        return session.scalar(select(func.count()).where(Slot.date < today)) or 0
