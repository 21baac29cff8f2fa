"""What a change of rules, or of starting scores, does to a game begun on paper."""

from msgspec.structs import replace

from spades_score.scoring.endings import is_decided_at_start, out_on_starting_sets
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError


def is_result(game: Game) -> bool:
    """Whether scores from paper are a finished game: they decide it, or come with a date."""
    is_dated = game.played_on is not None and any(side.start_score for side in game.sides)
    return is_dated or is_decided_at_start(game)


def settled(before: Game, after: Game) -> Game:
    """The changed game, stopped if its start now decides it, and reopened if it no longer does.

    Raises GameError where no honest result could be recorded.
    """
    if out := out_on_starting_sets(after):
        raise GameError(f"the sets from paper would put {after.side_names[out[0]]} out already")
    if after.hands:
        if is_decided_at_start(after):
            raise GameError("the game would have been over on paper, before the hands played here")
        return after
    is_reopened = before.played_on and not before.stopped
    if is_decided_at_start(after) or (is_result(after) and not is_reopened):
        return replace(after, stopped=after.stopped or "leader")
    was_a_result = before.stopped == "leader" and is_result(before)
    return replace(after, stopped=None) if was_a_result else after
