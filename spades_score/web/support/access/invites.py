"""Opening a scorebook by its invite or by its board's link, and replacing the invite."""

from flask import abort, request

from spades_score.storage import scorebooks
from spades_score.storage.models import Scorebook, db
from spades_score.web.support.access import holding, issuing

DEAD_INVITE = "This invite was replaced, or is cut short. Ask its sender for the new one."
DEAD_BOARD = "This board’s link was replaced, or is cut short. Ask its sender for the new one."


def scorebooks_by_invite(*keys: str) -> list[Scorebook]:
    """For a write, the invites are checked under the locks."""
    books = holding.lock_by_keys(keys) if request.method == "POST" else scorebooks.with_keys(keys)
    if len(books) != len(keys):
        abort(404, DEAD_INVITE)
    return [*map(_opened, books)]


def scorebook_by_board(key: str) -> Scorebook:
    return _opened(scorebooks.by_board(key) or holding.refuse_dead_link(DEAD_BOARD))


def _opened(book: Scorebook) -> Scorebook:
    """Only its maker holds a scorebook that is not shared, so any other browser is a second."""
    if not book.shared and book.key not in holding.held_keys():
        book.shared = True
        if request.method != "POST":  # The one write that opening a link makes.
            db.session.commit()
    return book


def replace_invite(key: str) -> None:
    """Sent twice, it finds its own work done, and this browser stays in."""
    if book := next(iter(holding.lock_by_keys([key])), None):
        scorebooks.replace_invite(book, issuing.unused_invite())
    else:
        opened = scorebooks.once_opened_by([key])
        book = next((each for each in holding.held_scorebooks() if each.id in opened), None)
    holding.remember(book or abort(404, DEAD_INVITE))


def expect_new_invite(book: Scorebook) -> None:
    """Hold the next invite in advance, so that a lost reply cannot shut this browser out."""
    holding.hold(book.key, issuing.unused_invite())
