"""The games in play and the standings, live. The board is the same page, read only."""

from datetime import datetime, timedelta, timezone
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request

from spades_score.records import periods
from spades_score.records.people import PLAYERS, Who
from spades_score.records.record import Record
from spades_score.records.standings import Standings
from spades_score.storage import games, scorebooks
from spades_score.storage.models import Scorebook, StoredGame, now
from spades_score.web.support import access

blueprint = Blueprint("standings", __name__)

ZONE_COOKIE = "spades_zone"  # Minutes east of UTC. The page's script sets it.
LEFT_AFTER = timedelta(hours=12)  # With no hand for this long, a game is no longer in play.


@blueprint.get("/records")
def show() -> Response:
    book = access.current_scorebook()
    if book is None:
        return make_response(render_template("scorebook/no_standings.html"))
    return _unchanged(book.id, book.version) or _screen(book, is_board=False)


@blueprint.get("/board/<key:board_key>")
def board(board_key: str) -> Response:
    state = scorebooks.state_by_board(board_key)
    unchanged = _unchanged(*state) if state else None
    return unchanged or _screen(access.scorebook_by_board(board_key), is_board=True)


def _local_now() -> datetime:
    """A browser that has not told its zone gets the server's."""
    minutes = request.cookies.get(ZONE_COOKIE, type=int)
    if minutes is None or abs(minutes) >= 24 * 60:
        return now().astimezone()
    return now().astimezone(timezone(timedelta(minutes=minutes)))


def _tag(book_id: int, version: int) -> str:
    """It holds the hour, since nights end and games are left with no write to say so."""
    return f"{book_id}-{version}-{_local_now():%Y%m%d%H%z}"


def _unchanged(book_id: int, version: int) -> Response | None:
    is_same = request.if_none_match.contains_weak(_tag(book_id, version))
    return Response(status=304) if is_same else None


def _screen(book: Scorebook, *, is_board: bool) -> Response:
    beginnings, asked = periods.beginnings(_local_now()), request.args.get("period", "")
    shared = {"book": book, "is_board": is_board, "period_names": periods.NAMES}
    if keys := request.args.getlist("who"):
        period = asked if asked in beginnings else "all"
        who = Who(request.args.get("of", PLAYERS), tuple(keys))
        record = Record(who, games.every_card(book, since=beginnings[period]))
        page = render_template("scorebook/record.html", record=record, period=period, **shared)
        return make_response(page)

    # Most writes finish no game, and a page that has these results is not sent them again.
    tag = _tag(book.id, book.version)
    results_tag = games.results_tag(book, beginnings["tonight"])
    has_results = request.headers.get("X-Results") == results_tag
    choices = {asked: beginnings[asked]} if asked in beginnings else beginnings
    page = render_template(
        "scorebook/standings.html",
        tag=tag,
        now=now(),
        in_play=games.in_play(book, since=now() - LEFT_AFTER),
        results_tag=results_tag,
        **({} if has_results else _results(book, choices)),
        **shared,
    )
    response = make_response(page)
    response.set_etag(tag, weak=True)
    return response


def _results(book: Scorebook, choices: dict[str, datetime | None]) -> dict[str, Any]:
    """Of the shortest period on offer in which a game was finished."""
    for period in choices:
        unreadable: list[StoredGame] = []
        standings = Standings(games.every_card(book, unreadable, since=choices[period], over=True))
        if standings.games:
            break
    kinds, asked = standings.kinds, request.args.get("of", "")
    kind = asked if asked in kinds else next(iter(kinds), PLAYERS)
    return {"standings": standings, "period": period, "kind": kind, "unreadable": unreadable}
