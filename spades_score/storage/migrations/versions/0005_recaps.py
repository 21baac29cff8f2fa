"""A recap of each game in place of its result, and no played game left out of reach.

A migration cannot score, so the recaps are left empty. The server fills them in straight after,
in the same transaction.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_WITHDRAWN = sa.text("""SELECT id, document FROM game WHERE withdrawn
    UNION ALL SELECT game.id, revision.document FROM game JOIN revision ON game.id = game_id
    WHERE withdrawn AND revision.document IS NOT NULL""")
_LIST_AS_DELETED = sa.text("UPDATE game SET withdrawn = false WHERE id = :id")


def upgrade() -> None:
    op.execute("ALTER TABLE game RENAME COLUMN result TO recap")
    op.execute("UPDATE game SET recap = ''")

    op.execute('UPDATE game SET withdrawn = false WHERE withdrawn AND "over"')
    connection = op.get_bind()
    for game_id, document in connection.execute(_WITHDRAWN).all():
        if _was_played(document):
            connection.execute(_LIST_AS_DELETED, {"id": game_id})

    # A game's revisions give its version, and the last game gives the next one's rules.
    with op.batch_alter_table("game") as table:
        table.drop_column("version")
    with op.batch_alter_table("scorebook") as table:
        table.drop_column("next_rule_set")
        table.drop_column("next_switches")


def _was_played(document: str) -> bool:
    try:
        game = json.loads(document)
        return bool(game.get("hands") or game.get("stopped")) or game.get("forfeit") is not None
    except (ValueError, AttributeError, RecursionError):
        return False  # A damaged game is passed over.
