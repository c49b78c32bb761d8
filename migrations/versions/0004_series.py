"""A slot belongs to a series. Each game's slots become those of the series with its id."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # Renamed, so that the keys follow without rebuilding the tables on SQLite.
    for table in ("slots", "starts"):
        op.alter_column(table, "game", new_column_name="series")
    op.add_column("slots", sa.Column("game", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE slots SET game = series")
