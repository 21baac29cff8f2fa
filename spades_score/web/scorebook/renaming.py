"""Renaming a player from their record, and taking that back."""

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import isolated, name_fault, name_key, note_fault
from spades_score.storage import players
from spades_score.storage.models import Scorebook, now
from spades_score.web.scorebook.asked_period import zone
from spades_score.web.scorebook.record_page import record_page
from spades_score.web.support.access import holding

blueprint = Blueprint("renaming", __name__)


@blueprint.post("/records")
def rename() -> ResponseReturnValue:
    """Sent twice, it finds the player under the new name, and shows the same page."""
    book, player = _asked()
    name = " ".join(request.form.get("name", "").split())
    other = players.became(book, player)
    if other and name_key(other) != name_key(name):
        flash(f"Nobody was renamed: another phone has just renamed this player {isolated(other)}.")
        return _to_the_record(other)
    try:
        if fault := name_fault(name) or (not name_key(name) and "type the new name"):
            raise GameError(fault)
        players.rename(book, player, name, zone())
    except GameError as error:
        return record_page(book, now(), is_board=False, refusal=str(error)), 422
    flash("yes", "renamed")
    return _to_the_record(name)


@blueprint.post("/records/undo")
def undo() -> ResponseReturnValue:
    book, player = _asked()
    players.undo(book, player, request.form.get("renaming", 0, int), zone())
    flash("The renaming is undone.")
    return _to_the_record(request.form.get("old", player))


def _asked() -> tuple[Scorebook, str]:
    """The scorebook that the page showed, locked, and the player."""
    book, player = next(iter(holding.lock_scorebooks()), None), request.args.get("who", "")
    if book is None or request.form.get("scorebook", book.id, int) != book.id:
        abort(409, "Nobody was renamed: this browser has left that scorebook.")
    if not name_key(player) or note_fault(player):  # A key may be longer than its name.
        abort(400, "Choose a player on the standings first.")
    return book, player


def _to_the_record(name: str) -> ResponseReturnValue:
    return redirect(url_for("standings.show", who=name_key(name)), 303)
