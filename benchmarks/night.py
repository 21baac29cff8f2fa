"""The longest night: 100 games of 200 hands."""

import json
from itertools import count

import msgspec
from msgspec.structs import replace

from benchmarks.routes import ENDLESS
from benchmarks.tools import at_most, batch, fresh_server, in_turns, peak_megabytes, unpacked
from spades_score.storage.models import new_key
from spades_score.storage.nights import MAX_GAMES
from tests.builders import NINE_HANDS, command, game

LONG = replace(game(*(NINE_HANDS * 23)[:200], **ENDLESS), stopped="leader")
HAND_1 = [NINE_HANDS[0], "4+3 8, 2+3 5"]


def _rematch():
    return command("start", key=new_key(), game=msgspec.to_builtins(LONG))


def _night(user, games):
    """Each game's table."""
    user.bring_in(replace(LONG, id=new_key()))
    tables = [user.table]
    for _ in range(games - 1):
        [answer] = user.send(_rematch(), table=tables[-1])
        tables.append(f"/score/{answer['game']['key']}")
    return tables


def _correcting(app, table, token):
    """Each correction changes the totals, and so wakes every game of the night."""
    versions = count()

    def correct():
        version = next(versions)
        was, now = HAND_1[version % 2], HAND_1[1 - version % 2]
        return app.line.save(table, token, batch(1, version, was, now))

    return correct


def longest():
    with fresh_server() as app:
        line, token = app.line, app.user.token()["csrf_token"]
        short, full = (_night(app.user, games)[-1] for games in (2, MAX_GAMES))
        polls = in_turns(500, line.poll(f"{full}/state"), line.poll(f"{short}/state"))
        yield at_most("A poll with no change in a night of 100 games, against 2", 1.2, *polls)

        def refuse():
            body = json.dumps({"commands": [_rematch()]}).encode()
            seconds = line.time(f"{full}/commands", body, X_Live="1", X_CSRFToken=token)
            [answer] = json.loads(unpacked(line.body))["answers"]
            if f"{MAX_GAMES} games" not in answer.get("cause", ""):
                raise RuntimeError(f"Got {answer}")
            return seconds

        timers = {
            "A snapshot": lambda: line.time(f"{full}/state"),
            "A save, lock and all,": _correcting(app, full, token),
            "Refusing one more game": refuse,
        }
        for what, ms in zip(timers, in_turns(20, *timers.values()), strict=True):
            yield f"{what} in a night of 100 long games", f"{ms:.0f} ms", "under 250 ms", ms < 250
        megabytes = peak_megabytes(app)
        yield "Memory for that night", f"{megabytes:.0f} MB", "under 150 MB", megabytes < 150
