"""The first screen: one tap starts a game."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import HiddenField, RadioField, SelectField
from wtforms.validators import Optional, Regexp

from spades_score.scoring import unplayable
from spades_score.scoring.endings import is_decided_at_start
from spades_score.scoring.game import TABLES, Game
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules, RulesError
from spades_score.scoring.text import isolated
from spades_score.storage import games, scorebooks
from spades_score.web.scorebook import last_time, switches
from spades_score.web.scorebook.switches import Switched
from spades_score.web.support.access import game_links, holding, issuing
from spades_score.web.support.fields import refuse
from spades_score.web.support.players_form import (
    TABLE_NAMES,
    PlayersForm,
    counted_by,
    empty_game,
)
from spades_score.web.support.rule_sets import rule_sets, rules_of_game
from spades_score.words import rulebook

blueprint = Blueprint("new_game", __name__)

DEFAULTS = vars(Rules())


class NewGameForm(PlayersForm):
    table = SelectField("Table", choices=TABLE_NAMES, default="teams")
    rules = RadioField("House rules", invalid_choice_message="Those rules are gone. Choose others.")
    game_id = HiddenField(validators=[Optional(), Regexp(r"[A-Za-z0-9_-]{22,64}\Z")])  # A script's.

    @property
    def shape(self) -> tuple[int, ...]:
        return TABLES.get(self.table.data, TABLES["teams"])

    def has_any(self, *prefixes: str) -> bool:
        """Whether anything is typed, or wrong, in the fields whose names start so."""
        return any(field.data or field.errors for field in self if field.name.startswith(prefixes))


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    book, sets = holding.current_scorebook(), rule_sets()
    last = last_time.of(book, sets)
    offers, chosen = _offers(sets, last)
    values = _same_table(last.game) if last.game else {}
    if request.args.get("table") in TABLES:
        values["table"] = request.args["table"]
    form = NewGameForm(rules=chosen, **values)
    form.rules.choices = {key: offer.own.name for key, offer in offers.items()}
    if form.is_posted:
        form.validate()
        if form.rules.data in offers:
            chosen = form.rules.data
            if link := _start(form, chosen, offers):
                return redirect(link, 303)
    page = render_template(
        "scorebook/new_game.html",
        form=form,
        offers=offers,
        chosen=chosen,
        rule_sets=sets,
        presets=PRESETS,
        named_like=last_time.named_like,
        is_bare="offline" in request.args,  # The copy for use with no network, which holds no link.
        resume=last.in_play,
        book_title=book and scorebooks.title(book),
        mark=issuing.mark_of(book) if book else "",
        known_players=games.known_players(book) if book else [],
        tables=TABLES,
        defaults=DEFAULTS,
        beyond_defaults=_beyond_defaults,
        counted_by=counted_by,
    )
    return page, 422 if form.errors else 200


def _offers(sets: dict[str, Rules], last: last_time.LastTime) -> tuple[dict[str, Switched], str]:
    """The rules to choose from, by id, and the id of those that come chosen."""
    offers = {key: Switched(rules, {}) for key, rules in sets.items()}
    offers[last.rules_id] = last.switched
    asked = request.values.get("rules", "")
    own = sets.get(asked) or rules_of_game(asked)
    if own is None:
        return offers, last.rules_id
    return offers | {asked: switches.from_address(own)}, asked


def _same_table(game: Game) -> dict[str, Any]:
    """The boxes go clockwise, so an order that the table mended is kept."""
    values = {"table": game.table_name}
    for box, seat in enumerate(game.seats_clockwise):
        values[f"name{box}"] = game.players[seat]
        if box < len(game.sides):
            values[f"team{box}"] = game.sides[seat % len(game.sides)].name
    return values


def _beyond_defaults(rules: Rules) -> dict[str, Any]:
    return {name: value for name, value in vars(rules).items() if value != DEFAULTS[name]}


def _start(form: NewGameForm, chosen: str, offers: dict[str, Switched]) -> str | None:
    """The new game's link, or None with the faults on the form."""
    own = offers[chosen].own
    try:
        offers[chosen] = switches.read(own, request.form, f"{chosen}-")
        game = _read_game(form, offers[chosen].rules)
        if game is None:
            return None
        book = holding.scorebook_to_write()
        stored = games.start(book, game)
    except RulesError as error:
        too_low = f"play to more than the losing score, {own.lose_score}"
        refuse(form.rules, too_low if error.option == "lose_score" else error.cause)
    except GameError as error:
        form.form_errors.append(f"No game was started: {error}.")
    else:
        last_time.note_start(stored)
        if request.form.get("scorebook", "") not in ("", issuing.mark_of(book)):
            here = isolated(book.name) or "one with no name"
            flash(f"This game is in another scorebook than the last page showed: {here}.")
        if game.stopped:
            flash("This is saved as a finished game, with the scores from paper.")
        return game_links.link_to(stored)
    return None


def _read_game(form: NewGameForm, rules: Rules) -> Game | None:
    for cause in unplayable.at_this_table(empty_game(rules, form.shape)).values():
        cause = rulebook.spoken(rules, cause)
        refuse(form.rules, f"these rules, {isolated(rules.name)}, do not work here: {cause}")
    sides = form.read_sides(form.shape, rules)
    if sides is None:
        return None
    game = Game(
        rules,
        sides,
        dealer=form.dealer_among(sum(form.shape)),
        id=form.game_id.data or form.client_id,
        start_hands=form.read_start_hands(),
    )
    return replace(game, stopped="leader") if is_decided_at_start(game) else game
