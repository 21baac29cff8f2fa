"""Bytes to JSON values, within the limits, with each fault put in plain words."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Raw, Struct

from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import MAX_HANDS

MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
MAX_GAME_MB = 5
MAX_GAME_BYTES = MAX_GAME_MB * 2**20
# Each may open a list or an object, which is slow to build. A game's notes could hold 400,000.
_MAX_BRACKETS = 500_000

_NOT_UTF8 = "this is not UTF-8 text: save the file as UTF-8"
_KEY = re.compile(rb'"(\w+)"\s*:')  # Inside a string, a quote would have its backslash.
_PLACE = re.compile(r"\.?(?:hands\[(\d+)\](?:\[(\d+)\])?|sides\[(\d+)\])?\.?(.*)")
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


class LongLists(Struct):
    """The long parts of a scorebook file, found but not read: that could fill the memory."""

    games: Raw = Raw()
    house_rules: Raw = Raw()
    unreadable: Raw = Raw()


def skim(data: bytes | str) -> tuple[bytes, LongLists]:
    """Checks that a file is one JSON object. Gives it as UTF-8, and its long lists."""
    if len(data) > MAX_FILE_BYTES:
        raise GameError(f"a file can be {MAX_FILE_MB} MB at most")
    with _in_plain_words():
        text = data.encode() if isinstance(data, str) else data
        if (encoding := json.detect_encoding(text)) != "utf-8":
            text = text.decode(encoding).encode()
    if not re.match(rb"\s*\{", text):
        raise GameError(_what_it_is_instead(text))
    return text, decode(text, LongLists)


def parse(text: bytes) -> dict[str, Any]:
    """One game, one rule set, or a scorebook without its long lists."""
    text = within_limit(text)
    document: dict[str, Any] = decode(text, dict)
    # Of two "hands", only the last is kept, so a key that went missing was given twice.
    lost = Counter(_KEY.findall(text)) - Counter(_KEY.findall(msgspec.json.encode(document)))
    if keys := [key.decode() for key in lost]:
        outermost = next((key for key in keys if key in document), keys[0])
        raise GameError(f"the key {outermost[:40]!a} is given twice")
    return document


def within_limit(text: bytes) -> bytes:
    """Blank space does not count."""
    if len(text) > MAX_GAME_BYTES:
        text = msgspec.json.format(text, indent=-1)
    if len(text) > MAX_GAME_BYTES or text.count(b"[") + text.count(b"{") > _MAX_BRACKETS:
        raise GameError(f"a game can have {MAX_HANDS} hands and take {MAX_GAME_MB} MB at most")
    return text


def decode(text: bytes | Raw, kind: Any, within: str = "") -> Any:
    try:
        with _in_plain_words(within):
            return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise GameError(_syntax_fault(bytes(text), error)) from error


def convert(value: Any, kind: Any, within: str = "") -> Any:
    with _in_plain_words(within):
        return msgspec.convert(value, kind)


@contextmanager
def _in_plain_words(within: str = "") -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise GameError(_NOT_UTF8) from error
    except RecursionError as error:
        raise GameError("the JSON is nested too deeply") from error
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        for term, plain in _TYPES.items():
            cause = cause.replace(term, plain)
        place = ", ".join(filter(None, [within, *_place(path.rstrip("`"))]))
        cause = cause[:1].lower() + cause[1:200]
        raise GameError(f"{place}: {cause}" if place else cause) from error


def _place(path: str) -> list[str]:
    """`.hands[2][0].bids` is hand 3, side 1, bids."""
    match = _PLACE.match(path)
    if match is None:
        return []
    *indexes, rest = match.groups()
    named = zip(("hand", "side", "side"), indexes, strict=True)
    return [*(f"{noun} {int(i) + 1}" for noun, i in named if i), rest.partition("[")[0]]


def _what_it_is_instead(text: bytes) -> str:
    start = text.lstrip()[:1000].decode(errors="replace")
    if not start:
        return "the file is empty"
    if re.match(r"[^\[\x00-\x08\n]*[,;\t]", start):
        return "this looks like CSV, which cannot be imported: use a game or scorebook file (.json)"
    return f"this is not a game file, which is JSON and begins with {{, not {start[:10]!a}"


def _syntax_fault(text: bytes, error: msgspec.DecodeError) -> str:
    if "UTF-8" in str(error):
        return _NOT_UTF8
    if not (found := re.search(r": (.*) \(byte (\d+)\)", str(error))):
        return "this is not valid JSON: the file is cut short"
    at = int(found[2])
    line, column = text.count(b"\n", 0, at) + 1, at - text.rfind(b"\n", 0, at)
    return f"this is not valid JSON: {found[1]} (line {line}, near column {column})"
