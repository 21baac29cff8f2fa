"""Hands and results in the table's words."""

import re
from collections.abc import Sequence

from spades_score.scoring import endings
from spades_score.scoring.endings import Reason
from spades_score.scoring.game import US_AND_THEM, Entry, Game
from spades_score.scoring.scorecard import Scorecard, comeback
from spades_score.scoring.scorer import Line, LineKind, counted_tricks
from spades_score.scoring.text import capital, figure, listed, quantity, signed

WORTH_TELLING = 50  # The smallest comeback that the result mentions.


def bids(entry: Entry) -> str:
    return "+".join(capital(str(bid)) for bid in entry.bids) or "No bid"


def said(entry: Entry, brief: bool = False) -> str:
    """Such as "Bid 4+3, took 9", or in brief "Bid 7, took 9". A failed nil shows who took what."""
    bid = bids(entry)
    if entry.bids and not entry.has_nil and not entry.is_blind_bid:
        bid = f"Bid {entry.contract if brief else bid}"
    if not entry.tricks:
        return bid
    return f"{bid}, took {took(entry)}"


def took(entry: Entry) -> str:
    return "+".join(map(str, entry.tricks)) if entry.nil_tricks else str(entry.won)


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


def worked(lines: Sequence[Line]) -> str:
    """The sum with its result: "40 + 3 bags − 100 penalty = −57", or for one term "Set: −70".

    What is worth nothing follows as a remark, and so does a note, which may hold figures too.
    """
    terms, remarks = [], []
    for line in lines:
        reason, _, note = line.reason.partition(": ")
        if line.points:
            terms.append(line._replace(reason=reason))
        if remark := note if line.points else line.reason.removeprefix("for "):
            remarks.append(remark)
    text = result(lines)
    if len(terms) > 1:
        working = why([_in_a_sum(term) for term in terms])
        text = re.sub("([+−=]) ", "\\1\N{NO-BREAK SPACE}", f"{working} = {text}")
    elif terms and terms[0].reason != "made":
        text = f"{capital(terms[0].reason.removeprefix('for '))}: {text}"
    return ", ".join([text, *(remark for remark in remarks if remark != "made")])


def result(lines: Sequence[Line]) -> str:
    points = sum(line.points for line in lines)
    return signed(points) if points else "+0"


def ruled(lines: Sequence[Line]) -> str:
    """Rulings that are in no sum yet."""
    return ", ".join(f"{signed(x.points)} {x.reason}" if x.points else x.reason for x in lines)


def _in_a_sum(line: Line) -> Line:
    """A comma would look like a remark."""
    reason = "penalty" if line.kind is LineKind.BAG_PENALTY else line.reason
    return line._replace(reason=re.sub(", (.*)", r" (\1)", reason))


def _term(line: Line) -> str:
    size = abs(line.points)
    if line.reason == "made":
        return str(size)
    if line.kind is LineKind.BAGS:
        return f"{size} for {line.reason}" if line.points < 0 else line.reason
    return f"{size} {line.reason}" if size or line.kind is LineKind.UNBID else line.reason


def standings(card: Scorecard) -> str:
    pairs = zip(card.game.side_names, card.totals, strict=True)
    return ", ".join(f"{name} {figure(total)}" for name, total in pairs)


def verdict(card: Scorecard) -> str:
    """Such as "Ana & Cy win" and "Ana wins", but "A win for Us"."""
    if card.winner is None:
        return "A draw" if card.ending else "In progress"
    name = card.game.side_names[card.winner]
    if name in US_AND_THEM:
        return f"A win for {name}"
    return f"{name} {'win' if card.game.has_partners else 'wins'}"


def headline(card: Scorecard) -> str:
    """Such as "Ana & Cy beat Ben & Di, 522 to 424"."""
    names, totals = card.game.side_names, card.totals
    first = card.winner if card.ending else endings.leader(card.now, range(len(totals)))
    if first is None:
        state = "A draw" if card.ending else "Level"
        return f"{state}: {standings(card)}{by_forfeit(names, card.forfeit)}"
    others = against(names, totals, first, card.forfeit)
    if names[first] in US_AND_THEM and len(names) == 2:
        return f"A {'win' if card.ending else 'lead'} for {names[first]} over {others}"
    verb = "beat" if card.ending else "lead" if card.game.has_partners else "leads"
    return f"{names[first]} {verb} {others}"


def against(names: Sequence[str], totals: Sequence[int], first: int, forfeit: int | None) -> str:
    """Such as "Ben & Di, 522 to 424". The score of a side that forfeits decides nothing."""
    others = sorted(
        set(range(len(names))) - {first, forfeit}, key=lambda side: (-totals[side], side)
    )
    if forfeit is not None and not others:
        return f"{names[forfeit]} by forfeit"
    scores = f"{figure(totals[first])} to {listed([figure(totals[side]) for side in others])}"
    return f"{listed([names[side] for side in others])}, {scores}{by_forfeit(names, forfeit)}"


def by_forfeit(names: Sequence[str], side: int | None) -> str:
    return "" if side is None else f" (a forfeit by {names[side]})"


def under_headline(card: Scorecard) -> str:
    """How the game ended. The headline has already named a forfeit."""
    if card.forfeit is None:
        return how_it_ended(card)
    return f"Play stopped after {_hands(card)}" if card.played else "No hand was played"


def how_it_ended(card: Scorecard) -> str:
    """The reason for the result, with the number of hands."""
    game, hands = card.game, _hands(card)
    match card.ending and card.ending.reason:
        case Reason.BOSTON:
            number = game.on_sheet(card.played)
            return f"A Boston in hand {number}: all {quantity(game.tricks, game.rules.trick)}"
        case Reason.OUT:
            return f"{capital(_who_is_out(card))} after {hands}"
        case Reason.TARGET:
            return f"{_how_it_was_reached(card)}, in {hands}"
        case Reason.HAND_LIMIT:
            return f"Ahead after {hands}"
        case Reason.LAST_HAND:
            call = "Time" if _ran_out_of_time(game) else "Last hand"
            return f"{call} was called: ahead after {hands}"
        case Reason.FORFEIT:
            when = f", after {hands}" if card.played else ""
            return f"A forfeit by {game.side_names[game.forfeit or 0]}{when}"
        case Reason.STOPPED if card.played:
            stop = "Stopped early" if card.winner is None else "Ahead when play stopped"
            return f"{stop}, after {hands}{_lead_in_a_draw(card)}"
        case Reason.STOPPED:
            is_result = game.played_on or endings.is_decided_at_start(game)
            return "A result from paper" if is_result else "Stopped before a hand was scored"
        case _:
            return f"Unfinished after {hands}" if card.played else "Unfinished"


def _hands(card: Scorecard) -> str:
    """A game from paper may not know how many came before."""
    game = card.game
    unknown = not game.start_hands and any(side.start_score for side in game.sides)
    return quantity(game.on_sheet(card.played), "more hand" if unknown else "hand")


def _lead_in_a_draw(card: Scorecard) -> str:
    """A draw that the table called stands, even once a correction has put a side ahead."""
    first, second = sorted(card.totals, reverse=True)[:2]
    if card.winner is not None or first == second:
        return ""
    name = card.game.side_names[card.totals.index(first)]
    return f", and still a draw with {name} {first - second} ahead"


def _how_it_was_reached(card: Scorecard) -> str:
    rules, behind = card.game.rules, comeback(card)
    if sum(endings.has_reached_target(rules, standing) for standing in card.now) > 1:
        return f"Highest of the sides past {rules.win_score}"
    return f"From {behind} behind" if behind >= WORTH_TELLING else f"First to {rules.win_score}"


def _ran_out_of_time(game: Game) -> bool:
    """A table with a clock may still call the last hand early."""
    if game.ends_at and game.last_played:
        return game.last_played >= game.ends_at
    return game.rules.minutes is not None


def _who_is_out(card: Scorecard) -> str:
    game, rules, causes = card.game, card.game.rules, []
    hand = game.hand(card.played)
    for side, standing in enumerate(card.now):
        reached = [each for each in endings.set_limits(rules, standing) if each.sets >= each.limit]
        if reached:
            sets, _, in_a_row = reached[0]
            cause = quantity(sets, "set") + (" in a row" if in_a_row and sets > 1 else "")
        elif endings.is_out(rules, standing):
            cause = f"falling to {figure(standing.total)}"
        elif side in endings.short_in_first_hand(game, card.played, hand):
            cause = f"taking {quantity(counted_tricks(rules, hand[side]), rules.trick)}"
        else:
            continue
        causes.append(f"{cause} put {game.side_names[side]} out")
    return " and ".join(causes)


def duration(game: Game) -> str:
    """Such as "52 minutes". A game left overnight has no useful one."""
    if not (game.started and game.last_played):
        return ""
    minutes = round((game.last_played - game.started).total_seconds() / 60)
    return quantity(minutes, "minute") if 0 < minutes < 12 * 60 else ""
