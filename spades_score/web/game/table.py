"""The table screen. Its script alone draws it."""

from functools import cache
from typing import Any

import msgspec
from flask import Blueprint, Response, current_app, g, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from spades_score.scoring.rules import OPTIONS
from spades_score.storage import revisions
from spades_score.storage.models import StoredGame
from spades_score.web.game import editing
from spades_score.web.game.snapshot import snapshot
from spades_score.web.support.access import game_links, holding
from spades_score.web.support.wire import as_json

blueprint = Blueprint("table", __name__)

_NOT_OPTIONS = {"name": "Rules", "notes": "Table notes"}


@blueprint.get("")
def show() -> ResponseReturnValue:
    """A link that opens nothing gets the empty table, since the phone may have the game."""
    try:
        stored = game_links.game_to_watch()
    except NotFound as error:
        return render_template(
            "game/table/page.html", can_score=g.role == "score", problem=error
        ), 404
    start = {
        "snapshot": snapshot(stored),
        "recent": revisions.recent(stored),
        "isHolder": g.role == "score" and holding.holds_scorebook_of(stored),
        "ownChange": _own_change(stored),
    }
    return render_template(
        "game/table/page.html",
        can_score=game_links.can_score(stored),
        start=start,
        start_json=msgspec.json.encode(start).decode(),
        here=url_for(".show"),
    )


def _own_change(stored: StoredGame) -> dict[str, Any] | None:
    """If this browser's form made the latest revision, the phone can name that and undo it."""
    change = revisions.latest_change(stored) if editing.was_saved_here(stored) else None
    if change is None or change.document is None:
        return None
    return {
        "kind": "goBack" if change.label == revisions.GO_BACK else "form",
        "before": {"revision": change.id, "game": msgspec.Raw(change.document)},
    }


@blueprint.app_template_global()
@cache
def option_words() -> dict[str, dict[str, Any]]:
    """Each rule's label, and the words for its values, for a conflict between two rule sets."""
    words = {name: {"label": label, "shown": {}} for name, label in _NOT_OPTIONS.items()}
    for name, option in OPTIONS.items():
        values = [None] * bool(option.off) if isinstance(option.allows, tuple) else option.allows
        shown = {msgspec.json.encode(v).decode().strip('"'): option.show(v) for v in values}
        words[name] = {"label": option.label, "shown": shown}
    return words


@blueprint.get("/manifest.json")
def manifest() -> Response:
    """A guest has no scorebook, so the icon that they add to a home screen opens the game."""
    game_links.game_to_watch()
    with current_app.open_resource("static/manifest.json") as file:
        return as_json(msgspec.json.decode(file.read()) | {"start_url": url_for(".show")})
