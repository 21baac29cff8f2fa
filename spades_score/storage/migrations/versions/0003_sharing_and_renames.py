"""Which scorebooks are shared, who was renamed, and each game's place in its night."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_IN_NIGHTS = """SELECT id, row_number() OVER (PARTITION BY night ORDER BY id) - 1 FROM game
    WHERE night IN (SELECT night FROM game GROUP BY night HAVING count(*) > 1)
    OR rematch_of IS NOT NULL"""

# All that marks a rematch as taken back is a change to its parent that changed nothing.
_FILL = """UPDATE game SET place = :place,
    withdrawn = (deleted AND :is_empty AND EXISTS (
        SELECT 1 FROM change WHERE game_id = game.rematch_of AND kind = 'same'))
    WHERE id = :id"""


def upgrade() -> None:
    op.add_column("retired_key", sa.Column("invite_to", sa.Integer))
    # Nobody knows who has opened an older scorebook, so it counts as shared.
    for table, column, value in [("scorebook", "shared", True), ("game", "withdrawn", False)]:
        default = sa.true() if value else sa.false()
        op.add_column(table, sa.Column(column, sa.Boolean, nullable=False, server_default=default))
    # The last two were a cache of each game's score, which the next migration drops.
    for column in ("renames", "sides", "progress"):
        op.add_column("game", sa.Column(column, sa.Text, nullable=False, server_default=""))
    op.execute("ALTER TABLE game RENAME COLUMN lineup TO place")

    connection, read = op.get_bind(), sa.text("SELECT document FROM game WHERE id = :id")
    for game_id, place in connection.execute(sa.text(_IN_NIGHTS)).all():
        with suppress(ValueError, AttributeError, RecursionError):  # A damaged game is passed over.
            game = json.loads(connection.scalar(read, {"id": game_id}))
            is_empty = not (game.get("hands") or game.get("in_play"))
            connection.execute(
                sa.text(_FILL), {"id": game_id, "place": place, "is_empty": is_empty}
            )
