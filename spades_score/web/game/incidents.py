"""What happens at real tables: reneges, agreed points, misdeals, the clock and early nights.

The table's script opens these same forms over the table, from `blank_forms`.
"""

from datetime import timedelta
from functools import cache
from typing import ClassVar

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from msgspec.structs import replace
from wtforms import RadioField, SelectField
from wtforms.validators import InputRequired

from spades_score.scoring import commands, ledger
from spades_score.scoring.commands import GameCommand, Misdeal, Stop
from spades_score.scoring.facts import facts_of, game_of
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.rules import MAX_SCORE, MAX_TRICKS
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.storage.models import now
from spades_score.web.game import editing
from spades_score.web.game.editing import GameForm
from spades_score.web.support import access
from spades_score.web.support.fields import Note, Number, refuse
from spades_score.words import rulings

blueprint = Blueprint("incidents", __name__)

USUAL_RENEGE = 3


def _like(pattern: str, hint: str, *, required: bool = False) -> dict[str, object]:
    """Over the table there may be no server to check a number, so the browser does."""
    return {"pattern": pattern, "title": hint, "required": required}


class IncidentForm(GameForm):
    title: ClassVar[str]
    action: ClassVar[str]
    intro = ""

    def offer(self, card: Scorecard) -> None:
        """Fit the choices to a game, or refuse if it is no time for this."""
        if card.ending:
            abort(409, "This game has ended. Undo or correct a hand to play on.")

    def command(self, game: Game) -> GameCommand:
        raise NotImplementedError

    def say_books(self) -> None:
        self.intro = self.intro.replace("trick", "book")
        for field in self:
            field.label.text = str(field.label.text).replace("Trick", "Book")


class RulingForm(IncidentForm):
    """A ruling on one side's hand. It offers the last hand first, where it shows at once."""

    follows_bids = False  # Whether it offers the hand in play first, once that is bid.

    side = RadioField("Who", [InputRequired("Choose a side.")], choices={"0": ""}, coerce=int)
    hand = SelectField("In which hand", choices={"1": ""}, coerce=int)

    def offer(self, card: Scorecard) -> None:
        game, hands = card.game, rulings.open_hands(card)
        if not hands:
            abort(409, "This game was stopped before its first hand. Choose Play on first.")
        self.side.choices = {str(side): name for side, name in enumerate(game.side_names)}
        self.hand.choices = {str(number): label for number, label in hands}
        if not self.is_posted:
            is_bid = self.follows_bids and not card.ending and game.hand(game.next_number)[0].bids
            self.hand.data = game.next_number if is_bid or not card.played else card.played

    def command(self, game: Game) -> GameCommand:
        hand = list(game.hand(self.hand.data))
        hand[self.side.data] = self.ruled(game, hand[self.side.data])
        return commands.edit(game, self.hand.data, tuple(hand))

    def ruled(self, game: Game, entry: Entry) -> Entry:
        raise NotImplementedError


class RenegeForm(RulingForm):
    title, action, follows_bids = "Renege", "Record the renege", True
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
        default=USUAL_RENEGE,
        render_kw=_like("[1-9][0-9]?", "A number from 1"),
    )

    def ruled(self, game: Game, entry: Entry) -> Entry:
        struck = game.tricks if self.penalty.data == "set" else self.tricks.data or USUAL_RENEGE
        return replace(entry, penalty_tricks=min(entry.penalty_tricks + struck, game.tricks))


class AdjustmentForm(RulingForm):
    title, action = "Adjustment", "Adjust the score"
    intro = "Points that the table agreed to add or take away."
    points = Number(
        "Points",
        (-MAX_SCORE, MAX_SCORE),
        required=True,
        render_kw=_like(r"[\-−]?[1-9][0-9]{0,5}", "A whole number, not 0", required=True),
    )
    note = Note("Why", render_kw={"rows": 1})

    def validate_points(self, field: Number) -> None:
        if field.data == 0:
            refuse(field, "an adjustment of 0 changes nothing")

    def ruled(self, game: Game, entry: Entry) -> Entry:
        notes = "; ".join(filter(None, [entry.note, " ".join(self.note.text.split())]))
        return replace(entry, adjust=entry.adjust + (self.points.data or 0), note=notes)


class MisdealForm(IncidentForm):
    title, action = "Misdeal", "Deal again"
    intro = "The bids are thrown in, and nothing is scored."
    choice = RadioField(
        "Who deals", choices={"keep": "The same dealer", "pass": "The next dealer"}, default="keep"
    )

    def command(self, game: Game) -> GameCommand:
        return Misdeal(game.deal_numbers[-1], self.choice.data == "pass")


class StopForm(IncidentForm):
    title, action = "Stop early", "Stop the game"
    choice = RadioField("The result", choices={"leader": ""})

    def offer(self, card: Scorecard) -> None:
        """It shows what would be recorded, by trying the command."""
        game = card.game
        if game.stopped:
            self.action = "Save"  # type: ignore[misc]
        else:
            super().offer(card)
        stop = Stop(game.deal_numbers[-1], game.stopped, "leader")
        after = score(
            game_of(ledger.apply(ledger.Ledger(facts_of(game), [], 0), stop).ledger.facts)
        )
        self.intro, choices = rulings.stop_offer(card, after)
        self.choice.choices = dict(choices)
        self.choice.data = self.choice.data or choices[0][0]

    def command(self, game: Game) -> GameCommand:
        how = None if self.choice.data == "on" else self.choice.data
        return Stop(game.deal_numbers[-1], game.stopped, how)


class LastHandForm(IncidentForm):
    title, action = "Last hand", "Save"
    intro = "After the last hand the leader wins. With level scores, you play another."
    choice = RadioField(
        "The hand in play", choices={"last": "Is the last", "on": "Is not the last"}, default="last"
    )

    def command(self, game: Game) -> GameCommand:
        is_last = self.choice.data == "last"
        return commands.amend(game, last_hand=game.next_number if is_last else None)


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
        ends_at = now() + timedelta(minutes=self.minutes.data or 0)
        is_longer = self.minutes.data and (game.ends_at is None or ends_at > game.ends_at)
        return commands.amend(
            game, ends_at=ends_at, last_hand=None if is_longer else game.last_hand
        )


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
