"""The largest file that can be imported, and files past each limit."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from msgspec.structs import replace

from benchmarks.tools import fresh_server, peak_megabytes, phone_headers, turn
from spades_score import gamefile
from tests.builders import NINE_HANDS, game
from tests.visitor import Visitor, over_http

ENDLESS = {"win_score": None, "lose_score": None}
CAP = 500 * 10**6


def _full_scorebook():
    """All but one of 10,000 games, each as long as 50 MB allows. An emoji widens Python's text."""
    played = game(*(NINE_HANDS * 23)[:200], players=["Ana 🂡", "Ben", "Cy", "Di"], **ENDLESS)
    while (len(gamefile.write_game(played).encode()) + 20) * 10_000 > gamefile.MAX_FILE_BYTES:
        played = replace(played, hands=played.hands[:-1])
    return [replace(played, id=str(n)) for n in range(gamefile.MAX_GAMES - 1)]


def _upload(server, data, expect, user=None):
    """The seconds that it took, and the page."""
    user = user or Visitor(over_http(server.port))
    start = '--x\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'.format
    token = start("csrf_token", "") + user.token()["csrf_token"] + "\r\n"
    body = (token + start("file", '; filename="a.json"')).encode() + data + b"\r\n--x--\r\n"
    headers = phone_headers(user) | {"Accept-Encoding": "identity"}
    headers["Content-Type"] = "multipart/form-data; boundary=x"
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=300)) as connection:
        began = time.perf_counter()
        connection.request("POST", "/games/files", body, headers)
        reply = connection.getresponse()
        page = reply.read().decode()
    if reply.status != expect:
        raise RuntimeError(f"Got {reply.status}, not {expect}")
    return time.perf_counter() - began, page


def largest():
    data = gamefile.write_scorebook(_full_scorebook(), []).encode()
    with fresh_server() as server, ThreadPoolExecutor(1) as pool:
        server.user.bring_in(game(**ENDLESS))
        token, saves = server.user.token()["csrf_token"], []
        upload = pool.submit(_upload, server, data, 303)
        while not upload.done() and len(saves) < 400:
            try:
                saves.append(server.line.save(server.user.table, token, turn(len(saves))))
            except RuntimeError:
                saves.append(None)
            time.sleep(0.25)
        (seconds, _), peak = upload.result(), peak_megabytes(server)
    figure = f"{peak:.0f} MB at most, in {seconds:.0f} s"
    yield f"Importing {len(data) / 2**20:.1f} MB", figure, "within 300 MB", peak <= 300
    failed, slowest = saves.count(None), max(filter(None, saves))
    figure = f"{failed} of {len(saves)} failed, the slowest in {slowest:.1f} s"
    yield (
        "Another table's saves meanwhile",
        figure,
        "none failed, none over 2 s",
        not failed and slowest <= 2,
    )


def renaming():
    with fresh_server() as server, ThreadPoolExecutor(1) as pool:
        club = Visitor(over_http(server.port))
        club.start()
        _upload(server, gamefile.write_scorebook(_full_scorebook(), []).encode(), 303, club)
        server.user.bring_in(game(**ENDLESS))
        token, saves = server.user.token()["csrf_token"], []
        fields, began = club.token() | {"name": "Benjamin"}, time.perf_counter()
        reply = pool.submit(club.client.post, "/records?who=ben", data=fields)
        while not reply.done():
            saves.append(server.line.save(server.user.table, token, turn(len(saves))))
            time.sleep(0.05)
        seconds = time.perf_counter() - began
    if reply.result().status_code != 303:
        raise RuntimeError(f"Got {reply.result().status_code}, not 303")
    figure = f"{seconds:.1f} s, and the slowest of {len(saves)} other saves in {max(saves):.2f} s"
    what = "Renaming a player in all 9,999 of those games"
    yield what, figure, "no save over a second", max(saves) <= 1


def _past_limits():
    """Each file, and the words of its refusal."""

    def filled(opening, item, closing, megabytes=49):
        items = b",".join([item] * (int(megabytes * 2**20) // (len(item) + 1)))
        return b'{"format":1,' + opening + items + closing

    sides = b'"sides":[{"players":["A"]},{"players":["B"]}],'
    yield "six million hands", filled(b'"hands":[', b"[{},{}]", b"]}"), "200 hands"
    yield (
        "the same in a scorebook",
        filled(b'"games":[{"hands":[', b"[{},{}]", b"]}]}"),
        "200 hands",
    )
    yield (
        "just under 5 MB of hands",
        filled(sides + b'"hands":[', b"[{},{}]", b"]}", 4.9),
        "200 hands",
    )
    yield "17 million games", filled(b'"games":[', b"{}", b"]}"), "10,000 games"
    yield (
        "17 million rule sets",
        filled(b'"games":[],"house_rules":[', b"{}", b"]}"),
        "50 rule sets",
    )
    yield "51 MB", b" " * 51 * 2**20, "50 MB"
    games = _full_scorebook()[:-10]
    for what, last, words in [
        ("201 hands in the last game", game(*["7 7, 6 6"] * 201), "200 hands"),
        ("a long name in the last game", game(players=["x" * 41, "B"]), "40 characters"),
    ]:
        yield what, gamefile.write_scorebook([*games, last], []).encode(), words


def refusals():
    times = {}
    with fresh_server() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        for what, data, words in _past_limits():
            times[what], page = _upload(server, data, 413 if what == "51 MB" else 422)
            if words not in page:
                raise RuntimeError(f"The refusal of {what} does not say {words}")
        peak = peak_megabytes(server)
    slowest = max(times, key=times.get)
    figure = f"{times[slowest]:.1f} s at most ({slowest}), and {peak:.0f} MB"
    what = f"Refusing {len(times)} files past a limit, under a cap of 500 MB"
    yield what, figure, "within 2 s", times[slowest] <= 2


def namesakes():
    def seconds(name):
        games = [replace(game(*NINE_HANDS, name=str(n)), id=name(n)) for n in range(2_000)]
        data = gamefile.write_scorebook(games, []).encode()
        with fresh_server() as server:
            return _upload(server, data, 303 if name is str else 200)[0]

    ours, baseline = seconds(lambda _: "one"), seconds(str)
    figure = f"{ours / baseline:.2f} × ({ours:.1f} s against {baseline:.1f})"
    what = "Importing 2,000 games with one id, against 2,000 ids"
    yield what, figure, "at most 1.5 ×", ours <= 1.5 * baseline
