"""Revisions in place of the journal. A patch that Undo could reach becomes the game before it."""

import json
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_UNDO_REACHED = 100
_UNLISTED = ("bids", "tricks", "same")
_VERBS = {"undo": "took back ", "redo": "put back "}
_OF_GAME = [
    "rules", "sides", "dealer", "clockwise", "stopped", "start_hands", "last_hand", "ends_at",
    "last_played",
]  # fmt: skip
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)

_CHANGES = sa.text("SELECT * FROM change WHERE game_id = :id ORDER BY version").columns(
    at=sa.DateTime
)
_GAME = sa.text("SELECT uid, document FROM game WHERE id = :id")
_FILL = sa.text("UPDATE game SET revision = :new, tag = :new, version = :version WHERE id = :id")
# As a player's key held them. It had made the acute accent a space and a combining mark.
_APOSTROPHES = ["\u2018", "\u2019", "\u02bc", "\u2032", " \u0301", "`"]
_ONE_APOSTROPHE = sa.text("UPDATE game SET player_keys = replace(player_keys, :other, '''')")
_TOUCH = """UPDATE game SET
    touched = coalesce((SELECT max(at) FROM change WHERE game_id = game.id), started)"""


def upgrade() -> None:
    revisions = op.create_table(
        "revision",
        sa.Column("game_id", sa.Integer),
        sa.Column("version", sa.Integer),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("ended", sa.DateTime, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("document", sa.Text),
        sa.PrimaryKeyConstraint("game_id", "version", name="pk_revision"),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], "fk_revision_game_id"),
        sa.UniqueConstraint("game_id", "id", name="uq_revision_game_id_id"),
    )
    op.add_column("game", sa.Column("revision", sa.Text))
    op.add_column("game", sa.Column("touched", sa.DateTime))
    op.add_column("game", sa.Column("result", sa.Text, nullable=False, server_default=""))
    op.add_column("retired_key", sa.Column("link_to", sa.Integer))
    op.execute(_TOUCH)

    connection = op.get_bind()
    for apostrophe in _APOSTROPHES:
        connection.execute(_ONE_APOSTROPHE, {"other": apostrophe})
    for game_id in connection.scalars(sa.text("SELECT id FROM game")).all():
        uid, document = connection.execute(_GAME, {"id": game_id}).one()
        rows = _revisions(uid, document, list(connection.execute(_CHANGES, {"id": game_id})))
        connection.execute(revisions.insert(), [row | {"game_id": game_id} for row in rows])
        new = secrets.token_urlsafe(16)
        connection.execute(_FILL, {"id": game_id, "new": new, "version": len(rows)})

    op.drop_table("change")
    with op.batch_alter_table("game") as table:
        table.alter_column("revision", nullable=False)
        table.alter_column("touched", nullable=False)
        table.drop_column("sides")
        table.drop_column("progress")


def _revisions(uid: str, document: str, changes: list[Any]) -> list[dict[str, Any]]:
    """Each is named after the change that made it, as phones know it, or at first after the game.

    The upgrade ends the last one, since a renaming changed a game without counting as a change.
    """
    before = _games_before(document, changes[-_UNDO_REACHED:])
    unlisted = {"label": "", "detail": "", "document": None}
    rows = []
    for change in changes:
        label = _VERBS.get(change.kind, "") + change.label
        listed = {"label": label, "detail": change.detail, "document": before.get(change.version)}
        rows.append({"ended": change.at} | (unlisted if change.kind in _UNLISTED else listed))
    rows.append({"ended": datetime.now(UTC).replace(tzinfo=None)} | unlisted)
    ids = [uid, *(change.client_id or f"version-{change.version}" for change in changes)]
    if len(set(ids)) < len(ids):  # Phones chose them.
        ids = [secrets.token_urlsafe(16) for _ in ids]
    return [row | {"version": version, "id": ids[version]} for version, row in enumerate(rows)]


def _games_before(document: str, changes: list[Any]) -> dict[int, str]:
    """By each change's version, as far back as they can be read."""
    found = {}
    with suppress(*_DAMAGE):
        game = json.loads(document)
        for change in reversed(changes):
            if change.patch:
                old = {name: pair[0] for name, pair in json.loads(change.patch).items()}
                game = _with_facts(game, _facts_of(game) | old)
            else:  # Under schema 0001, a change held the whole game.
                game = json.loads(change.previous)
            found[change.version] = json.dumps(game)
    return found


def _facts_of(game: dict[str, Any]) -> dict[str, Any]:
    """A patch names a deal's parts as "3.bids", and "deal" is the one in play."""
    hands = [*game.get("hands", []), game.get("in_play", [])]
    deals = game.get("deals") or range(1, len(hands) + 1)
    facts = {name: game.get(name) for name in _OF_GAME} | {"deal": deals[-1]}
    facts |= {f"{deal}.misdeal": True for deal in game.get("misdeals", [])}
    for deal, hand in zip(deals, hands, strict=True):
        for part in ("bids", "tricks"):
            if any(entry.get(part) for entry in hand):
                facts[f"{deal}.{part}"] = [entry[part] for entry in hand]
        for side, entry in enumerate(hand):
            facts[f"{deal}.renege{side}"] = entry.get("penalty_tricks")
            facts[f"{deal}.agreed{side}"] = [entry.get("adjust", 0), entry.get("note", "")]
    return facts


def _with_facts(game: dict[str, Any], facts: dict[str, Any]) -> dict[str, Any]:
    facts = {name: value for name, value in facts.items() if value is not None}

    def deals_with(part: str) -> list[int]:
        return sorted(int(name.partition(".")[0]) for name in facts if name.endswith(part))

    def entry(deal: int, side: int) -> dict[str, Any]:
        bids, tricks = facts.get(f"{deal}.bids"), facts.get(f"{deal}.tricks")
        adjust, note = facts.get(f"{deal}.agreed{side}", (0, ""))
        return {
            "bids": bids[side] if bids else [],
            "tricks": tricks[side] if tricks else [],
            "penalty_tricks": facts.get(f"{deal}.renege{side}", 0),
            "adjust": adjust,
            "note": note,
        }

    deals = [*deals_with(".tricks"), facts["deal"]]
    *hands, in_play = ([entry(d, side) for side in range(len(facts["sides"]))] for d in deals)
    return (
        {name: value for name, value in game.items() if name not in _OF_GAME}
        | {name: facts[name] for name in _OF_GAME if name in facts}
        | {"hands": hands, "deals": deals, "misdeals": deals_with(".misdeal")}
        | {"in_play": in_play if any(any(each.values()) for each in in_play) else []}
    )
