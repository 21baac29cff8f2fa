"""The first screen: one tap starts a game."""

from dataclasses import replace
from typing import Any, NamedTuple

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectField

from spades_score.scoring.game import TABLES, Game
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules, RulesError
from spades_score.storage import games, saved_rules
from spades_score.storage.models import Scorebook
from spades_score.web.support import access
from spades_score.web.support.fields import refuse
from spades_score.web.support.players_form import TABLE_NAMES, PlayersForm, player_values

blueprint = Blueprint("new_game", __name__)

TARGETS = (250, 300, 350, 500)
SWITCHED_ON = 200


class NewGameForm(PlayersForm):
    table = SelectField("Table", choices=TABLE_NAMES, default="teams")
    rules = RadioField("House rules", invalid_choice_message="Those rules are gone. Choose others.")


class Switches(NamedTuple):
    """The three things that tables change most. Each rule set on the page has its own."""

    rules_id: str
    rules: Rules

    @property
    def targets(self) -> list[int | None]:
        own = self.rules.win_score
        return [*TARGETS, None] if own is None else [*sorted({*TARGETS, own})]

    def on(self, option: str) -> int:
        own: int | None = getattr(self.rules, option)
        return SWITCHED_ON if own is None else own

    def posted(self) -> dict[str, Any]:
        """The options that were switched away from the rule set's own."""
        target = request.form.get(f"{self.rules_id}-win_score")
        if target is None:  # No switches came, which is not the same as all of them off.
            return {}
        values = {"win_score": next((t for t in self.targets if str(t) == target), None)}
        for option in ("blind_nil_win", "ten_bid_win"):
            is_on = f"{self.rules_id}-{option}" in request.form
            values[option] = self.on(option) if is_on else None
        return {name: each for name, each in values.items() if each != getattr(self.rules, name)}


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    book = access.current_scorebook()
    saved = saved_rules.house_rules(book)
    offers = {key: Switches(key, rules) for key, rules in (saved | PRESETS).items()}
    latest = [games.last(book, over=over) for over in (False, True)] if book else [None]
    previous = max(filter(None, latest), key=lambda g: (g.started, g.id), default=None)
    rules_id, switched = _last_choice(book, offers)

    form = NewGameForm(rules=rules_id, **(_same_table(previous.card.game) if previous else {}))
    form.rules.choices = {key: offer.rules.name for key, offer in offers.items()}
    if form.is_posted and form.rules.data in offers:
        switched = offers[form.rules.data].posted()
    if form.accepted() and (link := _start(form, offers[form.rules.data].rules, switched)):
        return redirect(link, 303)
    page = render_template(
        "book/new_game.html",
        form=form,
        offers=offers,
        in_view=[*saved, "classic", "books"],
        switched=switched,
        resume=latest[0],
        known_players=games.known_players(book) if book else [],
    )
    return page, 422 if form.errors else 200


def _last_choice(book: Scorebook | None, offers: dict[str, Switches]) -> tuple[str, dict[str, Any]]:
    if (asked := request.args.get("rules", "")) in offers:
        return asked, {}
    if book and book.next_rule_set in offers:
        return book.next_rule_set, book.next_switches
    return "classic", {}


def _same_table(game: Game) -> dict[str, Any]:
    values = {k: v for k, v in player_values(game).items() if k.startswith(("name", "team"))}
    return values | {"table": game.table_name, "dealer": len(game.players) - 1}


def _start(form: NewGameForm, rules: Rules, switched: dict[str, Any]) -> str | None:
    table = TABLES[form.table.data]
    try:
        rules = replace(rules, **switched)
        sides = form.read_sides(table, rules)
        if sides is None:
            return None
        book = access.scorebook_to_write()
        book.next_rule_set, book.next_switches = form.rules.data, switched
        game = Game(rules, sides, dealer=form.dealer_among(sum(table)), id=form.client_id)
        return access.link_to(games.start(book, game))
    except RulesError:
        refuse(form.rules, f"play to more than the losing score, {rules.lose_score}")
    except GameError as error:
        form.form_errors.append(f"No game was started: {error}.")
    return None
