"""All that the pad's script is told about the hand in play. It never scores."""

from typing import Any

from spades_score.scoring import stakes
from spades_score.scoring.bidding import limits
from spades_score.scoring.scorer import TEN_BID, TRICK
from spades_score.storage.changes import ChangeKind
from spades_score.storage.models import Change, StoredGame
from spades_score.web.game.hand_form import bids_by_seat
from spades_score.words.rulebook import stake


def deal(stored: StoredGame, latest: Change | None) -> dict[str, Any]:
    card = stored.card
    game, rules = card.game, card.game.rules
    number = game.next_number
    ten = rules.ten_bid_win if (rules.ten_bid_win or 0) > TRICK * TEN_BID else None
    return {
        "game": f"{stored.id}-{game.id}",
        "version": stored.version,
        "number": number,
        "over": card.ending is not None,
        "thrownIn": bool(game.stopped or (latest and latest.kind == ChangeKind.MISDEAL)),
        "seats": game.seat_names,
        "sides": game.side_names,
        "order": game.bidding_order,
        "tricks": game.tricks,
        "unbid": game.is_unbid(number) and not game.hand(number)[0].bids,
        "teamBids": rules.bidding == "team",
        "bids": bids_by_seat(game, game.hand(number)),
        "limits": [limits(game, behind)._asdict() for behind in card.deficits_before(number)],
        "stakes": None if card.ending else stakes.trick_stakes(card),
        "captions": {
            "nil": stake(rules.nil_win or 0, rules.nil_loss),
            "blind nil": stake(rules.blind_nil_win or 0, rules.blind_nil_loss),
            "ten": ten and f"for {ten}",
            "blind ten": ten and f"for {2 * ten}",
        },
    }
