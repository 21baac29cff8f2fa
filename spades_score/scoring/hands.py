"""What entering or deleting a hand does to a game. static/js/game/moves.js has the twins."""

from datetime import datetime

from msgspec.structs import replace

from spades_score.scoring.endings import is_time_up
from spades_score.scoring.game import Game, Hand


def with_hand(game: Game, number: int, hand: Hand, at: datetime, fresh_id: int) -> Game:
    """Once the hand in play has its tricks, it takes a new id and the deal passes.

    After time is up, it is the last.
    """
    if number < game.next_number:
        return replace(game, hands=(*game.hands[: number - 1], hand, *game.hands[number:]))
    if not hand[0].tricks:
        return replace(game, in_play=hand)
    hand_ids = (*game.hand_ids[:-1], fresh_id, fresh_id + 1)
    return replace(
        game,
        hands=(*game.hands, hand),
        in_play=(),
        deals=hand_ids,
        misdeals=_misdeals(hand_ids, [*game.misdeals_before, 0]),
        times=(*(game.times or [None] * len(game.hands)), at),
        dealer=game.bidding_order[0],
        last_played=at,
        played_on=None,
        last_hand=game.last_hand or (number if is_time_up(game, at) else None),
    )


def without_hand(game: Game, number: int) -> Game:
    """The deal stays where it is, and the hand's misdeals pass to the next."""
    hand_ids = (*game.hand_ids[: number - 1], *game.hand_ids[number:])
    thrown_in = game.misdeals_before
    thrown_in[number - 1 : number + 1] = [thrown_in[number - 1] + thrown_in[number]]
    last = game.last_hand
    return replace(
        game,
        hands=(*game.hands[: number - 1], *game.hands[number:]),
        deals=hand_ids,
        misdeals=_misdeals(hand_ids, thrown_in),
        times=(*game.times[: number - 1], *game.times[number:]),
        dealer=game.dealer_seat,
        last_hand=last - 1 if last and number < last else last,
    )


def _misdeals(hand_ids: tuple[int, ...], counts: list[int]) -> tuple[int, ...]:
    """A game holds each misdeal as the id of the hand that it came before."""
    pairs = zip(hand_ids, counts, strict=True)
    return tuple(hand_id for hand_id, count in pairs for _ in range(count))
