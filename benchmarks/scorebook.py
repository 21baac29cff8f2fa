"""How history, standings, export and import grow with the number of games."""

import re
import tempfile
import time
import tracemalloc
from statistics import median

from benchmarks.tools import at_most, club_games, fresh_server, in_turns
from spades_score import gamefile
from tests.conftest import running_app
from tests.visitor import Visitor

FEW, MANY = 1_000, 4_000
NOISE = 1.15
STANDINGS = "/records?period=all"


def history():
    with fresh_server() as few, fresh_server() as many:
        # The same 100 games are the newest in both, so that the two first pages can be alike.
        games = club_games(1_000)
        few.user.bring_in(*games[-100:])
        many.user.bring_in(*games)
        times = in_turns(200, lambda: many.line.time("/games"), lambda: few.line.time("/games"))
        yield at_most("The first page of history at 1,000 games, against 100", 1.5, *times)
        [records] = in_turns(5, lambda: many.line.time(STANDINGS))
        yield "Standings at 1,000 games", f"{records:.0f} ms", "under a second", records < 1000


def board():
    with fresh_server() as server:
        user = server.user
        user.bring_in(*club_games(1_000))
        user.start("7 7, 6 6")
        path = re.search(r"/board/[\w-]+", user.get("/records/share").html)[0]
        times = in_turns(1000, server.line.poll(path), server.line.poll(f"{user.table}/state"))
    yield at_most("The board's poll with no change at 1,000 games, against a game's", 1.5, *times)


def growth():
    few, many = _costs(FEW), _costs(MANY)
    for task in few:
        (seconds, megabytes), (more_seconds, more_megabytes) = few[task], many[task]
        ratios = more_seconds / seconds, more_megabytes / megabytes
        figure = (
            f"{ratios[0]:.1f} × the time ({seconds:.2f} s to {more_seconds:.2f}), "
            f"{ratios[1]:.1f} × the memory ({megabytes:.1f} MB to {more_megabytes:.1f})"
        )
        holds = max(ratios) <= NOISE * MANY / FEW
        yield f"{task}, from {FEW:,} to {MANY:,} games", figure, "4 ×, give or take 15%", holds


def _costs(count):
    file = gamefile.write_scorebook(club_games(count), [])
    with tempfile.TemporaryDirectory() as folder, running_app(f"sqlite:///{folder}/s.db") as app:
        user = Visitor(app)
        user.upload(file)
        tasks = {
            "Standings": lambda: user.client.get(STANDINGS).status_code,
            "Export": lambda: user.client.get("/games/export.json").status_code,
            "Import": lambda: Visitor(app).upload(file).status,
        }
        return {
            name: (median(_seconds(t) for _ in range(3)), _peak(t)) for name, t in tasks.items()
        }


def _seconds(task):
    start = time.perf_counter()
    if (status := task()) != 200:
        raise RuntimeError(f"Got {status}")
    return time.perf_counter() - start


def _peak(task):
    tracemalloc.start()
    task()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
