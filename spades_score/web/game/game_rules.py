"""One game's rules: its card, its blank sheet, and changing them in mid-game."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import HiddenField

from spades_score.scoring import from_paper, play, unplayable
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.scoring.text import figure
from spades_score.storage.models import now
from spades_score.web.game import editing
from spades_score.web.support.access import game_links
from spades_score.web.support.players_form import empty_game
from spades_score.web.support.rule_sets import rule_set, rule_sets
from spades_score.web.support.rules_form import RulesForm
from spades_score.words import rulebook, wording

blueprint = Blueprint("game_rules", __name__)


class ChangeRulesForm(RulesForm):
    preview = HiddenField()  # An address with this shows the preview, though nothing differs.

    def __init__(self, game: Game, base: Rules) -> None:
        super().__init__(base, game.table)
        self.game = game

    def faults(self, rules: Rules) -> dict[str, str]:
        """A fault that the game has been played with does not bar a change to something else."""
        known = unplayable.at_this_table(self.game).items()
        found = unplayable.at_this_table(replace(self.game, rules=rules))
        return {name: cause for name, cause in found.items() if (name, cause) not in known}


@blueprint.get("/rules")
def card() -> str:
    return render_template("support/rules_card.html", game=game_links.game_to_watch().card.game)


@blueprint.get("/rules/sheet")
def blank_sheet() -> str:
    game = game_links.game_to_watch().card.game
    return render_template("support/blank_sheet.html", game=empty_game(game.rules, game.table))


@blueprint.route("/rules/change", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    """A post with `confirm` makes the change. Any other leads to its preview, which is a GET.

    So no page in the browser's history is the answer to a post.
    """
    stored = game_links.game_to_score()
    game, start = stored.card.game, request.args.get("from")
    form = ChangeRulesForm(game, rule_set(start) if start else game.rules)
    if editing.was_saved(stored, form):
        return redirect(url_for("table.show"), 303)
    after, refusal = None, ""
    if rules := form.read():
        try:
            after = score(from_paper.settled(game, play.under_rules(game, rules, now())))
        except GameError as error:
            refusal = f"These rules do not fit the game so far: {error}."
    prospect = after and _prospect(stored.card, after)
    if form.is_posted:
        if after and "confirm" in request.form:
            if request.form.get("prospect", prospect) != prospect:
                flash("Nothing was saved: this would not end as that preview said. Check it again.")
            elif editing.save(stored, form, after.game):
                return redirect(url_for("table.show"), 303)
        if form.clashes:
            flash("Nothing was saved: another phone has just changed these rules. Check again.")
        for message in form.form_errors:
            flash(message)
        query: dict[str, Any] = {"from": request.form.get("start_from", start)} | form.typed
        if "start_from" not in request.form:
            query["preview"] = 1
        return redirect(url_for(".change", **query), 303)
    page = render_template(
        "game/change_rules.html",
        form=form,
        start=start,
        after=after,
        prospect=prospect,
        refusal=refusal,
        rows=after and _before_and_after(stored.card, after),
        rule_sets=rule_sets(),
    )
    return page, 422 if form.errors or refusal else 200


def _before_and_after(before: Scorecard, after: Scorecard) -> list[tuple[str, list[str]]]:
    """Each side's total, and then each rule that changes."""
    totals = zip(before.game.side_names, before.totals, after.totals, strict=True)
    rows = [(name, [figure(old), figure(new)]) for name, old, new in totals]
    return [*rows, *rulebook.contrast(before.game.rules, after.game.rules).items()]


def _call(before: Scorecard, after: Scorecard) -> str:
    """More time takes back a last hand, whether the clock or the table had called it."""
    if not before.game.last_hand or after.game.last_hand:
        return ""
    number = before.game.on_sheet(before.game.last_hand)
    return f" The call that made hand {number} the last hand would be cancelled."


def _prospect(before: Scorecard, after: Scorecard) -> str:
    if after.ending is None:
        return f"The game would {'reopen' if before.ending else 'go on'}.{_call(before, after)}"
    if after.played:
        when = f"after hand {after.game.on_sheet(after.played)}"
    else:
        when = "on its starting scores"
    return f"The game would end {when}: {wording.verdict(after)}."
