"""The tally and the score sheet as plain data, ready to be drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from spades_score.scoring.endings import set_limits
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import Line, LineKind, Standing, table_lines
from spades_score.scoring.text import figure, isolated, quantity, sentence, signed, unfenced
from spades_score.words.wording import said

SIDE_ROOM, PARTNER_ROOM = 16, 7  # In letters.
NEAR_PENALTY = 2  # In bags.


class Count(NamedTuple):
    text: str
    warn: bool


class Tally(NamedTuple):
    name: str
    short: str
    total: str
    progress: int | None  # The way to the target, in percent.
    lines: list[Count]


class Cell(NamedTuple):
    said: str = ""
    why: str = ""
    total: str = ""
    flag: str = ""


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


def tally(card: Scorecard) -> list[Tally]:
    game, target = card.game, card.game.rules.win_score
    names, partners = game.side_names, short_names(game.seat_names, PARTNER_ROOM)
    tallies = []
    for side, cut in enumerate(short_names(names, SIDE_ROOM)):
        # Partners are cut one by one, so that both show.
        is_pair = game.has_partners and not game.sides[side].name.strip()
        is_long = len(unfenced(names[side])) > SIDE_ROOM
        short = " & ".join(partners[side :: len(names)]) if is_pair and is_long else cut
        total = card.now[side].total
        progress = None if target is None else min(max(100 * total // target, 0), 100)
        counts = _counts(game.rules, card.now[side])
        lines = [Count(text, warn and not card.ending) for text, warn in counts]
        tallies.append(Tally(names[side], short, figure(total), progress, lines))
    return tallies


def _counts(rules: Rules, now: Standing) -> list[Count]:
    counts, limit = [], rules.bag_limit
    if rules.has_bags and not now.bags:
        counts.append(Count(f"No {rules.bag}s", False))
    elif limit is not None:
        counts.append(
            Count(f"{now.bags} of {quantity(limit, rules.bag)}", limit - now.bags <= NEAR_PENALTY)
        )
    elif rules.has_bags:
        counts.append(Count(quantity(now.bags, rules.bag), False))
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
        why, total = "After the end: not counted", ""
        if number <= card.played:
            after = card.rows[number][side]
            why, total = _scored(after), figure(after.total)
        entry = card.game.hand(number)[side]
        cells.append(Cell(said(entry, brief=True), why, total, sentence(breach) if breach else ""))
    return cells


def _pending(card: Scorecard) -> list[Cell]:
    """A renege or agreed points count only once their hand has its tricks."""
    state = "Left out of the score" if card.ending else "To come"
    rulings = (table_lines(entry, card.game.rules.trick) for entry in card.game.in_play)
    return [Cell(state, _reasons(lines)) if lines else Cell() for lines in rulings]


def _scored(after: Standing) -> str:
    """Such as "+50", "+43 with 3 bags" and "+151 nil, 1 bag"."""
    lines = [line for line in after.lines if line.reason != "made"]
    points = signed(after.points) if after.points else "+0"
    if not lines:
        return points
    leads = lines[0].kind in (LineKind.UNBID, LineKind.MADE, LineKind.SET, LineKind.NIL)
    joint = " " if leads else ", " if lines[0].kind is LineKind.RENEGE else " with "
    return points + joint + _reasons(lines)


def _reasons(lines: Sequence[Line]) -> str:
    """Only what cannot be told from the bid is given its figure."""
    priced = (LineKind.BAG_PENALTY, LineKind.ADJUSTMENT)
    return ", ".join(
        f"{signed(line.points)} {line.reason}"
        if line.points and line.kind in priced
        else line.reason
        for line in lines
    )
