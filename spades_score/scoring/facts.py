"""A game as separate facts, so that two changes collide only where they touch the same one.

A deal's facts are named by its number: "3.bids", "3.tricks", "3.misdeal", and for each side
"3.renege0" and "3.agreed0". "deal" is the deal in play. What is not so has no fact.
Values are plain JSON, since phones hold the same facts.
"""

from typing import Any

import msgspec
from msgspec.structs import asdict

from spades_score.scoring.game import Game, Hand
from spades_score.scoring.refusals import GameError

Facts = dict[str, Any]
Patch = dict[str, list[Any]]  # Each changed fact's old value and its new one.

SETTINGS = (
    "rules",
    "sides",
    "dealer",
    "clockwise",
    "stopped",
    "start_hands",
    "last_hand",
    "ends_at",
)
_OF_GAME = (*SETTINGS, "last_played")


def facts_of(game: Game) -> Facts:
    facts = {name: msgspec.to_builtins(getattr(game, name)) for name in _OF_GAME[2:]}
    facts["rules"] = dict(vars(game.rules))
    facts["sides"] = [asdict(side) | {"players": list(side.players)} for side in game.sides]
    facts["clockwise"] = game.clockwise and list(game.clockwise)
    facts["deal"] = game.deal_numbers[-1]
    for deal, hand in zip(game.deal_numbers, (*game.hands, game.in_play), strict=True):
        facts |= deal_facts(deal, hand)
    return patched(facts, {f"{deal}.misdeal": True for deal in game.misdeals})


def deal_facts(deal: int, hand: Hand) -> Facts:
    facts: Facts = {}
    if any(entry.bids for entry in hand):
        facts[f"{deal}.bids"] = [list(entry.bids) for entry in hand]
    if any(entry.tricks for entry in hand):
        facts[f"{deal}.tricks"] = [list(entry.tricks) for entry in hand]
    for side, entry in enumerate(hand):
        if entry.penalty_tricks:
            facts[f"{deal}.renege{side}"] = entry.penalty_tricks
        if entry.adjust or entry.note:
            facts[f"{deal}.agreed{side}"] = [entry.adjust, entry.note]
    return facts


def game_of(facts: Facts) -> Game:
    """The game, but for its id, its start and its date, which never change."""
    played, in_play = deals_with(facts, "tricks"), facts["deal"]
    is_begun = any(name.startswith(f"{in_play}.") for name in facts)
    document = {name: facts[name] for name in _OF_GAME if name in facts} | {
        "hands": [_hand_at(facts, deal) for deal in played],
        "in_play": _hand_at(facts, in_play) if is_begun else [],
        "deals": [*played, in_play] if in_play > len(played) + 1 else [],
        "misdeals": deals_with(facts, "misdeal"),
    }
    try:
        return msgspec.convert(document, Game)
    except msgspec.ValidationError as error:
        raise GameError(str(error)[:200]) from error


def _hand_at(facts: Facts, deal: int) -> list[dict[str, Any]]:
    hand = []
    for side in range(len(facts["sides"])):
        bids, tricks = (facts.get(f"{deal}.{part}") for part in ("bids", "tricks"))
        adjust, note = facts.get(f"{deal}.agreed{side}", (0, ""))
        hand.append(
            {
                "bids": bids[side] if bids else [],
                "tricks": tricks[side] if tricks else [],
                "penalty_tricks": facts.get(f"{deal}.renege{side}", 0),
                "adjust": adjust,
                "note": note,
            }
        )
    return hand


def deal_of(name: str) -> int:
    """The deal that a fact is about, or 0 for the whole game."""
    return int(name.rpartition(".")[0] or 0)


def deals_with(facts: Facts, part: str) -> list[int]:
    return sorted(deal_of(name) for name in facts if name.endswith(f".{part}"))


def difference(before: Facts, after: Facts) -> Patch:
    pairs = {name: [before.get(name), after.get(name)] for name in before | after}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def patched(facts: Facts, values: Facts) -> Facts:
    return {name: value for name, value in (facts | values).items() if value is not None}


def reverted(facts: Facts, patch: Patch) -> Facts:
    return patched(facts, {name: old for name, (old, _) in patch.items()})
