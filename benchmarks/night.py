"""The longest night: 100 games of 200 hands."""

from msgspec.structs import replace

from benchmarks.routes import ENDLESS
from benchmarks.tools import Scorer, at_most, fresh_server, in_turns, peak_megabytes
from spades_score.storage.models import new_key
from spades_score.storage.nights import MAX_GAMES
from tests.builders import NINE_HANDS, game

LONG = replace(game(*(NINE_HANDS * 23)[:200], **ENDLESS), stopped="leader")


def _last_table(user, games):
    user.bring_in(replace(LONG, id=new_key()))
    for _ in range(games - 1):
        user.rematch()
        user.change(hands=LONG.hands, stopped="leader")
    return user.table


def longest():
    with fresh_server() as app:
        line = app.line
        short, full = (_last_table(app.user, games) for games in (2, MAX_GAMES))
        polls = in_turns(500, line.poll(f"{full}/state"), line.poll(f"{short}/state"))
        yield at_most("A poll with no change in a night of 100 games, against 2", 1.2, *polls)

        scorer = Scorer(app.user)

        def correct():
            hands = scorer.game.hands
            swapped = replace(scorer.game, hands=(hands[1], hands[0], *hands[2:]))
            return line.save(full, scorer.saving(swapped))

        timers = {
            "A snapshot": lambda: line.time(f"{full}/state", **app.user.live),
            "A save": correct,
        }
        for what, ms in zip(timers, in_turns(20, *timers.values()), strict=True):
            yield f"{what} in a night of 100 long games", f"{ms:.0f} ms", "under 250 ms", ms < 250
        megabytes = peak_megabytes(app)
        yield "Memory for that night", f"{megabytes:.0f} MB", "under 150 MB", megabytes < 150
