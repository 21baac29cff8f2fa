"""The most work that a score link can ask for, and how long other tables wait meanwhile."""

import json
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

from benchmarks.imports import CAP, ENDLESS
from benchmarks.tools import Line, fresh_server, peak_megabytes, turn, unpacked
from spades_score.storage.changes import MAX_CHANGES
from tests.builders import command, game


def _send_all(server, table, token, commands):
    """As fast as a program could: what is held goes again at once. Gives each request's time."""
    times = []
    with closing(Line(server)) as line:
        while commands:
            body = json.dumps({"commands": commands[:200]}).encode()
            times.append(line.time(f"{table}/commands", body, X_CSRFToken=token))
            answers = json.loads(unpacked(line.body))["answers"]
            if answers[0]["status"] != "applied":
                raise RuntimeError(f"Got {answers[0]}")
            commands = commands[sum(answer["status"] == "applied" for answer in answers) :]
    return times


def misdeals():
    with fresh_server() as server, ThreadPoolExecutor(1) as pool:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        user = server.user
        user.bring_in(game(*["7 7, 6 6"] * 199, **ENDLESS))
        long, token = user.table, user.token()["csrf_token"]
        user.bring_in(game(**ENDLESS))
        batch = [command("misdeal", deal=deal) for deal in range(200, 400)]
        sending, saves = pool.submit(_send_all, server, long, token, batch), []
        while not sending.done():
            saves.append(server.line.save(user.table, token, turn(len(saves))))
            time.sleep(0.1)
        times, peak = sending.result(), peak_megabytes(server)
    figure = f"{max(times):.2f} s at most, in {len(times)} requests, within {peak:.0f} MB"
    yield "200 misdeals on a game of 199 hands", figure, "a second a request", max(times) <= 1
    figure = f"the slowest of {len(saves)} in {max(saves):.2f} s"
    yield "Another table's saves meanwhile", figure, "within a second", max(saves) <= 1


def changes():
    with fresh_server() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        user = server.user
        user.start()
        token = user.token()["csrf_token"]
        dealers = [None, *(number % 4 for number in range(MAX_CHANGES))]
        pairs = pairwise(dealers)
        amends = [command("amend", was={"dealer": was}, now={"dealer": now}) for was, now in pairs]
        amends[0]["was"]["dealer"] = user.card.game.dealer
        _send_all(server, user.table, token, amends)
        seconds = server.line.time(f"{user.table}/corrections")
    figure = f"{1000 * seconds:.0f} ms"
    yield f"The list of {MAX_CHANGES:,} changes", figure, "within a second", seconds <= 1
