"""A scorebook as files, each small enough to be imported again."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Select, select

from spades_score import gamefile
from spades_score.scoring.game import Game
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


def _games_in(book: Scorebook, part: Part) -> Select[StoredGame]:
    query = select(StoredGame).filter_by(scorebook_id=book.id, deleted=False)
    return query.where(StoredGame.id.between(*part)).execution_options(yield_per=200)


def parts(book: Scorebook) -> list[Part]:
    empty = gamefile.write_scorebook([], saved_rules.house_rules(book).values(), book.name)
    room = gamefile.MAX_FILE_BYTES - len(empty.encode())
    query = _games_in(book, Part()).with_only_columns(StoredGame.id, StoredGame.document)
    found, used = [Part()], 0
    for game_id, document in db.session.execute(query.order_by(StoredGame.id)):
        size = len(document.encode()) + _GROWTH
        if used + size > room:
            found[-1:] = [found[-1]._replace(last=game_id - 1), Part(game_id)]
            used = 0
        used += size
    return found


def scorebook_file(book: Scorebook, part: Part) -> bytes | None:
    """Oldest first, and None if it is too large. A damaged game's text goes at the end."""
    unreadable = []

    def readable() -> Iterator[Game]:
        query = _games_in(book, part).order_by(StoredGame.started, StoredGame.id)
        with db.session.scalars(query) as found:
            for stored in found:
                if card := games.readable(stored):
                    yield card.game
                else:
                    unreadable.append({"name": games.name_of(stored), "text": stored.document})

    file = bytearray()
    house_rules = saved_rules.house_rules(book).values()
    for line in gamefile.scorebook_lines(readable(), house_rules, unreadable, book.name):
        file += line
        if len(file) > gamefile.MAX_FILE_BYTES:
            return None
    return bytes(file)
