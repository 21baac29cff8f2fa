"""What a command does to a game. static/js/scoring/ledger.js is its twin."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from spades_score.scoring.commands import Amend, Command, Edit, GameCommand, Misdeal, Stop, Undo
from spades_score.scoring.facts import (
    SETTINGS,
    Facts,
    Patch,
    deal_facts,
    deals_with,
    difference,
    facts_of,
    game_of,
    patched,
)
from spades_score.scoring.game import NILS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard, score

RECENT = 100  # The steps that a ledger holds, which is how far back Undo reaches.

Status = Literal["applied", "already", "disputed", "refused", "held"]
DONE = ("applied", "already")

_AMENDED = {
    "rules": "the change of rules",
    "sides": "the change to the players",
    "start_hands": "the change to the players",
    "ends_at": "the change to the clock",
    "last_hand": "the change to the last hand",
    "dealer": "the change of dealer",
}


class Step(Struct, frozen=True):
    """What one command did."""

    id: str
    version: int
    by: str
    kind: str  # bids, tricks, edit, deletion, misdeal, undo, redo, or same if it changed nothing.
    label: str  # A noun phrase, to follow "Took back".
    of: str | None
    patch: Patch | None


class Ledger(Struct, frozen=True):
    facts: Facts
    steps: list[Step]
    version: int


class Outcome(NamedTuple):
    status: Status
    ledger: Ledger
    cause: str = ""
    card: Scorecard | None = None  # The game afterwards, if the command was taken.


class _Result(NamedTuple):
    facts: Facts
    kind: str = "edit"
    label: str = ""


class _DisputeError(Exception):
    """The game is no longer as the writer saw it."""


def apply(ledger: Ledger, command: GameCommand) -> Outcome:
    if any(step.id == command.id for step in ledger.steps):
        return Outcome("already", ledger)
    try:
        facts, kind, label = _result(ledger, command)
        _require_whole(facts)
        card = score(game_of(facts))
    except _DisputeError as error:
        return Outcome("disputed", ledger, str(error))
    except GameError as error:
        return Outcome("refused", ledger, str(error))
    after = recorded(ledger, command, facts_of(card.game), kind, label)
    return Outcome("applied" if after.steps[-1].patch else "already", after, card=card)


def recorded(ledger: Ledger, command: Command, facts: Facts, kind: str, label: str) -> Ledger:
    """A step that changes nothing is kept too, or its retry could undo someone's Undo."""
    patch, version = difference(ledger.facts, facts), ledger.version + 1
    of = command.of if isinstance(command, Undo) else None
    kind, label = (kind, label) if patch else ("same", "")
    step = Step(command.id, version, command.by, kind, label, of, patch)
    return Ledger(facts, [*ledger.steps, step][-RECENT:], version)


def stacks(steps: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    """What Undo and what Redo would take back, the next one last."""
    to_undo: list[Step] = []
    to_redo: list[Step] = []
    for step in steps:
        if step.kind == "undo":
            to_undo, to_redo = _without(to_undo, step.of), [*to_redo, step]
        elif step.kind == "redo":
            to_undo, to_redo = [*to_undo, step], _without(to_redo, step.of)
        elif step.kind != "same":
            to_undo, to_redo = [*to_undo, step], []
    return to_undo, to_redo


def _without(stack: list[Step], step_id: str | None) -> list[Step]:
    """Under schema 0001 an undo named nothing, and always took back the latest."""
    return [step for step in stack if step.id != step_id] if step_id else stack[:-1]


def _result(ledger: Ledger, command: GameCommand) -> _Result:
    match command:
        case Edit():
            return _edit(ledger, command)
        case Misdeal():
            return _misdeal(ledger, command)
        case Stop():
            return _stop(ledger, command)
        case Amend():
            return _amend(ledger, command)
        case Undo():
            return _undo(ledger, command)


def _merged(ledger: Ledger, command: Command, wanted: Patch) -> Facts:
    """A fact that holds its new value is done, and one that holds its old value is changed."""
    unheard = [s.patch for s in ledger.steps if s.version > command.seen and s.by != command.by]
    for name, (old, new) in wanted.items():
        held = ledger.facts.get(name)
        if held == new:
            continue
        if held != old:
            raise _DisputeError("another phone has it differently")
        if any(patch and name in patch and patch[name][1] == new for patch in unheard):
            raise _DisputeError("another phone had the same, and took it back")
    return patched(ledger.facts, {name: new for name, (_, new) in wanted.items()})


def _require_whole(facts: Facts) -> None:
    """Nothing may be left on a deal that is neither a hand nor in play."""
    for name in facts:
        deal, _, part = name.partition(".")
        if not part:
            continue
        is_past = part == "misdeal" or f"{deal}.tricks" in facts
        if int(deal) >= facts["deal"] if is_past else int(deal) != facts["deal"]:
            raise _DisputeError("another phone has played on from there")


def _require_in_play(facts: Facts, deal: int) -> None:
    if deal > facts["deal"]:
        raise _DisputeError(f"hand {_number(facts, facts['deal'])} is not complete")
    if deal < facts["deal"]:
        raise _DisputeError("another phone has played on from there")


def _require_not_over(facts: Facts) -> None:
    if score(game_of(facts)).ending:
        raise _DisputeError("the game has ended")


def _number(facts: Facts, deal: int) -> int:
    """How the sheet counts a deal."""
    earlier = sum(played < deal for played in deals_with(facts, "tricks"))
    return int(facts.get("start_hands", 0)) + earlier + 1


def _count(facts: Facts, deal: int) -> list[object]:
    """The tricks, with who went nil: one writer's count fits another's bids only if that agrees."""
    sides = facts.get(f"{deal}.bids", [])
    nils = [[place for place, bid in enumerate(bids) if bid in NILS] for bids in sides]
    return [facts.get(f"{deal}.tricks"), nils]


def _edit(ledger: Ledger, command: Edit) -> _Result:
    before, deal, tricks = ledger.facts, command.deal, f"{command.deal}.tricks"
    if {len(command.was), len(command.now)} - {0, len(before["sides"])}:
        raise GameError("a hand needs one entry for each side")
    if deal > before["deal"]:
        _require_in_play(before, deal)
    mine = deal_facts(deal, command.now)
    after = _merged(ledger, command, difference(deal_facts(deal, command.was), mine))
    if after == before:
        return _Result(before)
    if deal < before["deal"] and tricks not in before:
        raise _DisputeError("another phone has deleted that hand, or thrown it in")
    if tricks in after and _count(after, deal) not in (_count(mine, deal), _count(before, deal)):
        raise _DisputeError("another phone has it differently")
    if deal == before["deal"] and not command.after_the_end:
        _require_not_over(before)

    number = _number(before, deal)
    if tricks in after and tricks not in before:
        label = f"hand {number}’s {before['rules']['trick_word']}"
        return _Result(patched(after, _finish(before, command.at)), "tricks", label)
    if tricks in before and tricks not in after:
        game = game_of(before)
        stays = {"dealer": game.dealer_seat}
        if game.last_hand and number - game.start_hands < game.last_hand:
            stays["last_hand"] = game.last_hand - 1
        return _Result(patched(after, stays), "deletion", f"the deletion of hand {number}")
    return _Result(after, *_named(difference(before, after), number, tricks in before))


def _finish(facts: Facts, at: datetime | None) -> Facts:
    """The deal passes. The first hand to finish after the clock has run out is the last."""
    game = game_of(facts)
    is_late = at and game.ends_at and at > game.ends_at
    return {
        "deal": facts["deal"] + 1,
        "dealer": game.bidding_order[0],
        "last_played": msgspec.to_builtins(at),
        "last_hand": game.last_hand or (game.next_number if is_late else None),
    }


def _named(patch: Patch, number: int, is_played: bool) -> tuple[str, str]:
    (name, (old, new)), *others = patch.items()
    for part, noun in (("renege", "renege"), ("agreed", "adjustment")):
        if part in name and not others:
            return "edit", f"{'the removal of ' * (new is None)}the {noun} in hand {number}"
    if is_played or others:
        return "edit", f"the correction to hand {number}"
    if old is None:
        return "bids", f"hand {number}’s bids"
    return "edit", f"the change to hand {number}’s bids"


def _misdeal(ledger: Ledger, command: Misdeal) -> _Result:
    """The bids and any renege are thrown in. Agreed points stand, since no card earned them."""
    before, deal = ledger.facts, command.deal
    after = _merged(ledger, command, {f"{deal}.misdeal": [None, True]})
    if after == before:
        return _Result(before)
    _require_in_play(before, deal)
    _require_not_over(before)
    values: Facts = {"deal": deal + 1, f"{deal}.bids": None}
    for side in range(len(before["sides"])):
        values[f"{deal + 1}.agreed{side}"] = before.get(f"{deal}.agreed{side}")
        values[f"{deal}.agreed{side}"] = values[f"{deal}.renege{side}"] = None
    if command.pass_deal:
        values["dealer"] = game_of(before).bidding_order[0]
    return _Result(patched(after, values), "misdeal", "the misdeal")


def _stop(ledger: Ledger, command: Stop) -> _Result:
    before = ledger.facts
    after = _merged(ledger, command, {"stopped": [command.was, command.now]})
    if after == before or command.now is None:
        return _Result(after, "edit", "the return to play")
    _require_in_play(before, command.deal)
    if command.was is None:
        _require_not_over(before)
    counted = _with_agreed_points(after)
    # Points that would end the game some other way are left out, so that the choice holds.
    ends_otherwise = score(game_of(patched(counted, {"stopped": None}))).ending
    return _Result(after if ends_otherwise else counted, "edit", "the early stop")


def _with_agreed_points(facts: Facts) -> Facts:
    """Points agreed for the hand in play move to the last hand, if there is one."""
    values: Facts = {}
    for last in deals_with(facts, "tricks")[-1:]:
        for side in range(len(facts["sides"])):
            pending, kept = f"{facts['deal']}.agreed{side}", f"{last}.agreed{side}"
            if pending in facts:
                points, notes = zip(facts.get(kept, (0, "")), facts[pending], strict=True)
                values |= {kept: [sum(points), "; ".join(filter(None, notes))], pending: None}
    return patched(facts, {n: None if v == [0, ""] else v for n, v in values.items()})


def _amend(ledger: Ledger, command: Amend) -> _Result:
    wanted = difference(command.was, command.now)
    if not set(wanted) <= set(SETTINGS):
        raise GameError(f"only these can be amended: {', '.join(SETTINGS)}")
    after = _merged(ledger, command, wanted)
    settings = {name: after[name] for name in SETTINGS if name in after}
    if game_of(settings | {"deal": 1}).table != game_of(ledger.facts).table:
        raise GameError("a game keeps its number of players")
    labels = (label for name, label in _AMENDED.items() if name in wanted)
    return _Result(after, "edit", next(labels, "the early stop"))


def _undo(ledger: Ledger, command: Undo) -> _Result:
    step = next((step for step in ledger.steps if step.id == command.of), None)
    if step is None or step.patch is None:
        raise GameError("Undo does not reach that far back: tap a hand to correct it")
    if step.kind == "same":
        raise _DisputeError("another phone had entered the same")
    wanted = {name: [new, old] for name, (old, new) in step.patch.items()}
    for name in ("dealer", "last_played"):  # Where these only went along, they hold nothing up.
        if name in wanted and len(step.patch) > 1 and ledger.facts.get(name) != wanted[name][0]:
            del wanted[name]
    kind = "redo" if step.kind == "undo" else "undo"
    after = _merged(ledger, command, wanted)
    for deal in deals_with(wanted, "bids"):
        if f"{deal}.tricks" in after and f"{deal}.bids" not in after:
            raise _DisputeError("another phone has played on from there")
    return _Result(after, kind, step.label)
