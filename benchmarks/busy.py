"""A scorebook with a few years of games, whose readers and imports must not hold up a table."""

import gzip
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from msgspec.structs import replace

from benchmarks.tools import Line, Scorer, at_most, club_games, fresh_server, in_turns
from spades_score import gamefile
from spades_score.scoring.scorecard import score
from tests.scorebooks import board_link
from tests.visitor import Visitor, over_http

GAMES = 3_000
BOARDS = 5
POLL_SECONDS = 2
SECONDS = 30
SAVE_SECONDS = 0.2


def _finished_games():
    games = club_games(GAMES)
    return [each if score(each).ending else replace(each, stopped="leader") for each in games]


def pages():
    with fresh_server() as server:
        server.user.bring_in(*_finished_games())
        paths = {
            "All-time standings": "/records?period=all",
            "The board": board_link(server.user),
            "A player’s record": "/records?who=ana",
        }
        for name, path in paths.items():
            times = in_turns(
                20, lambda path=path: server.line.time(path), lambda: server.line.time("/games")
            )
            yield at_most(f"{name} at {GAMES:,} games, against the list of games", 8, *times)


def _keep_board_open(server, path, is_done):
    """Polls as the board's script does."""
    known = {}
    with closing(Line(server)) as line:
        while not is_done.is_set():
            line.time(path, expect=(200, 304), **known)
            if line.reply.status == 200:
                results = re.search(r'data-results="(\w+)"', gzip.decompress(line.body).decode())
                known = {"If_None_Match": line.reply.getheader("ETag"), "X_Results": results[1]}
            is_done.wait(POLL_SECONDS)


@contextmanager
def _open_boards(server):
    path, is_done = f"{board_link(server.user)}?period=all", threading.Event()
    with ThreadPoolExecutor(BOARDS) as pool:
        boards = [pool.submit(_keep_board_open, server, path, is_done) for _ in range(BOARDS)]
        try:
            yield
        finally:
            is_done.set()
    for board in boards:
        board.result()


def _save_until(server, is_done):
    """Plays one game after another, and gives the seconds that each save took."""
    times = []
    while not is_done():
        server.user.start()
        scorer = Scorer(server.user)
        while not (is_done() or score(scorer.game).ending):
            times.append(server.line.save(scorer.table, scorer.next_save()))
            time.sleep(SAVE_SECONDS)
    return times


def boards():
    """A game ends every few seconds, and each time every board needs the standings again."""
    with fresh_server() as server:
        server.user.bring_in(*_finished_games())
        with _open_boards(server):
            end = time.monotonic() + SECONDS
            times = _save_until(server, lambda: time.monotonic() > end)
    what = f"The slowest of {len(times)} saves beside {BOARDS} open boards, at {GAMES:,} games"
    yield what, f"{1000 * max(times):.0f} ms", "under a second", max(times) < 1


def _import_beside_a_table(server, importer, file, report):
    """The milliseconds that the import took, and those of the slowest save meanwhile."""

    def upload():
        start = time.perf_counter()
        if report not in importer.upload(file).text:
            raise RuntimeError(f"The import did not say {report}")
        return time.perf_counter() - start

    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(upload)
        saves = _save_until(server, importing.done)
    return 1000 * importing.result(), 1000 * max(saves)


def reimport():
    file = gamefile.write_scorebook(_finished_games(), [])
    with fresh_server() as server:
        importer = Visitor(over_http(server.port))
        first, _ = _import_beside_a_table(server, importer, file, f"Added {GAMES:,} games")
        again, save = _import_beside_a_table(server, importer, file, f"Already here: {GAMES:,}")
    yield at_most(f"Importing {GAMES:,} games again, against the first time", 2, again, first)
    what = "The slowest save in another scorebook during the second import"
    yield what, f"{save:.0f} ms", "under a second", save < 1000
