"""One game on paper, in a chat, or as a file."""

import msgspec
from flask import Blueprint, Response, render_template

from spades_score import gamefile, reports
from spades_score.records.figures import game_figures
from spades_score.scoring.scorecard import Scorecard
from spades_score.web.support import access
from spades_score.web.support.downloads import download
from spades_score.words import rulebook, wording

blueprint = Blueprint("summary", __name__)


@blueprint.get("/summary")
def show() -> str:
    card = access.game_to_watch().card
    return render_template(
        "game/summary.html",
        card=card,
        game=card.game,
        figures=game_figures(card),
        type_size=_type_size(card),
        chat=reports.as_chat(card),
    )


@blueprint.get("/export.json")
def export_json() -> Response:
    stored = access.game_to_watch()
    text = msgspec.json.format(gamefile.write_game(stored.card.game))
    return download(f"{text}\n".encode(), "game", stored.started, "json")


@blueprint.get("/export.csv")
def export_csv() -> Response:
    stored = access.game_to_watch()
    return download(reports.as_csv([stored.card]), "game", stored.started, "csv")


def _type_size(card: Scorecard) -> str:
    """The more there is to print, the smaller the type, so that 20 hands fit one page."""
    rules = card.game.rules
    letters = len(rules.notes) + sum(len("".join(s)) for s in rulebook.sentences(rules).values())
    for hand, row in card.scored_hands:
        letters += sum(len(wording.said(entry)) for entry in hand)
        letters += sum(len(wording.why(after.lines)) for after in row)
    letters += 40 * len(card.game.hands)  # A row's own height.
    return "" if letters < 1400 else "long" if letters < 3000 else "long dense"
