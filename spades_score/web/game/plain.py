"""The plain page, for a browser that cannot run the table's script: the sheet, and one form."""

import secrets
from datetime import UTC, datetime

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring import hands
from spades_score.scoring.game import Game
from spades_score.storage.models import StoredGame
from spades_score.web.game import editing
from spades_score.web.game.hand_form import HandForm
from spades_score.web.support.access import game_links
from spades_score.words import sheet

blueprint = Blueprint("plain", __name__)


@blueprint.get("/sheet")
def show() -> ResponseReturnValue:
    stored = game_links.game_to_watch()
    has_form = game_links.can_score(stored) and not stored.over
    return _page(stored, HandForm(stored.card, stored.card.game.next_number) if has_form else None)


@blueprint.get("/hands/<int(min=1):number>")
def correct(number: int) -> ResponseReturnValue:
    stored = game_links.game_to_score()
    if number >= stored.card.game.next_number:
        abort(404, f"This game has no hand {number}. It may just have been deleted or undone.")
    return _page(stored, HandForm(stored.card, number))


@blueprint.post("/sheet")
def save() -> ResponseReturnValue:
    """If the form's hand is gone, the form comes back for the hand in play."""
    stored = game_links.game_to_score()
    number = _number_posted(stored.card.game)
    is_gone = number is None
    form = HandForm(stored.card, number or stored.card.game.next_number, keeps_typed=is_gone)
    is_deleted = is_gone and "delete" in request.form
    if not (is_deleted or editing.was_saved(stored, form)):
        if fault := _fault(form, is_gone=is_gone):
            form.form_errors.append(f"Nothing was saved: {fault}.")
            return _page(stored, form), 409
        if not editing.save(stored, form, _next_game(form)):
            return _page(stored, form), 409 if form.clashes else 422
    return redirect(url_for(".show"), 303)


def _number_posted(game: Game) -> int | None:
    """A form names a finished hand by its id, and the hand in play by the id of the hand before.

    The hand in play takes a new id once it is finished, perhaps by another phone.
    """
    finished = [0, *game.hand_ids[:-1]]
    if (hand_id := request.form.get("hand_id", type=int)) in finished[1:]:
        return finished.index(hand_id)
    if (previous_id := request.form.get("previous_id", type=int)) in finished:
        return finished.index(previous_id) + 1
    return None


def _fault(form: HandForm, *, is_gone: bool) -> str | None:
    is_in_play = form.hand_number == form.game.next_number
    if is_in_play and form.card.ending:
        return "the game has ended"
    if is_gone:
        return "another phone has taken a hand out. Saving again adds this as the next hand"
    if "delete" in request.form and (form.has_moved_on or is_in_play):
        return "another phone has just changed this hand"
    return None


def _next_game(form: HandForm) -> Game | None:
    if "delete" in request.form:
        return hands.without_hand(form.game, form.hand_number)
    hand = form.read()
    if hand is None:
        return None
    fresh_id = 1 + secrets.randbits(48)
    return hands.with_hand(form.game, form.hand_number, hand, datetime.now(UTC), fresh_id)


def _page(stored: StoredGame, form: HandForm | None) -> str:
    card = stored.card
    return render_template(
        "game/plain.html", stored=stored, card=card, rows=sheet.rows(card), form=form
    )
