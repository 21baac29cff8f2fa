"""The tables. A game is one document; its other columns only find and order it."""

import secrets
from datetime import UTC, datetime, time
from functools import cached_property
from typing import Any

import msgspec
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    JSON,
    Connection,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    event,
    inspect,
    update,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, declared_attr, mapped_column

from spades_score import gamefile
from spades_score.records.renaming import Renaming, Sides, patch_caught_up
from spades_score.scoring.facts import Patch
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import name_key


def new_key() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so both databases hold plain UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    type_annotation_map = {str: Text, datetime: UtcTime, dict[str, Any]: JSON}  # noqa: RUF012
    # A migration on SQLite can alter only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})


class Setting(Base):
    __tablename__ = "setting"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Scorebook(Base):
    __tablename__ = "scorebook"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True, default=new_key)
    board_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    name: Mapped[str] = mapped_column(default="")
    version: Mapped[int] = mapped_column(default=0)  # Every write to it or its games adds one.
    created: Mapped[datetime] = mapped_column(default=now)
    # Whether any browser but the one that created it may have opened it.
    shared: Mapped[bool] = mapped_column(default=True)
    # What the next game starts with: a rule set, and the options that its switches changed.
    next_rule_set: Mapped[str] = mapped_column(default="classic")
    next_switches: Mapped[dict[str, Any]] = mapped_column(default=dict)


class HouseRules(Base):
    __tablename__ = "house_rules"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_key)
    scorebook_id: Mapped[int] = mapped_column(ForeignKey("scorebook.id"), index=True)
    saved: Mapped[datetime]
    deleted: Mapped[bool] = mapped_column(default=False)
    document: Mapped[str]

    @property
    def rules(self) -> Rules:
        return gamefile.read_rules(self.document)


class Progress(msgspec.Struct):
    """How far a game has got, so that its night can be told without scoring it again."""

    totals: list[int]
    winner: int | None
    hands: int
    is_begun: bool
    is_dated: bool
    last_played: datetime | None


class StoredGame(Base):
    __tablename__ = "game"
    __table_args__ = (
        Index("ix_game_history", "scorebook_id", "deleted", "over", "started", "id"),
        Index("ix_game_players", "scorebook_id", "deleted", "players", "started"),
        Index("ix_game_file_id", "scorebook_id", "file_id"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    scorebook_id: Mapped[int] = mapped_column(ForeignKey("scorebook.id"))
    uid: Mapped[str] = mapped_column(unique=True, default=new_key)  # How phones know the game.
    score_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    watch_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    version: Mapped[int] = mapped_column(default=0)  # That of the latest change.
    # A poll's ETag. It is random, so a restored backup cannot come round to the same one.
    tag: Mapped[str] = mapped_column(default=new_key, onupdate=new_key)
    deleted: Mapped[bool] = mapped_column(default=False)
    # A rematch that was taken back is deleted, and listed nowhere.
    withdrawn: Mapped[bool] = mapped_column(default=False)

    # A night is a game and its rematches. Two that were begun side by side share a place in it.
    night: Mapped[str] = mapped_column(index=True, default=new_key)
    night_began: Mapped[datetime] = mapped_column(default=now)
    place: Mapped[int] = mapped_column(default=0)
    rematch_of: Mapped[int | None] = mapped_column(ForeignKey("game.id"))

    file_id: Mapped[str]
    started: Mapped[datetime]  # For a result with a date, noon on that day.
    over: Mapped[bool]
    players: Mapped[str]  # One name a line.
    player_keys: Mapped[str]  # Each name's key, between line breaks.
    # These two are JSON. A game that has stood alone since before schema 0003 has neither.
    sides: Mapped[str]
    progress: Mapped[str]
    document: Mapped[str]
    renames: Mapped[str] = mapped_column(default="")  # Its renamings as JSON, the oldest first.

    @declared_attr.directive
    def __mapper_args__(cls) -> dict[str, Any]:  # noqa: N805
        """Every UPDATE says `WHERE version = <the version that was read>`."""
        return {"version_id_col": cls.version, "version_id_generator": False}

    @cached_property
    def card(self) -> Scorecard:
        return gamefile.read_game(self.document)

    def hold(self, card: Scorecard) -> None:
        self.card = card
        for name, value in columns_of(card, self.started).items():
            setattr(self, name, value)

    def in_todays_names(self, patch: Patch, version: int) -> Patch:
        return patch_caught_up(patch, version, renamings(self.renames))


def columns_of(card: Scorecard, added: datetime | None = None) -> dict[str, Any]:
    """A game that does not say when it was played is listed by when it was added."""
    game = card.game
    dated = game.played_on and datetime.combine(game.played_on, time(12), UTC)
    return name_columns(game.sides) | {
        "progress": msgspec.json.encode(progress_of(card)).decode(),
        "document": gamefile.write_game(game),
        "file_id": game.id,
        "started": dated or game.started or added or now(),
        "over": card.ending is not None,
    }


def progress_of(card: Scorecard) -> Progress:
    game = card.game
    is_begun = bool(game.hands or game.in_play or card.ending)
    return Progress(
        card.totals, card.winner, card.played, is_begun, bool(game.played_on), game.last_played
    )


def name_columns(sides: Sides) -> dict[str, Any]:
    names = sorted(filter(None, (name.strip() for side in sides for name in side.players)))
    return {
        "players": "\n".join(names),
        "player_keys": "\n".join(["", *map(name_key, names), ""]),
        "sides": msgspec.json.encode(sides).decode(),
    }


def renamings(text: str) -> list[Renaming]:
    return msgspec.json.decode(text, type=list[Renaming]) if text else []


@event.listens_for(StoredGame, "expire")
def _forget_card(stored: StoredGame | None, _columns: object) -> None:
    """After a rollback the document is read again, and so must its score be."""
    if stored is not None:
        vars(stored).pop("card", None)


@event.listens_for(StoredGame, "after_update")
def _wake_the_night(_mapper: object, connection: Connection, stored: StoredGame) -> None:
    """The night's other games show this one's score, so their phones must look again."""
    changed = {each.key for each in inspect(stored).attrs if each.history.added}
    may_have_company = stored.place or stored.over or "over" in changed
    if may_have_company and changed & {"sides", "progress", "over"}:
        others = update(StoredGame).filter_by(night=stored.night).where(StoredGame.id != stored.id)
        connection.execute(others.values(tag=new_key()))


class Change(Base):
    """One write to a game: it serves undo, the list of corrections, and harmless retries."""

    __tablename__ = "change"
    __table_args__ = (UniqueConstraint("game_id", "client_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id"), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    client_id: Mapped[str | None]
    at: Mapped[datetime] = mapped_column(default=now)
    kind: Mapped[str]
    label: Mapped[str]
    detail: Mapped[str]
    writer: Mapped[str] = mapped_column(default="")
    takes_back: Mapped[str | None]
    patch: Mapped[str | None]
    # A change stored under schema 0001 has the whole game before it, in place of a patch.
    previous: Mapped[str | None]


class RetiredKey(Base):
    """A game's key that was replaced. Phones choose new games' keys, and may not choose these."""

    __tablename__ = "retired_key"

    key: Mapped[str] = mapped_column(primary_key=True)
    invite_to: Mapped[int | None]  # For a replaced invite, the scorebook that it opened.
