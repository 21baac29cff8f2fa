"""What a command does to a game. static/js/scoring/ledger.js is its twin."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from spades_score.scoring.commands import (
    Amend,
    Command,
    Edit,
    GameCommand,
    Misdeal,
    Settle,
    Stop,
    Tail,
    Undo,
)
from spades_score.scoring.endings import is_time_up
from spades_score.scoring.facts import (
    SETTINGS,
    Facts,
    Patch,
    deal_facts,
    deal_of,
    deals_with,
    difference,
    facts_of,
    game_of,
    patched,
)
from spades_score.scoring.game import NILS, Game, Hand
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard, score

RECENT = 100  # The steps that a ledger holds, which is how far back Undo reaches.

Status = Literal["applied", "already", "disputed", "refused", "held"]
DONE = ("applied", "already")

_AMENDED = {
    "rules": "the change of rules",
    "sides": "the change to the players",
    "start_hands": "the change to the players",
    "clockwise": "the change of seats",
    "ends_at": "the change to the clock",
    "last_hand": "the change to the last hand",
    "dealer": "the change of dealer",
}


class Cause(StrEnum):
    """Why the game is no longer as a command's writer saw it. words/causes.py says each."""

    DIFFERENT = auto()
    TAKEN_BACK = auto()
    PLAYED_ON = auto()
    TAKEN_OUT = auto()
    MOVED = auto()
    TOO_SOON = auto()
    ENDED = auto()
    SHARED = auto()
    TOO_FAR_BACK = auto()  # No choice could mend this one, so it is a refusal.


class Step(Struct, frozen=True):
    """What one command did."""

    id: str
    version: int
    by: str
    kind: str  # bids, tricks, edit, deletion, misdeal, choice, undo, redo, or same for no change.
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
    cause: Cause | GameError | None = None
    card: Scorecard | None = None  # The game afterwards, if the command was taken.


class _Result(NamedTuple):
    facts: Facts
    kind: str = "edit"
    label: str = ""


class _DisputeError(Exception):
    """Its argument is a Cause."""


def apply(ledger: Ledger, command: GameCommand) -> Outcome:
    if any(step.id == command.id for step in ledger.steps):
        return Outcome("already", ledger)
    try:
        facts, kind, label = _result(ledger, command)
        _require_whole(facts)
        card = score(game_of(facts))
    except _DisputeError as error:
        [cause] = error.args
        return Outcome("refused" if cause is Cause.TOO_FAR_BACK else "disputed", ledger, cause)
    except GameError as error:
        return Outcome("refused", ledger, error)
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
    return [step for step in stack if step.id != step_id]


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
        case Settle():
            return _settle(ledger, command)
        case Undo():
            return _undo(ledger, command)


def _unheard(ledger: Ledger, command: Command) -> list[Step]:
    return [step for step in ledger.steps if step.version > command.seen and step.by != command.by]


def _merged(ledger: Ledger, command: Command, wanted: Patch) -> Facts:
    """A fact that holds its new value is done, and one that holds its old value is changed."""
    unheard = [step.patch for step in _unheard(ledger, command)]
    for name, (old, new) in wanted.items():
        held = ledger.facts.get(name)
        if held == new:
            continue
        if held != old:
            raise _DisputeError(Cause.DIFFERENT)
        if any(patch and name in patch and patch[name][1] == new for patch in unheard):
            raise _DisputeError(Cause.TAKEN_BACK)
    return patched(ledger.facts, {name: new for name, (_, new) in wanted.items()})


def _require_whole(facts: Facts) -> None:
    """Nothing may be left on a deal that is neither a hand nor in play."""
    for name in facts:
        deal, _, part = name.partition(".")
        if not part:
            continue
        is_past = part == "misdeal" or f"{deal}.tricks" in facts
        if int(deal) >= facts["deal"] if is_past else int(deal) != facts["deal"]:
            raise _DisputeError(Cause.PLAYED_ON)


def _require_sides(facts: Facts, *hands: Hand) -> None:
    if set(map(len, hands)) - {0, len(facts["sides"])}:
        raise GameError("a hand needs one entry for each side")


def _require_in_play(facts: Facts, deal: int) -> None:
    if deal > facts["deal"]:
        raise _DisputeError(Cause.TOO_SOON)
    if deal < facts["deal"]:
        raise _DisputeError(Cause.PLAYED_ON)


def _require_not_over(facts: Facts) -> None:
    if score(game_of(facts)).ending:
        raise _DisputeError(Cause.ENDED)


def _tricks_and_nils(facts: Facts, deal: int) -> list[object]:
    """One writer's tricks fit another's bids only if they agree on who went nil."""
    sides = facts.get(f"{deal}.bids", [])
    nils = [[place for place, bid in enumerate(bids) if bid in NILS] for bids in sides]
    return [facts.get(f"{deal}.tricks"), nils]


def _edit(ledger: Ledger, command: Edit) -> _Result:
    before, deal, tricks = ledger.facts, command.deal, f"{command.deal}.tricks"
    _require_sides(before, command.was, command.now)
    if deal > before["deal"]:
        _require_in_play(before, deal)
    if any(s.kind == "choice" and tricks in (s.patch or {}) for s in _unheard(ledger, command)):
        raise _DisputeError(Cause.MOVED)
    mine = deal_facts(deal, command.now)
    after = _merged(ledger, command, difference(deal_facts(deal, command.was), mine))
    if after == before:
        return _Result(before)
    if deal < before["deal"] and tricks not in before:
        raise _DisputeError(Cause.TAKEN_OUT)
    fitting = [_tricks_and_nils(facts, deal) for facts in (mine, before)]
    if tricks in after and _tricks_and_nils(after, deal) not in fitting:
        raise _DisputeError(Cause.DIFFERENT)
    if deal == before["deal"] and not command.after_the_end:
        _require_not_over(before)

    game = game_of(before)
    number = game.on_sheet(game.number_of(deal))
    if tricks in after and tricks not in before:
        label = f"hand {number}’s {game.rules.trick_word}"
        return _Result(patched(after, _finish(game, command.at)), "tricks", label)
    if tricks in before and tricks not in after:
        stays = {"dealer": game.dealer_seat}
        if game.last_hand and game.number_of(deal) < game.last_hand:
            stays["last_hand"] = game.last_hand - 1
        return _Result(patched(after, stays), "deletion", f"the deletion of hand {number}")
    return _Result(after, *_named(difference(before, after), number, tricks in before))


def _finish(game: Game, at: datetime | None) -> Facts:
    """The deal passes. The first hand to finish after the clock has run out is the last."""
    return {
        "deal": game.deal_numbers[-1] + 1,
        "dealer": game.bidding_order[0],
        "last_played": msgspec.to_builtins(at),
        "last_hand": game.last_hand or (game.next_number if is_time_up(game, at) else None),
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
    has_played_on = any(deals_with(s.patch or {}, "tricks") for s in _unheard(ledger, command))
    if has_played_on and after != ledger.facts:
        # It was made for another hand, and so may not decide the end unseen.
        was, now = game_of(ledger.facts), game_of(after)
        calls_another = "last_hand" in wanted and now.last_hand not in (None, now.next_number)
        if calls_another or score(was).ending != score(now).ending:
            raise _DisputeError(Cause.PLAYED_ON)
    labels = (label for name, label in _AMENDED.items() if name in wanted)
    return _Result(after, "edit", next(labels, "the early stop"))


def _settle(ledger: Ledger, command: Settle) -> _Result:
    """All of it or none: the sheet must be just as its writer saw it."""
    before, first, was, now = ledger.facts, command.first, command.was, command.now
    after = _with_tail(before, first, now)
    if after == before:
        return _Result(before)
    if was is None or _with_tail(before, first, was) != before:
        raise _DisputeError(Cause.DIFFERENT)
    if after["deal"] < before["deal"]:
        raise GameError("a deal’s number is never given back")
    game = game_of(before)
    changed = (deal_of(name) or before["deal"] for name in difference(before, after))
    number = game.on_sheet(game.number_of(min(changed)))
    is_earlier = command.at and game.last_played and command.at < game.last_played
    if len(now.deals) > len(was.deals) and not is_earlier:
        after = patched(after, {"last_played": msgspec.to_builtins(command.at)})
    return _Result(after, "choice", f"the change to the sheet from hand {number}")


def _with_tail(facts: Facts, first: int, tail: Tail) -> Facts:
    if len(tail.deals) != len(tail.hands) or min(*tail.deals, *tail.misdeals, first) < first:
        raise GameError("give each hand a deal, from the first on")
    _require_sides(facts, *tail.hands)
    values = {name: getattr(tail, name) for name in ("dealer", "last_hand", "stopped")}
    values |= {"deal": tail.deals[-1]} | {f"{deal}.misdeal": True for deal in tail.misdeals}
    for deal, hand in zip(tail.deals, tail.hands, strict=True):
        values |= deal_facts(deal, hand)
    return patched({name: value for name, value in facts.items() if deal_of(name) < first}, values)


def _undo(ledger: Ledger, command: Undo) -> _Result:
    step = next((step for step in ledger.steps if step.id == command.of), None)
    if step is None or step.patch is None:
        raise _DisputeError(Cause.TOO_FAR_BACK)
    if step.kind == "same":
        raise _DisputeError(Cause.SHARED)
    wanted = {name: [new, old] for name, (old, new) in step.patch.items()}
    for name in ("dealer", "last_played"):  # Where these only went along, they hold nothing up.
        if name in wanted and len(step.patch) > 1 and ledger.facts.get(name) != wanted[name][0]:
            del wanted[name]
    kind = "redo" if step.kind == "undo" else "undo"
    after = _merged(ledger, command, wanted)
    for deal in deals_with(wanted, "bids"):
        if f"{deal}.tricks" in after and f"{deal}.bids" not in after:
            raise _DisputeError(Cause.PLAYED_ON)
    return _Result(after, kind, step.label)
