"""What the new-game screen comes filled with: this phone's last game, or else the group's."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from flask import session
from werkzeug.datastructures import MultiDict

from spades_score.scoring.game import Game
from spades_score.scoring.rules import RulesError
from spades_score.storage import games, nights, saved_rules
from spades_score.storage.models import Scorebook, StoredGame, now
from spades_score.web.scorebook import switches
from spades_score.web.scorebook.switches import Switched
from spades_score.web.support import access

JUST_SAVED = "saved_rules"  # In the session: a rule set saved here since the last start.


class LastTime(NamedTuple):
    game: Game | None
    in_play: StoredGame | None
    rules_id: str
    switched: Switched


def of(book: Scorebook | None, offers: dict[str, Switched]) -> LastTime:
    if book is None:
        return LastTime(None, None, "classic", offers["classic"])
    mine = access.games_scored_here(book)
    own = next(filter(games.readable, mine), None)
    in_play = next((each for each in mine if not each.over and games.readable(each)), None)
    if own is None or nights.ends(own) < now():  # Or the group's game would be another table's.
        in_play = in_play or games.last(book, over=False)
    ours = filter(None, [own] if own else [in_play, games.last(book, over=True)])
    last = max(ours, key=lambda each: (each.started, each.id), default=None)
    return LastTime(last.card.game if last else None, in_play, *_rules(book, own, offers))


def note_start(book: Scorebook, stored: StoredGame, rules_id: str, switched: Switched) -> None:
    book.next_rule_set, book.next_switches = rules_id, switched.changes
    access.note_scoring(stored)
    session.pop(JUST_SAVED, None)


def _rules(
    book: Scorebook, own: StoredGame | None, offers: dict[str, Switched]
) -> tuple[str, Switched]:
    if (saved := session.get(JUST_SAVED)) in offers:
        return saved, offers[saved]
    for key, offer in offers.items():
        if own and offer.own.name == own.card.game.rules.name:
            return key, _as_switched(book, key, offer, own)
    if book.next_rule_set in offers:
        return book.next_rule_set, Switched(offers[book.next_rule_set].own, book.next_switches)
    return "classic", offers["classic"]


def _as_switched(book: Scorebook, rules_id: str, offer: Switched, stored: StoredGame) -> Switched:
    """A rule set with a game's switches, unless it has been edited since the game began."""
    row = saved_rules.find(book, rules_id)
    if row is None or row.saved < stored.started + timedelta(seconds=1):  # A start is rounded down.
        with suppress(RulesError):
            return switches.read(offer.own, MultiDict(switches.of(stored.card.game.rules)))
    return offer
