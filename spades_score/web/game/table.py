"""The table screen: the tally, the sheet and the pad, live on every phone."""

from collections.abc import Callable

from flask import Blueprint, Response, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring import stakes
from spades_score.scoring.refusals import GameError
from spades_score.storage import changes, games, nights
from spades_score.storage.changes import Write
from spades_score.storage.models import StoredGame
from spades_score.web.game import pad
from spades_score.web.game.hand_form import HandForm
from spades_score.web.support import access
from spades_score.web.support.errors import is_from_script, refusal_status
from spades_score.web.support.fields import GameForm

blueprint = Blueprint("table", __name__)


@blueprint.get("")
def show() -> str:
    return _screen(access.game_to_watch())


@blueprint.get("/live")
def live() -> Response:
    """The screen again, unless the phone has this version already."""
    version = games.version_by_key(g.role, g.key)
    if version is not None and request.if_none_match.contains_weak(str(version)):
        return Response(status=304)
    stored = access.game_to_watch()
    response = make_response(_screen(stored))
    response.set_etag(str(stored.version), weak=True)
    return response


@blueprint.post("")
def enter() -> ResponseReturnValue:
    stored = access.game_to_score()
    form = HandForm(stored.card, stored.card.game.next_number)
    hand = form.read(needs_tricks=False)
    if hand is None:
        return _screen(stored, form), 422
    try:
        changes.enter(stored, form.write, form.hand_number, hand)
    except GameError as error:
        form.catch_up(stored.version)
        form.number.data, form.number.raw_data = stored.card.game.next_number, None
        return _screen(stored, form, str(error)), refusal_status(error)
    return _saved(stored)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    return _take_back(changes.undo)


@blueprint.post("/redo")
def redo() -> ResponseReturnValue:
    return _take_back(changes.redo)


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    stored = access.game_to_score()
    holder = access.holds_scorebook_of(stored)
    new = nights.rematch(stored, swap="swap" in request.form, holds_scorebook=holder)
    return redirect(access.link_to(new), 303)


def _take_back(action: Callable[[StoredGame, Write], None]) -> ResponseReturnValue:
    stored, form = access.game_to_score(), GameForm()
    try:
        action(stored, form.write)
    except GameError as error:
        return _screen(stored, problem=str(error)), 409
    return _saved(stored)


def _saved(stored: StoredGame) -> ResponseReturnValue:
    return _screen(stored) if is_from_script() else redirect(url_for(".show"), 303)


def _screen(stored: StoredGame, form: HandForm | None = None, problem: str = "") -> str:
    card, game = stored.card, stored.card.game
    can_score = g.role == "score"
    is_bidding = not card.ending and not game.hand(game.next_number)[0].bids
    if form is None and can_score and not (card.ending or is_from_script()):
        form = HandForm(card, game.next_number, fresh=True, version=stored.version)
    change = changes.latest(stored)
    night = nights.games_of(stored) if card.ending else [stored]
    return render_template(
        "game/table/page.html",
        stored=stored,
        card=card,
        game=game,
        form=form,
        problem=problem,
        can_score=can_score,
        from_script=is_from_script(),
        deal=pad.deal(stored, change) if can_score else None,
        needs=[is_bidding and stakes.bid_needed(card, side) for side in range(len(game.sides))],
        change=change,
        tonight=nights.tally(stored, night),
        later_game=nights.later_game(stored, night),
    )
