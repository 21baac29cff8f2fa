"""Servers with games in them, and timing over HTTP."""

import gzip
import random
import re
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import msgspec
from msgspec.structs import replace

from spades_score.storage.models import new_key
from tests.builders import hand
from tests.random_games import random_game
from tests.servers import APP, ROOT, Server
from tests.visitor import Visitor, as_file, over_http


@contextmanager
def fresh_server(command=APP):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/spades.db", command, PYTHONPATH=str(ROOT)) as server,
    ):
        server.user = Visitor(over_http(server.port))
        with closing(Line(server)) as server.line:
            yield server


def club_games(count):
    chance = random.Random(1)
    return [random_game(chance, number) for number in range(count)]


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / 100


class Scorer:
    """What a table's phone posts: a hand's bids, then its tricks, and so on."""

    def __init__(self, user):
        self.table, self.game, self.revision = user.table, user.card.game, user.state["revision"]

    def next_save(self):
        if not self.game.in_play:
            return self.saving(replace(self.game, in_play=hand("7 -, 6 -")))
        hands = (*self.game.hands, hand("7 7, 6 6"))
        return self.saving(replace(self.game, hands=hands, in_play=()))

    def saving(self, game):
        save = {"id": new_key(), "revision": self.revision, "game": as_file(game)}
        self.game, self.revision = game, save["id"]
        return msgspec.json.encode(save)


def landed(body):
    """The game in the reply to a save, which must have landed."""
    reply = msgspec.json.decode(unpacked(body))
    if not reply["landed"]:
        raise RuntimeError("A save did not land")
    return reply["snapshot"]


def phone_headers(user):
    cookies = map(user.client.get_cookie, ("spades_session", "spades_scorebooks"))
    return {
        "Cookie": "; ".join(f"{cookie.key}={cookie.value}" for cookie in cookies if cookie),
        "Accept-Encoding": "gzip, deflate",
    }


def unpacked(body):
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


class Line:
    """One connection, with the headers and cookies that the server's user would send."""

    def __init__(self, server):
        self.user = server.user
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=30)

    def close(self):
        self.connection.close()

    def time(self, path, body=None, *, expect=(200,), **headers):
        """Seconds from sending a request to having read its reply."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= phone_headers(self.user)
        start = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        with self.connection.getresponse() as self.reply:
            self.body = self.reply.read()
        seconds = time.perf_counter() - start
        if self.reply.status not in expect:
            raise RuntimeError(f"Got {self.reply.status}, not {expect}")
        return seconds

    def poll(self, path):
        """A timer of polls that find nothing changed."""
        self.time(path, **self.user.live)
        etag = self.reply.getheader("ETag")
        etag = etag or f'W/"{msgspec.json.decode(unpacked(self.body))["snapshot"]["tag"]}"'
        return lambda: self.time(path, expect=(304,), If_None_Match=etag, **self.user.live)

    @cached_property
    def script_headers(self):
        return self.user.live | {"X-CSRFToken": self.user.token()["csrf_token"]}

    def save(self, table, body):
        seconds = self.time(f"{table}/save", body, **self.script_headers)
        landed(self.body)
        return seconds


def in_turns(rounds, *timers):
    """Each timer's median milliseconds. Taking turns, they share whatever else the machine does."""
    runs = [[timer() for timer in timers] for _ in range(rounds + 10)][10:]
    return [1000 * median(times) for times in zip(*runs, strict=True)]


def at_most(what, limit, ours, baseline):
    figure = f"{ours / baseline:.2f} × ({ours:.2f} ms against {baseline:.2f})"
    return what, figure, f"at most {limit} ×", ours <= limit * baseline
