"""Changes as patches, games that phones begin, and a scorebook's name and board."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add("scorebook", board_key=sa.Text, name=sa.Text, version=sa.Integer)
    _add("house_rules", deleted=sa.Boolean)
    _add("game", uid=sa.Text, tag=sa.Text)
    _add("change", writer=sa.Text, takes_back=sa.Text, patch=sa.Text)

    connection = op.get_bind()
    for book_id in connection.scalars(sa.text("SELECT id FROM scorebook")).all():
        fill = "UPDATE scorebook SET board_key = :key, name = '', version = 0 WHERE id = :id"
        connection.execute(sa.text(fill), {"key": secrets.token_urlsafe(16), "id": book_id})
    op.execute("UPDATE house_rules SET deleted = false")
    op.execute("UPDATE game SET uid = 'game-' || id, tag = 'version-' || version")
    op.execute("UPDATE change SET writer = ''")

    with op.batch_alter_table("scorebook") as table:
        for column in ("board_key", "name", "version"):
            table.alter_column(column, nullable=False)
        table.create_unique_constraint("uq_scorebook_board_key", ["board_key"])
    with op.batch_alter_table("house_rules") as table:
        table.alter_column("deleted", nullable=False)
    with op.batch_alter_table("game") as table:
        table.alter_column("uid", nullable=False)
        table.alter_column("tag", nullable=False)
        table.create_unique_constraint("uq_game_uid", ["uid"])
        table.drop_constraint("uq_game_rematch_of")
        table.drop_column("undo_to")  # The order of the changes says as much.
    with op.batch_alter_table("change") as table:
        table.alter_column("writer", nullable=False)
        table.drop_column("previous_undo_to")
    op.create_table(
        "retired_key",
        sa.Column("key", sa.Text),
        sa.PrimaryKeyConstraint("key", name="pk_retired_key"),
    )


def _add(table: str, **columns: type[sa.Text | sa.Integer | sa.Boolean]) -> None:
    for name, kind in columns.items():
        op.add_column(table, sa.Column(name, kind))
