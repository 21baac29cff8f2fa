"""What every page that edits a game does with its form."""

from typing import Any

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring.refusals import GameError
from spades_score.storage import changes
from spades_score.storage.changes import Edit
from spades_score.storage.models import StoredGame
from spades_score.web.support.errors import refusal_status
from spades_score.web.support.fields import GameForm


def save_or_show(
    stored: StoredGame,
    form: GameForm,
    edit: Edit | None,
    template: str,
    **context: Any,
) -> ResponseReturnValue:
    """Save the edit and go back to the table, or else show the form with what was typed."""
    status, problem = 422 if form.errors else 200, ""
    if edit:
        try:
            changes.edit(stored, form.write, edit)
        except GameError as error:
            form.catch_up(stored.version)
            status, problem = refusal_status(error), str(error)
        else:
            return redirect(url_for("table.show"), 303)
    card = stored.card
    page = render_template(
        template, form=form, card=card, game=card.game, problem=problem, **context
    )
    return page, status
