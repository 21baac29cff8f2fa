"""Where the chart's lines and labels go, in percent of its box."""

from itertools import count
from typing import NamedTuple

from spades_score.scoring.scorecard import Scorecard


class Plot(NamedTuple):
    lines: list[str]  # Each side's SVG points.
    scores: list[tuple[int, float]]
    hands: list[tuple[int, float]]
    finish: list[int]  # The sides, as their lines end from top to bottom.


def plot(card: Scorecard) -> Plot:
    series = list(zip(*([side.total for side in row] for row in card.rows), strict=True))
    low, high = min(0, *map(min, series)), max(100, *map(max, series))

    def x(hand: int) -> float:
        return round(100 * hand / max(card.played, 1), 1)

    def y(total: int) -> float:
        return round(100 * (high - total) / (high - low), 1)

    step, every = _round_step((high - low) / 4), _round_step(card.played / 10)
    half_way = (card.game.rules.win_score or 0) // 2
    if step / 2 < half_way < step * 2:  # A line at the target says more than a round number.
        step = half_way
    return Plot(
        [" ".join(f"{x(hand)},{y(total)}" for hand, total in enumerate(each)) for each in series],
        [(total, y(total)) for total in range(low + -low % step, high + 1, step)],
        [(card.game.on_sheet(hand), x(hand)) for hand in range(every, card.played + 1, every)],
        sorted(range(len(series)), key=lambda side: -series[side][-1]),
    )


def _round_step(least: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(int(step) for step in steps if step >= least)
