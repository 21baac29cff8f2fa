"""The tally and the score sheet as plain data, ready to be drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from spades_score.scoring.endings import set_limits
from spades_score.scoring.game import Game
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import Standing, table_lines
from spades_score.scoring.text import figure, isolated, quantity, sentence, unfenced
from spades_score.words import wording

SIDE_ROOM, WINNER_ROOM = 16, 32  # In letters.
NEAR_PENALTY = 2  # In bags.


class Count(NamedTuple):
    text: str
    warn: bool
    meter: tuple[int, int] | None = None  # The bags held, and their limit.


class Tally(NamedTuple):
    title: str  # The side's name, or that it has won.
    total: str
    counts: list[Count]
    place: int  # In the result, from 1. Until there is one, 0.
    how: str  # How it won, if it has.


class Cell(NamedTuple):
    said: str = ""
    why: str = ""
    total: str = ""
    flag: str = ""
    points: str = ""  # For where `why` has no room.


class Row(NamedTuple):
    kind: Literal["paper", "hand", "misdeal", "pending"]
    number: str
    deal: int | None
    cells: list[Cell]
    note: str = ""  # For a row with no cells.


def short_names(names: Sequence[str], room: int) -> list[str]:
    """Each name in `room` letters: its start, else both its ends, else its start and a number."""
    plain, end = [unfenced(name) for name in names], room // 2

    def ways(name: str, place: int) -> list[str]:
        if len(name) <= room:
            return [name] * 3
        return [
            f"{name[: room - 1].rstrip()}…",
            f"{name[: room - end - 1]}…{name[-end:]}",
            f"{name[: room - 2]}…{place}",
        ]

    forms = [ways(name, place) for place, name in enumerate(plain, 1)]
    shorts = []
    for name, own in zip(plain, forms, strict=True):
        others = [form for other, form in zip(plain, forms, strict=True) if other != name]
        apart = (own[way] for way in (0, 1) if all(form[way] != own[way] for form in others))
        shorts.append(isolated(next(apart, own[2])))
    return shorts


def short_sides(game: Game, room: int = SIDE_ROOM) -> list[str]:
    """Partners are cut one by one, so that both show."""
    names, partners = game.side_names, short_names(game.seat_names, room // 2 - 1)
    shorts = short_names(names, room)
    for side, name in enumerate(names):
        if game.has_partners and not game.sides[side].name.strip() and len(unfenced(name)) > room:
            shorts[side] = " & ".join(partners[side :: len(names)])
    return shorts


def tally(card: Scorecard) -> list[Tally]:
    game, totals, tallies = card.game, card.totals, []
    ranked = sorted(range(len(totals)), key=lambda side: (side != card.winner, -totals[side]))
    for side, title in enumerate(short_sides(game)):
        counts, how = [] if card.ending else _counts(game.rules, card.now[side]), ""
        if side == card.winner:
            name = short_sides(game, WINNER_ROOM)[side]
            title, how = wording.verdict(card, name), wording.how_it_ended(card)
        place = ranked.index(side) + 1 if card.ending else 0
        tallies.append(Tally(title, figure(totals[side]), counts, place, how))
    return tallies


def draw(card: Scorecard) -> str:
    """How it came to a draw, if it has."""
    return wording.how_it_ended(card) if card.ending and card.winner is None else ""


def _counts(rules: Rules, now: Standing) -> list[Count]:
    counts, limit, bags = [], rules.bag_limit, quantity(now.bags, rules.bag)
    if limit is not None:
        is_near = now.bags > 0 and limit - now.bags <= NEAR_PENALTY
        counts.append(Count(bags, is_near, (min(now.bags, limit), limit)))
    elif rules.has_bags:
        counts.append(Count(bags, False))
    for sets, most, in_a_row in set_limits(rules, now):
        text = f"{sets} of {quantity(most, 'set')}{' in a row' if in_a_row and most > 1 else ''}"
        counts.append(Count(text, sets > 0 and sets + 1 >= most))
    return counts


def rows(card: Scorecard) -> list[Row]:
    game = card.game
    dealt = [Row("misdeal", "", deal, [], "Misdeal") for deal in game.misdeals]
    for number, deal in enumerate(game.deal_numbers, 1):
        shown = str(game.on_sheet(number))
        if number < game.next_number:
            dealt.append(Row("hand", shown, deal, _hand(card, number)))
        elif any(cell.said for cell in _pending(card)):
            dealt.append(Row("pending", shown, deal, _pending(card)))
    return _paper(card) + sorted(dealt, key=lambda row: row.deal or 0)


def _paper(card: Scorecard) -> list[Row]:
    game, rules, cells = card.game, card.game.rules, []
    for start in card.rows[0]:
        brought = [quantity(start.bags, rules.bag)] if start.bags and rules.has_bags else []
        if start.all_sets and set_limits(rules, start):
            brought.append(quantity(start.all_sets, "set"))
        cells.append(Cell("From paper", ", ".join(brought), figure(start.total)))
    if game.start_hands or any(cell.why or cell.total != "0" for cell in cells):
        return [Row("paper", str(game.start_hands or ""), None, cells)]
    return []


def _hand(card: Scorecard, number: int) -> list[Cell]:
    cells = []
    for side, breach in enumerate(card.flags(number)):
        said = wording.said(card.game.hand(number)[side], brief=True)
        cell = Cell(said, "After the end: not counted", flag=sentence(breach) if breach else "")
        if number <= card.played:
            lines, total = card.rows[number][side].lines, figure(card.rows[number][side].total)
            cell = Cell(said, wording.worked(lines), total, cell.flag, wording.result(lines))
        cells.append(cell)
    return cells


def _pending(card: Scorecard) -> list[Cell]:
    """A renege or agreed points count only once their hand has its tricks."""
    state = "Left out of the score" if card.ending else "To come"
    rulings = (table_lines(entry, card.game.rules.trick) for entry in card.game.in_play)
    return [Cell(state, wording.ruled(lines)) if lines else Cell() for lines in rulings]
