"""A ban covers a family of forms, an account can be disabled, and a desk's run can be stopped and undone."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("word_rules", sa.Column("families", sa.Text))
    op.add_column("accounts", sa.Column("disabled", sa.Boolean, nullable=False, server_default=sa.false()))
    for name in ("scope", "flow_run", "stopped_by"):
        op.add_column("backfills", sa.Column(name, sa.Text))
