"""An evening's games: who has won how many, and the results as text for the group's chat.

static/js/words/tonight.js is its twin.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import figure, isolated, listed, name_key, quantity

WELL_AHEAD = 3  # Hands.


class Result(Struct):
    """A game's score, as plain data. Each list has one item a side."""

    names: Sequence[str]  # As the table shows them.
    players: Sequence[Sequence[str]]  # As typed.
    totals: Sequence[int]
    winner: int | None


class Played(Result):
    """A game of a night, finished or not, as phones are told it."""

    uid: str
    key: str
    version: int
    place: int  # From 0. Two games that were begun side by side share one.
    hands: int
    is_over: bool
    is_dated: bool  # A result from paper with a date of its own is no part of tonight.


class Line(NamedTuple):
    who: str
    wins: int


class Summary(NamedTuple):
    title: str
    lines: list[Line]
    chat: str


class Elsewhere(NamedTuple):
    game: Played
    label: str
    score: str


def result_of(card: Scorecard) -> Result:
    game = card.game
    return Result(game.side_names, [side.players for side in game.sides], card.totals, card.winner)


def summary(night: Sequence[Played], this: Played) -> Summary | None:
    """For a game's end screen, unless it is all that the night has had."""
    results = [game for game in night if game.is_over and not game.is_dated]
    if not (this.is_over and results) or (this.place == 0 and results == [this]):
        return None
    return Summary(_title(results), tally(results), as_chat(results))


def elsewhere(night: Sequence[Played], this: Played, latest: str | None) -> Elsewhere | None:
    """The game that the night has gone on to, or else a rival, until this one is well ahead."""
    beside = [game for game in night if game.place == this.place and game is not this]
    rivals = [] if this.is_over else [game for game in beside if not game.is_over]
    games = [game for game in night if game.uid == latest]
    games += [game for game in rivals if this.hands < game.hands + WELL_AHEAD]
    if not games:
        return None
    game = games[0]
    label = "Go to tonight’s latest game" if game.is_over else "Go to the game in play"
    if game in rivals:
        label = "Another phone started a different game"
    sides = zip(game.names, game.totals, strict=True)
    return Elsewhere(game, label, ", ".join(f"{name} {figure(total)}" for name, total in sides))


def tally(results: Sequence[Result]) -> list[Line]:
    """Everyone who played, the most wins first. Those with none share the last line."""
    lines = [
        Line(_called(people, sat, results), sum(results[game].winner == side for game, side in sat))
        for sat, people in _always_together(results).items()
    ]
    winners = sorted((line for line in lines if line.wins), key=lambda line: -line.wins)
    others = ", ".join(line.who for line in lines if not line.wins)
    return [*winners, Line(others, 0)] if others else winners


def as_chat(results: Sequence[Result]) -> str:
    """Each game's result, in the order given, and then the tally."""
    games = [f"{number}. {_told(result)}" for number, result in enumerate(results, 1)]
    wins = [f"{who}: {quantity(wins, 'win')}" for who, wins in tally(results)]
    return "\n".join([f"♠ {_title(results)}", *games, "", *wins])


def _title(results: Sequence[Result]) -> str:
    return f"Tonight, {quantity(len(results), 'game')}"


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
    sides = sorted(range(len(names)), key=lambda side: (side != winner, -totals[side]))
    if winner is None:
        return "A draw: " + ", ".join(f"{names[side]} {figure(totals[side])}" for side in sides)
    beaten = listed([names[side] for side in sides[1:]])
    scores = listed([figure(totals[side]) for side in sides[1:]])
    return f"{names[winner]} beat {beaten}, {figure(totals[winner])} to {scores}"
