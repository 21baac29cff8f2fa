import gc
import os
import secrets
from collections import defaultdict
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from spades_score.storage.database import database_url
from spades_score.storage.models import db
from spades_score.web.factory import create_app
from tests.visitor import Visitor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

DATABASES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so no collection need look at it again.


def pytest_terminal_summary(terminalreporter):
    """One line for each reason to skip, with the files that it touched."""
    files = defaultdict(list)
    for report in terminalreporter.stats.get("skipped", []):
        files[report.longrepr[2]].append(report.nodeid.partition("::")[0])
    for reason, each in files.items():
        terminalreporter.line(f"{reason}\n  {len(each)} in {', '.join(sorted(set(each)))}")


def pytest_sessionfinish(session):
    """In a parallel run, the main process hears of every worker's skips."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped") and os.environ.get("FAIL_ON_SKIP"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@contextmanager
def empty_database(kind, folder, postgres_options=""):
    """The URL of a database that lasts as long as the block."""
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'spades.db'}"
        return
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("PostgreSQL tests: set TEST_POSTGRES_URL to a server to make databases on")
    name = f"spades_test_{secrets.token_hex(6)}"
    engine = create_engine(database_url(folder, server), isolation_level="AUTOCOMMIT")
    with engine.connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name} {postgres_options}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        with engine.connect() as admin:
            admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
        engine.dispose()


@contextmanager
def running_app(url, **options):
    app = create_app(database_url(None, url), **{"public_url": ""} | options)
    try:
        yield app
    finally:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture(params=DATABASES)
def empty_url(request, tmp_path):
    with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    with empty_database("sqlite", tmp_path) as url:
        yield url


@pytest.fixture(scope="session", params=DATABASES)
def app(request, tmp_path_factory):
    """One app for many tests: each visitor gets a scorebook of their own."""
    folder = tmp_path_factory.mktemp("app")
    with empty_database(request.param, folder) as url, running_app(url) as app:
        yield app


@pytest.fixture
def user(app):
    return Visitor(app)


@pytest.fixture
def stranger(app):
    return Visitor(app)
