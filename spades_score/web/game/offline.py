"""What lets a phone open the app, and begin a game, with no server in reach."""

from flask import Blueprint, Response, render_template
from flask_wtf.csrf import generate_csrf

from spades_score.scoring.commands import Start
from spades_score.scoring.refusals import GameError
from spades_score.storage import nights
from spades_score.web.game.snapshot import pointer
from spades_score.web.support import access, assets
from spades_score.web.support.wire import as_json, posted

blueprint = Blueprint("offline", __name__)

_ELSEWHERE = (
    "this phone is no longer in the group, so this game went to another scorebook. "
    "Ask the group for its new invite"
)


@blueprint.get("/worker.js")
def worker() -> Response:
    """It names the release, since a browser installs a worker only when its bytes change."""
    script = assets.sources()["js/worker.js"] + f"// Release {assets.release()}\n".encode()
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


@blueprint.get("/table")
def empty_table() -> str:
    """The table screen with no game and no link in it, for the worker to keep."""
    return render_template("game/table/page.html", can_score=True, here="", offered=())


@blueprint.get("/token")
def token() -> Response:
    return as_json(generate_csrf())


@blueprint.post("/games/start")
def start() -> Response:
    command = posted(Start)
    held = access.lock_scorebooks()
    meant = next((book for book in held if access.mark_of(book) == command.scorebook), None)
    book = meant or access.scorebook_to_write()
    if not held:  # The cookie goes first, or a lost reply would leave the game in no one's book.
        return _answer(command, status="held")
    try:
        stored = nights.start(book.id, command)
    except GameError as error:
        return _answer(command, status="refused", cause=str(error))
    access.note_scoring(stored)
    news = {"cause": _ELSEWHERE} if command.scorebook and not meant else {}
    return _answer(command, status="applied", game=pointer(stored), **news)


def _answer(command: Start, **answer: object) -> Response:
    return as_json({"answers": [{"id": command.id, **answer}]})
