"""The command that each incident at the table makes. static/js/scoring/incidents.js is its twin."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from spades_score.scoring import ledger
from spades_score.scoring.commands import Amend, Edit, Misdeal, Stop, Stopped, edit
from spades_score.scoring.facts import facts_of, game_of
from spades_score.scoring.game import Game
from spades_score.scoring.scorecard import Scorecard, score

USUAL_RENEGE = 3


def usual_hand(card: Scorecard) -> int:
    """A ruling belongs to the hand in play once that is bid, and until then to the last."""
    game = card.game
    is_bid = not card.ending and game.hand(game.next_number)[0].bids
    return game.next_number if is_bid or not card.played else card.played


def _ruling(game: Game, number: int, side: int, **ruled: Any) -> Edit:
    hand = game.hand(number)
    return edit(game, number, (*hand[:side], replace(hand[side], **ruled), *hand[side + 1 :]))


def renege(game: Game, number: int, side: int, tricks: int | None, is_set: bool) -> Edit:
    """An automatic set strikes every trick."""
    struck = game.tricks if is_set else tricks or USUAL_RENEGE
    struck += game.hand(number)[side].penalty_tricks
    return _ruling(game, number, side, penalty_tricks=min(struck, game.tricks))


def adjustment(game: Game, number: int, side: int, points: int, note: str) -> Edit:
    entry = game.hand(number)[side]
    notes = "; ".join(filter(None, [entry.note, " ".join(note.split())]))
    return _ruling(game, number, side, adjust=entry.adjust + points, note=notes)


def misdeal(game: Game, pass_deal: bool) -> Misdeal:
    return Misdeal(game.deal_numbers[-1], pass_deal)


def stop(game: Game, how: Stopped) -> Stop:
    return Stop(game.deal_numbers[-1], game.stopped, how)


def if_stopped(game: Game) -> Scorecard:
    """What a stop would record, found by trying it."""
    tried = ledger.apply(ledger.Ledger(facts_of(game), [], 0), stop(game, "leader"))
    return score(game_of(tried.ledger.facts))


def last_hand(game: Game, is_last: bool) -> Amend:
    now = game.next_number if is_last else None
    return Amend({"last_hand": game.last_hand}, {"last_hand": now})


def clock(game: Game, minutes: int, now: datetime) -> Amend:
    """More time clears the last hand."""
    ends_at, last_hand = now + timedelta(minutes=minutes), game.last_hand
    is_longer = minutes and (game.ends_at is None or ends_at > game.ends_at)
    return Amend(
        {"ends_at": to_builtins(game.ends_at), "last_hand": last_hand},
        {"ends_at": to_builtins(ends_at), "last_hand": None if is_longer else last_hand},
    )
