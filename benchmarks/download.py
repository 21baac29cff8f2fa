"""A full scorebook's spreadsheet, saved over a poor line."""

import resource
import time
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.imports import CAP
from benchmarks.tools import club_games, fresh_server, peak_megabytes, phone_headers, unpacked
from spades_score.gamefile import MAX_GAMES

CSV = "/games/export.csv"
BYTES_A_SECOND = 50_000
SLOW_BYTES = 7 * 10**6  # More than the system's buffers hold.


def _read_slowly(server, size):
    """The bytes that arrive, uncompressed, where the line slows down for the last of them."""
    headers = phone_headers(server.user) | {"Accept-Encoding": "identity"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request("GET", CSV, headers=headers)
        reply = connection.getresponse()
        arrived = len(reply.read(max(size - SLOW_BYTES, 0)))
        while part := reply.read(BYTES_A_SECOND // 10):
            arrived += len(part)
            time.sleep(0.1)
    return arrived


def slow():
    with fresh_server() as server:
        server.user.bring_in(*club_games(MAX_GAMES))
        server.restart()  # So that the peak is the download's.
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        seconds, peak = server.line.time(CSV), peak_megabytes(server)
        sent, size = len(server.line.body), len(unpacked(server.line.body))
        what = f"The CSV of {MAX_GAMES:,} games, under a cap of 500 MB"
        figure = f"{size / 1e6:.1f} MB as {sent / 1e6:.1f}, in {seconds:.1f} s and {peak:.0f} MB"
        yield what, figure, "a quarter of its size", sent <= size / 4
        arrived = _read_slowly(server, size)
    what = "The same uncompressed, with its last 7 MB read at 50 KB a second"
    yield what, f"{arrived / 1e6:.1f} MB arrived", "all of it", arrived == size
