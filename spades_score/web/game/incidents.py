"""What happens at real tables: reneges, agreed points, misdeals and early nights."""

from functools import partial

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectField
from wtforms.validators import InputRequired

from spades_score.scoring import play
from spades_score.scoring.game import Game
from spades_score.scoring.rules import MAX_SCORE, MAX_TRICKS
from spades_score.storage.changes import ChangeKind, Edit
from spades_score.storage.models import StoredGame
from spades_score.web.game.editing import save_or_show
from spades_score.web.support import access
from spades_score.web.support.fields import GameForm, Note, Number, refuse
from spades_score.words import wording

blueprint = Blueprint("incidents", __name__)

USUAL_RENEGE = 3


class RulingForm(GameForm):
    """A ruling on one side's hand. It offers the last hand first, where it shows at once."""

    follows_bids = False  # Whether it offers the hand in play first, once that is bid.

    side = RadioField("Who", [InputRequired("Choose a side.")], coerce=int)
    hand = SelectField("In which hand", coerce=int)

    def __init__(self, stored: StoredGame) -> None:
        game, played = stored.card.game, stored.card.played
        hands = {} if stored.over else {game.next_number: f"Hand {game.next_number}, in play"}
        hands |= {number: f"Hand {number}" for number in range(played, 0, -1)}
        if not hands:
            abort(409, "This game was stopped before its first hand. Choose Play on first.")
        is_bid = self.follows_bids and game.hand(game.next_number)[0].bids
        is_in_play = not stored.over and (is_bid or not played)
        super().__init__(version=stored.version, hand=game.next_number if is_in_play else played)
        self.side.choices = {str(side): name for side, name in enumerate(game.side_names)}
        self.hand.choices = {str(number): label for number, label in hands.items()}


class RenegeForm(RulingForm):
    follows_bids = True
    penalty = RadioField(
        "The penalty",
        choices={"tricks": "Strike some tricks", "set": "An automatic set"},
        default="tricks",
    )
    tricks = Number("Tricks to strike", (1, MAX_TRICKS), default=USUAL_RENEGE)

    def apply(self, game: Game) -> Game:
        struck = game.tricks if self.penalty.data == "set" else self.tricks.data or USUAL_RENEGE
        struck += game.hand(self.hand.data)[self.side.data].penalty_tricks
        struck = min(struck, game.tricks)
        return play.with_entry(game, self.hand.data, self.side.data, penalty_tricks=struck)


class AdjustmentForm(RulingForm):
    points = Number("Points", (-MAX_SCORE, MAX_SCORE), required=True)
    note = Note("Note", description="Why, for the sheet and the summary.")

    def validate_points(self, field: Number) -> None:
        if field.data == 0:
            refuse(field, "an adjustment of 0 changes nothing")

    def apply(self, game: Game) -> Game:
        note = " ".join(self.note.text.split())
        return play.adjust(game, self.hand.data, self.side.data, self.points.data or 0, note)


class ChoiceForm(GameForm):
    choice = RadioField("What now")

    def __init__(self, stored: StoredGame, choices: dict[str, str]) -> None:
        super().__init__(version=stored.version, choice=next(iter(choices)))
        self.choice.choices = choices


@blueprint.route("/renege", methods=["GET", "POST"])
def renege() -> ResponseReturnValue:
    stored = access.game_to_score()
    form = RenegeForm(stored)
    edit = Edit(f"the renege in hand {form.hand.data}", form.apply) if form.accepted() else None
    intro = "A player did not follow suit. Enter the tricks as they fell; these come off the count."
    return _page(stored, form, edit, title="Renege", intro=intro, action="Record the renege")


@blueprint.route("/adjustment", methods=["GET", "POST"])
def adjustment() -> ResponseReturnValue:
    stored = access.game_to_score()
    form = AdjustmentForm(stored)
    edit = Edit(f"the adjustment in hand {form.hand.data}", form.apply) if form.accepted() else None
    intro = "Points that the table agreed to add or take away. They count with the hand."
    return _page(stored, form, edit, title="Adjustment", intro=intro, action="Adjust the score")


@blueprint.route("/misdeal", methods=["GET", "POST"])
def misdeal() -> ResponseReturnValue:
    stored = access.game_to_score()
    _require_in_play(stored)
    game = stored.card.game
    dealer, left = game.seat_names[game.dealer_seat], game.seat_names[game.bidding_order[0]]
    form = ChoiceForm(stored, {"keep": f"{dealer} deals again", "pass": f"Pass the deal to {left}"})
    edit = None
    if form.accepted():
        throw_in = partial(play.misdeal, pass_deal=form.choice.data == "pass")
        edit = Edit("the misdeal", throw_in, ChangeKind.MISDEAL)
    intro = f"The bids for hand {game.next_number} are thrown in, and nothing is scored."
    return _page(stored, form, edit, title="Misdeal", intro=intro, action="Deal again")


@blueprint.route("/stop", methods=["GET", "POST"])
def stop() -> ResponseReturnValue:
    stored = access.game_to_score()
    choices = {"leader": "The leader wins", "draw": "Call it a draw"}
    if stored.card.game.stopped:
        choices = {"on": "Play on"} | choices
    else:
        _require_in_play(stored)
    form = ChoiceForm(stored, choices)
    edit = None
    if form.accepted():
        stopped = None if form.choice.data == "on" else form.choice.data
        label = "the early stop" if stopped else "the return to play"
        edit = Edit(label, partial(play.stop, how=stopped))
    intro = f"{wording.headline(stored.card)}. With level scores, it is a draw."
    action = "Save" if stored.over else "Stop the game"
    return _page(stored, form, edit, title="Stop early", intro=intro, action=action)


def _require_in_play(stored: StoredGame) -> None:
    if stored.over:
        abort(409, "This game has ended. Undo or correct a hand to play on.")


def _page(
    stored: StoredGame, form: GameForm, edit: Edit | None, **text: str
) -> ResponseReturnValue:
    return save_or_show(stored, form, edit, "game/incident.html", **text)
