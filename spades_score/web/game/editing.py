"""What every form that changes a game has in common: it becomes commands."""

from collections.abc import Sequence
from typing import Any

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from spades_score.scoring.commands import GameCommand
from spades_score.scoring.ledger import DONE
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage.changes import MAX_CHANGES, Answer, Journal
from spades_score.storage.models import StoredGame, db
from spades_score.web.support.fields import HiddenNumber, PageForm

TOO_OLD = Answer("disputed", "the game has changed since this page was opened")


class GameForm(PageForm):
    """A form that changes a game, and so names the version that it saw."""

    version = HiddenNumber("Version", (0, 2 * MAX_CHANGES), required=True)

    def catch_up(self, version: int) -> None:
        """After a dispute the page shows the current game, so sending it again insists."""
        self.version.raw_data = [str(version)]

    def follow_game(self, was: Scorecard, now: Scorecard) -> None:
        """Make what was typed for the game as it was mean the same in the game as it is."""


def journal(stored: StoredGame) -> Journal:
    if "journal" not in g:
        g.journal = Journal(stored)
    found: Journal = g.journal
    return found


def _posted_version(stored: StoredGame) -> int:
    return request.form.get("version", stored.version, int)


def seen(stored: StoredGame) -> Scorecard:
    """The game as the posted page showed it: "hand 2" means the deal that it meant there."""
    if request.method != "POST":
        return stored.card
    return journal(stored).card_at(_posted_version(stored)) or stored.card


def save(stored: StoredGame, form: GameForm, commands: Sequence[GameCommand]) -> Answer:
    """Apply all of a form's commands, or none."""
    version, first_id = _posted_version(stored), form.client_id
    if journal(stored).has(first_id):
        return Answer("already")
    answer = Answer("already") if journal(stored).card_at(version) else TOO_OLD
    for index, command in enumerate(commands):
        if answer.status in DONE:
            stamped = replace(command, id=first_id + "+" * index, by=first_id, seen=version)
            answer = journal(stored).apply(stamped)
    if answer.status not in DONE:
        db.session.rollback()
        g.pop("journal")
    return answer


def status_of(answer: Answer) -> int:
    return {"disputed": 409, "refused": 422}.get(answer.status, 200)


def to_the_table() -> ResponseReturnValue:
    return redirect(url_for("table.show"), 303)


def save_or_show(
    stored: StoredGame,
    form: GameForm,
    command: GameCommand | None,
    template: str,
    **context: Any,
) -> ResponseReturnValue:
    """Save the command and go back to the table, or else show the form with what was typed."""
    status, problem = 422 if form.errors else 200, ""
    if command:
        answer = save(stored, form, [command])
        if answer.status in DONE:
            return to_the_table()
        form.follow_game(seen(stored), stored.card)
        form.catch_up(stored.version)
        status, problem = status_of(answer), f"nothing was saved: {answer.cause}"
    card = stored.card
    page = render_template(
        template, form=form, card=card, game=card.game, problem=problem, **context
    )
    return page, status
