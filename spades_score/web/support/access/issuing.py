"""Working out a scorebook's keys.

A browser's next invite is known before it is issued, so that a lost reply cannot shut it out.
"""

import base64
import hmac

from flask import current_app, session
from flask_wtf.csrf import generate_csrf

from spades_score.storage import scorebooks
from spades_score.storage.models import Scorebook, new_key


def next_invite() -> str:
    """The next key that this browser will be issued. No other browser can work it out."""
    generate_csrf()  # This puts a random secret of the browser's own in its session.
    return _digest(f"invite {session.get('invite_salt', '')} {session['csrf_token']}")


def unused_invite() -> str:
    key = next_invite()
    if scorebooks.with_keys([key]) or scorebooks.once_opened_by([key]):
        use_up(key)
    return next_invite()


def use_up(key: str) -> None:
    """The browser remembers that a key was issued, since a restored database would not."""
    if key == next_invite():
        session["invite_salt"] = new_key()


def mark_of(book: Scorebook) -> str:
    """What tells one scorebook from another, and opens nothing. It outlasts a replaced invite."""
    return _digest(f"mark {book.id} {book.created.timestamp():.0f}")


def _digest(text: str) -> str:
    digest = hmac.digest(str(current_app.secret_key).encode(), text.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")
