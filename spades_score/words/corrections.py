"""What differs between two states of a game, in words, for the list of corrections."""

from collections.abc import Iterator
from itertools import zip_longest

from spades_score.scoring.game import Entry, Game, Hand
from spades_score.scoring.rules import differences
from spades_score.scoring.scorer import table_lines
from spades_score.scoring.text import figure, quantity
from spades_score.words import wording

_STOPS = {None: "in play", "leader": "stopped, the leader wins", "draw": "stopped, a draw"}


def describe(before: Game, after: Game) -> list[str]:
    return [f"{what}: {old} → {new}" for what, old, new in _pairs(before, after) if old != new]


def _pairs(before: Game, after: Game) -> Iterator[tuple[str, str, str]]:
    for number, old, new in _changed_hands(before, after):
        for name, was, now in zip_longest(after.side_names, old, new, fillvalue=Entry()):
            yield f"Hand {number}, {name}", _entry(before, was), _entry(after, now)
    for old_name, new_name in zip(before.seat_names, after.seat_names, strict=True):
        yield "Player", old_name, new_name
    for name, *sides in zip(after.side_names, before.sides, after.sides, strict=True):
        starts = [
            f"{figure(s.start_score)} and {quantity(s.start_bags, after.rules.bag)}" for s in sides
        ]
        yield "Team name", sides[0].name or "none", sides[1].name or "none"
        yield f"Start for {name}", starts[0], starts[1]
    yield "Dealer", after.seat_names[before.dealer_seat], after.seat_names[after.dealer_seat]
    orders = ([after.seat_names[seat] for seat in g.seats_clockwise] for g in (before, after))
    yield "Clockwise", ", ".join(next(orders)), ", ".join(next(orders))
    yield "Rules", before.rules.name, after.rules.name
    yield "Table notes", before.rules.notes or "none", after.rules.notes or "none"
    for label, (old_value, new_value) in differences(before.rules, after.rules).items():
        yield label, old_value, new_value
    yield "Last hand", _last_hand(before), _last_hand(after)
    yield "Game", _STOPS[before.stopped], _STOPS[after.stopped]


def _changed_hands(before: Game, after: Game) -> Iterator[tuple[int, Hand, Hand]]:
    """By deal, since a hand taken out or put back renumbers the later ones."""
    old, new = (
        dict(zip(game.deal_numbers, (*game.hands, game.in_play), strict=True))
        for game in (before, after)
    )
    for deal in sorted(old | new):
        if old.get(deal, ()) != new.get(deal, ()):
            number = after.on_sheet(after.number_of(deal))
            yield number, old.get(deal, ()), new.get(deal, ())


def _entry(game: Game, entry: Entry) -> str:
    said = wording.said(entry) if entry.bids or entry.tricks else ""
    return (
        ", ".join(filter(None, [said, wording.why(table_lines(entry, game.rules.trick))]))
        or "nothing"
    )


def _last_hand(game: Game) -> str:
    return f"hand {game.on_sheet(game.last_hand)}" if game.last_hand else "not called"


def whole(game: Game, hand: Hand) -> str:
    """One hand, with all that could differ from another phone's."""
    sides = zip(game.side_names, hand, strict=False)
    return "; ".join(f"{name}: {_entry(game, entry)}" for name, entry in sides) or "deleted"
