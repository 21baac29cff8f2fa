"""Real server processes: restarts, kills, two at once, and a database in trouble."""

import os
import random
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from types import SimpleNamespace

import pytest
from flask import Flask
from msgspec.structs import replace
from sqlalchemy import create_engine, make_url
from waitress import wasyncore

from spades_score import gamefile
from spades_score.cli import serve
from spades_score.cli.server import create
from spades_score.settings import SetupError
from spades_score.storage.database import database_url
from spades_score.storage.models import db, new_key
from spades_score.web.factory import create_app
from spades_score.web.support import addresses
from tests.builders import game, hand
from tests.conftest import running_app
from tests.servers import APP, Server, patched
from tests.visitor import Visitor, over_http


def visitor(server):
    return Visitor(over_http(server.port))


def test_the_command_serves_the_whole_app(sqlite_url):
    """CI also points SPADES_COMMAND at copies that it installed outside the checkout."""
    installed = os.environ.get("SPADES_COMMAND")
    with Server(sqlite_url, [installed] if installed else APP) as server:
        user = visitor(server)
        assert user.get("/healthz").status == user.get(server.home).status == 200
        user.start("7 7, 6 6")
        page = user.get(user.table)
        assets = re.findall(r'"(/(?:static|assets)/.*?)"', page.html)
        statuses = {user.client.get(path).status_code for path in assets}
        assert (page.totals, statuses) == ([70, 60], {200})
        assert server.home == user.scorebook_link() == server.restart().home


def test_the_terminal_shows_the_address_and_a_qr_code(sqlite_url, monkeypatch, capsys):
    monkeypatch.setattr(addresses, "network_origins", lambda *_: ["http://192.168.1.20:8000"])
    with running_app(sqlite_url) as app, app.app_context():
        serve.announce(app, 8000)
    out = capsys.readouterr().out
    assert re.search(r"localhost:8000(/scorebook/\S{22})\n.*192\.168\.1\.20:8000\1\n", out)
    drawn = [line for line in out.splitlines() if "█" in line or "▀" in line]
    assert "█ ▄▄▄▄▄ █" in drawn[1]
    assert all(re.fullmatch(r"\x1b\[97;40m[█▀▄ ]+\x1b\[0m", line) for line in drawn)


def test_a_windows_console_is_readied_for_the_codes_colours(sqlite_url, monkeypatch, capsys):
    colorama = SimpleNamespace(just_fix_windows_console=lambda: print("readied"))
    monkeypatch.setattr(addresses, "network_origins", lambda *_: ["http://192.168.1.20:8000"])
    with running_app(sqlite_url) as app, app.app_context(), monkeypatch.context() as windows:
        windows.setitem(sys.modules, "colorama", colorama)
        windows.setattr(sys, "platform", "win32")
        serve.announce(app, 8000)
    assert "readied\n\x1b[" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files to set")
@pytest.mark.parametrize(("hard", "expected"), [(2048, "1000 1100"), (256, "156 256")])
def test_the_connections_fit_the_files_that_the_system_allows(hard, expected):
    code = f"""from resource import *; setrlimit(RLIMIT_NOFILE, (256, {hard}))
from spades_score.cli.server import connection_limit
print(connection_limit(), getrlimit(RLIMIT_NOFILE)[0])"""
    output = subprocess.check_output([*patched(code), "--help"], text=True)
    assert output.splitlines()[0] == expected


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_many_phones_at_once_are_all_answered_and_ctrl_c_stops_quietly(sqlite_url):
    usual = patched("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)")
    with Server(sqlite_url, usual) as server, ExitStack() as stack:
        phones = [HTTPConnection("127.0.0.1", server.port, timeout=30) for _ in range(150)]
        for phone in phones:
            stack.enter_context(closing(phone)).request("GET", "/healthz")
        assert {phone.getresponse().read() for phone in phones} == {b"ok"}
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(30), "Traceback" in server.kill()) == (0, False)


def test_an_idle_connection_is_closed_and_a_slow_download_is_not():
    file, connections = bytes(12 * 2**20), {}
    app = Flask(__name__)
    app.add_url_rule("/", view_func=lambda: file)

    def serve_until(is_done):
        while not is_done():
            wasyncore.loop(timeout=0.01, map=connections, count=1)

    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        waitress = create(app, listener, connections, keep_alive=10)
        stack.callback(wasyncore.close_all, connections)
        stack.callback(waitress.task_dispatcher.shutdown)
        idle, slow = (HTTPConnection(*listener.getsockname(), timeout=30) for _ in range(2))
        stack.enter_context(closing(idle)).connect()
        stack.enter_context(closing(slow)).request("GET", "/")
        channels = waitress.active_channels.values()
        stack.callback(lambda: [each.handle_close() for each in list(channels)])
        serve_until(lambda: any(each.total_outbufs_len and not each.requests for each in channels))

        waitress.maintenance(time.time() + 20)
        download = stack.enter_context(ThreadPoolExecutor()).submit(slow.getresponse().read)
        serve_until(download.done)
        assert (len(download.result()), idle.sock.recv(1)) == (len(file), b"")


def test_a_hosted_server_logs_no_link(sqlite_url):
    with Server(sqlite_url, PUBLIC_URL="http://spades.example.org") as server:
        user = visitor(server)
        user.start("7 7, 6 6")
        user.get(f"{user.table}/nowhere")
        assert (server.home, server.kill()) == (None, "")


@pytest.mark.slow
def test_a_page_left_open_overnight_and_over_a_restart_still_saves(empty_url):
    tomorrow = "import time; now = time.time; time.time = lambda: now() + 30 * 3600"
    with Server(empty_url) as server:
        user = visitor(server)
        user.start()
        page = user.get(f"{user.table}/sheet")
        server.command = patched(tomorrow)
        server.restart()
        assert user.enter("7 7, 6 6", page).totals == [70, 60]


@pytest.mark.slow
def test_two_processes_start_together_and_serve_one_game(empty_url):
    one, two = Server(empty_url).launch(), Server(empty_url).launch()
    try:
        assert one.wait().home == two.wait().home
        user = visitor(one)
        page = user.start("7 7, 6 6")
        user.client.application = over_http(two.port)
        assert user.enter("4 4, 9 9", page).totals == [110, 150]
        assert visitor(one).get(user.table).totals == [110, 150]
    finally:
        one.kill()
        two.kill()


@pytest.mark.parametrize(
    "kills", [1, pytest.param(int(os.environ.get("KILLS", "10")), marks=pytest.mark.slow)]
)
def test_kills_during_writes_lose_and_double_nothing(empty_url, kills):
    chance = random.Random(4)

    def write_until_killed(user, saves, started):
        """The first save repeats the one that the last kill cut off, as a phone would."""
        with suppress(OSError, HTTPException):
            while len(saves) < 150:
                mine, revision, save_id = saves[-1]
                assert user.save(mine, revision, save_id).json["landed"]
                saves.append((with_one_more_hand(mine), save_id, new_key()))
                started.set()

    with Server(empty_url) as server:
        tables = [(visitor(server), []) for _ in range(3)]
        for _ in range(kills):
            for user, saves in tables:
                if not saves or len(saves) > 100:
                    user.bring_in(game(win_score=None, lose_score=None, name=str(chance.random())))
                    first = with_one_more_hand(user.card.game)
                    saves[:] = [(first, user.state["revision"], new_key())]
            started = threading.Event()
            with ThreadPoolExecutor() as pool:
                writers = [pool.submit(write_until_killed, *table, started) for table in tables]
                assert started.wait(30)
                threading.Event().wait(chance.uniform(0, 0.1))
                server.kill()
            for writer in writers:
                writer.result()
            server.restart()
            for user, saves in tables:
                unanswered = saves[-1][0].hands
                assert user.card.game.hands in (unanswered[:-1], unanswered)


def with_one_more_hand(played):
    number = len(played.hands)
    more = hand(f"{number % 11 + 1} {number % 14}, 4 {13 - number % 14}")
    return replace(played, hands=(*played.hands, more))


@pytest.mark.slow
def test_of_racing_phones_one_save_lands_and_one_rematch_begins(empty_url):
    with Server(empty_url) as server, ThreadPoolExecutor(8) as pool:
        user, phones = visitor(server), [visitor(server) for _ in range(8)]
        user.start()
        begun, revision = user.card.game, user.state["revision"]

        def save(number):
            phones[number].table = user.table
            mine = replace(begun, hands=(hand(f"{number + 1} 9, 4 4"),), stopped="leader")
            return phones[number].save(mine, revision).json["landed"]

        landed = list(pool.map(save, range(8)))
        assert (sum(landed), user.card.game.hands[0][0].bids) == (1, (landed.index(True) + 1,))
        assert len(set(pool.map(Visitor.rematch, phones))) == 1


@contextmanager
def connected(url):
    engine = create_engine(database_url(None, url), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection.exec_driver_sql
    engine.dispose()


@contextmanager
def locked(url, server):
    with connected(url) as sql:
        sql(
            "BEGIN IMMEDIATE"
            if url.startswith("sqlite")
            else "BEGIN; LOCK scorebook IN EXCLUSIVE MODE"
        )
        yield "The scorebook is busy"
        sql("ROLLBACK")


@contextmanager
def gone(url, server):
    name = make_url(url).database
    if url.startswith("sqlite"):
        folder = Path(name).parent
        away = folder.rename(f"{folder}-away")
        yield "cannot be reached"
        away.rename(folder)
        return
    with connected(os.environ["TEST_POSTGRES_URL"]) as sql:
        sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        sql(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        yield "cannot be reached"
        sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@contextmanager
def full(url, server):
    if not url.startswith("sqlite"):
        with connected(url) as sql:  # The error that PostgreSQL gives for a full disk.
            sql("""CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
                END $$;
                CREATE TRIGGER no_room BEFORE INSERT ON revision EXECUTE FUNCTION no_room()""")
            yield "its disk may be full"
            sql("DROP TRIGGER no_room ON revision")
        return
    if sys.platform != "linux":
        pytest.skip("Only Linux can cap another process's file size")
    import resource

    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, -1))
    yield "its disk may be full"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def make_read_only(url):
    """File permissions would not bind the root user, so SQLite's header says it."""
    name = make_url(url).database
    if url.startswith("sqlite"):
        with Path(name).open("r+b") as file:
            file.seek(18)  # SQLite only reads a file whose "write version" is above 2.
            file.write(b"\3")
        return
    with connected(os.environ["TEST_POSTGRES_URL"]) as sql:
        sql(f"ALTER DATABASE {name} SET default_transaction_read_only = true")


def test_a_read_only_database_fails_the_health_check_and_stops_the_next_start(empty_url):
    with running_app(empty_url) as app:
        with app.app_context():
            db.engine.dispose()
        make_read_only(empty_url)
        page = Visitor(app).get("/healthz")
        assert (page.status, "is read-only" in page.text) == (503, True)
    with pytest.raises(SetupError, match="is read-only, so nothing could be saved"):
        create_app(database_url(None, empty_url))


@pytest.mark.slow  # It waits out a real lock.
def test_a_database_in_trouble_keeps_the_entry_and_recovers(empty_url):
    impatient = patched("from spades_score.storage import database; database.WAIT_SECONDS = 1")
    with Server(empty_url, impatient) as server:
        users = {trouble: visitor(server) for trouble in (locked, gone, full)}
        for trouble, user in users.items():
            page = user.start("4 4, 9 9")
            with trouble(empty_url, server) as message:
                page = user.enter("7 7, 6 6", page)
                assert (page.status, message in page.text) == (503, True), trouble
                assert user.get("/healthz").status == (503 if trouble is gone else 200)
            assert user.submit(page).totals == [110, 150]
        log = server.kill()
        server.restart()
        for user in users.values():
            assert user.table.rpartition("/")[2] not in log
            assert user.get(user.table).totals == [110, 150]


@pytest.mark.slow
def test_an_import_that_is_killed_under_the_lock_leaves_nothing(empty_url):
    die = """import os; from spades_score.storage import games
games.require_room = lambda _, more=1: more or os._exit(9)"""
    with Server(empty_url, patched(die)) as server:
        user = visitor(server)
        user.start()
        file = gamefile.write_scorebook([game(name=str(n)) for n in range(3)], [])
        with pytest.raises(OSError, match="closed connection"):
            user.upload(file)
        server.command = APP
        server.restart()
        assert "Added 3 games." in user.upload(file).text
