"""What the earlier releases stored, as tests/fixtures keeps it."""

import json
import shutil

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, func, select, text

from spades_score.storage.database import database_url, sqlite_file
from tests.servers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
FIRST, SECOND, THIRD, FOURTH = "c37e72a", "bac1e8a", "c0e9366", "33b6f9d"


def saved(release, name):
    return json.loads((FIXTURES / release / f"{name}.json").read_bytes())


def saved_database(release, folder):
    """The URL of a copy."""
    return f"sqlite:///{shutil.copy(FIXTURES / release / 'spades.db', folder)}"


def copy_database(file, url):
    """Fill an empty database from a release's. PostgreSQL gets that schema, and then the rows."""
    target = database_url(None, url)
    if path := sqlite_file(target):
        shutil.copy(file, path)
        return
    engines = create_engine(f"sqlite:///file:{file}?immutable=1&uri=true"), create_engine(target)
    with engines[0].connect() as source, engines[1].begin() as copy:
        config = Config(attributes={"connection": copy})
        config.set_main_option("script_location", "spades_score.storage:migrations")
        command.upgrade(config, source.scalar(text("SELECT version_num FROM alembic_version")))
        schema = MetaData()
        schema.reflect(copy, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            for row in source.execute(select(table).order_by(*table.primary_key)):
                copy.execute(table.insert(), row._asdict())
            if table.name in ("scorebook", "game"):
                serial = func.pg_get_serial_sequence(table.name, "id")
                copy.execute(select(func.setval(serial, func.max(table.c.id))))
    for engine in engines:
        engine.dispose()
