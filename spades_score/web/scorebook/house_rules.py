"""Rule sets: listing, reading, printing, comparing and editing them."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring import unplayable
from spades_score.scoring.game import TABLES
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.scoring.text import name_key
from spades_score.storage import saved_rules
from spades_score.storage.models import HouseRules, Scorebook
from spades_score.web.scorebook import last_time, switches
from spades_score.web.support.access import holding
from spades_score.web.support.fields import refuse
from spades_score.web.support.players_form import TABLE_NAMES, empty_game
from spades_score.web.support.rule_sets import NO_SUCH_SET, rule_set, rule_sets
from spades_score.web.support.rules_form import RulesForm

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def listing() -> str:
    row = saved_rules.find(holding.current_scorebook(), request.args.get("deleted", type=_as_id))
    deleted = row if row and row.deleted else None
    return render_template(
        "scorebook/rules/list.html", rule_sets=rule_sets(), presets=PRESETS, deleted=deleted
    )


@blueprint.get("/rules/compare")
def compare() -> str:
    every = rule_sets()
    chosen = [each for each in every if each in request.args.getlist("set")] or [*every][:2]
    compared = {each: every[each] for each in chosen}
    return render_template("scorebook/rules/compare.html", rule_sets=every, compared=compared)


@blueprint.get("/rules/<key:rules_id>")
def card(rules_id: str) -> str:
    return _paper("support/rules_card.html", rules_id)


@blueprint.get("/rules/<key:rules_id>/sheet")
def blank_sheet(rules_id: str) -> str:
    return _paper("support/blank_sheet.html", rules_id)


@blueprint.route("/rules/<key:rules_id>/copy", methods=["GET", "POST"])
def copy(rules_id: str) -> ResponseReturnValue:
    origin = rule_set(rules_id)
    form = RulesForm(replace(origin, name=""))
    form.name.description = "With no name, they are saved as “Our rules”."
    return _editor(form, origin, saved_id=None)


@blueprint.route("/rules/<key:rules_id>/edit", methods=["GET", "POST"])
def edit(rules_id: str) -> ResponseReturnValue:
    """A save that comes after a deletion brings the rules back, so nothing typed is lost."""
    is_posted = request.method == "POST"
    row = _own(holding.scorebook_to_write() if is_posted else holding.current_scorebook(), rules_id)
    if row.deleted and not is_posted:
        abort(404, NO_SUCH_SET)
    return _editor(RulesForm(row.rules), row.rules, saved_id=rules_id)


@blueprint.post("/rules/<key:rules_id>/update")
def update(rules_id: str) -> ResponseReturnValue:
    """Save the changes that a game made to its rules, in the set that they came from."""
    book = holding.scorebook_to_write()
    name = _own(book, rules_id).rules.name
    saved_rules.put_house_rules(book, replace(rule_set(request.form["from"]), name=name), rules_id)
    return _play_by(rules_id)


@blueprint.post("/rules/<key:rules_id>/delete")
def delete(rules_id: str) -> ResponseReturnValue:
    book = holding.scorebook_to_write()
    saved_rules.set_deleted(book, _own(book, rules_id), deleted=True)
    return redirect(url_for(".listing", deleted=rules_id), 303)


@blueprint.post("/rules/<key:rules_id>/restore")
def restore(rules_id: str) -> ResponseReturnValue:
    book = holding.scorebook_to_write()
    saved_rules.set_deleted(book, _own(book, rules_id), deleted=False)
    return redirect(url_for(".listing"), 303)


@blueprint.get("/how-to-play")
def how_to_play() -> str:
    return render_template("scorebook/rules/how_to_play.html")


def _as_id(text: str) -> str | None:
    return text if text.isprintable() else None  # PostgreSQL refuses a NUL even in a query.


def _own(book: Scorebook | None, rules_id: str) -> HouseRules:
    if rules_id in PRESETS:
        abort(404, "A preset stays as it is. Copy it to make your own rules.")
    return saved_rules.find(book, rules_id) or abort(404, NO_SUCH_SET)


def _paper(template: str, rules_id: str) -> str:
    switched = switches.from_address(rule_set(rules_id))
    games = {name: empty_game(switched.rules, TABLES[name]) for name in TABLE_NAMES}
    playable = {name: game for name, game in games.items() if not unplayable.at_this_table(game)}
    return render_template(
        template,
        game=playable.get(request.args.get("table", ""))
        or next(iter((playable or games).values())),
        rules_id=rules_id,
        is_own=rules_id in rule_sets().keys() - PRESETS,
        switches=switched.query,
        table_names={name: TABLE_NAMES[name] for name in playable},
    )


def _editor(form: RulesForm, origin: Rules, saved_id: str | None) -> ResponseReturnValue:
    """An address may carry options too: the switches do, and the script's checks as one types."""
    if (rules := form.read()) and form.is_posted:
        try:
            return _play_by(_save(rules, saved_id))
        except GameError as error:
            refuse(form.name, str(error))
    page = render_template(
        "scorebook/rules/editor.html", form=form, origin=origin, saved_id=saved_id
    )
    return page, 422 if form.errors else 200


def _save(rules: Rules, rules_id: str | None) -> str:
    """The others are read under the lock, so the same form sent twice finds its rules there."""
    book = holding.scorebook_to_write()
    saved = saved_rules.house_rules(book)
    if rules_id is None:
        for key, each in saved.items():
            if each == replace(rules, name=rules.name or each.name):
                return key
    taken = saved_rules.names_taken(book, rules_id)
    is_renamed = rules_id not in saved or saved[rules_id].name != rules.name
    if is_renamed and name_key(rules.name) in taken:
        raise GameError("another rule set has this name")
    named = replace(rules, name=rules.name or saved_rules.free_name(taken))
    return saved_rules.put_house_rules(book, named, rules_id).id


def _play_by(rules_id: str) -> ResponseReturnValue:
    session[last_time.JUST_SAVED] = rules_id
    return redirect(url_for("new_game.show", rules=rules_id), 303)
