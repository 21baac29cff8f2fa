import json
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from spades_score import gamefile
from spades_score.cli import main
from tests.builders import NINE_HANDS, game
from tests.conftest import running_app
from tests.documents import TEXT
from tests.old_release import FIXTURES, FOURTH, SECOND, saved, saved_database
from tests.servers import APP, SETTINGS, Server, environment, patched
from tests.visitor import Visitor, over_http


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    return lambda *args: (main([str(arg) for arg in args]), *capsys.readouterr())


def refusal(run, *args):
    with pytest.raises(SystemExit) as stopped:
        run(*args)
    [line] = stopped.value.code.splitlines()
    return line


def test_score_prints_a_line_of_json_a_file_and_goes_on_past_a_bad_one(run, tmp_path):
    (tmp_path / "good.json").write_text(TEXT, encoding="utf-8")
    (tmp_path / "bad.json").write_text(gamefile.write_game(game("7 7, 6 7")))
    status, out, err = run("score", "--json", "bad.json", "good.json", "missing.json")
    assert (status, err.splitlines()) == (
        1,
        [
            "bad.json: hand 1: the tricks add up to 14, not 13 (Ana & Cy 7, Ben & Di 7)",
            "missing.json: No such file or directory",
        ],
    )
    assert json.loads(out) == {
        "over": False,
        "winner": None,
        "totals": [214, 101],
        "bags": [6, 1],
        "hands": [
            [{"points": 72, "total": 192, "bags": 4}, {"points": -50, "total": -50, "bags": 0}],
            [{"points": 22, "total": 214, "bags": 6}, {"points": 151, "total": 101, "bags": 1}],
        ],
    }


def test_score_prints_a_sheet_even_to_a_windows_pipe(tmp_path):
    (tmp_path / "game.json").write_text(gamefile.write_game(game(*NINE_HANDS)))
    env = environment(PYTHONIOENCODING="cp1252")
    out = subprocess.check_output([*APP, "score", tmp_path / "game.json"], env=env).decode()
    assert out.startswith("Ana & Cy beat Ben & Di, 522 to 424")
    assert re.search(r"Bid 1\+3, took 7 +−57 +221 +1 bag ", out)


def test_a_bad_file_cannot_move_the_terminal(run, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(json.loads(TEXT) | {"\x1b[2J\nHand 3": 1}))
    assert run("score", "a.json", "\u202eb.json")[2].splitlines() == [
        r"a.json: unknown key `\x1b[2J\nHand 3`",
        r"\u202eb.json: No such file or directory",
    ]


def test_score_opens_no_database(tmp_path):
    (tmp_path / "game.json").write_text(TEXT, encoding="utf-8")
    env = environment(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path), PORT="none")
    command = [sys.executable, "-X", "importtime", APP[1], "score", tmp_path / "game.json"]
    imported = subprocess.run(command, env=env, capture_output=True, check=True).stderr
    assert (b"msgspec" in imported, b"sqlalchemy" in imported) == (True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_a_busy_port_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(run, "--host", "127.0.0.1", "--port", port, "--data-dir", "data")
    assert line == f"Port {port} is in use: stop what is using it, or add --port {port + 1}."


@pytest.mark.parametrize(
    ("folder", "settings", "advice"),
    [
        ("file/data", {}, "choose a folder you can write to with --data-dir."),
        ("data", {"DATABASE_URL": "nonsense"}, "Set DATABASE_URL like"),
        ("data", {"DATABASE_URL": "mysql://name"}, "Set DATABASE_URL like"),
        ("data", {"MAX_DATABASE_MB": "1 GB"}, "Set MAX_DATABASE_MB to a whole number, not '1 GB'."),
        ("data", {"PUBLIC_URL": "https://[club"}, "Set PUBLIC_URL to an address"),
        ("data", {"PUBLIC_URL": "spades.example.org/club"}, "Set PUBLIC_URL to an address"),
    ],
)
def test_a_bad_setting_gets_one_line(run, tmp_path, monkeypatch, folder, settings, advice):
    (tmp_path / "file").touch()
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert advice in refusal(run, "--host", "127.0.0.1", "--port", 0, "--data-dir", folder)


def test_a_port_that_is_no_number_gets_one_line(run, monkeypatch):
    monkeypatch.setenv("PORT", "http")
    assert refusal(run, "--host", "127.0.0.1") == "Set PORT to a whole number, not 'http'."


@pytest.fixture
def played(sqlite_url):
    """Someone who has played a game in ./spades.db, whose app is still running."""
    with running_app(sqlite_url) as app:
        user = Visitor(app)
        user.start(*NINE_HANDS[:2])
        yield user


def test_backup_and_links_only_read_and_the_copy_restores(run, played, tmp_path):
    (tmp_path / "restored").mkdir()
    backup = ["backup", "restored/spades.db", "--data-dir", "."]
    with closing(sqlite3.connect("spades.db")) as writer:
        writer.execute("UPDATE scorebook SET name = 'Fridays', key = 'new-key' WHERE id = 2")
        writer.commit()
        writer.execute("BEGIN IMMEDIATE")
        assert run(*backup)[0] == 0
        home, own = run("links", "--data-dir", ".", "--host", "127.0.0.1")[1].splitlines()
    assert re.fullmatch(r"http://127.0.0.1:8000/scorebook/\S{22}  Our scorebook: .*, 0 games", home)
    assert re.search(r"/scorebook/new-key  Fridays: begun \S+ 1 game, Ana, Ben, Cy, Di$", own)
    assert "already exists" in refusal(run, *backup)
    [copy] = (tmp_path / "restored").iterdir()
    assert sys.platform == "win32" or copy.stat().st_mode & 0o777 == 0o600
    with running_app(f"sqlite:///{copy}") as app:
        assert Visitor(app).get(played.table).totals == [123, 11]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot cap the size of a file")
@pytest.mark.parametrize(("at_the_cap", "leftovers"), [("SIG_IGN", 0), ("SIG_DFL", 1)])
def test_a_backup_that_fails_or_is_killed_leaves_no_file_of_that_name(
    played, tmp_path, at_the_cap, leftovers
):
    cap = f"""from resource import *; import signal, spades_score.cli.backup
signal.signal(signal.SIGXFSZ, signal.{at_the_cap})
setrlimit(RLIMIT_CORE, (0, 0)); setrlimit(RLIMIT_FSIZE, (40_000, 40_000))"""
    command = [*patched(cap), "backup", tmp_path / "copy.db", "--data-dir", tmp_path]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (result.returncode != 0, (tmp_path / "copy.db").exists()) == (True, False)
    assert len(list(tmp_path.glob(".copy.db.*.partial"))) == leftovers
    assert leftovers or result.stderr.endswith("no copy was made.\n")


@pytest.mark.parametrize("command", [["links"], ["backup", "copy.db"]])
def test_a_command_makes_no_database_in_a_mistaken_folder(run, tmp_path, command):
    assert "There is no database" in refusal(run, *command, "--data-dir", "typo")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [["--port", 0], ["links"], ["backup", "copy.db"]])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:1], "is empty or cut short"),
        (lambda data: data[:5000], "is damaged"),
        (lambda data: b"A letter. " * 500, "is damaged"),
    ],
    ids=["empty", "one byte", "cut", "another file"],
)
def test_a_damaged_database_is_named_and_left_alone(run, tmp_path, command, damage, cause):
    path = tmp_path / "spades.db"
    path.write_bytes(damaged := damage((FIXTURES / SECOND / "spades.db").read_bytes()))
    line = refusal(run, *command, "--host", "127.0.0.1", "--data-dir", ".")
    assert line.startswith(f"{path} {cause}")
    assert line.endswith("to restore it, or run the server to start afresh.")
    assert (path.read_bytes(), list(tmp_path.glob("*copy*"))) == (damaged, [])


def stopped_start(command, folder):
    """A server that does not get as far as serving."""
    flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder]
    return subprocess.run(
        [*command, *flags], env=environment(), capture_output=True, text=True, timeout=30
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_an_upgrade_is_announced_and_ctrl_c_leaves_the_database_as_it_was(tmp_path):
    url = saved_database(FOURTH, tmp_path)
    ctrl_c = """import signal; from spades_score import gamefile
signal.signal(signal.SIGINT, signal.default_int_handler)
gamefile.read_game = lambda _: signal.raise_signal(signal.SIGINT)"""
    done = stopped_start(patched(ctrl_c), tmp_path)
    assert done.stdout.startswith("Upgrading the database.")
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")
    with closing(sqlite3.connect(tmp_path / "spades.db")) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0004",)]
    with Server(url) as server:
        assert Visitor(over_http(server.port)).get(saved(FOURTH, "shown")["won"]).status == 200


def test_a_database_that_is_new_or_up_to_date_is_not_said_to_be_upgraded(sqlite_url, capsys):
    for _ in range(2):
        with running_app(sqlite_url):
            assert capsys.readouterr().out == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot cap the size of a file")
@pytest.mark.parametrize("room", [0, 1000, 40_000])
def test_a_first_start_on_a_full_disk_says_so_and_the_next_one_works(tmp_path, sqlite_url, room):
    full = f"""import resource, sys; sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"""
    [line] = stopped_start(patched(full), tmp_path).stderr.splitlines()
    assert line.endswith("its disk may be full. Free some space, and try again.")
    with running_app(sqlite_url) as app:
        assert Visitor(app).get("/healthz").status == 200
