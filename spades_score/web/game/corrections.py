"""Putting the record right: a hand, and the list of what was changed."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score.scoring import commands
from spades_score.scoring.commands import GameCommand
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.ledger import DONE
from spades_score.storage import changes
from spades_score.web.game import editing
from spades_score.web.game.hand_form import HandForm
from spades_score.web.game.table_page import table_page
from spades_score.web.support import access
from spades_score.words import corrections

blueprint = Blueprint("corrections", __name__)
blueprint.add_app_template_global(corrections.whole)


@blueprint.route("/hands/<int(min=1):number>", methods=["GET", "POST"])
def hand(number: int) -> ResponseReturnValue:
    stored = access.game_to_score()
    card = editing.seen(stored)
    game = card.game
    if number > len(game.hands):
        abort(404, f"This game has no hand {number}. It may just have been deleted or undone.")
    form = HandForm(card, number, version=stored.version)
    mine = () if "delete" in request.form else form.read(needs_tricks=True)
    if mine is None:
        return render_template("game/hand.html", form=form), 422 if form.errors else 200

    mine = tuple(_without_dropped(entry, side) for side, entry in enumerate(mine))
    edit = commands.edit(game, number, mine)
    answer = editing.save(stored, form, [edit, *_deal_moved_back(game)])
    if answer.status in DONE:
        return editing.to_the_table()
    problem, deals = f"nothing was saved: {answer.cause}", stored.card.game.deal_numbers[:-1]
    if edit.deal in deals and answer is not editing.TOO_OLD:
        form.follow(stored, deals.index(edit.deal) + 1)
        page = render_template("game/hand.html", form=form, mine=mine, problem=problem)
    else:
        page = table_page(stored, None, f"{problem}. Yours: {corrections.whole(game, mine)}")
    return page, editing.status_of(answer)


def _without_dropped(entry: Entry, side: int) -> Entry:
    def is_dropped(ruling: str) -> bool:
        return side in request.form.getlist(f"drop-{ruling}", int) + request.form.getlist(
            "drop", int
        )

    entry = replace(entry, penalty_tricks=0) if is_dropped("renege") else entry
    return replace(entry, adjust=0, note="") if is_dropped("adjustment") else entry


def _deal_moved_back(game: Game) -> list[GameCommand]:
    if request.form.get("delete") != "twice":
        return []
    now = replace(game, dealer=game.dealer_seat)
    return [commands.amend(now, dealer=game.bidding_order[-2])]


@blueprint.get("/corrections")
def listing() -> str:
    page = changes.listed(access.game_to_watch(), request.args.get("page", 1, int))
    return render_template("game/changes.html", changes=page)
