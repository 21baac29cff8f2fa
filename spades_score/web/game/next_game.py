"""The next game of the night: a rematch, the winners staying, or other partners."""

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score.scoring import play
from spades_score.scoring.commands import Start
from spades_score.scoring.game import Game
from spades_score.storage import games, nights
from spades_score.storage.models import StoredGame, new_key
from spades_score.web.game.snapshot import night_of
from spades_score.web.support import access
from spades_score.web.support.players_form import PlayersForm, player_values
from spades_score.web.support.wire import as_json

blueprint = Blueprint("next_game", __name__)


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    stored = access.game_to_score()
    game = stored.card.game
    return _begin(stored, play.swaps(game)[0] if "swap" in request.form else play.rematch(game))


@blueprint.route("/<any(stay, swap):how>", methods=["GET", "POST"])
def seats(how: str) -> ResponseReturnValue:
    stored = access.game_to_score()
    card = stored.card
    game = play.swaps(card.game)[0] if how == "swap" else play.winners_stay(card.game, card.winner)
    form = PlayersForm(**player_values(game))
    if form.accepted() and (seated := form.read_sides(game.table, game.rules)):
        return _begin(
            stored, replace(game, sides=seated, dealer=form.dealer_among(len(game.players)))
        )
    page = render_template("game/seats.html", form=form, game=game, names=_names(stored), how=how)
    return page, 422 if form.errors else 200


@blueprint.get("/names")
def names() -> Response:
    return as_json(_names(access.game_to_score()))


def _names(stored: StoredGame) -> list[str]:
    """Who might play next. A guest learns only the night's names."""
    held = (book for book in access.held_scorebooks() if book.id == stored.scorebook_id)
    book = next(held, None)
    return games.known_players(book) if book else night_of(stored)["names"]


def _begin(stored: StoredGame, game: Game) -> ResponseReturnValue:
    if not stored.over:
        abort(409, "This game has not ended.")
    command = Start(new_key(), msgspec.to_builtins(game), id=new_key())
    begun = nights.rematch(stored, command, holds_scorebook=access.holds_scorebook_of(stored))
    return redirect(access.link_to(begun), 303)
