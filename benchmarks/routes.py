"""One request at a time, each beside its baseline."""

import sys

from msgspec.structs import replace

from benchmarks.tools import Scorer, at_most, club_games, fresh_server, in_turns
from spades_score.storage.models import new_key
from tests.builders import NINE_HANDS, game

BARE = [sys.executable, "-m", "benchmarks.bare"]
ENDLESS = {"win_score": None, "lose_score": None}


def poll():
    with fresh_server() as app, fresh_server(BARE) as bare:
        app.user.start(*NINE_HANDS[:5])
        ours, theirs = in_turns(
            3000,
            app.line.poll(f"{app.user.table}/state"),
            lambda: bare.line.time("/poll", expect=(304,)),
        )
    figure = f"{theirs / ours:.2f} × ({1000 / ours:.0f} a second against {1000 / theirs:.0f})"
    yield (
        "A poll with no change, against a bare 304",
        figure,
        "at least 0.8 ×",
        theirs / ours >= 0.8,
    )


def save():
    """Each game has been played hand by hand, so that it has its revisions."""
    rounds, saves = 100, []
    with fresh_server() as app, fresh_server(BARE) as bare:
        for number in range(rounds + 10):
            app.user.bring_in(replace(game(**ENDLESS), id=str(number)))
            scorer = Scorer(app.user)
            for _ in range(19):
                app.line.save(scorer.table, scorer.next_save())
            saves.append((scorer.table, scorer.next_save()))
        times = in_turns(
            rounds, lambda: app.line.save(*saves.pop()), lambda: bare.line.time("/save", b"")
        )
    yield at_most("Saving hand 10, against a bare commit", 4, *times)


def table():
    def screen(server, hands):
        server.user.bring_in(replace(game(*(NINE_HANDS * 23)[:hands], **ENDLESS), id=new_key()))
        path = server.user.table
        return lambda: server.line.time(path)

    with fresh_server() as few, fresh_server() as many:
        few.user.bring_in(*club_games(9))
        many.user.bring_in(*club_games(9_999))
        times = in_turns(300, screen(many, 20), screen(few, 20))
        yield at_most("The table with 10,000 games stored, against 10", 1.2, *times)
        times = in_turns(100, screen(few, 200), screen(few, 20))
        yield at_most("The table at 200 hands, against 20", 6, *times)
