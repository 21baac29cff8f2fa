"""The list of a game's changes, and going back to the game as it was before one."""

from contextlib import suppress

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score import gamefile
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage import revisions
from spades_score.web.game import editing
from spades_score.web.support.access import game_links
from spades_score.web.support.fields import PageForm

blueprint = Blueprint("changes", __name__)


@blueprint.get("/corrections")
def listing() -> str:
    stored = game_links.game_to_watch()
    page = revisions.listed(stored, request.args.get("page", 1, int))
    changes = [(change, _as_it_was(change.document, stored.card.game)) for change in page]
    return render_template("game/changes.html", stored=stored, page=page, changes=changes)


@blueprint.post("/corrections")
def go_back() -> ResponseReturnValue:
    stored, form = game_links.game_to_score(), PageForm()
    if not editing.was_saved(stored, form):
        if request.form.get("revision") != stored.revision:
            flash("Nothing was saved: the game has changed since that page opened. Check it first.")
            return redirect(url_for(".listing"), 303)
        version = min(max(request.form.get("version", 0, int), 0), 2**31 - 1)
        card = _as_it_was(revisions.document_at(stored, version), stored.card.game)
        if card is None:
            abort(409, f"Only the last {revisions.KEPT} changes can be gone back to.")
        revisions.save(stored, card, form.client_id, revisions.GO_BACK)
    return redirect(url_for("table.show"), 303)


def _as_it_was(document: str | None, today: Game) -> Scorecard | None:
    """An earlier game, with today's names. None if it is no longer kept, or cannot be read."""
    with suppress(GameError):
        card = gamefile.read_game(document or "")
        pairs = zip(card.game.sides, today.sides, strict=True)
        sides = tuple(replace(was, players=now.players, name=now.name) for was, now in pairs)
        return card._replace(game=replace(card.game, sides=sides))
    return None
