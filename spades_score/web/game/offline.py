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
    is_newcomer, book = access.current_scorebook() is None, access.scorebook_to_write()
    if is_newcomer:  # The cookie goes first, or a lost reply would leave the game in no one's book.
        return as_json({"answers": [{"id": command.id, "status": "held"}]})
    try:
        stored = nights.start(book.id, command)
    except GameError as error:
        return as_json({"answers": [{"id": command.id, "status": "refused", "cause": str(error)}]})
    return as_json({"answers": [{"id": command.id, "status": "applied", "game": pointer(stored)}]})
