"""The choices that a ruling or an early stop offers. static/js/words/rulings.js is its twin."""

from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import signed
from spades_score.words import wording

PLAY_ON = ("Play on", "Save")  # The form's title and its button, once the game is stopped.


def open_hands(card: Scorecard) -> list[tuple[int, str]]:
    """The hands that can be ruled on, latest first, each with its label."""
    game = card.game
    hands = [(number, f"Hand {game.on_sheet(number)}") for number in range(card.played, 0, -1)]
    in_play = (game.next_number, f"Hand {game.on_sheet(game.next_number)}, in play")
    return hands if card.ending else [in_play, *hands]


def stop_offer(card: Scorecard, stopped: Scorecard) -> tuple[str, list[tuple[str, str]]]:
    """The scores that would be recorded, and the results to choose from."""
    text = f"{wording.standings(stopped)}."
    for side, entry in enumerate(card.game.in_play):
        if entry.adjust:
            is_counted = stopped.totals[side] != card.totals[side]
            text += f" That {'counts' if is_counted else 'leaves out'} the {signed(entry.adjust)}"
            text += f" agreed for {card.game.side_names[side]}."
    choices = [("on", "Play on")] if card.game.stopped else []
    if stopped.winner is not None:
        choices.append(("leader", wording.verdict(stopped)))
    return text, [*choices, ("draw", "Call it a draw")]
