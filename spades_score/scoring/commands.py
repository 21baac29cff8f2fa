"""Every change to a game, as data. Phones keep these across upgrades, so their fields last."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from spades_score.scoring.facts import Facts, difference, facts_of
from spades_score.scoring.game import Game, Hand
from spades_score.scoring.rules import Rules

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_+-]{1,64}\Z")]
Key = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,64}\Z")]
Deal = Annotated[int, Meta(ge=1, le=100_000)]
Time = Annotated[datetime, Meta(tz=True)]
Stopped = Literal["leader", "draw"] | None


class Command(Struct, frozen=True, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    id: Id = "unsent"
    by: Id = "nobody"  # The phone or the form that made it.
    seen: int = 0  # The version of the game that its writer had last heard of.
    at: Time | None = None  # When it was tapped, by the server's clock.


class Edit(Command, frozen=True):
    """This deal was that, and is now this: bids, tricks, a correction, a ruling or a deletion."""

    deal: Deal
    was: Hand
    now: Hand
    after_the_end: bool = False  # The writer knows that the game is over, and insists.


class Misdeal(Command, frozen=True):
    deal: Deal
    pass_deal: bool = False


class Stop(Command, frozen=True):
    """Stop early while a deal is in play, or with None play on."""

    deal: Deal
    was: Stopped
    now: Stopped


class Amend(Command, frozen=True):
    """A change to what belongs to no one deal: the facts that `facts.SETTINGS` names."""

    was: Facts
    now: Facts


class Tail(Struct, frozen=True, forbid_unknown_fields=True):
    """A sheet from some deal to its end. The last of the deals and the hands is in play."""

    deals: Annotated[tuple[Deal, ...], Meta(min_length=1)]
    hands: tuple[Hand, ...]
    misdeals: tuple[Deal, ...]
    dealer: int | None
    last_hand: int | None
    stopped: Stopped


class Settle(Command, frozen=True):
    """From this deal on the sheet was that, and is now this: a choice between two phones' sheets.

    With no `was`, it is a sheet that has yet to be compared, and so is a dispute.
    """

    first: Deal
    was: Tail | None
    now: Tail


class Undo(Command, frozen=True):
    """Take back a command. Taking back an undo is Redo."""

    of: Id


class Start(Command, frozen=True):
    """Begin a game, which phones then know by this command's id."""

    key: Key
    game: dict[str, Any]  # As in a game file.
    scorebook: str = ""  # The mark of the one that it was begun for.


class Withdraw(Command, frozen=True):
    """Take back this game's rematch."""

    of: Id


GameCommand = Edit | Misdeal | Stop | Amend | Settle | Undo


def begun(game: Game, at: datetime) -> Game:
    minutes = game.rules.minutes
    return replace(game, started=at, ends_at=at + timedelta(minutes=minutes) if minutes else None)


def amend(game: Game, **settings: Any) -> Amend:
    patch = difference(facts_of(game), facts_of(replace(game, **settings)))
    was, now = ({name: pair[i] for name, pair in patch.items()} for i in (0, 1))
    return Amend(was, now)


def new_rules(game: Game, rules: Rules, now: datetime, **settings: Any) -> Amend:
    """A new clock counts from now, and another time limit moves the end by the difference."""
    was, minutes = game.rules.minutes, rules.minutes
    if minutes != was:
        start = game.ends_at - timedelta(minutes=was) if game.ends_at and was else now
        ends_at = start + timedelta(minutes=minutes) if minutes else None
        is_longer = game.ends_at and (ends_at is None or ends_at > game.ends_at)
        settings |= {"ends_at": ends_at, "last_hand": None if is_longer else game.last_hand}
    return amend(game, rules=rules, **settings)


def edit(game: Game, number: int, hand: Hand) -> Edit:
    """Put a hand in place of the one with this number on the sheet. An empty one deletes it."""
    return Edit(game.deal_numbers[number - 1], game.hand(number), hand)
