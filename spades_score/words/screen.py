"""What the table screen says about the moment. static/js/words/screen.js is its twin."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from spades_score.scoring.endings import is_time_up
from spades_score.scoring.ledger import Step
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import isolated, name_key
from spades_score.words import wording

FEW_MINUTES = 5
_DONE_TO = {"undo": "Took back", "redo": "Put back"}


class Clock(NamedTuple):
    text: str = ""
    is_short: bool = False
    warning: str = ""


def heading(card: Scorecard, now: datetime) -> str:
    game = card.game
    if card.ending:
        return "Final"
    is_called = game.last_hand is not None and game.next_number >= game.last_hand
    if is_called or is_time_up(game, now):
        return "Last hand"
    return f"Hand {game.on_sheet(game.next_number)}"


def clock(card: Scorecard, now: datetime) -> Clock:
    game = card.game
    if card.ending or game.ends_at is None:
        return Clock()
    if is_time_up(game, now):
        number = game.on_sheet(game.next_number)
        return Clock("Time", True, f"Time is up: hand {number} is the last, and ends the game.")
    minutes = max(math.ceil((game.ends_at - now).total_seconds() / 60), 1)
    return Clock(f"{minutes} min", minutes <= FEW_MINUTES)


def offered(card: Scorecard, is_holder: bool, is_tonight: bool) -> list[str]:
    """The values of `data-when` whose controls show. Nothing is offered that would be refused."""
    offers = {
        "playing": not card.ending,
        "ruling": not card.ending or card.played,
        "stopped": card.game.stopped,
        "next": is_holder or is_tonight,
        "swap": (is_holder or is_tonight) and card.game.has_partners,
        "holder": is_holder,
    }
    return [name for name, is_offered in offers.items() if is_offered]


def notice(card: Scorecard, steps: Sequence[Step]) -> str:
    """What the latest step did."""
    step = next((step for step in reversed(steps) if step.kind != "same"), None)
    if step and step.kind == "tricks" and not card.ending:
        return wording.news(card)
    return change(step) if step else ""


def change(step: Step) -> str:
    """A step that altered what the sheet already showed. Bids and tricks only add to it."""
    if step.kind in ("bids", "tricks", "same"):
        return ""
    return f"{_DONE_TO.get(step.kind, 'Saved')} {step.label}.{_whose_bids(step)}"


def _whose_bids(step: Step) -> str:
    """A name relabels its column, so one that moves takes over another player's past bids."""
    was, now = (
        [name.strip() for side in sides for name in side["players"]]
        for sides in (step.patch or {}).get("sides", [[], []])
    )
    before = set(map(name_key, was))
    return "".join(
        f" {isolated(old)}’s bids are now {isolated(new)}’s."
        for old, new in zip(was, now, strict=True)
        if old and new and name_key(new) in before - {name_key(old)}
    )
