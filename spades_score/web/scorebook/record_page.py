"""One player's or one pair's record."""

from datetime import datetime

from flask import get_flashed_messages, render_template, request

from spades_score.records.people import PLAYERS, Who
from spades_score.records.periods import ALL_TIME
from spades_score.records.record import Record
from spades_score.scoring.text import name_key
from spades_score.storage import games, players
from spades_score.storage.models import Scorebook
from spades_score.web.scorebook import asked_period


def record_page(book: Scorebook, now: datetime, *, is_board: bool, refusal: str = "") -> str:
    asked = asked_period.read(now)
    period = asked.period or ALL_TIME
    who = Who(request.args.get("of", PLAYERS), tuple(map(name_key, request.args.getlist("who"))))
    known = [] if is_board or who.kind != PLAYERS else games.known_players(book)
    name = next((name for name in known if (name_key(name),) == who.keys), None)
    found, _ = games.recaps(book)
    return render_template(
        "scorebook/record.html",
        book=book,
        is_board=is_board,
        record=Record(who, filter(period.holds, found)),
        period=period,
        tabs=asked_period.tabs(now),
        problem=asked.problem,
        name=name,
        refusal=refusal,
        renamed=name and players.latest(book, name),
        is_just_renamed=name and get_flashed_messages(category_filter=["renamed"]),
    )
