"""The score sheet in full, a column for each fact, for paper and the terminal."""

from typing import NamedTuple

from spades_score.scoring.endings import is_boston
from spades_score.scoring.game import Game
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import figure, signed
from spades_score.words import sheet, wording


class Columns(NamedTuple):
    """One side's part of a row, as ready text."""

    bids: str = ""
    took: str = ""
    why: str = ""
    points: str = ""
    bags: str = ""
    total: str = ""
    flag: str = ""
    said: str = ""  # The bids and what was taken, as one phrase.


def in_columns(card: Scorecard) -> list[tuple[sheet.Row, list[Columns]]]:
    return [
        (row, [_columns(card, row, side) for side in range(len(row.cells))])
        for row in sheet.rows(card)
    ]


def remark(game: Game, row: sheet.Row, side: int) -> str:
    """Who bid each nil, and a Boston by that word."""
    if row.kind != "hand":
        return ""
    entry, seats = game.hand(game.number_of(row.hand_id))[side], game.seats_of(side)
    nils = entry.nils if game.has_partners else []
    said = [f"{game.seat_names[seats[place]]} bid {bid}" for place, bid, _ in nils]
    return ", ".join([*said, "A Boston"] if is_boston(game, entry) else said)


def _columns(card: Scorecard, row: sheet.Row, side: int) -> Columns:
    game, cell = card.game, row.cells[side]
    if row.kind != "hand":
        return Columns(why=": ".join(filter(None, [cell.said, cell.why])), total=cell.total)
    number = game.number_of(row.hand_id)
    entry = game.hand(number)[side]
    recorded = Columns(
        wording.bids(entry), wording.took(entry), cell.why, flag=cell.flag, said=wording.said(entry)
    )
    if number > card.played:
        return recorded
    after = card.rows[number][side]
    return recorded._replace(
        why=wording.why(after.lines),
        points=signed(after.points),
        bags=str(after.bags),
        total=figure(after.total),
    )
