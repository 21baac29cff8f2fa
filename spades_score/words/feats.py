"""What a table will talk about afterwards. static/js/words/feats.js is its twin."""

from spades_score.scoring.endings import is_boston
from spades_score.scoring.game import BLIND_NIL
from spades_score.scoring.scorecard import Scorecard, comeback
from spades_score.scoring.scorer import TEN_BID, LineKind
from spades_score.words.wording import WORTH_TELLING, how_it_ended


def feats(card: Scorecard) -> list[str]:
    """Up to three, the rarest first. One that is repeated is told once."""
    game = card.game
    bostons, blind_nils, ten_bids = {}, {}, {}
    for number, (hand, row) in enumerate(card.scored_hands, 1):
        when = f"in hand {game.on_sheet(number)}"
        for side, (name, entry) in enumerate(zip(game.side_names, hand, strict=True)):
            if is_boston(game, entry):
                bostons[name] = f"{name} ran a Boston {when}"
            for place, bid, tricks in entry.nils:
                player = game.seat_names[game.seats_of(side)[place]]
                if bid == BLIND_NIL and not tricks:
                    blind_nils[player] = f"{player} made a blind nil {when}"
            if entry.contract >= TEN_BID and not row[side].has(LineKind.SET):
                ten_bids[name] = f"{name} made a bid of {entry.contract} {when}"
    told = [*bostons.values(), *blind_nils.values(), *ten_bids.values()]
    behind = comeback(card)
    if behind >= WORTH_TELLING and not how_it_ended(card).startswith("From"):
        told.append(f"{game.side_names[card.winner or 0]} came back from {behind} behind")
    return told[:3]
