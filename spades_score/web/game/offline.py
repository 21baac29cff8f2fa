"""What lets a phone open the app, and begin a game, with no server in reach."""

from flask import Blueprint, Response, render_template
from flask_wtf.csrf import generate_csrf

from spades_score.storage import games, nights
from spades_score.web.game.sync import Start, answer_to_a_start
from spades_score.web.support import assets
from spades_score.web.support.access import holding, issuing, scored_here
from spades_score.web.support.wire import as_json, posted

blueprint = Blueprint("offline", __name__)

_ELSEWHERE = (
    "This phone has been shut out of its scorebook, so this game went to another one. "
    "Ask someone who has that scorebook for its new invite."
)


@blueprint.get("/worker.js")
def worker() -> Response:
    """It names the release, since a browser installs a worker only when its bytes change."""
    script = assets.sources()["js/worker.js"] + f"// Release {assets.release()}\n".encode()
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


@blueprint.get("/table")
def empty_table() -> str:
    """The table screen with no game and no link in it, for the worker to keep."""
    return render_template("game/table/page.html", can_score=True)


@blueprint.get("/token")
def token() -> Response:
    return as_json(generate_csrf())


@blueprint.post("/games/start")
def start() -> Response:
    """Sent again, or after the form that began the same game, it gives that game."""
    sent = posted(Start)
    game, held = sent.read(), holding.lock_scorebooks()
    meant = next((book for book in held if issuing.mark_of(book) == sent.scorebook), None)
    stored = games.by_key("score", sent.key)
    book = meant or holding.scorebook_to_write()
    if stored is None or stored.uid != game.id:
        stored = games.by_id(book.id, game.id) or nights.start(book.id, game, sent.key)
    scored_here.note_scoring(stored)
    return answer_to_a_start(stored, message=_ELSEWHERE if sent.scorebook and not meant else "")
