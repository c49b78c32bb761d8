"""A published puzzle has a number in its series, counted from 1 at the series' start date."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

DAYS_SINCE_START = {
    "postgresql": "slots.date - starts.date",
    "sqlite": "CAST(julianday(slots.date) - julianday(starts.date) AS INTEGER)",
}


def upgrade() -> None:
    op.add_column("slots", sa.Column("number", sa.Integer))
    op.add_column("slots", sa.Column("counted_from", sa.Integer))
    start = (
        "FROM starts WHERE starts.language = slots.language AND starts.series = slots.series "
        "AND starts.date <= slots.date"
    )
    days = DAYS_SINCE_START[op.get_bind().dialect.name]
    op.execute(
        f"UPDATE slots SET counted_from = 1, number = (SELECT 1 + ({days}) {start}) "
        f"WHERE published_at IS NOT NULL AND EXISTS (SELECT 1 {start})"
    )
