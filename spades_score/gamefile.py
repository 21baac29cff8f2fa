"""Games and scorebooks, to and from JSON. The database holds the same documents."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from spades_score.scoring.game import Game, Hand
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import OPTIONS, Rules
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.scoring.text import listed, name_key

FORMAT = 1
MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
MAX_GAMES = 10_000
MAX_HOUSE_RULES = 50

_ID = re.compile(r"[\w.:-]{0,64}", re.ASCII)
# The keys of `rules` in the first release, in its order. Ids derived since then depend on both.
_FIRST_RULES = """preset name notes win_score lose_score hand_limit sets_to_lose sets_in_a_row
    boston_wins bidding min_team_bid max_team_bid zero_bid first_hand_unbid tricks_per_hand set_cost
    set_at_bags ten_bid_win ten_bid_loss bag_points bag_limit bag_penalty bags_carry nil_win
    nil_loss blind_nil_win blind_nil_loss failed_nil_tricks blind_min_bid blind_loss_doubled
    blind_deficit""".split()  # noqa: SIM905
_PLACE = re.compile(r"\$\.?(?:hands\[(\d+)\](?:\[(\d+)\])?|sides\[(\d+)\])?\.?(.*)")
_TYPES = {
    "`int`": "a whole number",
    "`int | null`": "a whole number or null",
    "`int | str`": "a whole number or a bid in words",
    "`float`": "a decimal",
    "`str`": "text",
    "`bool`": "true or false",
    "`null`": "null",
    "`array`": "a list",
    "`object`": "an object",
    "Object contains unknown field": "unknown key",
    "Object missing required field": "missing key",
    "Invalid RFC3339 encoded datetime": "write a time as 2026-12-18T20:15:00Z",
}


class Contents(NamedTuple):
    """What a file holds: one game, or a scorebook's games and house rules."""

    cards: list[Scorecard]
    house_rules: list[Rules]


class _ScorebookFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    games: list[Any]
    house_rules: list[Any] = []


def write_game(game: Game) -> str:
    return msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(game)}).decode()


def write_rules(rules: Rules) -> str:
    return msgspec.json.encode(rules).decode()


def write_scorebook(games: Iterable[Game], house_rules: Iterable[Rules]) -> str:
    """One rule set or game a line."""
    rules, documents = ",\n".join(map(write_rules, house_rules)), ",\n".join(map(write_game, games))
    return f'{{"format":{FORMAT},\n"house_rules":[\n{rules}\n],\n"games":[\n{documents}\n]}}\n'


def derived_id(game: Game) -> str:
    """The id of a game whose file gives none: the same in every release, so it comes in once.

    A newer option counts only where it differs from the preset's.
    """
    rules, preset = vars(game.rules), vars(PRESETS[game.rules.preset])
    newer = sorted(key for key in rules if key not in _FIRST_RULES and rules[key] != preset[key])
    document = {"format": FORMAT, **msgspec.to_builtins(game)}
    document["rules"] = {key: rules[key] for key in _FIRST_RULES + newer}
    return hashlib.sha256(msgspec.json.encode(document)).hexdigest()[:22]


def read_game(data: bytes | str) -> Scorecard:
    """Like every reader here, it raises GameError with the place and the cause."""
    document = _parse(data)
    if "games" in document:
        raise GameError("this is a whole scorebook, not one game: import it in the app")
    return _game(document)


def read_rules(data: str) -> Rules:
    return _rules(_parse(data))


def read_file(data: bytes) -> Contents:
    document = _parse(data)
    if "games" not in document:
        return Contents([_game(document)], [])
    _check_format(document)
    book = _convert(document, _ScorebookFile)
    if len(book.games) > MAX_GAMES:
        raise GameError(f"a scorebook holds {MAX_GAMES:,} games, and this has {len(book.games):,}")
    contents, place = Contents([], []), ""
    try:
        for number, game in enumerate(book.games, 1):
            place = f"game {number}"
            contents.cards.append(_game(_convert(game, dict[str, Any])))
        for number, rules in enumerate(book.house_rules, 1):
            place = f"rule set {number}"
            contents.house_rules.append(_rules(rules))
    except GameError as error:
        raise GameError(f"{place}, {error}") from error
    return contents


def _parse(data: bytes | str) -> dict[str, Any]:
    if len(data) > MAX_FILE_BYTES:
        raise GameError(f"a file can be {MAX_FILE_MB} MB at most")
    if not data.strip():
        raise GameError("the file is empty")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except GameError:
        raise
    except UnicodeDecodeError as error:
        raise GameError("this is not UTF-8 text: save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise GameError(f"this is not valid JSON: {error.msg} ({where})") from error
    except (ValueError, RecursionError) as error:
        raise GameError("the JSON is nested too deeply, or a number is too long") from error
    if not isinstance(document, dict):
        raise GameError('this is not a game file, which is one JSON object with a "format"')
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's own reading would keep the last of two "hands" and lose the first."""
    unique = dict(pairs)
    if len(unique) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise GameError(f"the key {key[:40]!a} is given twice")
    return unique


def _check_format(document: dict[str, Any]) -> None:
    number = _convert(document.get("format"), int | None, "format")
    if number is not None and number > FORMAT:
        raise GameError(f"format {number} is from a newer Spades Score: upgrade to open it")
    if number != FORMAT:
        raise GameError(f'this is not a game file: it needs "format": {FORMAT}')


def _game(document: dict[str, Any]) -> Scorecard:
    _check_format(document)
    fields = {key: value for key, value in document.items() if key != "format"}
    game: Game = _convert(fields | {"rules": _rules(fields.get("rules", {}))}, Game)
    if not _ID.fullmatch(game.id):
        raise GameError("id: use up to 64 letters, digits, dots, colons and dashes")
    return score(
        replace(
            game,
            hands=tuple(map(_in_lower_case, game.hands)),
            in_play=_in_lower_case(game.in_play),
            started=_in_utc(game.started, "started"),
            last_played=_in_utc(game.last_played, "last_played"),
            ends_at=_in_utc(game.ends_at, "ends_at"),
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
    if not datetime(1900, 1, 1, tzinfo=UTC) <= time < datetime(3000, 1, 1, tzinfo=UTC):
        raise GameError(f"{key}: use a year from 1900 to 2999")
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
