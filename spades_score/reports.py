"""Games and standings as text for elsewhere: a terminal, a program, a chat or a spreadsheet."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator

from spades_score.records.periods import Period
from spades_score.records.standings import Ranked
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import isolated, printable, quantity
from spades_score.words import rulebook, wording
from spades_score.words.columns import in_columns

CSV_COLUMNS = (
    "game", "started_utc", "rules", "hand", "side", "players", "bids", "contract", "tricks",
    "penalty_tricks", "adjust", "points", "total", "bags", "why", "result",
    "awarded_tricks", "forfeit",
)  # fmt: skip


def as_sheet(card: Scorecard) -> str:
    """A file is a stranger's text, so each line is made safe for the terminal."""
    game = card.game
    # Composed, so that an accent takes no column of its own.
    names = [printable(unicodedata.normalize("NFC", name)) for name in game.side_names]
    lines = [wording.headline(card), wording.under_headline(card)]
    lines.append(f"{rulebook.title(game.rules)}: {rulebook.one_line(game.rules)}")
    for row, sides in in_columns(card):
        lines += ["", "The start" if row.kind == "paper" else row.note or f"Hand {row.number}"]
        for name, side in zip(names, sides, strict=False):
            has_bags = side.bags and game.rules.has_bags
            bags = quantity(int(side.bags), game.rules.bag) if has_bags else ""
            flag = side.flag and f"[flagged: {side.flag}]"
            lines.append(
                f"  {name:<{max(map(len, names))}}  {side.said:<22}{side.points:>6}{side.total:>7}"
                f"  {bags:<11} {side.why}  {flag}".rstrip()
            )
    return "".join(f"{printable(line)}\n" for line in lines)


def as_json(card: Scorecard) -> str:
    hands = [
        [{"points": after.points, "total": after.total, "bags": after.bags} for after in row]
        for row in card.rows[1:]
    ]
    result = {"over": card.ending is not None, "winner": card.winner, "totals": card.totals}
    return json.dumps(result | {"bags": [side.bags for side in card.now], "hands": hands})


def as_chat(card: Scorecard) -> str:
    played = filter(None, [rulebook.title(card.game.rules), wording.duration(card.game)])
    return f"♠ {wording.headline(card)}\n{wording.under_headline(card)}\n{' · '.join(played)}"


def standings_as_chat(rows: Iterable[Ranked], order: str, title: str, period: Period) -> str:
    lines = [f"♠ {isolated(title)}: standings, {period.in_words}"]
    for rank, _, each in rows:
        points = quantity(each.points_for, "point").replace("-", "−")
        line = f"{each.name}: won {each.won} of {each.played} ({each.percent}%), {points}"
        line += f", margin {each.margin}" if order == "margin" else ""
        lines.append(f"{rank}. {line}" if rank else line)
    return "\n".join(lines)


def as_csv(cards: Iterable[Scorecard]) -> bytes:
    """One row a side a hand. The byte-order mark is how Excel knows that it is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(CSV_COLUMNS)
    for number, card in enumerate(cards, 1):
        writer.writerows(map(_inert, (number, *row)) for row in _csv_rows(card))
    return file.getvalue().encode("utf-8-sig")


def _csv_rows(card: Scorecard) -> Iterator[tuple[object, ...]]:
    game, names = card.game, card.game.side_names
    started = game.played_on or (game.started and f"{game.started:%Y-%m-%d %H:%M}")
    for number, side, cells in _csv_hands(card):
        players = " & ".join(filter(None, game.sides[side].players))
        awarded = number and game.hand(number - game.start_hands)[side].awarded_tricks
        yield (
            started,
            game.rules.name,
            number,
            names[side],
            players,
            *cells,
            _result(card, side),
            awarded,
            "yes" if side == card.forfeit else None,
        )


def _csv_hands(card: Scorecard) -> Iterator[tuple[int | None, int, tuple[object, ...]]]:
    """Each row's hand, its side, and its cells from `bids` to `why`."""
    game = card.game
    if card.ending and not game.hands:
        why = "from paper" if any(card.totals) else "no hand was scored"
        for side, start in enumerate(card.now):
            yield None, side, (*[None] * 6, start.total, start.bags, why)
    for number, hand in enumerate(game.hands, 1):
        for side, entry in enumerate(hand):
            scored: tuple[object, ...] = (None, None, None, "after the end: not counted")
            if number <= card.played:
                after = card.rows[number][side]
                scored = (after.points, after.total, after.bags, wording.why(after.lines))
            said = wording.bids(entry), entry.contract if entry.bids else None, entry.won
            yield game.on_sheet(number), side, (*said, entry.penalty_tricks, entry.adjust, *scored)


def _result(card: Scorecard, side: int) -> str:
    if card.has_lost(side):
        return "lost"
    if card.winner is None:
        return "draw" if card.ending else "unfinished"
    return "won"


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
