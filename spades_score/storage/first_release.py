"""The journal as the first release wrote it, under schema 0001. Nothing newer passes through here.

A change held the whole game before it, an undo named nothing, and a deal had no number.
"""

from typing import Any

from msgspec.structs import replace
from sqlalchemy import Row

from spades_score import gamefile
from spades_score.scoring.facts import Facts, Patch, difference, facts_of
from spades_score.scoring.ledger import Step, stacks


def patch_of(row: Row[Any], after: Facts) -> Patch | None:
    if not row.previous:
        return None
    return difference(facts_of(gamefile.read_game(row.previous).game), after)


def renumbered_at(rows: list[Row[Any]]) -> int:
    """The latest version at which a deletion or a misdeal may have given a deal's place away."""
    kinds = ("deletion", "misdeal", "redo")
    return max((row.version for row in rows if not row.patch and row.kind in kinds), default=0)


def with_undos_named(steps: list[Step]) -> list[Step]:
    """An undo always took back the latest."""
    named: list[Step] = []
    for step in steps:
        is_nameless = step.kind in ("undo", "redo") and not step.of
        stack = stacks(named)[step.kind == "redo"] if is_nameless else None
        named.append(replace(step, of=stack[-1].id) if stack else step)
    return named
