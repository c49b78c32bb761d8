"""Counts of how the published puzzles were played."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

TOTAL = sa.Integer().with_variant(sa.BigInteger(), "postgresql")


def upgrade() -> None:
    op.create_table(
        "plays",
        sa.Column("slot_id", sa.Integer, sa.ForeignKey("slots.id"), primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        *(sa.Column(name, TOTAL, nullable=False) for name in ("starts", "ends", "wins")),
    )
    op.create_table(
        "play_counts",
        sa.Column("slot_id", sa.Integer, sa.ForeignKey("slots.id"), primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, primary_key=True),
        sa.Column("total", TOTAL, nullable=False),
    )
    op.create_table(
        "collectors",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("heard_at", sa.DateTime(timezone=True), nullable=False),
    )
