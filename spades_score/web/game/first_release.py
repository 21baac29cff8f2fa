"""All that serves only the first release's pages, which may still be open on a phone.

Their script posts the table's plain forms and polls for the screen. It is told to reload.
static/js/table/connection/first-release.js sends the hands that such a page left in storage.
"""

from flask import Response, make_response, render_template

from spades_score.storage.models import StoredGame
from spades_score.web.game.snapshot import unless_unchanged
from spades_score.web.game.table_page import table_page
from spades_score.web.support.errors import is_from_script


def page(stored: StoredGame, problem: str = "") -> str:
    return render_template("game/first_release.html", card=stored.card, problem=problem)


def live() -> Response:
    draw = page if is_from_script() else table_page
    return unless_unchanged(lambda stored: make_response(draw(stored)))
