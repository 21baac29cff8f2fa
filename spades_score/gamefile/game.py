"""One game, and its rules."""

import hashlib
import re
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from spades_score.gamefile.parsing import convert, parse, skim
from spades_score.scoring.game import Game, Hand
from spades_score.scoring.presets import BEFORE_MENDING, PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import MAX_HANDS, OPTIONS, Rules
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.scoring.text import listed, name_key

FORMAT = 1
YEARS = range(1900, 3000)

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


def write_game(game: Game) -> str:
    return msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(game)}).decode()


def write_rules(rules: Rules) -> str:
    return msgspec.json.encode(rules).decode()


def read_game(data: bytes | str) -> Scorecard:
    text, lists = skim(data)
    if lists.games:
        raise GameError("this is a whole scorebook, not one game: import it in the app")
    return _game(parse(text))


def read_rules(text: bytes | str) -> Rules:
    return _rules(parse(text.encode() if isinstance(text, str) else text))


def read_with_id(text: bytes) -> Scorecard:
    """A game that has no id is given the same one in every release, so that it comes in once.

    A newer option counts only where the file makes it differ from its preset, as that first was.
    """
    document = parse(text)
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


def check_format(document: dict[str, Any]) -> None:
    number = convert(document.get("format", 0), int, "format")
    if number > FORMAT:
        raise GameError(f"format {number} is from a newer Spades Score: upgrade to open it")
    if number != FORMAT:
        raise GameError(f'this is not a game file: it needs "format": {FORMAT}')


def _game(document: dict[str, Any]) -> Scorecard:
    check_format(document)
    if isinstance(hands := document.get("hands"), list) and len(hands) > MAX_HANDS:
        raise GameError(f"a game can have {MAX_HANDS} hands, and this has {len(hands):,}")
    fields = {key: value for key, value in document.items() if key != "format"}
    game: Game = convert(fields | {"rules": _rules(fields.get("rules", {}))}, Game)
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
        for key, value in convert(document, dict[str, Any], "rules").items()
    }
    for key in given:
        if key not in OPTIONS and key not in ("preset", "name", "notes"):
            raise GameError(f"rules: unknown option {key[:40]!a}")
    preset = convert(given.get("preset", "classic"), str, "rules, preset")
    if preset not in PRESETS:
        raise GameError(f"rules: unknown preset {preset[:40]!a}: use {listed([*PRESETS], 'or')}")
    if given.get("name") == "":
        del given["name"]
    if given.keys() >= set(_FIRST_RULES):  # The first release wrote out all that it played by.
        given = BEFORE_MENDING.get(preset, {}) | given
    rules: Rules = convert(vars(PRESETS[preset]) | given, Rules, "rules")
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
