"""What entering or deleting a hand does to a game. static/js/game/moves.js has the twins."""

from datetime import datetime

from msgspec.structs import replace

from spades_score.scoring.endings import is_time_up
from spades_score.scoring.game import Game, Hand


def with_hand(game: Game, number: int, hand: Hand, at: datetime, next_deal: int) -> Game:
    """Once the hand in play has its tricks, the deal passes. After time is up, it is the last."""
    if number < game.next_number:
        return replace(game, hands=(*game.hands[: number - 1], hand, *game.hands[number:]))
    if not hand[0].tricks:
        return replace(game, in_play=hand)
    return replace(
        game,
        hands=(*game.hands, hand),
        in_play=(),
        deals=(*game.deal_ids, next_deal),
        times=(*(game.times or [None] * len(game.hands)), at),
        dealer=game.bidding_order[0],
        last_played=at,
        played_on=None,
        last_hand=game.last_hand or (number if is_time_up(game, at) else None),
    )


def without_hand(game: Game, number: int) -> Game:
    """The deal stays where it is, and the hand's misdeals pass to the next."""
    deals = (*game.deal_ids[: number - 1], *game.deal_ids[number:])
    thrown_in = game.misdeals_before
    thrown_in[number - 1 : number + 1] = [thrown_in[number - 1] + thrown_in[number]]
    last = game.last_hand
    return replace(
        game,
        hands=(*game.hands[: number - 1], *game.hands[number:]),
        deals=deals,
        misdeals=tuple(deal for deal, n in zip(deals, thrown_in, strict=True) for _ in range(n)),
        times=(*game.times[: number - 1], *game.times[number:]),
        dealer=game.dealer_seat,
        last_hand=last - 1 if last and number < last else last,
    )
