from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from spades_score.storage.models import Base, db
from tests.conftest import running_app
from tests.servers import ROOT


def test_the_migrations_build_the_models(empty_url):
    with running_app(empty_url) as app, app.app_context():
        assert (
            compare_metadata(MigrationContext.configure(db.session.connection()), Base.metadata)
            == []
        )


def test_sqlite_is_durable_and_checks_foreign_keys(sqlite_url):
    with running_app(sqlite_url) as app, app.app_context():
        ask = db.session.connection().exec_driver_sql
        pragmas = [
            ask(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
        assert pragmas == ["wal", 2, 1]


def test_migrations_import_none_of_the_apps_code():
    versions = list((ROOT / "spades_score/storage/migrations").rglob("*.py"))
    assert len(versions) > 4
    assert [file.name for file in versions if "spades_score" in file.read_text("utf-8")] == []
