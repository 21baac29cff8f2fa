"""Servers with games in them, and timing over HTTP."""

import gzip
import json
import random
import re
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import msgspec

from spades_score.storage.models import new_key
from tests.builders import hand
from tests.random_games import random_game
from tests.servers import APP, ROOT, Server
from tests.visitor import Visitor, over_http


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


def batch(deal, seen, was, now):
    """What the pad posts for a hand's bids or tricks, written as in tests/builders.py."""
    sides = {"was": msgspec.to_builtins(hand(was)), "now": msgspec.to_builtins(hand(now))}
    command = {"type": "edit", "id": new_key(), "by": "phone", "seen": seen, "deal": deal, **sides}
    return json.dumps({"commands": [command]}).encode()


def turn(version):
    """The next batch of a table that saves bids, then tricks, and so on."""
    was, now = ("7 -, 6 -", "7 7, 6 6") if version % 2 else ("- -, - -", "7 -, 6 -")
    return batch(version // 2 + 1, version, was, now)


def applied(body):
    """The game in the reply to one command, which must have been applied."""
    reply = json.loads(body)
    if [answer["status"] for answer in reply["answers"]] != ["applied"]:
        raise RuntimeError(f"Got {reply['answers']}")
    return reply["game"]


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
        self.time(path, X_Live="1")
        etag = self.reply.getheader("ETag")
        return lambda: self.time(path, expect=(304,), If_None_Match=etag, X_Live="1")

    def save(self, table, token, commands):
        seconds = self.time(f"{table}/commands", commands, X_Live="1", X_CSRFToken=token)
        applied(unpacked(self.body))
        return seconds


def in_turns(rounds, *timers):
    """Each timer's median milliseconds. Taking turns, they share whatever else the machine does."""
    runs = [[timer() for timer in timers] for _ in range(rounds + 10)][10:]
    return [1000 * median(times) for times in zip(*runs, strict=True)]


def at_most(what, limit, ours, baseline):
    figure = f"{ours / baseline:.2f} × ({ours:.2f} ms against {baseline:.2f})"
    return what, figure, f"at most {limit} ×", ours <= limit * baseline
