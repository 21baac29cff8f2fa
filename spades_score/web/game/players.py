"""A game's players: their names, who deals, and the order in which they sit."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import HiddenField, SelectField

from spades_score.scoring import play
from spades_score.scoring.from_paper import settled
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.web.game import editing
from spades_score.web.support.access import game_links
from spades_score.web.support.fields import Day, EditForm
from spades_score.web.support.players_form import PlayersForm, player_values

blueprint = Blueprint("players", __name__)


def _digits(seats: tuple[int, ...]) -> str:
    return "".join(map(str, seats))


class SeatedForm(PlayersForm, EditForm):
    listed = HiddenField()  # The names that the two lists show, by seat. The script keeps it fresh.
    clockwise = SelectField("Clockwise")
    has_script = HiddenField()  # Then the list of dealers has followed the order already.
    played_on = Day(
        "Date played",
        description="Give a date only if the scores above are the final scores.",
    )

    def __init__(self, game: Game) -> None:
        super().__init__(
            clockwise=_digits(game.seats_clockwise), played_on=game.played_on, **player_values(game)
        )
        names = self.seat_names(game.table)
        self.last_dealer = play.last_dealer(game)
        # With no script the lists lag behind the boxes, and a choice means the people it names.
        listed = (self.listed.data or "").split("\t")
        is_reseated = sorted(listed) == sorted(set(names)) == sorted(names)
        self.seat_of = [*map(names.index, listed)] if is_reseated else range(len(names))
        self.listed.data = "\t".join(names)
        self.clockwise.choices = {
            _digits(order): ", ".join(names[seat] for seat in order) for order in play.orders(game)
        }

    def changed(self, game: Game) -> Game | None:
        sides = self.accepted() and self.read_sides(game.table, game.rules, game.sides)
        if not sides:
            return None
        after = replace(game, sides=sides, start_hands=self.read_start_hands(game.start_hands))
        if not game.hands:
            after = replace(after, played_on=self.played_on.data)
        dealer = self.seat_of[self.dealer_among(len(game.players))]
        ring = [self.seat_of[int(seat)] for seat in self.clockwise.data]
        order = (*ring[ring.index(0) :], *ring[: ring.index(0)])
        if order not in play.orders(game):  # The partners have changed, and still sit opposite.
            order = tuple(map(int, self.clockwise.data))
        follows_the_order = dealer == game.dealer_seat and not self.has_script.data
        if follows_the_order and self.last_dealer is not None:
            dealer = order[(order.index(self.last_dealer) + 1) % len(order)]
        if (order, dealer) != (game.seats_clockwise, game.dealer_seat):
            after = replace(after, clockwise=order, dealer=dealer)
        try:
            return settled(game, after)
        except GameError as error:
            self.form_errors.append(f"Nothing was saved: {error}.")
            return None


@blueprint.route("/players", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    stored = game_links.game_to_score()
    game = stored.card.game
    form = SeatedForm(game)
    if editing.was_saved(stored, form) or editing.save(stored, form, form.changed(game)):
        return redirect(url_for("table.show"), 303)
    return render_template("game/players.html", form=form, game=game), 422 if form.errors else 200
