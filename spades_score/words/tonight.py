"""An evening's games: who has won how many, and the results as text for a chat.

static/js/words/tonight.js is its twin.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import figure, isolated, name_key, quantity
from spades_score.words.wording import against, by_forfeit


class Result(Struct):
    """A game's score, as plain data. Each list has one item a side."""

    names: Sequence[str]  # As the table shows them.
    players: Sequence[Sequence[str]]  # As typed.
    totals: Sequence[int]
    winner: int | None
    forfeit: int | None


class Line(NamedTuple):
    who: str
    wins: int


def result_of(card: Scorecard) -> Result:
    game = card.game
    players = [side.players for side in game.sides]
    return Result(game.side_names, players, card.totals, card.winner, card.forfeit)


def tally(results: Sequence[Result]) -> list[Line]:
    """Everyone who played, the most wins first. Those with none share the last line."""
    lines = [
        Line(_called(people, sat, results), sum(results[game].winner == side for game, side in sat))
        for sat, people in _always_together(results).items()
    ]
    winners = sorted((line for line in lines if line.wins), key=lambda line: -line.wins)
    others = ", ".join(line.who for line in lines if not line.wins)
    return [*winners, Line(others, 0)] if others else winners


def as_chat(results: Sequence[Result], night: str = "Tonight") -> str:
    """Each game's result, in the order given, and then the tally."""
    games = [f"{number}. {_told(result)}" for number, result in enumerate(results, 1)]
    wins = [f"{who}: {quantity(wins, 'win')}" for who, wins in tally(results)]
    return "\n".join([f"♠ {night}, {quantity(len(results), 'game')}", *games, "", *wins])


_Sat = tuple[tuple[int, int], ...]  # Each game that someone played, with their side in it.


def _people(result: Result, side: int) -> list[str]:
    """A side with no player named is known by its own name."""
    named = [isolated(name.strip()) for name in result.players[side] if name.strip()]
    return named or [result.names[side]]


def _always_together(results: Sequence[Result]) -> dict[_Sat, list[str]]:
    """The people, as first spelt, grouped by where they sat."""
    people: dict[str, tuple[str, list[tuple[int, int]]]] = {}
    for game, result in enumerate(results):
        for side in range(len(result.names)):
            for name in _people(result, side):
                people.setdefault(name_key(name), (name, []))[1].append((game, side))
    groups: dict[_Sat, list[str]] = {}
    for name, sat in people.values():
        groups.setdefault(tuple(dict.fromkeys(sat)), []).append(name)
    return groups


def _called(people: list[str], sat: _Sat, results: Sequence[Result]) -> str:
    """By their side's name, if they were the whole side and it never had another."""
    names = {results[game].names[side] for game, side in sat}
    game, side = sat[0]
    is_whole = len(people) == len(_people(results[game], side))
    return names.pop() if is_whole and len(names) == 1 else " & ".join(people)


def _told(result: Result) -> str:
    names, totals, winner = result.names, result.totals, result.winner
    if winner is not None:
        return f"{names[winner]} beat {against(names, totals, winner, result.forfeit)}"
    sides = sorted(range(len(names)), key=lambda side: -totals[side])
    scores = ", ".join(f"{names[side]} {figure(totals[side])}" for side in sides)
    return f"A draw: {scores}{by_forfeit(names, result.forfeit)}"
