"""The scorebooks that this browser holds. Its cookie has the invite to each."""

from collections.abc import Sequence
from typing import NoReturn

from flask import abort

from spades_score.storage import games, scorebooks
from spades_score.storage.models import Scorebook, StoredGame
from spades_score.web.support.access import cookies, issuing

COOKIE = "spades_scorebooks"
MAX_REMEMBERED = 100  # Keys fill a 4 KB cookie at about 170.
SHUT_OUT = (
    "The invite that this phone had was replaced, so it is shut out of that scorebook. "
    "Ask someone who has the scorebook for the new invite."
)


def held_keys() -> list[str]:
    return cookies.read(COOKIE)[:MAX_REMEMBERED]


def held_scorebooks() -> list[Scorebook]:
    """Every scorebook that this browser has opened, the current one first."""
    return scorebooks.with_keys(held_keys())


def current_scorebook() -> Scorebook | None:
    return next(iter(held_scorebooks()), None)


def held_scorebook_of(stored: StoredGame) -> Scorebook | None:
    return next((book for book in held_scorebooks() if book.id == stored.scorebook_id), None)


def holds_scorebook_of(stored: StoredGame) -> bool:
    return held_scorebook_of(stored) is not None


def held_game(score_key: str) -> StoredGame | None:
    """A game of one of this browser's scorebooks, even a deleted or a damaged one."""
    stored = games.by_key("score", score_key)
    return stored if stored and holds_scorebook_of(stored) else None


def holds_many() -> bool:
    return len(held_keys()) > 1 and len(held_scorebooks()) > 1


def is_shut_out() -> bool:
    """Whether an invite that this browser holds was replaced, and it has not had the new one."""
    keys, held = held_keys(), {book.id for book in held_scorebooks()}
    return bool(keys) and not (held and scorebooks.once_opened_by(keys) <= held)


def refuse_dead_link(why: str) -> NoReturn:
    abort(404, SHUT_OUT if is_shut_out() else why)


def forget_dead_invites() -> None:
    cookies.write(COOKIE, [book.key for book in lock_scorebooks()])


def lock_scorebooks() -> list[Scorebook]:
    """Those that this browser still holds once their other writers have finished."""
    return lock_by_keys(held_keys())


def lock_by_keys(keys: Sequence[str]) -> list[Scorebook]:
    for scorebook_id in sorted(book.id for book in scorebooks.with_keys(keys)):
        scorebooks.lock(scorebook_id)
    return scorebooks.with_keys(keys)


def scorebook_to_write() -> Scorebook:
    """The current scorebook, locked, or a new one for a visitor who has none."""
    book = next(iter(lock_scorebooks()), None) or _own_scorebook()
    remember(book)
    return book


def _own_scorebook() -> Scorebook:
    """Its key is the next invite, so a browser that lost the reply, and so the cookie, finds it."""
    return next(iter(lock_by_keys([issuing.next_invite()])), None) or scorebooks.create(
        issuing.unused_invite()
    )


def remember(book: Scorebook) -> None:
    """Make a scorebook this browser's current one, and keep the others."""
    issuing.use_up(book.key)
    hold(book.key)


def hold(*first: str) -> None:
    cookies.write(COOKIE, list(dict.fromkeys([*first, *held_keys()]))[:MAX_REMEMBERED])
