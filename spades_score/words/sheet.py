"""The score sheet as plain data, ready to be drawn. static/js/words/sheet.js is its twin."""

from typing import Literal, NamedTuple

from spades_score.scoring.endings import set_limits
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import table_lines
from spades_score.scoring.text import figure, quantity, sentence
from spades_score.words import wording


class Cell(NamedTuple):
    said: str = ""
    why: str = ""
    total: str = ""
    flag: str = ""
    points: str = ""  # For where `why` has no room.


class Row(NamedTuple):
    kind: Literal["paper", "hand", "misdeal", "pending"]
    number: str
    hand_id: int  # A misdeal has the id of the hand after it, and paper has 0.
    cells: list[Cell]
    note: str = ""  # For a row with no cells.


def rows(card: Scorecard) -> list[Row]:
    game, found = card.game, _paper(card)
    for index, misdeals in enumerate(game.misdeals_before):
        hand_id, shown = game.hand_ids[index], str(game.on_sheet(index + 1))
        found += [Row("misdeal", "", hand_id, [], "Misdeal")] * misdeals
        if index < len(game.hands):
            found.append(Row("hand", shown, hand_id, _hand(card, index + 1)))
        elif any(cell.said for cell in _pending(card)):
            found.append(Row("pending", shown, hand_id, _pending(card)))
    return found


def _paper(card: Scorecard) -> list[Row]:
    game, rules, cells = card.game, card.game.rules, []
    for start in card.rows[0]:
        brought = [quantity(start.bags, rules.bag)] if start.bags and rules.has_bags else []
        if start.all_sets and set_limits(rules, start):
            brought.append(quantity(start.all_sets, "set"))
        cells.append(Cell("From paper", ", ".join(brought), figure(start.total)))
    if game.start_hands or any(cell.why or cell.total != "0" for cell in cells):
        return [Row("paper", str(game.start_hands or ""), 0, cells)]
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
