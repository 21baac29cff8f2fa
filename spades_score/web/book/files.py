"""A scorebook out to a file, and a file into a scorebook."""

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score import gamefile, reports
from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import count
from spades_score.storage import games, imports, saved_rules
from spades_score.storage.models import Scorebook, db, now
from spades_score.web.support import access
from spades_score.web.support.downloads import download

blueprint = Blueprint("files", __name__)


@blueprint.get("/games/export.json")
def export_json() -> Response:
    book = _scorebook()
    house_rules = saved_rules.house_rules(book).values()
    text = gamefile.write_scorebook((card.game for card in games.every_card(book)), house_rules)
    return download(text.encode(), "scorebook", now(), "json")


@blueprint.get("/games/export.csv")
def export_csv() -> Response:
    return download(reports.as_csv(games.every_card(_scorebook())), "scorebook", now(), "csv")


@blueprint.route("/games/files", methods=["GET", "POST"])
def bring_in() -> ResponseReturnValue:
    problem = ""
    if upload := request.files.get("file"):
        try:
            contents = gamefile.read_file(upload.read())
            flash(_report(imports.bring_in(access.scorebook_to_write(), contents)))
            return redirect(url_for("history.listing"), 303)
        except GameError as error:
            db.session.rollback()
            problem = f"Nothing was imported from {upload.filename}: {error}."
    elif request.method == "POST":
        problem = "Choose a file to import."
    page = render_template(
        "book/files.html",
        book=access.current_scorebook(),
        error=problem,
        max_mb=gamefile.MAX_FILE_MB,
    )
    return page, 422 if problem else 200


def _scorebook() -> Scorebook:
    return access.current_scorebook() or abort(404, "This browser has no scorebook to export yet.")


def _report(outcome: imports.Outcome) -> str:
    parts = [
        f"Added {count(outcome.added, 'game')}.",
        outcome.second_copies
        and f"{outcome.second_copies} had the id of a game that was here, with other hands: "
        "kept as a second game.",
        outcome.brought_back and f"Brought back {count(outcome.brought_back, 'deleted game')}.",
        outcome.already_here and f"Already here: {count(outcome.already_here, 'game')}.",
        outcome.house_rules and f"Added {count(outcome.house_rules, 'rule set')}.",
    ]
    return " ".join(str(part) for part in parts if part)
