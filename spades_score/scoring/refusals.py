"""What the scorer cannot score, and why."""

import re

from spades_score.scoring.game import BLIND_NIL, NIL, TABLES, Entry, Game, Hand, tricks_bid
from spades_score.scoring.play import orders
from spades_score.scoring.rules import MAX_HANDS, MAX_SCORE, MAX_TRICKS
from spades_score.scoring.text import name_fault, note_fault, quantity

MAX_START_BAGS = 999
MAX_DEAL = 2**53 - 1  # The largest whole number that a phone holds exactly.
MAX_MISDEALS = 100_000
BID_WORDS = re.compile("nil|blind nil|blind [1-9][0-9]?")


class GameError(ValueError):
    """A game that cannot be scored or stored. The message names the cause."""


def check_game(game: Game) -> None:
    _check_table(game)
    if len(game.hands) > MAX_HANDS:
        raise GameError(f"a game can have {MAX_HANDS} hands, and this would have {len(game.hands)}")
    _check_counters(game)
    for number, hand in enumerate(game.hands, 1):
        _check_hand(game, hand, f"hand {number}", played=True)
    if game.in_play:
        _check_hand(game, game.in_play, "the hand in play", played=False)


def _check_table(game: Game) -> None:
    if game.table not in TABLES.values():
        raise GameError(
            "sides: a table is two or three teams of two, or two, three or four solo players"
        )
    if game.clockwise is not None and game.clockwise not in orders(game):
        raise GameError("clockwise: give every seat once, from 0, with partners opposite")
    if not 0 <= game.dealer_seat < sum(game.table):
        raise GameError(f"dealer: use a seat from 0 to {sum(game.table) - 1}")
    if not 0 <= (game.forfeit or 0) < len(game.sides):
        raise GameError(f"forfeit: use a side from 0 to {len(game.sides) - 1}")
    for number, side in enumerate(game.sides, 1):
        for name in (side.name, *side.players):
            if fault := name_fault(name):
                raise GameError(f"side {number}: {fault}")
        if abs(side.start_score) > MAX_SCORE:
            raise GameError(f"side {number}: start_score must be within {MAX_SCORE:,} of 0")
        if not 0 <= side.start_bags <= MAX_START_BAGS:
            raise GameError(f"side {number}: start_bags must be from 0 to {MAX_START_BAGS}")
        if not 0 <= side.start_sets <= MAX_HANDS:
            raise GameError(f"side {number}: start_sets must be from 0 to {MAX_HANDS}")


def _check_counters(game: Game) -> None:
    if not 0 <= game.start_hands <= MAX_HANDS:
        raise GameError(f"start_hands must be from 0 to {MAX_HANDS}")
    if game.last_hand is not None and not 1 <= game.last_hand <= MAX_HANDS:
        raise GameError(f"last_hand must be from 1 to {MAX_HANDS}")
    deals = game.hand_ids
    if not len(deals) == len(set(deals)) == game.next_number:
        raise GameError("deals: give each hand a number of its own, and then the hand in play")
    if min(deals) < 1 or max(deals) > MAX_DEAL:
        raise GameError(f"deals: use numbers from 1 to {MAX_DEAL:,}")
    if len(game.misdeals) > MAX_MISDEALS or not all(0 < m <= max(deals) for m in game.misdeals):
        raise GameError(f"misdeals: give up to {MAX_MISDEALS:,} numbers, none above the deals")
    if len(game.times) not in (0, len(game.hands)):
        raise GameError("times: give one for each hand")


def _check_hand(game: Game, hand: Hand, where: str, *, played: bool) -> None:
    if len(hand) != len(game.sides):
        raise GameError(f"{where}: it needs one entry for each of the {len(game.sides)} sides")
    is_bid = any(entry.bids for entry in hand)
    for side, entry in enumerate(hand):
        if is_bid and not entry.bids:
            fault: str | None = "no bid, though another side has one"
        elif played:
            fault = bid_fault(game, entry) or _tricks_fault(game, entry) or _extras_fault(entry)
        elif entry.tricks:
            fault = "a hand that has its tricks belongs in hands"
        else:
            fault = bid_fault(game, entry) or _extras_fault(entry)
        if fault:
            raise GameError(f"{where}, {game.side_names[side]}: {fault}")
    total = sum(entry.won for entry in hand)
    if played and total != game.tricks:
        shares = ", ".join(f"{n} {e.won}" for n, e in zip(game.side_names, hand, strict=True))
        raise GameError(
            f"{where}: the {game.rules.trick}s add up to {total}, not {game.tricks} ({shares})"
        )


def bid_fault(game: Game, entry: Entry) -> str | None:
    rules, players = game.rules, len(game.sides[0].players)
    if len(entry.bids) > players:
        return f"{len(entry.bids)} bids from {quantity(players, 'player')}"
    for bid in entry.bids:
        if isinstance(bid, str) and not BID_WORDS.fullmatch(bid):
            return f'{bid[:20]!a} is not a bid: use a number, "nil", "blind nil" or "blind 7"'
        if not 0 <= tricks_bid(bid) <= game.tricks:
            return f"a bid is from 0 to {game.tricks}, not {bid}"
    if entry.contract > game.tricks:
        return f"the bids add up to {entry.contract}, and a hand has {game.tricks} {rules.trick}s"
    if NIL in entry.bids and rules.nil_win is None:
        return "these rules have no nil"
    if BLIND_NIL in entry.bids and rules.blind_nil_win is None:
        return "these rules have no blind nil"
    if entry.has_nil and len(entry.bids) != players:
        return "a nil needs a bid from each partner"
    if entry.is_blind_bid:
        if rules.blind_min_bid is None:
            return "these rules have no blind bids"
        if len(entry.bids) > 1:
            return "a blind bid is one bid for both partners"
    return None


def _tricks_fault(game: Game, entry: Entry) -> str | None:
    players = len(game.sides[0].players)
    if not 1 <= len(entry.tricks) <= players:
        return "tricks needs one count for the side, or one for each player"
    if entry.has_nil and len(entry.tricks) != players:
        return f"a nil needs each partner’s own {game.rules.trick}s"
    for tricks in entry.tricks:
        if not 0 <= tricks <= game.tricks:
            return f"{game.rules.trick}s are from 0 to {game.tricks}, not {tricks}"
    return None


def _extras_fault(entry: Entry) -> str | None:
    for key in ("penalty_tricks", "awarded_tricks"):
        if not 0 <= getattr(entry, key) <= MAX_TRICKS:
            return f"{key} must be from 0 to {MAX_TRICKS}"
    if abs(entry.adjust) > MAX_SCORE:
        return f"an adjustment must be within {MAX_SCORE:,} of 0"
    return note_fault(entry.note)
