"""What New game comes filled with: this phone's last game, or else the scorebook's."""

from contextlib import suppress
from typing import NamedTuple

from flask import session
from werkzeug.datastructures import MultiDict

from spades_score.scoring.game import Game
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import Rules, RulesError
from spades_score.storage import games, nights, saved_rules
from spades_score.storage.models import Scorebook, StoredGame, now
from spades_score.web.scorebook import switches
from spades_score.web.scorebook.switches import Switched
from spades_score.web.support.access import scored_here
from spades_score.web.support.rule_sets import rules_id_of

JUST_SAVED = "saved_rules"  # In the session: a rule set saved here since the last start.


class LastTime(NamedTuple):
    game: Game | None
    in_play: StoredGame | None
    rules_id: str
    switched: Switched


def of(book: Scorebook | None, rule_sets: dict[str, Rules]) -> LastTime:
    if book is None:
        return LastTime(None, None, "classic", Switched(PRESETS["classic"], {}))
    mine = scored_here.games_scored_here(book)
    own = next(filter(games.readable, mine), None)
    in_play = next((each for each in mine if not each.over and games.readable(each)), None)
    if own is None or nights.ends(own) < now():  # Before then, it would be another table's game.
        in_play = in_play or games.last(book, over=False)
    ours = filter(None, [own] if own else [in_play, games.last(book, over=True)])
    last = max(ours, key=lambda each: (each.started, each.id), default=None)
    return LastTime(last.card.game if last else None, in_play, *_rules(book, last, rule_sets))


def note_start(stored: StoredGame) -> None:
    scored_here.note_scoring(stored)
    session.pop(JUST_SAVED, None)


def named_like(rules: Rules, rule_sets: dict[str, Rules]) -> str | None:
    """The id of the rule set that a game's rules came from. A game knows only its name."""
    return next((key for key, each in rule_sets.items() if each.name == rules.name), None)


def _rules(
    book: Scorebook, last: StoredGame | None, rule_sets: dict[str, Rules]
) -> tuple[str, Switched]:
    """The last game's rules, under a rule set's id where that set gives exactly them."""
    if last is None:
        newest = next(iter(rule_sets))
        return newest, Switched(rule_sets[newest], {})
    played = last.card.game.rules
    origin = named_like(played, rule_sets)
    if saved_id := _saved_since(book, last, origin):
        return saved_id, Switched(rule_sets[saved_id], {})
    if origin and rule_sets[origin] == played:
        return origin, Switched(played, {})
    if origin in PRESETS:
        with suppress(RulesError):
            switched = switches.read(PRESETS[origin], MultiDict(switches.of(played)))
            if switched.rules == played:
                return origin, switched
    return rules_id_of(last), Switched(played, {})


def _saved_since(book: Scorebook, last: StoredGame, origin: str | None) -> str | None:
    """A set that this phone has just saved, or the game's own set if it was edited afterwards."""
    here = saved_rules.find(book, session.get(JUST_SAVED))
    if here and not here.deleted and here.saved >= last.started:
        return here.id
    row = saved_rules.find(book, origin)
    # A game's times are rounded down to the second.
    return row.id if row and row.saved.replace(microsecond=0) > last.touched else None
