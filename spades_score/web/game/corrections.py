"""Putting the record right: a hand, the players, and the list of what was changed."""

from functools import partial

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import HiddenField

from spades_score.scoring import play
from spades_score.scoring.game import Entry, Game, Hand
from spades_score.scoring.refusals import GameError
from spades_score.storage import changes
from spades_score.storage.changes import ChangeKind, Edit
from spades_score.web.game.editing import save_or_show
from spades_score.web.game.hand_form import HandForm
from spades_score.web.support import access
from spades_score.web.support.fields import GameForm, HiddenNumber
from spades_score.web.support.players_form import PlayersForm, player_values
from spades_score.words import wording

blueprint = Blueprint("corrections", __name__)


class CorrectionForm(HandForm):
    opened = HiddenField()  # The hand as it was then, since a deletion renumbers the rest.

    def put(self, game: Game, number: int, hand: Hand | None) -> Game:
        """Replace the hand that was opened, or with None delete it."""
        if number > len(game.hands) or _words(game, number) != self.opened.data:
            raise GameError(f"hand {number} is no longer the one you opened: go back, and tap it")
        if hand is None:
            return play.without_hand(game, number)
        dropped = request.form.getlist("drop", int)  # Sides whose renege or adjustment goes.
        hand = tuple(Entry(e.bids, e.tricks) if i in dropped else e for i, e in enumerate(hand))
        return play.with_hand(game, number, hand)


class RenameForm(GameForm, PlayersForm):
    dealt = HiddenNumber("Dealer", (0, 3))  # As the page opened. Left so, the deal stays as it is.


def _words(game: Game, number: int) -> str:
    return "; ".join(map(wording.said, game.hand(number)))


@blueprint.route("/hands/<int(min=1):number>", methods=["GET", "POST"])
def hand(number: int) -> ResponseReturnValue:
    stored = access.game_to_score()
    game = stored.card.game
    if number > len(game.hands) and request.method != "POST":
        abort(404, f"This game has no hand {number}. It may just have been deleted or undone.")
    form = CorrectionForm(stored.card, number, version=stored.version, opened=_words(game, number))
    edit = None
    if "delete" in request.form:
        delete = partial(form.put, number=number, hand=None)
        edit = Edit(f"the deletion of hand {number}", delete, ChangeKind.DELETION)
    elif new := form.read(needs_tricks=True):
        edit = Edit(f"the correction to hand {number}", partial(form.put, number=number, hand=new))
    return save_or_show(stored, form, edit, "game/hand.html", number=number)


@blueprint.route("/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    stored = access.game_to_score()
    game = stored.card.game
    form = RenameForm(version=stored.version, dealt=game.dealer_seat, **player_values(game))
    edit = None
    if form.accepted() and (sides := form.read_sides(game.table, game.rules, game.sides)):
        chosen = form.dealer_among(len(game.players))
        dealer = game.dealer if chosen == form.dealt.data else chosen
        label = "the change of dealer" if sides == game.sides else "the change to the players"
        edit = Edit(label, lambda game: replace(game, sides=sides, dealer=dealer))
    return save_or_show(stored, form, edit, "game/players.html")


@blueprint.get("/corrections")
def listing() -> str:
    stored = access.game_to_watch()
    return render_template("game/corrections.html", changes=changes.corrections_to(stored))
