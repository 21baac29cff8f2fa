"""What happens at real tables: reneges, agreed points, misdeals, the clock and early nights.

The table's script opens these same forms over the table, from `blank_forms`.
"""

from functools import cache
from typing import Any

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import RadioField, SelectField
from wtforms.validators import InputRequired

from spades_score.scoring import incidents
from spades_score.scoring.commands import GameCommand
from spades_score.scoring.game import Game
from spades_score.scoring.rules import MAX_SCORE, MAX_TRICKS
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage.models import now
from spades_score.web.game import editing
from spades_score.web.game.editing import GameForm
from spades_score.web.support import access
from spades_score.web.support.fields import Note, Number, refuse
from spades_score.words import rulings

blueprint = Blueprint("incidents", __name__)


def _like(pattern: str, hint: str, *, required: bool = False) -> dict[str, object]:
    """Over the table there may be no server to check a number, so the browser does."""
    return {"pattern": pattern, "title": hint, "required": required}


class IncidentForm(GameForm):
    title: str
    action: str
    intro = ""

    def offer(self, card: Scorecard) -> None:
        """Fit the choices to a game, or refuse if it is no time for this."""
        if card.ending:
            abort(409, "This game has ended. Undo or correct a hand to play on.")

    def follow_game(self, was: Scorecard, now: Scorecard) -> None:
        self.offer(now)

    def command(self, game: Game) -> GameCommand:
        raise NotImplementedError

    def say_books(self) -> None:
        self.intro = self.intro.replace("trick", "book")
        for field in self:
            field.label.text = str(field.label.text).replace("Trick", "Book")


class RulingForm(IncidentForm):
    """A ruling on one side's hand."""

    side = RadioField("Who", [InputRequired("Choose a side.")], choices={"0": ""}, coerce=int)
    hand = SelectField(
        "In which hand",
        [InputRequired("Choose a hand.")],
        choices={"1": ""},
        coerce=lambda number: int(number or 0),
    )

    def offer(self, card: Scorecard) -> None:
        game, hands = card.game, rulings.open_hands(card)
        if not hands:
            abort(409, "This game was stopped before its first hand. Choose Play on first.")
        self.side.choices = {str(side): name for side, name in enumerate(game.side_names)}
        self.hand.choices = {str(number): label for number, label in hands}
        if not self.is_posted:
            self.hand.data = incidents.usual_hand(card)

    def follow_game(self, was: Scorecard, now: Scorecard) -> None:
        """If the hand is gone, no other is chosen in its place."""
        deal, deals = was.game.deal_numbers[self.hand.data - 1], now.game.deal_numbers
        self.offer(now)
        self.hand.data = now.game.number_of(deal)
        if deal not in deals or self.hand.data not in dict(rulings.open_hands(now)):
            self.hand.choices = {"": "Choose a hand", **self.hand.choices}  # type: ignore[dict-item]
            self.hand.data = None


class RenegeForm(RulingForm):
    title, action = "Renege", "Record the renege"
    intro = (
        "Enter the tricks as they fell; these come off the side’s count. "
        "A nil is still made or failed by the bidder’s own tricks."
    )
    penalty = RadioField(
        "The penalty", choices={"tricks": "Strike some", "set": "Automatic set"}, default="tricks"
    )
    tricks = Number(
        "Tricks to strike",
        (1, MAX_TRICKS),
        default=incidents.USUAL_RENEGE,
        render_kw=_like("[1-9][0-9]?", "A number from 1"),
    )

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        if self.penalty.data == "set":
            self.tricks.errors = []  # The box is hidden then.
        return not self.errors

    def command(self, game: Game) -> GameCommand:
        is_set = self.penalty.data == "set"
        return incidents.renege(game, self.hand.data, self.side.data, self.tricks.data, is_set)


class AdjustmentForm(RulingForm):
    title, action = "Adjustment", "Adjust the score"
    intro = "Points that the table agreed to add or take away."
    points = Number(
        "Points",
        (-MAX_SCORE, MAX_SCORE),
        required=True,
        render_kw=_like(r" *[+\-−]?0*[1-9][0-9]{0,5} *", "A whole number, not 0", required=True),
    )
    note = Note("Why", render_kw={"rows": 1})

    def validate_points(self, field: Number) -> None:
        if field.data == 0:
            refuse(field, "an adjustment of 0 changes nothing")

    def command(self, game: Game) -> GameCommand:
        points, note = self.points.data or 0, self.note.text
        return incidents.adjustment(game, self.hand.data, self.side.data, points, note)


class MisdealForm(IncidentForm):
    title, action = "Misdeal", "Deal again"
    intro = "The bids are thrown in, and nothing is scored."
    choice = RadioField(
        "Who deals", choices={"keep": "The same dealer", "pass": "The next dealer"}, default="keep"
    )

    def command(self, game: Game) -> GameCommand:
        return incidents.misdeal(game, self.choice.data == "pass")


class StopForm(IncidentForm):
    title, action = "Stop early", "Stop the game"
    choice = RadioField("The result", choices={"leader": ""})

    def offer(self, card: Scorecard) -> None:
        game = card.game
        if game.stopped:
            self.title, self.action = rulings.PLAY_ON
        else:
            super().offer(card)
        self.intro, choices = rulings.stop_offer(card, incidents.if_stopped(game))
        self.choice.choices = dict(choices)
        self.choice.data = self.choice.data or choices[0][0]

    def command(self, game: Game) -> GameCommand:
        return incidents.stop(game, None if self.choice.data == "on" else self.choice.data)


class LastHandForm(IncidentForm):
    title, action = "Last hand", "Save"
    intro = "After the last hand the leader wins. With level scores, you play another."
    choice = RadioField(
        "The hand in play", choices={"last": "Is the last", "on": "Is not the last"}, default="last"
    )

    def command(self, game: Game) -> GameCommand:
        return incidents.last_hand(game, self.choice.data == "last")


class ClockForm(IncidentForm):
    title, action = "The clock", "Set the clock"
    intro = "The first hand to finish after the time is up is the last."
    minutes = Number(
        "Minutes left",
        (0, 600),
        required=True,
        render_kw=_like("[1-5]?[0-9]{1,2}|600", "From 0 to 600", required=True),
    )

    def command(self, game: Game) -> GameCommand:
        return incidents.clock(game, self.minutes.data or 0, now())


FORMS: dict[str, type[IncidentForm]] = {
    "renege": RenegeForm,
    "adjustment": AdjustmentForm,
    "misdeal": MisdealForm,
    "stop": StopForm,
    "last": LastHandForm,
    "clock": ClockForm,
}


@blueprint.route(f"/<any({', '.join(FORMS)}):incident>", methods=["GET", "POST"])
def record(incident: str) -> ResponseReturnValue:
    stored = access.game_to_score()
    card, form = editing.seen(stored), FORMS[incident](version=stored.version)
    form.offer(card)
    if card.game.rules.trick == "book":
        form.say_books()
    command = form.command(card.game) if form.accepted() else None
    return editing.save_or_show(stored, form, command, "game/incident.html")


@blueprint.app_template_global()
@cache
def blank_forms() -> Markup:
    forms = {name: form(fresh=True) for name, form in FORMS.items()}
    return Markup(render_template("game/table/panels.html", forms=forms))
