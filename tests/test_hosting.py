"""A hand played through each way of serving the app that the manual offers."""

import importlib.util
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest
from sqlalchemy import create_engine, make_url

from spades_score import settings
from spades_score.cli.server import IDLE_SECONDS
from spades_score.storage.database import database_url
from spades_score.storage.models import db
from spades_score.web.factory import create_app
from tests.builders import NINE_HANDS
from tests.conftest import empty_database, running_app
from tests.servers import ROOT, SETTINGS, Server, environment, free_port, listening
from tests.visitor import Visitor, over_http

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
PROCFILE = (ROOT / "Procfile").read_text().removeprefix("web: python ").strip()


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"This test needs {name}")


@pytest.fixture
def home(tmp_path):
    """Settings that move the user's data folder."""
    return {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "-m flask run --port {port}",
        "-m gunicorn app:app --workers 2 --bind 127.0.0.1:{port}",
        "app.py --host 127.0.0.1",
    ],
    ids=["flask run", "gunicorn", "app.py and PORT"],
)
def test_the_usual_commands_serve_from_the_default_folder(command, home, tmp_path):
    if "gunicorn" in command and not importlib.util.find_spec("gunicorn"):
        pytest.skip('This test needs gunicorn: pip install -e ".[dev]"')
    port = free_port()
    arguments = shlex.split(command.format(port=port))
    with listening(port, [sys.executable, *arguments], PORT=str(port), **home):
        user = Visitor(over_http(port))
        assert user.start("7 7, 6 6").totals == [70, 60]
        # Bound to loopback, it offers no address on the network.
        hosts = re.findall(r"http://([^/]+)/(?:score|watch)/", user.get(f"{user.table}/share").html)
        assert set(hosts) == {"localhost"}
    assert [path.parent.name for path in tmp_path.rglob("spades.db")] == ["spades-score"]


def test_the_factory_needs_no_argument(tmp_path, monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(settings, "data_dir", lambda: tmp_path)
    app = create_app()
    assert Visitor(app).start("7 7, 6 6").totals == [70, 60]
    assert (tmp_path / "spades.db").is_file()
    with app.app_context():
        db.engine.dispose()


@pytest.mark.slow
def test_the_manuals_recipe_gives_an_https_address(sqlite_url, home, tmp_path, monkeypatch):
    recipe = re.search(r"```caddyfile\n\{\n(.*?)```", MANUAL, re.DOTALL)[1]
    public_url = re.search(r"PUBLIC_URL=(https://\S+)", MANUAL)[1]
    host, port, caddy = public_url.removeprefix("https://"), free_port(), program("caddy")
    # Caddy's own authority signs, in place of a public one, and nothing leaves loopback.
    on_loopback = f"""{{
        admin off
        local_certs
        skip_install_trust
        ocsp_stapling off
        auto_https disable_redirects
        default_bind 127.0.0.1
        https_port {port}
        storage file_system {tmp_path}/caddy
    """

    class Secure(HTTPConnection):
        def connect(self):
            super().connect()
            trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
            self.sock = trust.wrap_socket(self.sock, server_hostname=host)

        def putheader(self, name, *values):
            super().putheader(name, *([host] if name.lower() == "host" else values))

    monkeypatch.setattr("tests.visitor.HTTPConnection", Secure)
    config = tmp_path / "Caddyfile"
    with Server(sqlite_url, PUBLIC_URL=public_url) as server:
        config.write_text(on_loopback + recipe.replace(":8000", f":{server.port}"))
        command = [caddy, "run", "--config", config]
        with listening(port, command, XDG_CONFIG_HOME=str(tmp_path), **home) as log:
            deadline = time.monotonic() + 30
            while "certificate obtained" not in log():
                assert time.monotonic() < deadline, log()
                time.sleep(0.05)
            user = Visitor(over_http(port))
            assert user.start("7 7, 6 6").totals == [70, 60]
            assert public_url + user.table in user.get(f"{user.table}/share").html
            assert user.client.get_cookie("spades_scorebooks").secure
            server.kill()
            assert user.get(user.table).status == 502
            assert user.table not in log()


@pytest.mark.slow
def test_the_manuals_proxy_drops_an_idle_connection_before_the_server_does(tmp_path):
    (tmp_path / "Caddyfile").write_text(re.search(r"```caddyfile\n(.*?)```", MANUAL, re.DOTALL)[1])
    config = subprocess.run([program("caddy"), "adapt"], cwd=tmp_path, capture_output=True).stdout
    [nanoseconds] = re.findall(rb'"idle_timeout":(\d+)', config)
    assert int(nanoseconds) / 1e9 < IDLE_SECONDS


@pytest.mark.slow
def test_a_pooled_postgresql_address_works(tmp_path):
    pgbouncer, port = program("pgbouncer"), free_port()
    with empty_database("postgresql", tmp_path) as url:
        engine = create_engine(database_url(None, url))
        with engine.connect() as connection:
            info = connection.connection.driver_connection.info
            server = f"host={info.host} port={info.port} user={info.user}"
            server += f" password={info.password}" if info.password else ""
        engine.dispose()
        # Each server connection is wiped after each transaction, so nothing can rely on one.
        (config := tmp_path / "pgbouncer.ini").write_text(
            f"[databases]\n* = {server}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_reset_query_always = 1\n"
        )
        not_as_root = ["--user", "nobody"] if os.getuid() == 0 else []
        pooled = make_url(url).set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        with listening(port, [pgbouncer, *not_as_root, config]), running_app(pooled) as app:
            user = Visitor(app)
            assert user.start(*NINE_HANDS).totals == [522, 424]
            assert "Added 1 game" in Visitor(app).upload(user.get("/games/export.json").html).text
            with app.app_context():
                assert db.session.scalar(db.text("SHOW lock_timeout")) == "4s"


def test_the_procfile_serves_only_with_a_database_url(home, tmp_path, sqlite_url):
    command = [sys.executable, *shlex.split(PROCFILE.replace("app.py", repr(str(ROOT / "app.py"))))]
    done = subprocess.run(command, env=environment(**home), capture_output=True, timeout=60)
    assert (done.returncode, b"Set DATABASE_URL" in done.stderr) == (1, True)
    assert list(tmp_path.rglob("spades.db")) == []
    with Server(sqlite_url, command) as server:
        assert Visitor(over_http(server.port)).get("/healthz").status == 200
