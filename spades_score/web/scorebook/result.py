"""Add a result: a finished game from paper, as its sides, their scores and a date."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.records.periods import day_of
from spades_score.scoring.game import TABLES, Game
from spades_score.scoring.refusals import GameError
from spades_score.storage import games
from spades_score.storage.models import StoredGame, now
from spades_score.web.scorebook import last_time
from spades_score.web.scorebook.asked_period import zone
from spades_score.web.support.access import game_links, holding
from spades_score.web.support.fields import Day, refuse
from spades_score.web.support.players_form import TABLE_NAMES, PlayersForm, player_values
from spades_score.web.support.rule_sets import rule_sets

blueprint = Blueprint("result", __name__)


class ResultForm(PlayersForm):
    played_on = Day("Date played")

    def read(self, table: tuple[int, ...]) -> Game | None:
        """The result, under the rules that New game offers. Its scores alone say who won."""
        self.validate()
        for side in range(len(table)):
            if self[f"score{side}"].data is None:
                refuse(self[f"score{side}"], "give the final score")
        if self.played_on.data is None:
            refuse(self.played_on, "give the date")
        rules = last_time.of(holding.current_scorebook(), rule_sets()).switched.rules
        sides = self.read_sides(table, rules)
        if sides is None:
            return None
        day = self.played_on.data
        return Game(rules, sides, stopped="leader", id=self.client_id, played_on=day)


@blueprint.route("/games/result", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    last = _last_result()
    table = request.args.get("table", "")
    if table not in TABLES:
        table = last.card.game.table_name if last else "teams"
    form = ResultForm(**_filled_in(last))
    if form.is_posted and (result := form.read(TABLES[table])):
        try:
            stored = games.start(holding.scorebook_to_write(), result)
        except GameError as error:
            form.form_errors.append(f"Nothing was saved: {error}.")
        else:
            return redirect(url_for(".add", last=stored.score_key), 303)
    book = holding.current_scorebook()
    page = render_template(
        "scorebook/result.html",
        form=form,
        last=last,
        table=table,
        empty=form.unnamed(TABLES[table]),
        table_names=TABLE_NAMES,
        known_players=games.known_players(book) if book else [],
        known_teams=games.known_teams(book) if book else [],
    )
    return page, 422 if form.errors else 200


@blueprint.post("/games/result/<key:game_key>/undo")
def undo(game_key: str) -> ResponseReturnValue:
    games.set_deleted(game_links.own_game(game_key), deleted=True)
    return redirect(url_for(".add", last=game_key), 303)


def _last_result() -> StoredGame | None:
    """The address names it, so its Undo outlasts a reload."""
    key = request.args.get("last", "")
    return holding.held_game(key) if key.isprintable() else None  # PostgreSQL refuses a NUL.


def _filled_in(last: StoredGame | None) -> dict[str, Any]:
    """The date stays for the next result. A result that was undone is back in the boxes."""
    if last is None:
        return {"played_on": day_of(now(), zone())}
    game = last.card.game
    scores = {f"score{i}": side.start_score for i, side in enumerate(game.sides)}
    boxes = player_values(game) | scores if last.deleted else {}
    return boxes | {"played_on": game.played_on}
