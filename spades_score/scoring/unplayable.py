"""Rules that can be stored and scored, but not played. Only the forms refuse them."""

from spades_score.scoring.game import Game
from spades_score.scoring.rules import Rules

ONE_DECK = 56  # With as many as four jokers.
TWO_DECKS = range(104, 109)


def at_any_table(rules: Rules) -> dict[str, str]:
    """The cause for each option that cannot work, even with only two sides."""
    return _faults(rules, rules.tricks_per_hand or 13, sides=2)


def at_this_table(game: Game) -> dict[str, str]:
    faults = _faults(game.rules, game.tricks, len(game.sides))
    players = len(game.players)
    cards = game.tricks * players
    is_dealt = cards <= ONE_DECK or cards in TWO_DECKS or (players == 6 and cards < TWO_DECKS.stop)
    if not is_dealt:
        faults["tricks_per_hand"] = f"{game.tricks} tricks for {players} players take {cards} cards"
    return faults


def _faults(rules: Rules, tricks: int, sides: int) -> dict[str, str]:
    faults, only = {}, f"a hand has only {tricks} tricks"
    if rules.lose_score is not None and rules.lose_score > 0:
        faults["lose_score"] = f"every side starts below +{rules.lose_score}, and so would be out"
    if rules.blind_min_bid and rules.blind_min_bid > tricks:
        faults["blind_min_bid"] = f"nobody can bid a blind {rules.blind_min_bid}, since {only}"
    if rules.min_team_bid * sides > tricks:
        faults["min_team_bid"] = (
            f"{sides} sides cannot each make {rules.min_team_bid}, since {only}"
        )
    if rules.first_hand_unbid and (rules.first_hand_min or 0) * sides > tricks:
        least = rules.first_hand_min
        faults["first_hand_min"] = f"{sides} sides cannot each take {least} in hand 1, since {only}"
    return faults
