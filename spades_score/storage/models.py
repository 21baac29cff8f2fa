"""The tables. A game is one document; its other columns find it, order it and sum it up."""

import secrets
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import Any

import msgspec
from flask_sqlalchemy import SQLAlchemy
from msgspec.structs import asdict
from sqlalchemy import (
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    event,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from spades_score import gamefile
from spades_score.records.recap import Recap, recap_of
from spades_score.records.renaming import Renaming
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import name_key
from spades_score.words.tonight import Result, result_of

REST = timedelta(days=7)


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
    type_annotation_map = {str: Text, datetime: UtcTime}  # noqa: RUF012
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


class Progress(Result):
    """How far a game has got, as the phones on its night are told."""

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
    revision: Mapped[str] = mapped_column(default=new_key)
    touched: Mapped[datetime] = mapped_column(default=now)  # When its table last changed it.
    # A poll's ETag, new whenever a game of its night changes. It is random, so a restored backup
    # cannot come round to the same one.
    tag: Mapped[str] = mapped_column(default=new_key)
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
    recap: Mapped[str]  # As JSON. It is empty if the game was damaged before it could be scored.
    document: Mapped[str]
    renames: Mapped[str] = mapped_column(default="")  # Its renamings as JSON, the oldest first.

    @property
    def is_at_rest(self) -> bool:
        """Then a score link can no longer change it, nor so a season's standings."""
        return self.over and now() - self.touched > REST

    @cached_property
    def card(self) -> Scorecard:
        return gamefile.read_game(self.document)

    def hold(self, card: Scorecard) -> None:
        self.card = card
        for name, value in columns_of(card, self.started).items():
            setattr(self, name, value)

    @property
    def progress(self) -> Progress:
        recap = read_recap(self.recap)
        return Progress(
            **asdict(result_of(recap.final_score)),
            hands=recap.hands,
            is_begun=recap.is_begun,
            is_dated=bool(recap.played_on),
            last_played=recap.last_played,
        )


def columns_of(card: Scorecard, added: datetime | None = None) -> dict[str, Any]:
    """A game that does not say when it was played is listed by when it was added."""
    game = card.game
    dated = game.played_on and datetime.combine(game.played_on, time(12), UTC)
    names = sorted(filter(None, (name.strip() for name in game.players)))
    return {
        "document": gamefile.write_game(game),
        "file_id": game.id,
        "started": dated or game.started or added or now(),
        "over": card.ending is not None,
        "players": "\n".join(names),
        "player_keys": "\n".join(["", *map(name_key, names), ""]),
        "recap": write_recap(card),
    }


def write_recap(card: Scorecard) -> str:
    return msgspec.json.encode(recap_of(card)).decode()


def read_recap(text: str) -> Recap:
    try:
        return msgspec.json.decode(text, type=Recap)
    except msgspec.DecodeError as error:
        raise GameError("this game is damaged") from error


def renamings(text: str) -> list[Renaming]:
    return msgspec.json.decode(text, type=list[Renaming]) if text else []


@event.listens_for(StoredGame, "expire")
def _forget_card(stored: StoredGame | None, _columns: object) -> None:
    """After a rollback the document is read again, and so must its score be."""
    if stored is not None:
        vars(stored).pop("card", None)


class Revision(Base):
    """A revision that a game has had, and the change that ended it."""

    __tablename__ = "revision"
    __table_args__ = (UniqueConstraint("game_id", "id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id"), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)  # Its place in order, from 0.
    id: Mapped[str]
    ended: Mapped[datetime]
    label: Mapped[str]  # Empty for a change that is not listed.
    detail: Mapped[str]
    document: Mapped[str | None]  # The game as it was, kept for the latest listed changes.


class RetiredKey(Base):
    """A key that was replaced. Phones choose new games' keys, and may not choose these."""

    __tablename__ = "retired_key"

    key: Mapped[str] = mapped_column(primary_key=True)
    invite_to: Mapped[int | None]  # For a replaced invite, the scorebook that it opened.
    link_to: Mapped[int | None]  # For a replaced link, the game.
