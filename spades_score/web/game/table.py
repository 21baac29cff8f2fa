"""The table screen. Its script alone draws it."""

import msgspec
from flask import Blueprint, Response, current_app, g, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from spades_score.storage import revisions
from spades_score.web.game.snapshot import snapshot
from spades_score.web.support import access
from spades_score.web.support.wire import as_json

blueprint = Blueprint("table", __name__)


@blueprint.get("")
def show() -> ResponseReturnValue:
    """A link that opens nothing gets the empty table, since the phone may have the game."""
    try:
        stored = access.game_to_watch()
    except NotFound as error:
        return render_template(
            "game/table/page.html", can_score=g.role == "score", problem=error
        ), 404
    start = {
        "heard": snapshot(stored),
        "recent": revisions.recent(stored),
        "isHolder": g.role == "score" and access.holds_scorebook_of(stored),
    }
    return render_template(
        "game/table/page.html",
        can_score=access.can_score(stored),
        start=start,
        start_json=msgspec.json.encode(start).decode(),
        here=url_for(".show"),
    )


@blueprint.get("/manifest.json")
def manifest() -> Response:
    """A guest has no scorebook, so the icon that they add to a home screen opens the game."""
    access.game_to_watch()
    with current_app.open_resource("static/manifest.json") as file:
        return as_json(msgspec.json.decode(file.read()) | {"start_url": url_for(".show")})
