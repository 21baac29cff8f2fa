"""A game's players: their names, who deals, and the order in which they sit."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import SelectField
from wtforms.validators import Optional

from spades_score.scoring import commands, play
from spades_score.scoring.from_paper import settled
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard
from spades_score.web.game import editing
from spades_score.web.support import access
from spades_score.web.support.fields import HiddenNumber
from spades_score.web.support.players_form import PlayersForm, player_values

blueprint = Blueprint("players", __name__)

_AMENDED = ("sides", "dealer", "clockwise", "start_hands", "stopped")


def _digits(seats: tuple[int, ...]) -> str:
    return "".join(map(str, seats))


class SeatedForm(editing.GameForm, PlayersForm):
    dealt = HiddenNumber("Dealer", (0, 5))  # As the page opened. Left so, the deal stays as it is.
    clockwise = SelectField(
        "Clockwise",
        [Optional()],
        description="This decides who deals and bids next, and changes no hand. "
        "Swapping two names gives each the other’s past bids.",
    )

    def __init__(self, game: Game, **defaults: Any) -> None:
        defaults |= {"dealt": game.dealer_seat, "clockwise": _digits(game.seats_clockwise)}
        super().__init__(**defaults, **player_values(game))
        self.offer_orders(game)

    def offer_orders(self, game: Game) -> None:
        self.clockwise.choices = {
            _digits(order): ", ".join(game.seat_names[seat] for seat in order)
            for order in play.orders(game)
        }

    def follow_game(self, was: Scorecard, now: Scorecard) -> None:
        """Only what was changed on the page is kept. The rest shows what the game now holds."""
        shown, fresh = (SeatedForm(card.game, fresh=True) for card in (was, now))
        for field in self:
            if (field.data or 0) == (shown[field.name].data or 0) and field is not self.nonce:
                field.data, field.raw_data = fresh[field.name].data, None
        self.offer_orders(now.game)

    def changed(self, game: Game) -> Game | None:
        sides = self.accepted() and self.read_sides(game.table, game.rules, game.sides)
        if not sides:
            return None
        hands = self.read_start_hands(game.start_hands)
        after = replace(game, sides=sides, start_hands=hands)
        order = tuple(map(int, (self.clockwise.data or "").strip())) or game.seats_clockwise
        if order != game.seats_clockwise:
            after = replace(after, clockwise=order, dealer=game.dealer_seat)
        if (dealer := self.dealer_among(len(game.players))) != self.dealt.data:
            after = replace(after, dealer=dealer)
        try:
            return settled(game, after)
        except GameError as error:
            self.form_errors.append(f"Nothing was saved: {error}.")
            return None


@blueprint.route("/players", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    stored = access.game_to_score()
    game = editing.seen(stored).game
    form = SeatedForm(game, version=stored.version)
    command = None
    if after := form.changed(game):
        command = commands.amend(game, **{name: getattr(after, name) for name in _AMENDED})
    return editing.save_or_show(stored, form, command, "game/players.html")
