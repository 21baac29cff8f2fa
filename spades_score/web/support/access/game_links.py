"""What a game's link opens: the game to watch, or the game to score."""

from typing import Any

from flask import Flask, abort, g, redirect, request, url_for
from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter

from spades_score.storage import games, nights
from spades_score.storage.models import StoredGame
from spades_score.web.support.access import cookies, holding, scored_here

GAME_PREFIX = "/<any(score, watch):role>/<key:key>"
REPLACED_LINK = "This link opens nothing. It was replaced. Ask the scorer to share the game again."
DELETED = "This game was deleted. Anyone who has its scorebook can bring it back, under Games."
TAKEN_BACK = "The rematch was taken back."
AT_REST = "This game ended over seven days ago. Only a phone that has its scorebook can change it."


class MissingGame(NotFound):
    """A link that the server has never had. The phone may hold the only copy of its game."""

    kind = "missing"
    description = (
        "This link opens nothing. It may be cut short, or the server may have been restored "
        "from a backup that is older than the game."
    )


class KeyConverter(BaseConverter):
    regex = cookies.KEY_PATTERN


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

    app.jinja_env.globals.update(
        link_to=link_to,
        can_score=can_score,
        has_many_scorebooks=holding.holds_many,
        is_shut_out=holding.is_shut_out,
        SHUT_OUT=holding.SHUT_OUT,
        AT_REST=AT_REST,
    )


def game_to_watch(*, even_if_withdrawn: bool = False) -> StoredGame:
    stored = games.by_key(g.role, g.key)
    if stored is None:
        if not nights.is_retired(g.key):
            raise MissingGame
        _lead_its_holder_on()
        holding.refuse_dead_link(REPLACED_LINK)
    if not (stored.withdrawn and even_if_withdrawn):
        refuse_deleted(stored)
    if not games.readable(stored):
        abort(409, "This game is damaged and cannot be read. Its text is kept, under Games.")
    return stored


def refuse_deleted(stored: StoredGame) -> None:
    if stored.deleted:
        abort(404, TAKEN_BACK if stored.withdrawn else DELETED)


def _lead_its_holder_on() -> None:
    """Whoever has the scorebook has the new link too, so Back and waiting hands still arrive."""
    stored = games.by_retired_key(g.key)
    if stored and holding.holds_scorebook_of(stored):
        address = request.full_path.replace(g.key, getattr(stored, f"{g.role}_key"), 1)
        abort(redirect(address.removesuffix("?"), 307))


def locked_game(*, even_if_withdrawn: bool = False) -> StoredGame:
    """For a write, the link is checked under the lock, so it cannot be replaced meanwhile."""
    if request.method == "POST":
        games.lock(g.key)
    stored = game_to_watch(even_if_withdrawn=even_if_withdrawn)
    if g.role != "score":
        abort(403, "This link is for watching. Ask the scorer for the link to score.")
    if request.method == "POST":
        scored_here.note_scoring(stored)
    return stored


def game_to_score(*, even_if_withdrawn: bool = False) -> StoredGame:
    stored = locked_game(even_if_withdrawn=even_if_withdrawn)
    return stored if can_score(stored) else abort(403, AT_REST)


def can_score(stored: StoredGame) -> bool:
    return g.role == "score" and (not stored.is_at_rest or holding.holds_scorebook_of(stored))


def own_game(score_key: str) -> StoredGame:
    """The held game with this key, locked for a write."""
    if request.method == "POST":
        games.lock(score_key)
    stored = holding.held_game(score_key)
    return stored or abort(404, "This browser’s scorebooks have no such game.")


def link_to(stored: StoredGame, role: str = "score", endpoint: str = "table.show") -> str:
    return url_for(endpoint, role=role, key=getattr(stored, f"{role}_key"))
