"""One game on paper, or as a file."""

import math

import msgspec
from flask import Blueprint, Response, render_template

from spades_score import gamefile, reports
from spades_score.records.figures import game_figures
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import capital, figure, signed
from spades_score.web.game.chart import plot
from spades_score.web.support.access import game_links, holding
from spades_score.web.support.downloads import download
from spades_score.words import rulebook, wording
from spades_score.words.columns import in_columns, remark
from spades_score.words.feats import feats

blueprint = Blueprint("summary", __name__)
blueprint.add_app_template_global(remark)

# The most lines that each size of paper.css's type fits on a page.
TYPE_SIZES = {"": 36, "long": 60, "long longer": 73}


@blueprint.get("/summary")
def show() -> str:
    stored = game_links.game_to_watch()
    card, book = stored.card, holding.held_scorebook_of(stored)
    return render_template(
        "game/summary.html",
        card=card,
        whose=book.name if book else "",
        feats=feats(card),
        game=card.game,
        names=card.game.side_names,
        duration=wording.duration(card.game),
        plot=plot(card),
        rows=in_columns(card),
        headings=rulebook.sheet_columns(card.game.rules),
        figures=_figures(card),
        headline_size="lengthy" if len(wording.headline(card)) > 80 else "",
        type_size=_type_size(card),
    )


@blueprint.app_template_global()
def watch_link() -> str:
    return game_links.link_to(game_links.game_to_watch(), "watch")


@blueprint.get("/export.json")
def export_json() -> Response:
    stored = game_links.game_to_watch()
    text = msgspec.json.format(gamefile.write_game(stored.card.game))
    return download(f"{text}\n".encode(), "game", stored.started, "json")


@blueprint.get("/export.csv")
def export_csv() -> Response:
    stored = game_links.game_to_watch()
    return download(reports.as_csv([stored.card]), "game", stored.started, "csv")


def _figures(card: Scorecard) -> dict[str, list[str]]:
    """Each label with every side's figure. What never happened has no row."""
    rules, sides = card.game.rules, game_figures(card)
    rates = {
        "Bids made": [side.bids for side in sides],
        "Nils made": [side.nils for side in sides],
        "Blind nils made": [side.blind_nils for side in sides],
    }
    rows = {
        label: list(map(str, each)) for label, each in rates.items() if any(r.tries for r in each)
    }
    if rules.has_bags:
        rows[f"{capital(rules.bag)}s taken"] = [str(side.bags.hits) for side in sides]
    if any(side.lost_to_bags for side in sides):
        rows[f"Lost to {rules.bag}s"] = [figure(side.lost_to_bags) for side in sides]
    return rows | {"Best hand": [signed(side.best_hand or 0) for side in sides]}


def _type_size(card: Scorecard) -> str:
    """The more lines there are to print, the smaller the type, so that 20 hands fit one page."""
    game, sides = card.game, len(card.game.sides)

    def lines(text: str, room: int) -> int:
        return math.ceil(len(text) / room)

    said = [sentence for topic in rulebook.rules_of(game).values() for sentence in topic]
    names = max(lines(name, 90 // sides) for name in game.side_names)
    total = 2 * lines(wording.headline(card), 70) + names + lines(" ".join(feats(card)), 90)
    total += max(lines(" ".join([*said, rulebook.notes(game.rules)]), 55), 7 + 2 * names)
    for row, columns in in_columns(card):
        if sides == 2:
            heights = [lines(each.why, 22) + lines(each.flag, 22) for each in columns]
        else:
            room = 120 // sides
            heights = [1 + lines(cell.why, room) + lines(cell.flag, room) for cell in row.cells]
        total += max(heights, default=1)
        total += any(remark(game, row, side) for side in range(sides))
    return next((size for size, most in TYPE_SIZES.items() if total <= most), "long longest")
