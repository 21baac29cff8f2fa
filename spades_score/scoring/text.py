"""The limits on what people type, and the small spellings that every message shares."""

import re
import unicodedata
from collections.abc import Sequence

MAX_NAME = 40
MAX_NOTE = 500

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Unicode's right-to-left blocks, and the marks that turn text.
_TURNS_TEXT = re.compile(
    "[\u0590-\u08ff\u200f\u202a-\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_MOVES_A_TERMINAL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def name_fault(name: str) -> str | None:
    if len(name) > MAX_NAME:
        return f"a name can have {MAX_NAME} characters, and this has {len(name)}"
    if "\n" in name or _UNPRINTABLE.search(name):
        return "a name cannot hold line breaks or control characters"
    return None


def note_fault(note: str) -> str | None:
    if len(note) > MAX_NOTE:
        return f"a note can have {MAX_NOTE} characters, and this has {len(note)}"
    if _UNPRINTABLE.search(note):
        return "a note cannot hold control characters"
    return None


def name_key(name: str) -> str:
    """What makes "ana" and "Ana " one name, and D'Arcy whichever apostrophe a keyboard gives."""
    plain = re.sub("[\u2018\u2019\u02bc\u2032\u00b4`]", "'", name)
    return " ".join(unicodedata.normalize("NFKC", plain).casefold().split())


def isolated(text: str) -> str:
    """Fence in right-to-left text, which would reorder the figures beside it."""
    if not _TURNS_TEXT.search(text):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def unfenced(text: str) -> str:
    return re.sub("[\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}]", "", text)


def printable(line: str) -> str:
    """One line for a terminal: whatever could break, move or turn it is spelled out."""
    return _MOVES_A_TERMINAL.sub(lambda found: ascii(found[0])[1:-1], unfenced(line))


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def quantity(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capital(text)}."
