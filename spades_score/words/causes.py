"""Why a command was not taken, in words. static/js/words/causes.js is its twin."""

from spades_score.scoring.game import Game
from spades_score.scoring.ledger import Cause
from spades_score.scoring.refusals import GameError

_WORDS = {
    Cause.DIFFERENT: "another phone has it differently",
    Cause.TAKEN_BACK: "another phone had the same, and took it back",
    Cause.PLAYED_ON: "another phone has played on from there",
    Cause.TAKEN_OUT: "another phone has deleted that hand, or thrown it in",
    Cause.MOVED: "another phone has chosen between two sheets since",
    Cause.TOO_SOON: "hand # is not complete",
    Cause.ENDED: "the game has ended",
    Cause.SHARED: "another phone had entered the same",
    Cause.TOO_FAR_BACK: "Undo does not reach that far back: tap a hand to correct it",
}


def said(cause: Cause | GameError | None, game: Game) -> str:
    if isinstance(cause, Cause):
        return _WORDS[cause].replace("#", str(game.on_sheet(game.next_number)))
    return str(cause or "")
