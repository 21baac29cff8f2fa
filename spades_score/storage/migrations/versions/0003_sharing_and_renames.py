"""Which scorebooks are shared, which rematches were taken back, and who was renamed."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("retired_key", sa.Column("invite_to", sa.Integer))
    # Nobody knows who has opened an older scorebook, so it counts as shared.
    for table, column, value in [("scorebook", "shared", True), ("game", "withdrawn", False)]:
        default = sa.true() if value else sa.false()
        op.add_column(table, sa.Column(column, sa.Boolean, nullable=False, server_default=default))
    op.add_column("game", sa.Column("renames", sa.Text, nullable=False, server_default=""))
