"""A scorebook's games: the list, deleting one and bringing it back."""

from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    flash,
    get_flashed_messages,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from spades_score.gamefile import MAX_GAMES
from spades_score.scoring.text import capital, listed, name_fault, name_key, sentence
from spades_score.storage import games
from spades_score.storage.models import StoredGame
from spades_score.web.scorebook.asked_period import zone
from spades_score.web.support.access import game_links, holding
from spades_score.web.support.downloads import download
from spades_score.words import wording

blueprint = Blueprint("history", __name__)
blueprint.add_app_template_global(games.readable)


@blueprint.app_template_global()
def game_title(stored: StoredGame) -> str:
    card = games.readable(stored)
    if card is None:
        return capital(games.name_of(stored, zone()))
    first, *others = card.game.side_names
    has_score = card.played or card.ending or any(card.totals)
    return wording.headline(card) if has_score else f"{first} against {listed(others)}"


@blueprint.get("/games")
def listing() -> str:
    book, deleted = holding.current_scorebook(), "deleted" in request.args
    player = request.args.get("player", "").strip()
    if fault := name_fault(player):
        abort(400, sentence(fault))
    number = min(request.args.get("page", 1, int), MAX_GAMES)
    # The chosen player stays on offer when their last game is deleted.
    names = [player, *games.known_players(book)] if book else []
    return render_template(
        "scorebook/games.html",
        book=book,
        page=book and games.page(book, number, player, deleted=deleted),
        players=sorted({name_key(name): name for name in names if name}.items()),
        player_key=name_key(player),
        view=_view(),
        showing_deleted=deleted,
        deleted=games.count(book.id, deleted=True) if book else 0,
        just_deleted=_flashed("deleted"),
        just_restored=_flashed("restored"),
    )


@blueprint.post("/games/<key:game_key>/delete")
def delete(game_key: str) -> ResponseReturnValue:
    games.set_deleted(game_links.own_game(game_key), deleted=True)
    flash(game_key, "deleted")
    return redirect(url_for(".listing", **_view()), 303)


@blueprint.post("/games/<key:game_key>/restore")
def restore(game_key: str) -> ResponseReturnValue:
    if games.set_deleted(game_links.own_game(game_key), deleted=False):
        flash("A game counts once, so its other copy is now among the deleted games.")
    flash(game_key, "restored")
    return redirect(url_for(".listing", **_view()), 303)


@blueprint.get("/games/<key:game_key>/text")
def text(game_key: str) -> Response:
    """The document as it is stored, for mending one that cannot be read."""
    stored = game_links.own_game(game_key)
    return download(stored.document.encode(), "damaged-game", stored.started, "json")


def _view() -> dict[str, Any]:
    """The filter and the page, which stay as they are through a deletion."""
    return {name: request.args.get(name) or None for name in ("player", "page", "deleted")}


def _flashed(category: str) -> StoredGame | None:
    """The last alone, since a double tap sends two."""
    keys = get_flashed_messages(category_filter=[category])
    return holding.held_game(str(keys[-1])) if keys else None
