"""The table screen, and the plain forms on it: a hand, Undo and Redo."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score.scoring.commands import Edit, Undo
from spades_score.scoring.game import Game, Hand
from spades_score.scoring.ledger import DONE, stacks
from spades_score.storage.changes import Answer
from spades_score.storage.models import StoredGame
from spades_score.web.game import editing, first_release
from spades_score.web.game.editing import GameForm
from spades_score.web.game.hand_form import HandForm
from spades_score.web.game.table_page import table_page
from spades_score.web.support import access
from spades_score.web.support.errors import is_from_script
from spades_score.words import corrections

blueprint = Blueprint("table", __name__)
blueprint.add_url_rule("/live", view_func=first_release.live)


@blueprint.get("")
def show() -> str:
    return table_page(access.game_to_watch())


@blueprint.post("")
def enter() -> ResponseReturnValue:
    stored = access.game_to_score()
    card = editing.seen(stored)
    form = HandForm(card, card.game.next_number)
    hand = form.read(needs_tricks=False)
    if hand is None:
        fault = Answer("refused", next(field.errors[0] for field in form if field.errors))
        return _answered(stored, fault) if is_from_script() else (table_page(stored, form), 422)
    edits = _entry(card.game, form.hand_number, hand)
    answer = editing.save(stored, form, edits)
    if answer.status in DONE or is_from_script():
        return _answered(stored, answer)
    return _refused(stored, form, edits[0].deal, hand, answer), editing.status_of(answer)


def _entry(game: Game, number: int, hand: Hand) -> list[Edit]:
    """The bids and then the tricks, so that Undo takes back one at a time."""
    deals = game.deal_numbers
    deal = deals[number - 1] if number <= len(deals) else deals[-1] + number - len(deals)
    was = game.in_play if number == game.next_number else ()
    bids = tuple(replace(entry, tricks=()) for entry in hand)
    return [Edit(deal, was, bids), *([Edit(deal, bids, hand)] if bids != hand else [])]


def _refused(stored: StoredGame, form: HandForm, deal: int, mine: Hand, answer: Answer) -> str:
    """What was typed comes back only for the deal that it was typed for."""
    game = stored.card.game
    problem = f"nothing was saved: {answer.cause}"
    if deal in game.deal_numbers and answer is not editing.TOO_OLD:
        number = game.deal_numbers.index(deal) + 1
        form.follow(stored, number)
        if number < game.next_number:
            return render_template("game/hand.html", form=form, mine=mine, problem=problem)
        if not stored.over:
            theirs = game.in_play and f". Theirs: {corrections.whole(game, game.in_play)}"
            return table_page(stored, form, f"{problem}{theirs or ''}")
    return table_page(stored, None, f"{problem}. Yours: {corrections.whole(game, mine)}")


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    return _take_back("undo")


@blueprint.post("/redo")
def redo() -> ResponseReturnValue:
    return _take_back("redo")


def _take_back(verb: str) -> ResponseReturnValue:
    """It takes back what was latest on the page that asked."""
    stored, form = access.game_to_score(), GameForm()
    steps = editing.journal(stored).ledger.steps
    to_undo, to_redo = stacks([step for step in steps if step.version <= (form.version.data or 0)])
    if stack := to_undo if verb == "undo" else to_redo:
        return _answered(stored, editing.save(stored, form, [Undo(stack[-1].id)]))
    return _answered(stored, Answer("disputed", f"there is nothing to {verb}"))


def _answered(stored: StoredGame, answer: Answer) -> ResponseReturnValue:
    if is_from_script():
        return first_release.page(stored, answer.cause), editing.status_of(answer)
    if answer.status in DONE:
        return editing.to_the_table()
    return table_page(stored, problem=answer.cause), editing.status_of(answer)
