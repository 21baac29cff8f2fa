"""Bringing a database up to date, in the transaction that the server opened and locked."""

import secrets
from contextlib import suppress

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, insert, select, update

from spades_score import gamefile
from spades_score.scoring.refusals import GameError
from spades_score.storage.models import Scorebook, Setting, StoredGame, write_recap


def upgrade(connection: Connection) -> str:
    """Returns the secret key, which a new database is given along with its home scorebook."""
    _migrate(connection)
    _fill_in_recaps(connection)
    secret_key = connection.scalar(select(Setting.value).filter_by(name="secret_key"))
    if secret_key is None:
        secret_key = secrets.token_hex(32)
        connection.execute(insert(Setting).values(name="secret_key", value=secret_key))
        connection.execute(insert(Scorebook))
    return secret_key


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "spades_score.storage:migrations")
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current < str(ScriptDirectory.from_config(config).get_current_head()):
        print("Upgrading the database. With many games, this can take a minute.", flush=True)
    command.upgrade(config, "head")


def _fill_in_recaps(connection: Connection) -> None:
    """A migration imports none of the app's code, so it leaves the scoring to this."""
    for game_id in connection.scalars(select(StoredGame.id).filter_by(recap="")).all():
        document = connection.scalars(select(StoredGame.document).filter_by(id=game_id)).one()
        with suppress(GameError):  # A damaged game is passed over.
            recap = write_recap(gamefile.read_game(document))
            connection.execute(update(StoredGame).filter_by(id=game_id).values(recap=recap))
