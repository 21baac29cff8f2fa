"""The games in play and the standings, live. The board is the same page, read only."""

import re
from collections.abc import Iterable
from datetime import timedelta
from operator import attrgetter
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request
from markupsafe import Markup, escape

from spades_score import reports
from spades_score.records import periods
from spades_score.records.people import Spellings
from spades_score.records.periods import Period
from spades_score.records.recap import Recap
from spades_score.records.standings import FEW_GAMES, ORDERS, Standings
from spades_score.storage import games, scorebooks
from spades_score.storage.models import Scorebook, now
from spades_score.web.scorebook import asked_period
from spades_score.web.scorebook.asked_period import zone
from spades_score.web.scorebook.record_page import record_page
from spades_score.web.support.access import holding, invites
from spades_score.words import tonight

blueprint = Blueprint("standings", __name__)
blueprint.add_app_template_global(reports.standings_as_chat)

LEFT_AFTER = timedelta(hours=12)  # With no hand for this long, a game is no longer in play.


@blueprint.app_template_filter()
def unbroken(text: str, names: Iterable[str]) -> Markup:
    """Keeps each name of two words on one line."""
    marked = escape(text)
    for name in {name for name in names if re.search("[ -]", name) and len(name) <= 12}:
        marked = marked.replace(name, Markup('<span class="whole">%s</span>') % name)
    return marked


@blueprint.get("/records")
def show() -> Response:
    book = holding.current_scorebook()
    if book is None:
        return make_response(render_template("scorebook/no_standings.html"))
    return _unchanged(book.id, book.version) or _screen(book, is_board=False)


@blueprint.get("/board/<key:board_key>")
def board(board_key: str) -> Response:
    state = scorebooks.state_by_board(board_key)
    unchanged = _unchanged(*state) if state else None
    return unchanged or _screen(invites.scorebook_by_board(board_key), is_board=True)


def _tag(book_id: int, version: int) -> str:
    """It holds the hour, since nights end and games are left with no write to say so."""
    return f"{book_id}-{version}-{now().astimezone(zone()):%Y%m%d%H}-{zone()}"


def _unchanged(book_id: int, version: int) -> Response | None:
    is_same = request.if_none_match.contains_weak(_tag(book_id, version))
    return Response(status=304) if is_same else None


def _screen(book: Scorebook, *, is_board: bool) -> Response:
    if "who" in request.args:
        return make_response(record_page(book, now(), is_board=is_board))

    asked, usual = asked_period.read(now()), periods.at(now(), zone())
    offered = [asked.period] if asked.period else usual.values()
    # Most writes finish no game, and a page that has these results is not sent them again.
    tag = _tag(book.id, book.version)
    results_tag = games.results_tag(book, usual["tonight"])
    has_results = request.headers.get("X-Results") == results_tag
    spellings = Spellings()
    in_play = [
        (stored, games.readable(stored) and spellings.applied_to(stored.card))
        for stored in games.in_play(book, since=now() - LEFT_AFTER)
    ]
    page = render_template(
        "scorebook/standings.html",
        book=book,
        is_board=is_board,
        tag=tag,
        now=now(),
        in_play=in_play,
        results_tag=results_tag,
        tabs=asked_period.tabs(now()),
        problem=asked.problem,
        few_games=FEW_GAMES,
        **({} if has_results else _results(book, offered, spellings, is_board=is_board)),
    )
    response = make_response(page)
    response.set_etag(tag, weak=True)
    return response


def _results(
    book: Scorebook, offered: Iterable[Period], spellings: Spellings, *, is_board: bool
) -> dict[str, Any]:
    """The standings for the shortest period on offer that has a finished game, and one night."""
    finished, unreadable = games.recaps(book, over=True)
    for period in offered:
        standings = Standings(filter(period.holds, finished), spellings)
        if standings.games:
            break
    kind, order = request.args.get("of"), request.args.get("sort")
    return _night(finished, spellings, is_board=is_board) | {
        "standings": standings,
        "period": period,
        "kind": kind if kind in standings.kinds else standings.usual_kind,
        "order": order if order in ORDERS else "wins",
        "unreadable": unreadable,
    }


def _night(finished: list[Recap], spellings: Spellings, *, is_board: bool) -> dict[str, Any]:
    """The board has tonight's results. The standings keep the latest night's, to be copied."""
    ends = [] if is_board else [game.ended for game in finished if game.ended]
    latest = min(max(ends, default=now()), now())
    night, day = periods.at(latest, zone())["tonight"], periods.day_of(latest, zone())
    name = "Tonight" if day == periods.day_of(now(), zone()) else f"{day:%A} {day.day} {day:%b %Y}"
    played = sorted(filter(night.holds, finished), key=attrgetter("ended"))
    cards = [spellings.applied_to(game.final_score) for game in played]
    return {
        "evening": cards[::-1],
        "night": name,
        "chat": tonight.as_chat([tonight.result_of(card) for card in cards], name),
    }
