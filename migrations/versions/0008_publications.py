"""A database may publish several sites. The one that it has published so far gets the empty key."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    sites = op.create_table(
        "sites",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("carries", sa.Text, nullable=False),
    )
    op.create_table(
        "uploads",
        sa.Column("site", sa.Text, primary_key=True),
        sa.Column("slot_id", sa.Integer, sa.ForeignKey("slots.id"), primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO uploads (site, slot_id, revision) "
        "SELECT '', id, uploaded FROM slots WHERE uploaded IS NOT NULL"
    )
    op.add_column("pending_uploads", sa.Column("site", sa.Text))
    op.create_index("pending_uploads_site_slot_id_ix", "pending_uploads", ["site", "slot_id"])
    op.drop_index("written_files_part_ix", "written_files")
    with op.batch_alter_table("written_files") as files:
        files.add_column(sa.Column("site", sa.Text, nullable=False, server_default=""))
        files.drop_constraint("written_files_pk", type_="primary")
        files.create_primary_key("written_files_pk", ["site", "key"])
    op.create_index("written_files_site_part_ix", "written_files", ["site", "part"])

    shown = (
        "SELECT DISTINCT language, series FROM slots WHERE published_at IS NOT NULL OR uploaded IS NOT NULL "
        "OR id IN (SELECT slot_id FROM pending_uploads) ORDER BY language, series"
    )
    carries: dict[str, list[str]] = {}
    for language, series in op.get_bind().execute(sa.text(shown)):
        carries.setdefault(language, []).append(series)
    has_address = op.get_bind().scalar(sa.text("SELECT value FROM facts WHERE name = 'bucket'"))
    if carries or has_address:  # an empty database stays empty, so that a dump can be restored into it
        op.bulk_insert(
            sites, [{"key": "", "name": "", "carries": json.dumps(carries, separators=(",", ":"))}]
        )
