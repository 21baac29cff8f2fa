"""Bringing a file's games and house rules into a scorebook, all or none."""

from collections import defaultdict
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from spades_score import gamefile
from spades_score.scoring.game import Game
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage import games, saved_rules, scorebooks
from spades_score.storage.models import Scorebook, StoredGame, db

BATCH = 200


@dataclass
class Outcome:
    added: int = 0
    second_copies: int = 0  # Of those added: the id was here already, with other hands.
    brought_back: int = 0
    already_here: int = 0
    house_rules: int = 0


def bring_in(book: Scorebook, contents: gamefile.Contents) -> Outcome:
    scorebooks.lock(book.id)
    outcome = Outcome()
    for start in range(0, len(contents.cards), BATCH):
        _bring_in_games(book, contents.cards[start : start + BATCH], outcome)
    games.require_room(book.id, more=0)

    saved = set(saved_rules.house_rules(book).values())
    for rules in reversed(dict.fromkeys(contents.house_rules)):
        if rules not in saved:
            saved_rules.put_house_rules(book, rules)
            outcome.house_rules += 1
    db.session.flush()
    return outcome


def _bring_in_games(book: Scorebook, cards: list[Scorecard], outcome: Outcome) -> None:
    cards = [card._replace(game=_with_id(card.game)) for card in cards]
    query = select(StoredGame).filter_by(scorebook_id=book.id)
    known: dict[str, dict[bytes, StoredGame]] = defaultdict(dict)
    found = db.session.scalars(query.where(StoredGame.file_id.in_(c.game.id for c in cards)))
    for stored in sorted(found, key=lambda each: not each.deleted):  # A live twin wins.
        known[stored.file_id][_hands(stored.card.game)] = stored

    for card in cards:
        namesakes, hands = known[card.game.id], _hands(card.game)
        if hands not in namesakes:
            outcome.added += 1
            outcome.second_copies += any(not other.deleted for other in namesakes.values())
            namesakes[hands] = games.add(book.id, card)
        elif namesakes[hands].deleted:
            outcome.brought_back += 1
            games.touch(namesakes[hands], deleted=False)
        else:
            outcome.already_here += 1
    db.session.flush()


def _hands(game: Game) -> bytes:
    return msgspec.json.encode(game.hands)


def _with_id(game: Game) -> Game:
    """A file with no id gets one from its contents, so that it too comes in only once."""
    if game.id:
        return game
    return replace(game, id=gamefile.derived_id(game))
