"""Rule sets: listing, reading, printing, comparing and editing them."""

from dataclasses import replace

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring import play
from spades_score.scoring.game import TABLES, Game
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules, differences
from spades_score.scoring.text import isolated, name_key
from spades_score.storage import saved_rules
from spades_score.web.support import access
from spades_score.web.support.fields import refuse
from spades_score.web.support.players_form import TABLE_NAMES
from spades_score.web.support.rule_sets import rule_set, rule_sets
from spades_score.web.support.rules_form import RulesForm

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def listing() -> str:
    return render_template("book/rules/list.html", rule_sets=rule_sets(), presets=PRESETS)


@blueprint.get("/rules/compare")
def compare() -> str:
    every = rule_sets()
    chosen = [each for each in every if each in request.args.getlist("set")] or [*every][:2]
    compared = [every[each] for each in chosen]
    return render_template(
        "book/rules/compare.html",
        rule_sets=every,
        chosen=chosen,
        compared=compared,
        rows=differences(*compared),
    )


@blueprint.get("/rules/<key:rules_id>")
def card(rules_id: str) -> str:
    game = _empty_game(rule_set(rules_id), "teams")
    is_own = rules_id not in PRESETS
    return render_template("support/rules_card.html", game=game, rules_id=rules_id, is_own=is_own)


@blueprint.get("/rules/<key:rules_id>/sheet")
def blank_sheet(rules_id: str) -> str:
    table = request.args.get("table", "teams")
    game = _empty_game(rule_set(rules_id), table if table in TABLES else "teams")
    return render_template(
        "book/rules/blank_sheet.html", TABLE_NAMES=TABLE_NAMES, game=game, rules_id=rules_id
    )


@blueprint.route("/rules/<key:rules_id>/copy", methods=["GET", "POST"])
def copy(rules_id: str) -> ResponseReturnValue:
    return _editor(replace(rule_set(rules_id), name=""), rules_id, is_new=True)


@blueprint.route("/rules/<key:rules_id>/edit", methods=["GET", "POST"])
def edit(rules_id: str) -> ResponseReturnValue:
    return _editor(_own(rules_id), rules_id, is_new=False)


@blueprint.post("/rules/<key:rules_id>/delete")
def delete(rules_id: str) -> ResponseReturnValue:
    name = isolated(_own(rules_id).name)
    book = access.scorebook_to_write()
    saved_rules.set_deleted(book, saved_rules.find(book, rules_id) or abort(404), deleted=True)
    flash(f"Deleted {name}. Games played by it keep their rules.")
    return redirect(url_for(".listing"), 303)


@blueprint.get("/how-to-play")
def how_to_play() -> str:
    return render_template("book/rules/how_to_play.html")


def _own(rules_id: str) -> Rules:
    if rules_id in PRESETS:
        abort(404, "A preset stays as it is. Copy it to make your own rules.")
    return rule_set(rules_id)


def _empty_game(rules: Rules, table: str) -> Game:
    return Game(rules, play.seat([""] * sum(TABLES[table]), len(TABLES[table])))


def _editor(base: Rules, rules_id: str, *, is_new: bool) -> ResponseReturnValue:
    form, every = RulesForm(**vars(base)), rule_sets()
    if rules := form.read(base):
        others = {key: each for key, each in every.items() if is_new or key != rules_id}
        # The same form sent twice finds its own rules there already.
        twin = next((key for key in others if others[key] == rules and key not in PRESETS), None)
        try:
            if not twin and name_key(rules.name) in (name_key(r.name) for r in others.values()):
                raise GameError("another rule set has this name")
            book = access.scorebook_to_write()
            saved_rules.save_house_rules(book, rules, twin if is_new else rules_id)
        except GameError as error:
            refuse(form.name, str(error))
        else:
            return redirect(url_for("new_game.show"), 303)
    page = render_template(
        "book/rules/editor.html", form=form, rule_sets=every, rules_id=rules_id, is_new=is_new
    )
    return page, 422 if form.errors else 200
