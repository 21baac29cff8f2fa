"""Games and scorebooks, to and from JSON. The database holds the same documents."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import astuple, replace

from spades_score.scoring.game import Game, Hand
from spades_score.scoring.presets import BEFORE_MENDING, PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import MAX_HANDS, OPTIONS, Rules
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.scoring.text import MAX_NAME, MAX_NOTE, listed, name_fault, name_key

FORMAT = 1
MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
MAX_GAME_MB = 5
MAX_GAME_BYTES = MAX_GAME_MB * 2**20
MAX_GAMES = 10_000
MAX_HOUSE_RULES = 50
YEARS = range(1900, 3000)

# Each may open a list or an object, which is slow to build. A game's notes could hold 400,000.
_MAX_BRACKETS = 500_000

_T = TypeVar("_T")
_Name = Annotated[str, Meta(max_length=MAX_NAME)]
_Note = Annotated[str, Meta(max_length=MAX_NOTE)]

_ID = re.compile(r"[\w.:-]{0,64}", re.ASCII)
# The keys of `rules` in the first release, in its order. Ids derived since then depend on both.
_FIRST_RULES = [
    "preset", "name", "notes", "win_score", "lose_score", "hand_limit", "sets_to_lose",
    "sets_in_a_row", "boston_wins", "bidding", "min_team_bid", "max_team_bid", "zero_bid",
    "first_hand_unbid", "tricks_per_hand", "set_cost", "set_at_bags", "ten_bid_win",
    "ten_bid_loss", "bag_points", "bag_limit", "bag_penalty", "bags_carry", "nil_win",
    "nil_loss", "blind_nil_win", "blind_nil_loss", "failed_nil_tricks", "blind_min_bid",
    "blind_loss_doubled", "blind_deficit",
]  # fmt: skip
_PLACE = re.compile(r"\$\.?(?:hands\[(\d+)\](?:\[(\d+)\])?|sides\[(\d+)\])?\.?(.*)")
_TYPES = {
    "`int`": "a whole number",
    "`int | null`": "a whole number or null",
    "`int | str`": "a whole number or a bid in words",
    "`array | null`": "a list",
    "`date | null`": "a date such as 2026-11-20",
    "`datetime | null`": "a time such as 2026-12-18T20:15:00Z",
    "`float`": "a decimal",
    "`str`": "text",
    "`bool`": "true or false",
    "`null`": "null",
    "`array`": "a list",
    "`object`": "an object",
    "Object contains unknown field": "unknown key",
    "Object missing required field": "missing key",
    "Invalid RFC3339 encoded datetime": "write a time as 2026-12-18T20:15:00Z",
    "Invalid RFC3339 encoded date": "write a date as 2026-11-20",
}


class Contents(NamedTuple):
    """What a file holds: one game, or a scorebook's games and house rules."""

    cards: Iterator[Scorecard]  # Each is read when it is asked for, and may be refused then.
    house_rules: list[Rules]
    unreadable: int = 0  # Games that were damaged before they were exported.
    name: str = ""  # The scorebook's.


class _Lists(Struct):
    """The long parts of a scorebook file, found but not read."""

    games: Raw = Raw()
    house_rules: Raw = Raw()
    unreadable: Raw = Raw()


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


def write_game(game: Game) -> str:
    return msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(game)}).decode()


def write_rules(rules: Rules) -> str:
    return msgspec.json.encode(rules).decode()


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


def _with_id(document: dict[str, Any]) -> Scorecard:
    """A game that has no id is given the same one in every release, so that it comes in once.

    A newer option counts only where the file makes it differ from its preset, as that first was.
    """
    card = _game(document)
    if card.game.id:
        return card
    preset_id = card.game.rules.preset
    preset = vars(PRESETS[preset_id]) | BEFORE_MENDING.get(preset_id, {})
    given = {key: getattr(card.game.rules, key) for key in document.get("rules", {})}
    rules = preset | given
    newer = sorted(key for key in given if key not in _FIRST_RULES)
    keys = _FIRST_RULES + [key for key in newer if rules[key] != preset[key]]
    hashed = {"format": FORMAT, **msgspec.to_builtins(card.game)}
    hashed["rules"] = {key: rules[key] for key in keys}
    file_id = hashlib.sha256(msgspec.json.encode(hashed)).hexdigest()[:22]
    return card._replace(game=replace(card.game, id=file_id))


def read_game(data: bytes | str) -> Scorecard:
    """Like every reader here, it raises GameError with the place and the cause."""
    if len(data) > MAX_GAME_BYTES:
        data, _ = _split(data.encode() if isinstance(data, str) else data)
    document = _parse(data)
    if "games" in document:
        raise GameError("this is a whole scorebook, not one game: import it in the app")
    return _game(document)


def read_rules(data: bytes | str) -> Rules:
    return _rules(_parse(data))


def read_file(data: bytes) -> Contents:
    """Every limit is checked at once, and the games are then read one at a time."""
    outline, lists = _split(data)
    document = _parse(outline)
    if "games" not in document:
        return Contents(iter([_with_id(document)]), [])
    _check_format(document)
    name = _convert(document, _ScorebookFile).name.strip()
    if fault := name_fault(name):
        raise GameError(f"name: {fault}")
    rule_sets = map(bytes, _items(lists.house_rules, MAX_HOUSE_RULES, "rule sets"))
    house_rules = list(_each("rule set", read_rules, rule_sets))
    texts = _items(lists.games, MAX_GAMES, "games")
    unreadable = _items(lists.unreadable, MAX_GAMES, "games")
    list(_each("game", _size_up, texts))
    return Contents(_each("game", _listed_game, texts), house_rules, len(unreadable), name)


def _each(noun: str, read: Callable[[Any], _T], items: Iterable[Any]) -> Iterator[_T]:
    for number, item in enumerate(items, 1):
        try:
            yield read(item)
        except GameError as error:
            raise GameError(f"{noun} {number}, {error}") from error


def _split(data: bytes) -> tuple[bytes, _Lists]:
    """A file without its long lists, and those. As Python objects they could fill the memory."""
    if len(data) > MAX_FILE_BYTES:
        raise GameError(f"a file can be {MAX_FILE_MB} MB at most")
    lists = _Lists()
    if (encoding := json.detect_encoding(data)) != "utf-8":
        with _as_json(data):
            data = data.decode(encoding).encode()
    if re.match(rb"\s*\{", data):
        with _as_json(data):
            lists = msgspec.json.decode(data, type=_Lists)
    for found in sorted(map(bytes, astuple(lists)), key=len, reverse=True):
        if found.startswith(b"["):
            data = data.replace(found, b"[]", 1)
    return data, lists


@cache
def _list_of_at_most(length: int) -> type[Struct]:
    """msgspec stops at the end of a struct, but measures a list only once it has built it."""
    fields = [(f"item{n}", Raw, Raw()) for n in range(length)]
    return msgspec.defstruct("Items", fields, array_like=True, forbid_unknown_fields=True)


def _items(text: Raw, limit: int, noun: str) -> list[Raw]:
    try:
        items = msgspec.json.decode(text or b"[]", type=_list_of_at_most(limit))
    except msgspec.ValidationError as error:
        raise GameError(f"a scorebook holds {limit:,} {noun}, and this has more") from error
    return list(filter(None, astuple(items)))


def _size_up(text: Raw) -> None:
    """A look at a game's limits, in a small part of the time that it takes to read."""
    try:
        msgspec.json.decode(_within_limit(text), type=_Sized)
    except (msgspec.ValidationError, UnicodeError, RecursionError):
        _listed_game(text)  # It can name the fault.


def _listed_game(text: Raw) -> Scorecard:
    return _with_id(_parse(bytes(text)))


def _within_limit(text: Any) -> Any:
    if len(text) <= _MAX_BRACKETS:
        return text
    compact = msgspec.json.format(text, indent=-1) if len(text) > MAX_GAME_BYTES else text
    if len(compact) > MAX_GAME_BYTES or _brackets(compact) > _MAX_BRACKETS:
        raise GameError(f"a game can have {MAX_HANDS} hands and take {MAX_GAME_MB} MB at most")
    return compact


def _brackets(text: bytes | str | Raw) -> int:
    data = text.encode() if isinstance(text, str) else bytes(text)
    return data.count(b"[") + data.count(b"{")


def _parse(data: bytes | str) -> dict[str, Any]:
    with _as_json(data):
        document = json.loads(_within_limit(data), object_pairs_hook=_without_repeats)
    if not isinstance(document, dict):
        raise GameError('this is not a game file, which is one JSON object with a "format"')
    return document


@contextmanager
def _as_json(data: bytes | str) -> Iterator[None]:
    """Say why text could not be read as JSON."""
    try:
        yield
    except GameError:
        raise
    except (UnicodeError, json.JSONDecodeError, msgspec.DecodeError) as error:
        raise GameError(
            _not_json(data.encode() if isinstance(data, str) else data, error)
        ) from error
    except (ValueError, RecursionError) as error:
        raise GameError("the JSON is nested too deeply, or a number is too long") from error


def _not_json(data: bytes, error: Exception) -> str:
    start = data.lstrip()[:1000].decode(json.detect_encoding(data), "replace").strip()
    if not start:
        return "the file is empty"
    if re.match(r"[^{\[\x00-\x08\n]*[,;\t]", start):
        return "this looks like CSV, which cannot be imported: use a game or scorebook file (.json)"
    if not start.startswith(("{", "[")):
        return f"this is not a game file, which is JSON and begins with {{, not {start[:10]!a}"
    if isinstance(error, UnicodeError):
        return "this is not UTF-8 text: save the file as UTF-8"
    if isinstance(error, json.JSONDecodeError):
        return f"this is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})"
    if not (found := re.search(r": (.*) \(byte (\d+)\)", str(error))):
        return "this is not valid JSON: the file is cut short"
    at = int(found[2])
    line, column = data.count(b"\n", 0, at) + 1, at - data.rfind(b"\n", 0, at)
    return f"this is not valid JSON: {found[1]} (line {line}, near column {column})"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's own reading would keep the last of two "hands" and lose the first."""
    unique = dict(pairs)
    if len(unique) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise GameError(f"the key {key[:40]!a} is given twice")
    return unique


def _check_format(document: dict[str, Any]) -> None:
    number = _convert(document.get("format", 0), int, "format")
    if number > FORMAT:
        raise GameError(f"format {number} is from a newer Spades Score: upgrade to open it")
    if number != FORMAT:
        raise GameError(f'this is not a game file: it needs "format": {FORMAT}')


def _game(document: dict[str, Any]) -> Scorecard:
    _check_format(document)
    if isinstance(hands := document.get("hands"), list) and len(hands) > MAX_HANDS:
        raise GameError(f"a game can have {MAX_HANDS} hands, and this has {len(hands):,}")
    fields = {key: value for key, value in document.items() if key != "format"}
    game: Game = _convert(fields | {"rules": _rules(fields.get("rules", {}))}, Game)
    if not _ID.fullmatch(game.id):
        raise GameError("id: use up to 64 letters, digits, dots, colons and dashes")
    if game.played_on and game.played_on.year not in YEARS:
        raise GameError(f"played_on: use a year from {YEARS[0]} to {YEARS[-1]}")
    return score(
        replace(
            game,
            hands=tuple(map(_in_lower_case, game.hands)),
            in_play=_in_lower_case(game.in_play),
            started=_in_utc(game.started, "started"),
            last_played=_in_utc(game.last_played, "last_played"),
            ends_at=_in_utc(game.ends_at, "ends_at"),
            times=tuple(_in_utc(time, "times") for time in game.times),
        )
    )


def _rules(document: Any) -> Rules:
    given = {
        key: name_key(value) if isinstance(value, str) and key not in ("name", "notes") else value
        for key, value in _convert(document, dict[str, Any], "rules").items()
    }
    for key in given:
        if key not in OPTIONS and key not in ("preset", "name", "notes"):
            raise GameError(f"rules: unknown option {key[:40]!a}")
    preset = _convert(given.get("preset", "classic"), str, "rules, preset")
    if preset not in PRESETS:
        raise GameError(f"rules: unknown preset {preset[:40]!a}: use {listed([*PRESETS], 'or')}")
    if given.get("name") == "":
        del given["name"]
    if given.keys() >= set(_FIRST_RULES):  # The first release wrote out all that it played by.
        given = BEFORE_MENDING.get(preset, {}) | given
    rules: Rules = _convert(vars(PRESETS[preset]) | given, Rules, "rules")
    return rules


def _in_lower_case(hand: Hand) -> Hand:
    return tuple(
        replace(entry, bids=tuple(name_key(b) if isinstance(b, str) else b for b in entry.bids))
        for entry in hand
    )


def _in_utc(time: datetime | None, key: str) -> datetime | None:
    if time is None:
        return None
    if time.tzinfo is None:
        raise GameError(f"{key}: the time needs its zone, as in 2026-12-18T20:15:00Z")
    if not datetime(YEARS.start, 1, 1, tzinfo=UTC) <= time < datetime(YEARS.stop, 1, 1, tzinfo=UTC):
        raise GameError(f"{key}: use a year from {YEARS[0]} to {YEARS[-1]}")
    return time.astimezone(UTC)


def _convert(value: Any, kind: Any, within: str = "") -> Any:
    """Check types with msgspec, and put its complaint in a player's terms."""
    try:
        return msgspec.convert(value, kind)
    except UnicodeError as error:
        raise GameError("a key or a value holds a broken Unicode escape") from error
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        for term, plain in _TYPES.items():
            cause = cause.replace(term, plain)
        place = ", ".join(filter(None, [within, *_place(f"${path.rstrip('`')}")]))
        cause = cause[:1].lower() + cause[1:200]
        raise GameError(f"{place}: {cause}" if place else cause) from error


def _place(path: str) -> list[str]:
    """`$.hands[2][0].bids` is hand 3, side 1, bids."""
    match = _PLACE.match(path)
    if match is None:
        return []
    *indexes, rest = match.groups()
    named = zip(("hand", "side", "side"), indexes, strict=True)
    return [*(f"{noun} {int(i) + 1}" for noun, i in named if i), rest.partition("[")[0]]
