"""What every form that changes a game has in common."""

from flask import flash, get_flashed_messages

from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.storage import revisions
from spades_score.storage.models import StoredGame
from spades_score.web.support.fields import PageForm


def was_saved(stored: StoredGame, form: PageForm) -> bool:
    """A form sent twice is saved once. The page that follows is told the form's id."""
    if form.is_posted:
        flash(form.client_id, "sent")
    return form.is_posted and revisions.has_had(stored, form.client_id)


def was_saved_here(stored: StoredGame) -> bool:
    """Whether the game's latest revision is from the form that this browser has just sent."""
    return stored.revision in get_flashed_messages(category_filter=["sent"])


def save(stored: StoredGame, form: PageForm, game: Game | None) -> bool:
    """False if there is no game to save, or with the reason on the form."""
    if game is None:
        return False
    try:
        revisions.save(stored, score(game), form.client_id)
    except GameError as error:
        form.form_errors.append(f"Nothing was saved: {error}.")
    return not form.form_errors
