"""One game's rules: its card, and changing them in mid-game."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score.scoring import commands
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import differences
from spades_score.scoring.scorecard import score
from spades_score.web.game.editing import GameForm, save_or_show, seen
from spades_score.web.support import access
from spades_score.web.support.rule_sets import rule_set, rule_sets
from spades_score.web.support.rules_form import RulesForm

blueprint = Blueprint("game_rules", __name__)


class ChangeRulesForm(GameForm, RulesForm):
    pass


@blueprint.get("/rules")
def card() -> str:
    return render_template("support/rules_card.html", game=access.game_to_watch().card.game)


@blueprint.route("/rules/change", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    """Posting shows a preview, whose own form posts the same rules with `confirm`."""
    stored = access.game_to_score()
    game, start = stored.card.game, request.args.get("from")
    base = rule_set(start) if start else game.rules
    form = ChangeRulesForm(version=stored.version, **vars(base))
    edit = None
    after = None
    if rules := form.read(base):
        try:
            after = score(replace(game, rules=rules))
        except GameError as error:
            form.form_errors.append(f"These rules cannot score the game so far: {error}.")
        if after and "confirm" in request.form:
            edit = commands.new_rules(seen(stored).game, rules)
        else:
            form.catch_up(stored.version)
    return save_or_show(
        stored,
        form,
        edit,
        "game/change_rules.html",
        after=after,
        changed=differences(game.rules, rules or game.rules),
        rule_sets=rule_sets(),
    )
