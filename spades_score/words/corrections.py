"""What differs between two states of a game, in words, for the list of changes."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from spades_score.scoring.game import Entry, Game, Hand
from spades_score.scoring.rules import differences
from spades_score.scoring.scorer import table_lines
from spades_score.scoring.text import capital, figure, listed, quantity
from spades_score.words import wording

_STOPS = {None: "in play", "leader": "stopped, the leader wins", "draw": "stopped, a draw"}


class Difference(NamedTuple):
    topic: str
    what: str
    old: object
    new: object


def describe(before: Game, after: Game) -> tuple[str, str]:
    """A heading, and a line for each difference. Bids and tricks that were only added give none."""
    compared = [*_hands(before, after), *_players(before, after), *_rules(before, after)]
    found = [each for each in compared if each.old != each.new]
    if not found:
        return "", ""
    topics = list(dict.fromkeys(each.topic for each in found))
    heading = listed(topics if len(topics) <= 3 else [*topics[:2], "more"])
    return heading, "\n".join(f"{capital(what)}: {old} → {new}" for _, what, old, new in found)


def _hands(before: Game, after: Game) -> Iterator[Difference]:
    for old_number, new_number in _paired(before, after):
        old = before.hand(old_number) if old_number else ()
        new = after.hand(new_number) if new_number else ()
        if old == new:
            continue
        name = f"hand {after.on_sheet(new_number or old_number)}"
        topic = f"the change to {name}" if new else f"the deletion of {name}"
        is_at_the_end = set(after.hand_ids[new_number:]).isdisjoint(before.hand_ids[:-1])
        if new and is_at_the_end and _only_fills_in(old, new):
            old, new = _rulings(old), _rulings(new)
        for side, was, now in zip_longest(after.side_names, old, new, fillvalue=Entry()):
            yield Difference(topic, f"{name}, {side}", _entry(before, was), _entry(after, now))
    yield Difference("a misdeal", "misdeals", len(before.misdeals), len(after.misdeals))
    yield Difference("the last hand", "last hand", _last_hand(before), _last_hand(after))
    yield Difference("the end", "game", _stop(before), _stop(after))


def _paired(before: Game, after: Game) -> Iterator[tuple[int, int]]:
    """Each hand's number in both games, the one in play included, or 0 where a game lacks it."""
    matcher = SequenceMatcher(None, before.hand_ids, after.hand_ids)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old, new = range(old_start + 1, old_end + 1), range(new_start + 1, new_end + 1)
        yield from zip_longest(old, new, fillvalue=0)


def _only_fills_in(old: Hand, new: Hand) -> bool:
    sides = zip(old, new, strict=False)
    return all(not was.tricks and was.bids in ((), now.bids) for was, now in sides)


def _rulings(hand: Hand) -> Hand:
    return tuple(replace(entry, bids=(), tricks=()) for entry in hand)


def _players(before: Game, after: Game) -> Iterator[Difference]:
    topic, names = "the players", after.seat_names
    for old, new in zip(before.seat_names, names, strict=True):
        yield Difference(topic, "player", old, new)
    for name, was, now in zip(after.side_names, before.sides, after.sides, strict=True):
        yield Difference(topic, "team name", was.name or "none", now.name or "none")
        scores = figure(was.start_score), figure(now.start_score)
        bags = quantity(was.start_bags, after.rules.bag), quantity(now.start_bags, after.rules.bag)
        sets = quantity(was.start_sets, "set"), quantity(now.start_sets, "set")
        yield from (Difference("the start", f"start for {name}", *x) for x in (scores, bags, sets))
    yield Difference("the start", "hands on paper", before.start_hands, after.start_hands)
    if len(before.hands) == len(after.hands):
        yield Difference("the date", "date", before.played_on or "none", after.played_on or "none")
        yield Difference("the deal", "dealer", names[before.dealer_seat], names[after.dealer_seat])
    orders = (", ".join(names[seat] for seat in g.seats_clockwise) for g in (before, after))
    yield Difference("the seats", "clockwise", *orders)


def _rules(before: Game, after: Game) -> Iterator[Difference]:
    old, new = before.rules, after.rules
    if old != new:
        yield Difference("the rules", "rules", old.name, new.name)
        yield Difference("the rules", "table notes", old.notes or "none", new.notes or "none")
        for label, values in differences(old, new).items():
            yield Difference("the rules", label, *values)
    ends = (f"{g.ends_at:%H:%M} UTC" if g.ends_at else "never" for g in (before, after))
    yield Difference("the clock", "time is up", *ends)


def _entry(game: Game, entry: Entry) -> str:
    said = wording.said(entry) if entry.bids or entry.tricks else ""
    ruled = wording.why(table_lines(entry, game.rules.trick))
    return ", ".join(filter(None, [said, ruled])) or "nothing"


def _stop(game: Game) -> str:
    if game.forfeit is None:
        return _STOPS[game.stopped]
    return f"a forfeit by {game.side_names[game.forfeit]}"


def _last_hand(game: Game) -> str:
    return f"hand {game.on_sheet(game.last_hand)}" if game.last_hand else "not called"
