"""A scorebook as files, each small enough to be imported again."""

from typing import NamedTuple

from sqlalchemy import select

from spades_score import gamefile
from spades_score.scoring.rules import Rules
from spades_score.storage import games, saved_rules
from spades_score.storage.models import Scorebook, StoredGame, db

LAST_ID = 2**31 - 1
# A game stored by an earlier release gains the newer options on its way out.
_GROWTH = len(gamefile.write_rules(Rules()))


class Part(NamedTuple):
    """A range of rows, so that a game added or deleted between two downloads shifts no other."""

    first: int = 0
    last: int = LAST_ID


def parts(book: Scorebook) -> list[Part]:
    empty = gamefile.write_scorebook([], saved_rules.house_rules(book).values(), book.name)
    room = gamefile.MAX_FILE_BYTES - len(empty.encode())
    query = select(StoredGame.id, StoredGame.document).filter_by(
        scorebook_id=book.id, deleted=False
    )
    query = query.order_by(StoredGame.id).execution_options(yield_per=200)
    found, used = [Part()], 0
    for game_id, document in db.session.execute(query):
        size = len(document.encode()) + _GROWTH
        if used + size > room:
            found[-1:] = [found[-1]._replace(last=game_id - 1), Part(game_id)]
            used = 0
        used += size
    return found


def scorebook_file(book: Scorebook, part: Part) -> bytes | None:
    """Oldest first, and None if it is too large. A damaged game's text goes at the end."""
    damaged: list[StoredGame] = []
    readable = (card.game for card in games.every_card(book, damaged, StoredGame.id.between(*part)))
    unreadable = ({"name": games.name_of(each), "text": each.document} for each in damaged)
    file = bytearray()
    house_rules = saved_rules.house_rules(book).values()
    for line in gamefile.scorebook_lines(readable, house_rules, unreadable, book.name):
        file += line
        if len(file) > gamefile.MAX_FILE_BYTES:
            return None
    return bytes(file)
