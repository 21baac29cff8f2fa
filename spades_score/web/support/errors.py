"""Error pages that say what to do next, and logs that hold no links."""

from flask import Flask, current_app, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from werkzeug.exceptions import HTTPException, NotFound

from spades_score.gamefile import MAX_FILE_MB, MAX_GAME_MB
from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import sentence
from spades_score.storage import troubles
from spades_score.storage.size_limit import DatabaseFullError
from spades_score.web.support.access.holding import SHUT_OUT
from spades_score.web.support.protection import MAX_FORM_KB, is_from_script, is_upload

_TITLES = {403: "Not with this link", 404: "Nothing here", 413: "Too large"}


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(CSRFError, _unverified)
    app.register_error_handler(GameError, _not_allowed)
    app.register_error_handler(DatabaseFullError, _database_full)
    app.register_error_handler(SQLAlchemyError, _database_down)
    app.register_error_handler(Exception, _crashed)


def _page(
    status: int, title: str, message: str, *, retry: bool = False, kind: str = "error"
) -> ResponseReturnValue:
    """A script gets the message alone, and `kind` to tell one refusal from another."""
    if request.method == "POST" and "_flashes" in session:
        del session["_flashes"]  # The view's news of success came before the failure.
    if is_from_script():
        return message, status, {"Content-Type": "text/plain; charset=utf-8", "X-Live": kind}
    retry = retry and request.method == "POST" and not is_upload()
    is_bare = status >= 500 or message == SHUT_OUT
    page = render_template(
        "support/error.html", title=title, message=message, retry=retry, is_bare=is_bare
    )
    return page, status


def _refused(error: HTTPException) -> ResponseReturnValue:
    status, message = error.code or 500, error.description or ""
    if status == 413 and is_upload():
        message = f"A file can be {MAX_FILE_MB} MB at most. Import the games in smaller files."
    elif status == 413 and is_from_script():
        message = f"A game can take {MAX_GAME_MB} MB at most."
    elif status == 413:
        message = f"A form can be {MAX_FORM_KB} KB at most. Go back and shorten what you typed."
    elif message == NotFound.description or status == 405:
        message = "There is no page at this address. Check the link, or start from a new game."
    title = _TITLES.get(status, "That did not work")
    return _page(status, title, message, kind=getattr(error, "kind", "error"))


def _unverified(_error: CSRFError) -> ResponseReturnValue:
    message = "Nothing was saved. Allow cookies for this site, then go back, reload and try again."
    return _page(400, "That form could not be checked", message)


def _not_allowed(error: GameError) -> ResponseReturnValue:
    return _page(422 if is_from_script() else 409, "That did not work", sentence(str(error)))


def _database_full(error: DatabaseFullError) -> ResponseReturnValue:
    return _page(507, "The server is full", str(error), retry=True)


def _database_down(error: SQLAlchemyError) -> ResponseReturnValue:
    cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
    current_app.logger.error("Database error in %s: %s", request.endpoint, cause)
    trouble = troubles.trouble(error)
    if trouble == troubles.LOCKED:
        return _page(503, "One moment", "The scorebook is busy. Try again soon.", retry=True)
    message = f"The database {trouble}. Tell whoever runs the server."
    return _page(503, "The database is not answering", message, retry=True)


def _crashed(error: Exception) -> ResponseReturnValue:
    # Flask's own report would name the path, and a path is a key.
    current_app.logger.error("Error in %s", request.endpoint, exc_info=error)
    message = "The server made a mistake. The hands already saved are safe."
    return _page(500, "Something went wrong", message, retry=True)
