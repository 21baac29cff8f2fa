"""A hand played through each way of serving the app that the manual offers."""

import importlib.util
import os
import re
import select
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from sqlalchemy import create_engine, make_url

from spades_score import settings
from spades_score.cli import main
from spades_score.settings import SetupError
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
        "-m gunicorn app:app --bind 127.0.0.1:{port}",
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
    assert int(nanoseconds) / 1e9 < settings.DEFAULT_KEEP_ALIVE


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


def test_the_procfile_keeps_idle_connections_longer_than_a_platforms_router(
    sqlite_url, monkeypatch
):
    def note_and_stop(*_, channel_timeout, **__):
        raise SystemExit(channel_timeout)

    monkeypatch.setattr("spades_score.cli.server.create_server", note_and_stop)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setattr("spades_score.cli.serve.announce", lambda *_: None)
    with pytest.raises(SystemExit) as stopped:
        main([*shlex.split(PROCFILE)[1:], "--host", "127.0.0.1", "--port", "0"])
    assert stopped.value.code > 90


def test_a_platform_finds_python_at_the_top_and_not_node():
    assert [(ROOT / name).exists() for name in ("requirements.txt", "package.json")] == [
        True,
        False,
    ]


@pytest.mark.slow
def test_the_manuals_gunicorn_answers_beside_idle_connections(empty_url):
    pytest.importorskip("gunicorn", reason='This test needs gunicorn: pip install -e ".[dev]"')
    port, arguments = free_port(), re.search(r"`(gunicorn app:app.*?)`", MANUAL)[1].split()
    command = [sys.executable, "-m", *arguments, "--bind", f"127.0.0.1:{port}"]
    with listening(port, command, DATABASE_URL=empty_url), ExitStack() as stack:
        user = Visitor(over_http(port))
        user.start()
        address = ("127.0.0.1", port)
        idle = [stack.enter_context(socket.create_connection(address)) for _ in range(6)]
        assert user.play("7 7, 6 6").totals == [70, 60]
        # A worker that had waited on one would have had to drop it to get this far.
        assert select.select(idle, [], [], 0)[0] == []


def encoded_database(encoding, folder):
    return empty_database(
        "postgresql", folder, f"TEMPLATE template0 LOCALE 'C' ENCODING {encoding}"
    )


@pytest.mark.slow
def test_a_postgresql_database_with_no_encoding_keeps_any_name(tmp_path):
    with encoded_database("SQL_ASCII", tmp_path) as url, running_app(url) as app:
        user = Visitor(app)
        user.start(*NINE_HANDS, players=["Zoë 🂡", "D’Arcy", "梅", "Di"])
        assert "Zoë 🂡 & 梅 beat D’Arcy & Di" in user.get("/games?player=zoë 🂡").text
        assert "1 Zoë 🂡 & 梅 1 1" in user.get("/records").text


@pytest.mark.slow
def test_a_postgresql_database_that_cannot_hold_every_name_is_refused(tmp_path):
    with encoded_database("LATIN1", tmp_path) as url, pytest.raises(SetupError) as refusal:
        create_app(database_url(None, url))
    assert "encoding is LATIN1, and it must be UTF8" in str(refusal.value)
