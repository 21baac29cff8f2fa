"""What an import will do with each game, as docs/game-file.md lists the cases. It only reads."""

import dataclasses
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from msgspec.structs import asdict, replace

from spades_score import gamefile
from spades_score.records.renaming import caught_up
from spades_score.scoring import endings
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.presets import BEFORE_MENDING
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.storage import games, revisions
from spades_score.storage.models import StoredGame, columns_of, now, renamings

Row = dict[str, Any]
Verdict = Enum("Verdict", "ADDED UPDATED BROUGHT_BACK ALREADY_HERE SET_ASIDE")


@dataclass
class Plan:
    """For the games that share one id. A file usually holds just one."""

    verdicts: list[Verdict] = field(default_factory=list)
    to_add: list[Row] = field(default_factory=list)
    to_save: list[Row] = field(default_factory=list)  # Over the game that counts.
    is_deleted: dict[int, bool] = field(default_factory=dict)  # By the stored game's row.


def row_of(card: Scorecard, *, deleted: bool = False) -> Row:
    """Its document is held as bytes, since one emoji would make text four times the size."""
    row = columns_of(card)
    touched = min(card.game.last_played or row["started"], now())
    return row | {"document": row["document"].encode(), "touched": touched, "deleted": deleted}


def plan_for(rows: list[Row], stored: Sequence[StoredGame]) -> Plan:
    """`rows` are the file's copies of a game. The two usual cases need no scoring."""
    if len(rows) == 1 and not stored:
        return Plan([Verdict.ADDED], to_add=rows)
    if [row["document"] for row in rows] == [s.document.encode() for s in stored if not s.deleted]:
        return Plan([Verdict.ALREADY_HERE])
    return _compare(rows, stored)


def _compare(rows: list[Row], stored: Sequence[StoredGame]) -> Plan:
    """`counted` is the copy that will count, as each of the file's is taken in turn."""
    stored = [each for each in stored if not each.withdrawn]
    # A damaged game gives way to the file's, or the two would both count.
    plan = Plan(is_deleted={each.id: True for each in stored if not games.readable(each)})
    held = list(filter(games.readable, stored))
    deleted = {_digest(each.card): each for each in held if each.deleted}
    set_aside = set(deleted)
    live = next((each for each in held if not each.deleted), None)
    counted = live.card if live else None
    for row in rows:
        card = _as_known_here(gamefile.read_game(row["document"]), held[0] if held else None)
        digest = _digest(card)
        if counted is None and digest in deleted:
            live, counted = deleted[digest], card
            plan.is_deleted[live.id] = False
            plan.verdicts.append(Verdict.BROUGHT_BACK)
        elif counted is None:
            counted = card
            plan.to_add.append(row_of(card))
            plan.verdicts.append(Verdict.ADDED)
        elif digest == _digest(counted):
            plan.verdicts.append(Verdict.ALREADY_HERE)
        elif _only_adds(counted.game, card.game) and _is_newer(card.game, live):
            counted = card
            plan.to_save.append(row_of(card))
            plan.verdicts.append(Verdict.UPDATED)
        else:
            if digest not in set_aside:
                set_aside.add(digest)
                plan.to_add.append(row_of(card, deleted=True))
            plan.verdicts.append(Verdict.SET_ASIDE)
    return plan


def _as_known_here(card: Scorecard, stored: StoredGame | None) -> Scorecard:
    """A file still holds the same game, though a player was renamed or a preset mended since."""
    if stored is None:
        return card
    rules = stored.card.game.rules
    old_values = BEFORE_MENDING.get(rules.preset)
    if old_values and dataclasses.replace(card.game.rules, **old_values) == rules:
        card = score(replace(card.game, rules=rules))
    game = replace(card.game, sides=caught_up(card.game.sides, renamings(stored.renames)))
    return card._replace(game=game) if game.players == stored.card.game.players else card


def settled(card: Scorecard) -> Scorecard:
    """Starting scores that decide a game make it a result, as they do on the new-game screen."""
    game = card.game
    if game.hands or game.in_play or card.ending or endings.out_on_starting_sets(game):
        return card
    return score(replace(game, stopped="leader")) if endings.is_decided_at_start(game) else card


def _as_played(game: Game) -> Game:
    """Without what two copies of one game may hold differently: its hands' ids and times."""
    misdeals = tuple(game.misdeals_before)
    game = replace(game, stopped=game.stopped if game.forfeit is None else None)
    return replace(game, deals=(), times=(), misdeals=misdeals, dealer=game.dealer_seat)


def _digest(card: Scorecard) -> bytes:
    return hashlib.sha256(gamefile.write_game(_as_played(settled(card).game)).encode()).digest()


def _is_newer(copy: Game, stored: StoredGame | None) -> bool:
    """After a correction here, what an older copy adds may be just what was taken back."""
    corrected = revisions.last_corrected(stored) if stored else None
    return corrected is None or (copy.last_played is not None and corrected < copy.last_played)


def _only_adds(old: Game, new: Game) -> bool:
    """Whether `new` is `old` played on: more of a hand, more hands, a last hand or a stop."""
    old, new, played = _as_played(old), _as_played(new), len(old.hands)
    wound_back = replace(
        new,
        hands=new.hands[:played],
        in_play=old.in_play,
        stopped=None,
        forfeit=None,
        last_hand=old.last_hand and new.last_hand,
        misdeals=(*new.misdeals[:played], old.misdeals[-1]),
    )
    if len(new.hands) > played:
        wound_back = replace(
            wound_back, dealer=old.dealer, last_played=old.last_played, played_on=old.played_on
        )
    so_far = zip(old.hand(played + 1), new.hand(played + 1), strict=False)
    return (
        wound_back == old
        and new.misdeals[played] >= old.misdeals[played]
        and all(_fills_in(*entries) for entries in so_far)
    )


def _fills_in(old: Entry, new: Entry) -> bool:
    return all(not value or value == getattr(new, key) for key, value in asdict(old).items())
