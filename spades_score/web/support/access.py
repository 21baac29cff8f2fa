"""Links are keys. This is the one place that turns a link or a cookie into a right."""

import base64
import hmac
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from flask import (
    Flask,
    Response,
    abort,
    after_this_request,
    current_app,
    g,
    redirect,
    request,
    session,
    url_for,
)
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter

from spades_score.storage import games, nights, scorebooks
from spades_score.storage.models import Scorebook, StoredGame, db, new_key
from spades_score.web.support.protection import COOKIE_LIFE

GAME_PREFIX = "/<any(score, watch):role>/<key:key>"
COOKIE = "spades_scorebooks"
MAX_REMEMBERED = 100  # Keys fill a 4 KB cookie at about 170.
NIGHTS_COOKIE = "spades_nights"  # Those on which this browser has kept score. They open nothing.
MAX_NIGHTS = 8
REPLACED_LINK = "This link opens nothing. It was replaced. Ask the scorer to share the game again."
DELETED = "This game was deleted. Its scorebook can bring it back, under Games."
TAKEN_BACK = "The rematch was taken back."
DEAD_INVITE = "This invite was replaced, or is cut short. Ask someone in the group for the new one."
SHUT_OUT = (
    "The invite that this phone had was replaced, which shut it out of that group. "
    "Ask someone there for the new one."
)
AT_REST = "This game ended over seven days ago, so only the group’s own phones can change it now."
DEAD_BOARD = "This board’s link was replaced, or is cut short. Ask the group for the new one."


class MissingGame(NotFound):
    """A link that the server has never had. The phone may hold the only copy of its game."""

    kind = "missing"
    description = (
        "This link opens nothing. It may be cut short, or the server may have been restored "
        "from a backup that is older than the game."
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

    app.jinja_env.globals.update(
        link_to=link_to,
        can_score=can_score,
        has_many_scorebooks=lambda: len(_keys()) > 1 and len(held_scorebooks()) > 1,
        is_shut_out=is_shut_out,
        SHUT_OUT=SHUT_OUT,
        AT_REST=AT_REST,
    )


def game_to_watch(*, even_if_withdrawn: bool = False) -> StoredGame:
    stored = games.by_key(g.role, g.key)
    if stored is None:
        if not nights.is_retired(g.key):
            raise MissingGame
        _lead_its_holder_on()
        _refuse_dead(REPLACED_LINK)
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
    if stored and holds_scorebook_of(stored):
        address = request.full_path.replace(g.key, getattr(stored, f"{g.role}_key"), 1)
        abort(redirect(address.removesuffix("?"), 307))


def _refuse_dead(why: str) -> NoReturn:
    abort(404, SHUT_OUT if is_shut_out() else why)


def locked_game(*, even_if_withdrawn: bool = False) -> StoredGame:
    """For a write, the link is checked under the lock, so it cannot be replaced meanwhile."""
    if request.method == "POST":
        games.lock(g.key)
    stored = game_to_watch(even_if_withdrawn=even_if_withdrawn)
    if g.role != "score":
        abort(403, "This link is for watching. Ask the scorer for the link to score.")
    if request.method == "POST":
        note_scoring(stored)
    return stored


def game_to_score(*, even_if_withdrawn: bool = False) -> StoredGame:
    stored = locked_game(even_if_withdrawn=even_if_withdrawn)
    return stored if can_score(stored) else abort(403, AT_REST)


def can_score(stored: StoredGame) -> bool:
    return g.role == "score" and (not stored.is_at_rest or holds_scorebook_of(stored))


def note_scoring(stored: StoredGame) -> None:
    if stored.night not in (nights := _in_cookie(NIGHTS_COOKIE)):
        _set_cookie(NIGHTS_COOKIE, [stored.night, *nights][:MAX_NIGHTS])


def games_scored_here(book: Scorebook) -> list[StoredGame]:
    """Those that this browser began or wrote to lately, with their rematches, newest first."""
    return scorebooks.games_of_nights(book, _in_cookie(NIGHTS_COOKIE)[:MAX_NIGHTS])


def own_game(score_key: str) -> StoredGame:
    """A game of one of this browser's scorebooks, even a deleted or a damaged one."""
    if request.method == "POST":
        games.lock(score_key)
    stored = games.by_key("score", score_key)
    if stored is None or not holds_scorebook_of(stored):
        abort(404, "This browser’s scorebooks have no such game.")
    return stored


def link_to(stored: StoredGame, role: str = "score", endpoint: str = "table.show") -> str:
    return url_for(endpoint, role=role, key=getattr(stored, f"{role}_key"))


def _keys() -> list[str]:
    return _in_cookie(COOKIE)[:MAX_REMEMBERED]


def held_scorebooks() -> list[Scorebook]:
    """Every scorebook that this browser has opened, the current one first."""
    return scorebooks.with_keys(_keys())


def current_scorebook() -> Scorebook | None:
    return next(iter(held_scorebooks()), None)


def is_shut_out() -> bool:
    """Whether an invite that this browser holds was replaced, and it has not had the new one."""
    keys, held = _keys(), {book.id for book in held_scorebooks()}
    return bool(keys) and not (held and scorebooks.once_opened_by(keys) <= held)


def forget_dead_invites() -> None:
    _set_cookie(COOKIE, [book.key for book in lock_scorebooks()])


def lock_scorebooks() -> list[Scorebook]:
    """Those that this browser still holds once their other writers have finished."""
    return _locked(_keys())


def _locked(keys: Sequence[str]) -> list[Scorebook]:
    for scorebook_id in sorted(book.id for book in scorebooks.with_keys(keys)):
        scorebooks.lock(scorebook_id)
    return scorebooks.with_keys(keys)


def scorebooks_by_invite(*keys: str) -> list[Scorebook]:
    """For a write, the invites are checked under the locks."""
    books = _locked(keys) if request.method == "POST" else scorebooks.with_keys(keys)
    if len(books) != len(keys):
        abort(404, DEAD_INVITE)
    return [*map(_opened, books)]


def scorebook_by_board(key: str) -> Scorebook:
    return _opened(scorebooks.by_board(key) or _refuse_dead(DEAD_BOARD))


def _opened(book: Scorebook) -> Scorebook:
    """Only its maker holds a scorebook that is not shared, so any other browser is a second."""
    if not book.shared and book.key not in _keys():
        book.shared = True
        if request.method != "POST":  # The one write that opening a link makes.
            db.session.commit()
    return book


def held_scorebook_of(stored: StoredGame) -> Scorebook | None:
    return next((book for book in held_scorebooks() if book.id == stored.scorebook_id), None)


def holds_scorebook_of(stored: StoredGame) -> bool:
    return held_scorebook_of(stored) is not None


def scorebook_to_write() -> Scorebook:
    """The current scorebook, locked, or a new one for a visitor who has none."""
    book = next(iter(lock_scorebooks()), None) or _own_scorebook()
    remember(book)
    return book


def _own_scorebook() -> Scorebook:
    """Its key is the next invite, so a browser that lost the reply, and so the cookie, finds it."""
    return next(iter(_locked([_next_invite()])), None) or scorebooks.create(_unused_invite())


def replace_invite(key: str) -> None:
    """Sent twice, it finds its own work done, and this browser stays in."""
    if book := next(iter(_locked([key])), None):
        scorebooks.replace_invite(book, _unused_invite())
    else:
        opened = scorebooks.once_opened_by([key])
        book = next((each for each in held_scorebooks() if each.id in opened), None)
    remember(book or abort(404, DEAD_INVITE))


def expect_new_invite(book: Scorebook) -> None:
    """Hold the next invite in advance, so that a lost reply cannot shut this browser out."""
    _hold(book.key, _unused_invite())


def _next_invite() -> str:
    """The next key that this browser will be issued. No other browser can work it out."""
    generate_csrf()  # This puts a random secret of the browser's own in its session.
    return _digest(f"invite {session.get('invite_salt', '')} {session['csrf_token']}")


def _unused_invite() -> str:
    key = _next_invite()
    if scorebooks.with_keys([key]) or scorebooks.once_opened_by([key]):
        _use_up(key)
    return _next_invite()


def _use_up(key: str) -> None:
    """The browser remembers that a key was issued, since a restored database would not."""
    if key == _next_invite():
        session["invite_salt"] = new_key()


def mark_of(book: Scorebook) -> str:
    """What tells one scorebook from another, and opens nothing. It outlasts a replaced invite."""
    return _digest(f"mark {book.id} {book.created.timestamp():.0f}")


def _digest(text: str) -> str:
    digest = hmac.digest(str(current_app.secret_key).encode(), text.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def remember(book: Scorebook) -> None:
    """Make a scorebook this browser's current one, and keep the others."""
    _use_up(book.key)
    _hold(book.key)


def _hold(*first: str) -> None:
    _set_cookie(COOKIE, list(dict.fromkeys([*first, *_keys()]))[:MAX_REMEMBERED])


def _in_cookie(name: str) -> list[str]:
    return re.findall(KeyConverter.regex, request.cookies.get(name, ""))


def _set_cookie(name: str, keys: list[str]) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        if response.status_code < 400:  # A refused write has stored no new scorebook.
            secure = current_app.config["SESSION_COOKIE_SECURE"]
            response.set_cookie(
                name, ".".join(keys), COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
            )
        return response
