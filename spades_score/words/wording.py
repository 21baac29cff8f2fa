"""Hands and results in the table's words."""

from collections.abc import Sequence

from spades_score.scoring.endings import Reason, has_reached_target, is_out, is_out_on_sets, leader
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.scorecard import Scorecard, comeback
from spades_score.scoring.scorer import Line, LineKind
from spades_score.scoring.text import capital, count, figure, listed, signed


def bids(entry: Entry) -> str:
    return "+".join(capital(str(bid)) for bid in entry.bids) or "No bid"


def said(entry: Entry) -> str:
    """Such as "4+3, won 9". A failed nil shows whose tricks were whose."""
    if not entry.tricks:
        return bids(entry)
    failed = any(tricks for _, _, tricks in entry.nils)
    return f"{bids(entry)}, won {'+'.join(map(str, entry.tricks)) if failed else entry.won}"


def why(lines: Sequence[Line]) -> str:
    """A hand's lines as one sum, such as "100 nil + 50 + 1 bag"."""
    if len(lines) == 1 and lines[0].kind in (LineKind.MADE, LineKind.SET):
        return lines[0].reason
    text = ""
    for line in lines:
        term = _term(line)
        if not text:
            text = f"−{term}" if line.points < 0 else term
        else:
            text += f", {term}" if not line.points else f" {'+' if line.points > 0 else '−'} {term}"
    return text


def _term(line: Line) -> str:
    size = abs(line.points)
    if line.reason == "made":
        return str(size)
    if line.kind is LineKind.BAGS:
        return f"{size} for {line.reason}" if line.points < 0 else line.reason
    return f"{size} {line.reason}" if size or line.kind is LineKind.UNBID else line.reason


def _verb(game: Game, plural: str, singular: str) -> str:
    return plural if game.has_partners else singular


def news(card: Scorecard) -> str:
    """The last hand's sets, nils and bag penalties, to be announced."""
    game, events = card.game, []
    hand, row = game.hand(card.played), card.now
    for side, name in enumerate(game.side_names):
        for place, bid, tricks in hand[side].nils:
            player = game.seat_names[game.seats_of(side)[place]]
            events.append(f"{player} {'failed' if tricks else 'made'} {bid}.")
        for line in row[side].lines:
            if line.kind is LineKind.SET:
                events.append(f"{name} {_verb(game, 'are', 'is')} set.")
            elif line.kind is LineKind.BAG_PENALTY:
                events.append(f"Bag penalty for {name}: {signed(line.points)}.")
    return " ".join(events)


def standings(card: Scorecard) -> str:
    pairs = zip(card.game.side_names, card.totals, strict=True)
    return ", ".join(f"{name} {figure(total)}" for name, total in pairs)


def verdict(card: Scorecard) -> str:
    if card.winner is None:
        return "A draw" if card.ending else "In progress"
    return f"{card.game.side_names[card.winner]} {_verb(card.game, 'win', 'wins')}"


def headline(card: Scorecard) -> str:
    """Such as "Ana & Cy beat Ben & Di, 522 to 424"."""
    game, totals = card.game, card.totals
    sides = range(len(totals))
    first = card.winner if card.ending else leader(card.now, sides)
    if first is None:
        return f"{'A draw' if card.ending else 'Level'}: {standings(card)}"
    others = sorted((side for side in sides if side != first), key=lambda side: -totals[side])
    verb = "beat" if card.ending else _verb(game, "lead", "leads")
    return (
        f"{game.side_names[first]} {verb} {listed([game.side_names[side] for side in others])}, "
        f"{figure(totals[first])} to {listed([figure(totals[side]) for side in others])}"
    )


def how_it_ended(card: Scorecard) -> str:
    if card.ending is None:
        return "Unfinished"
    rules, behind = card.game.rules, comeback(card)
    match card.ending.reason:
        case Reason.BOSTON:
            text = "A Boston: every trick of the hand"
        case Reason.OUT:
            text = _who_is_out(card)
        case Reason.TARGET:
            alone = sum(has_reached_target(rules, standing) for standing in card.now) == 1
            text = f"{'First to' if alone else 'Highest past'} {rules.win_score}"
        case Reason.HAND_LIMIT | Reason.LAST_HAND:
            text = f"Ahead after {count(card.played, 'hand')}"
        case Reason.STOPPED:
            text = "Stopped early" if card.winner is None else "Ahead when play stopped"
    came_back = behind and card.ending.reason is not Reason.OUT
    return f"{text}, from {behind} behind" if came_back else text


def _who_is_out(card: Scorecard) -> str:
    rules, causes = card.game.rules, []
    for name, standing in zip(card.game.side_names, card.now, strict=True):
        if is_out_on_sets(rules, standing):
            in_a_row = " in a row" if rules.sets_in_a_row and standing.sets > 1 else ""
            causes.append(f"{name} went out on {count(standing.sets, 'set')}{in_a_row}")
        elif is_out(rules, standing):
            causes.append(f"{name} went out at {figure(standing.total)}")
    return "; ".join(causes)


def length(card: Scorecard) -> str:
    """Such as "9 hands · 52 min". A game left overnight has no useful duration."""
    game, hands = card.game, count(card.played, "hand")
    if not (game.started and game.last_played):
        return hands
    minutes = round((game.last_played - game.started).total_seconds() / 60)
    return f"{hands} · {minutes} min" if 0 < minutes < 12 * 60 else hands
