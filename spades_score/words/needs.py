"""What each side needs, as docs/rules.md lists it. static/js/words/needs.js is its twin."""

from msgspec.structs import replace

from spades_score.scoring.bidding import breach, limits
from spades_score.scoring.endings import Ending, Reason, ending_after
from spades_score.scoring.game import NIL, Bid, Game
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import score_side
from spades_score.scoring.text import figure, quantity

NEAR_FLOOR = 100


def needs(card: Scorecard, is_time_up: bool = False) -> list[str]:
    game, totals, sides = card.game, card.totals, range(len(card.now))
    if card.ending:
        return [""] * len(sides)
    alone = [_ending_alone(card, side) for side in sides]
    still_in = [side for side, end in enumerate(alone) if not end or end.reason is not Reason.OUT]
    ranked = sorted(still_in or sides, key=lambda side: -totals[side])
    tied = [side for side in ranked if totals[side] == totals[ranked[0]]]
    is_tiebreak = any(alone) and len(tied) > 1
    is_last = is_tiebreak or is_time_up or _is_last(game)

    def need(side: int) -> str:
        if is_tiebreak and side in tied:
            return "Level: one more hand"
        rival = next(other for other in [*ranked, *sides] if other != side)
        standing = _standing(totals[side] - totals[rival])
        return standing if is_last else _goal(card, side) or standing

    return [need(side) for side in sides]


def _ending_alone(card: Scorecard, side: int) -> Ending | None:
    """How the game would have ended if this side had nobody to tie with."""
    entries = card.game.hand(card.played)[side : side + 1] if card.played else ()
    return ending_after(card.game, card.played, entries, [card.now[side]])


def _is_last(game: Game) -> bool:
    number, limit = game.next_number, game.rules.hand_limit
    is_called = game.last_hand is not None and number >= game.last_hand
    is_at_limit = limit is not None and game.on_sheet(number) >= limit
    return is_called or is_at_limit


def _standing(lead: int) -> str:
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "Level"


def _goal(card: Scorecard, side: int) -> str | None:
    game, rules, total = card.game, card.game.rules, card.totals[side]
    if rules.lose_score is not None and total < 0 and total - rules.lose_score <= NEAR_FLOOR:
        return f"Out at {figure(rules.lose_score)}"
    if rules.win_score is not None and total < rules.win_score:
        bid = _least_bid(card, side, rules.win_score)
        if bid:
            return f"{bid} to reach {rules.win_score}"
        return f"{rules.win_score - total} to go"
    if rules.hand_limit is not None:
        return f"{quantity(rules.hand_limit - game.on_sheet(card.played), 'hand')} left"
    return None


def _least_bid(card: Scorecard, side: int, target: int) -> str | None:
    """Each contract that the side may bid is scored as if made exactly."""
    game, number = card.game, card.game.next_number
    pending, has_nil = game.hand(number)[side], limits(game, 0).nil_required
    if pending.bids or pending.penalty_tricks:
        return None
    for contract in range(game.tricks + 1):
        tricks: tuple[int, ...] = (contract,)
        if has_nil:
            tricks = (0, contract)
        elif game.has_partners and game.rules.bidding == "player":
            tricks = (contract // 2, contract - contract // 2)
        bids: tuple[Bid, ...] = (NIL, contract) if has_nil else tricks
        made = replace(pending, bids=bids, tricks=tricks)
        after = score_side(game.rules, made, card.now[side], game.tricks)
        if after.total >= target and not breach(game, number, made, 0):
            return f"{'Nil and' if has_nil else 'Bid'} {contract}"
    return None


def spare(card: Scorecard) -> str:
    """The hand in play's bids against its tricks, once they are all in."""
    game = card.game
    if card.ending or not any(entry.bids for entry in game.in_play):
        return ""
    bid = sum(entry.contract for entry in game.in_play)
    if bid > game.tricks:
        return f"{bid} bid: someone will be set"
    return f"{bid} bid, {game.tricks - bid or 'none'} spare"
