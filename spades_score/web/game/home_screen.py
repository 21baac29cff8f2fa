"""A guest has no scorebook, so the icon that they add to a home screen opens the game."""

import msgspec
from flask import Blueprint, Response, current_app, url_for

from spades_score.web.support import access
from spades_score.web.support.wire import as_json

blueprint = Blueprint("home_screen", __name__)


@blueprint.get("/manifest.json")
def manifest() -> Response:
    access.game_to_watch()
    with current_app.open_resource("static/manifest.json") as file:
        return as_json(msgspec.json.decode(file.read()) | {"start_url": url_for("table.show")})
