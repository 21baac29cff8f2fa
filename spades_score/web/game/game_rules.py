"""One game's rules: its card, its blank sheet, and changing them in mid-game."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score.scoring import commands, from_paper, unplayable
from spades_score.scoring.game import Game
from spades_score.scoring.ledger import DONE
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import OPTIONS, Rules
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.storage.models import now
from spades_score.web.game import editing
from spades_score.web.support import access
from spades_score.web.support.players_form import empty_game
from spades_score.web.support.rule_sets import rule_set, rule_sets
from spades_score.web.support.rules_form import RulesForm
from spades_score.words import rulebook, wording

blueprint = Blueprint("game_rules", __name__)


class ChangeRulesForm(editing.GameForm, RulesForm):
    def __init__(self, game: Game, **defaults: Any) -> None:
        super().__init__(**defaults)
        self.game = game

    def faults(self, rules: Rules) -> dict[str, str]:
        """A fault that the game has been played with does not bar a change to something else."""
        known = unplayable.at_this_table(self.game).items()
        found = unplayable.at_this_table(replace(self.game, rules=rules))
        return {name: cause for name, cause in found.items() if (name, cause) not in known}

    def sentences(self, rules: Rules) -> dict[str, list[str]]:
        return rulebook.rules_of(replace(self.game, rules=rules))

    @property
    def query(self) -> dict[str, Any]:
        """What was sent, for an address. Notes can be long, so they go only if they changed."""
        names = ["name", *OPTIONS, *(f"{name}-sign" for name in OPTIONS)]
        if self.notes.text != self.notes.object_data:
            names.append("notes")
        return {name: self.sent[name] for name in names if name in self.sent}


@blueprint.get("/rules")
def card() -> str:
    return render_template("support/rules_card.html", game=access.game_to_watch().card.game)


@blueprint.get("/rules/sheet")
def blank_sheet() -> str:
    game = access.game_to_watch().card.game
    return render_template("support/blank_sheet.html", game=empty_game(game.rules, game.table))


@blueprint.route("/rules/change", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    """A post with `confirm` makes the change. Any other leads to its preview, which is a GET.

    So no page in the browser's history is the answer to a post.
    """
    stored = access.game_to_score()
    game, start = stored.card.game, request.args.get("from")
    base = rule_set(start) if start else game.rules
    form = ChangeRulesForm(game, version=stored.version, **vars(base))
    if other := request.form.get("start_from"):
        query: dict[str, Any] = {"from": other} | form.typed
        return redirect(url_for(".change", **query), 303)
    after, refusal = None, ""
    if rules := form.read(base):
        try:
            after = score(from_paper.settled(game, replace(game, rules=rules)))
        except GameError as error:
            refusal = f"These rules do not fit the game so far: {error}."
    origin: dict[str, Any] = {"from": start} if start else {}

    if form.is_posted:
        if after and "confirm" in request.form:
            stop = {"stopped": after.game.stopped} if after.game.stopped != game.stopped else {}
            command = commands.new_rules(editing.seen(stored).game, after.game.rules, now(), **stop)
            answer = editing.save(stored, form, [command])
            if answer.status in DONE:
                return editing.to_the_table()
            flash(f"Nothing was saved: {answer.cause}. Check the preview, and try again.")
        return redirect(url_for(".change", **origin, **form.query), 303)
    page = render_template(
        "game/change_rules.html",
        form=form,
        action=url_for(".change", **origin),
        card=stored.card,
        after=after,
        prospect=after and _prospect(stored.card, after),
        refusal=refusal,
        origin=base.name if start else "this game’s rules",
        rule_sets=rule_sets(),
    )
    return page, 422 if form.errors or refusal else 200


def _prospect(before: Scorecard, after: Scorecard) -> str:
    if after.ending is None:
        return f"The game would {'reopen' if before.ending else 'go on'}."
    if after.played:
        when = f"after hand {after.game.on_sheet(after.played)}"
    else:
        when = "on its starting scores"
    return f"The game would end {when}: {wording.verdict(after)}."
