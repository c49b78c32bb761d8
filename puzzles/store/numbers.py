"""A puzzle's number in its series. It is worked out until publication, and stored from then on."""

import datetime as dt

from sqlalchemy import select
from sqlalchemy.orm import Session

from puzzles.dates import DAY, Days
from puzzles.settings import Series
from puzzles.store.slots import in_series
from puzzles.store.tables import Slot


def coming_number(session: Session, series: Series, date: dt.date, start: dt.date) -> int | None:
    """The number that a day would be published with. A day off has none, and nor has one before the start.

    It goes on from the last number that went out, so that a change of `days` neither repeats nor skips any.
    """
    if date < start or not series.runs_on(date):
        return None
    earlier = in_series(series.language, series.id, Days(dt.date.min, date - DAY))
    counted = select(Slot.date, Slot.number - Slot.counted_from).where(
        earlier, Slot.counted_from.is_not(None)
    )
    last, steps = session.execute(counted.order_by(Slot.date.desc()).limit(1)).first() or (start - DAY, -1)
    return max(0, series.first_number + (steps or 0) + series.count_days(Days(max(last + DAY, start), date)))
