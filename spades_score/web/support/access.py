"""Links are keys. This is the one place that turns a link or a cookie into a right."""

import re
from typing import Any

from flask import Flask, Response, abort, after_this_request, current_app, g, request, url_for
from werkzeug.routing import BaseConverter

from spades_score.storage import games, scorebooks
from spades_score.storage.models import Scorebook, StoredGame
from spades_score.web.support.protection import COOKIE_LIFE

GAME_PREFIX = "/<any(score, watch):role>/<key:key>"
COOKIE = "spades_scorebooks"
MAX_REMEMBERED = 100  # Keys fill a 4 KB cookie at about 170.
DEAD_LINK = (
    "This link opens nothing. It may be cut short, or have been replaced. "
    "Ask the scorer to share the game again."
)


class KeyConverter(BaseConverter):
    regex = "[A-Za-z0-9_-]+"


def install(app: Flask) -> None:
    app.url_map.converters["key"] = KeyConverter

    @app.url_value_preprocessor
    def take_link(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        if values and "role" in values:
            g.role, g.key = values.pop("role"), values.pop("key")

    @app.url_defaults
    def keep_link(endpoint: str, values: dict[str, Any]) -> None:
        if "role" in g and app.url_map.is_endpoint_expecting(endpoint, "role"):
            values.setdefault("role", g.role)
            values.setdefault("key", g.key)

    app.jinja_env.globals.update(link_to=link_to, has_many_scorebooks=lambda: len(_keys()) > 1)


def game_to_watch() -> StoredGame:
    stored = games.by_key(g.role, g.key) or abort(404, DEAD_LINK)
    if stored.deleted:
        abort(404, "This game was deleted. Its scorebook can bring it back, under Games.")
    if not games.readable(stored):
        abort(409, "This game is damaged and cannot be read. Its text is kept, under Games.")
    return stored


def game_to_score() -> StoredGame:
    """For a write, the link is checked under the lock, so it cannot be replaced meanwhile."""
    if request.method == "POST":
        games.lock(g.key)
    stored = game_to_watch()
    if g.role != "score":
        abort(403, "This link is for watching. Ask the scorer for the link to score.")
    return stored


def link_to(stored: StoredGame, role: str = "score", endpoint: str = "table.show") -> str:
    return url_for(endpoint, role=role, key=getattr(stored, f"{role}_key"))


def _keys() -> list[str]:
    return re.findall(KeyConverter.regex, request.cookies.get(COOKIE, ""))[:MAX_REMEMBERED]


def held_scorebooks() -> list[Scorebook]:
    """Every scorebook that this browser has opened, the current one first."""
    return scorebooks.with_keys(_keys())


def current_scorebook() -> Scorebook | None:
    return next(iter(held_scorebooks()), None)


def lock_scorebooks() -> list[Scorebook]:
    """Those that this browser still holds once their other writers have finished."""
    for scorebook_id in sorted(book.id for book in held_scorebooks()):
        scorebooks.lock(scorebook_id)
    return held_scorebooks()


def holds_scorebook_of(stored: StoredGame) -> bool:
    return any(book.id == stored.scorebook_id for book in held_scorebooks())


def scorebook_to_write() -> Scorebook:
    """The current scorebook, locked, or a new one for a visitor who has none."""
    book = next(iter(lock_scorebooks()), None) or scorebooks.create()
    remember(book)
    return book


def remember(book: Scorebook) -> None:
    """Make a scorebook this browser's current one, and keep the others."""
    keys = list(dict.fromkeys([book.key, *_keys()]))[:MAX_REMEMBERED]

    @after_this_request
    def set_cookie(response: Response) -> Response:
        if response.status_code < 400:  # A refused write has stored no new scorebook.
            secure = current_app.config["SESSION_COOKIE_SECURE"]
            response.set_cookie(
                COOKIE, ".".join(keys), COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
            )
        return response
