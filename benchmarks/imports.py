"""The largest file that can be imported, and files past each limit."""

import resource
import time
from contextlib import closing
from http.client import HTTPConnection

from msgspec.structs import replace

from benchmarks.tools import fresh_server, peak_megabytes, phone_headers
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


def _upload(server, data, expect):
    """The seconds that it took, and the page."""
    user = Visitor(over_http(server.port))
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
    with fresh_server() as server:
        (seconds, _), peak = _upload(server, data, 303), peak_megabytes(server)
    figure = f"{peak:.0f} MB at most, in {seconds:.0f} s"
    yield f"Importing {len(data) / 2**20:.1f} MB", figure, "within 300 MB", peak <= 300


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
