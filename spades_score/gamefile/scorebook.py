"""A whole scorebook, which may be too large to hold as Python objects."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import astuple

from spades_score.gamefile.game import (
    FORMAT,
    check_format,
    read_rules,
    read_with_id,
    write_game,
    write_rules,
)
from spades_score.gamefile.parsing import convert, decode, parse, skim, within_limit
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import MAX_HANDS, Rules
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import MAX_NAME, MAX_NOTE, name_fault

MAX_GAMES = 10_000
MAX_HOUSE_RULES = 50

_T = TypeVar("_T")
_Name = Annotated[str, Meta(max_length=MAX_NAME)]
_Note = Annotated[str, Meta(max_length=MAX_NOTE)]


class Contents(NamedTuple):
    """What a file holds: one game, or a scorebook's games and house rules."""

    cards: Iterator[Scorecard]  # Each is read when it is asked for, and may be refused then.
    house_rules: list[Rules]
    unreadable: int = 0  # Games that were damaged before they were exported.
    name: str = ""  # The scorebook's.


class _ScorebookFile(Struct, forbid_unknown_fields=True):
    format: int
    games: list[Any]
    name: str = ""
    house_rules: list[Any] = []
    unreadable: list[Any] = []


class _Sized(Struct, gc=False):
    """The limited parts of a game, and of its rules, sides and entries."""

    name: _Name = ""
    players: tuple[_Name, ...] = ()
    note: _Note = ""
    notes: _Note = ""
    rules: "_Sized | None" = None
    sides: "tuple[_Sized, ...]" = ()
    hands: "Annotated[tuple[tuple[_Sized, ...], ...], Meta(max_length=MAX_HANDS)]" = ()
    in_play: "tuple[_Sized, ...]" = ()


def write_scorebook(games: Iterable[Game], house_rules: Iterable[Rules], name: str = "") -> str:
    return b"".join(scorebook_lines(games, house_rules, name=name)).decode()


def scorebook_lines(
    games: Iterable[Game],
    house_rules: Iterable[Rules],
    unreadable: Iterable[Mapping[str, str]] = (),
    name: str = "",
) -> Iterator[bytes]:
    """One rule set or game a line. `unreadable` is gone through after `games`."""

    def lines(documents: Iterable[str]) -> Iterator[bytes]:
        return (f"{',' if n else ''}\n{each}".encode() for n, each in enumerate(documents))

    yield f'{{"format":{FORMAT},\n'.encode()
    if name:
        yield b'"name":%b,\n' % msgspec.json.encode(name)
    yield b'"house_rules":['
    yield from lines(map(write_rules, house_rules))
    yield b'\n],\n"games":['
    yield from lines(map(write_game, games))
    if damaged := [msgspec.json.encode(each).decode() for each in unreadable]:
        yield b'\n],\n"unreadable":['
        yield from lines(damaged)
    yield b"\n]}\n"


def read_file(data: bytes) -> Contents:
    """Every limit is checked at once, and the games are then read one at a time."""
    text, lists = skim(data)
    if not lists.games:
        return Contents(iter([read_with_id(text)]), [])
    for found in sorted(map(bytes, astuple(lists)), key=len, reverse=True):
        if found.startswith(b"["):
            text = text.replace(found, b"[]", 1)
    outline = parse(text)
    check_format(outline)
    name = convert(outline, _ScorebookFile).name.strip()
    if fault := name_fault(name):
        raise GameError(f"name: {fault}")
    rule_sets = _items(lists.house_rules, MAX_HOUSE_RULES, "rule sets")
    house_rules = list(_each("rule set", read_rules, rule_sets))
    games = _items(lists.games, MAX_GAMES, "games")
    unreadable = _items(lists.unreadable, MAX_GAMES, "games")
    list(_each("game", _check_limits, games))
    return Contents(_each("game", read_with_id, games), house_rules, len(unreadable), name)


def _items(text: Raw, limit: int, noun: str) -> list[Raw]:
    """msgspec measures a list only once it has built it, so a first pass counts as it goes."""
    numbers = count(1)

    class Counted(Struct):
        def __post_init__(self) -> None:
            if next(numbers) > limit:
                raise GameError(f"a scorebook holds {limit:,} {noun}, and this has more")

    decode(text or b"[]", list[Counted], noun)
    return msgspec.json.decode(text or b"[]", type=list[Raw])


def _each(noun: str, read: Callable[[bytes], _T], items: list[Raw]) -> Iterator[_T]:
    for number, item in enumerate(items, 1):
        try:
            yield read(bytes(item))
        except GameError as error:
            raise GameError(f"{noun} {number}, {error}") from error


def _check_limits(text: bytes) -> None:
    """This takes a small part of the time that it takes to read a game."""
    try:
        decode(within_limit(text), _Sized)
    except GameError:
        read_with_id(text)  # It can name the fault.
