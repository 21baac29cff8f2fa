"""The three things that tables change most: the target, blind nil, and the ten bid."""

from dataclasses import replace
from typing import Any, NamedTuple

from flask import abort, request
from werkzeug.datastructures import MultiDict

from spades_score.scoring.rules import OPTIONS, Rules, RulesError
from spades_score.words import rulebook

TARGETS = (250, 300, 350, 500)
TOGGLES = ("blind_nil_win", "ten_bid_win")
SWITCHED_ON = 200


class Switched(NamedTuple):
    """A rule set, and the options that its switches have changed."""

    own: Rules
    changes: dict[str, Any]

    @property
    def rules(self) -> Rules:
        return replace(self.own, **self.changes)

    @property
    def query(self) -> dict[str, Any]:
        """What carries the switches in an address."""
        return of(self.rules) if self.changes else {}

    @property
    def targets(self) -> dict[int | None, str]:
        """Each with the start of its summary line."""
        own = {self.own.win_score, self.rules.win_score}
        floor = self.own.lose_score or 0
        numbers = sorted(target for target in {*TARGETS, *own} if target and target > floor)
        targets = [*numbers, None] if None in own else numbers
        return {each: rulebook.length(replace(self.own, win_score=each)) for each in targets}

    @property
    def when_on(self) -> dict[str, int]:
        own = {name: getattr(self.own, name) for name in TOGGLES}
        return {name: SWITCHED_ON if value is None else value for name, value in own.items()}

    @property
    def highlights(self) -> list[tuple[str, str]]:
        """The rest of the line with everything on: each part, and the toggle that it needs."""
        on = Switched(self.own, self.when_on).rules
        off = {name: rulebook.highlights(Switched(on, {name: None}).rules) for name in TOGGLES}
        return [
            (part, next((name for name in off if part not in off[name]), ""))
            for part in rulebook.highlights(on)
        ]


def of(rules: Rules) -> dict[str, str]:
    """The switches, as a form or an address has them."""
    values = {name: getattr(rules, name) for name in ("win_score", *TOGGLES)}
    return {name: "" if value is None else str(value) for name, value in values.items()}


def read(own: Rules, sent: "MultiDict[str, str]", prefix: str = "") -> Switched:
    """From a form or an address. Raises RulesError for a target that the rules cannot have."""
    if f"{prefix}win_score" not in sent:  # No switches came, which is not all of them off.
        return Switched(own, {})
    values: dict[str, Any] = {"win_score": sent.get(f"{prefix}win_score", type=int)}
    for name, value in Switched(own, {}).when_on.items():
        values[name] = value if sent.get(prefix + name) else None
    replace(own, **values)
    return Switched(own, {k: v for k, v in values.items() if v != getattr(own, k)})


def from_address(own: Rules) -> Switched:
    try:
        return read(own, request.args)
    except RulesError as error:
        abort(
            400, f"This link’s target does not fit. {OPTIONS[error.option].label}: {error.cause}."
        )
