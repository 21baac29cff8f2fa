"""A scorebook out to a file, and a file into a scorebook."""

import csv
import io

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score import gamefile, reports
from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import quantity, sentence
from spades_score.storage import exports, games, imports, scorebooks
from spades_score.storage.comparing import Verdict
from spades_score.storage.models import Scorebook, StoredGame, db, now
from spades_score.web.scorebook.asked_period import zone
from spades_score.web.support.access import holding
from spades_score.web.support.downloads import download

blueprint = Blueprint("files", __name__)


@blueprint.get("/games/export.json")
def export_json() -> ResponseReturnValue:
    first, last, number = (
        min(max(request.args.get(name, default, int), 0), exports.LAST_ID)
        for name, default in {"first": 0, "last": exports.LAST_ID, "part": 0}.items()
    )
    file = exports.scorebook_file(_scorebook(), exports.Part(first, last))
    if file is None:
        flash("This scorebook is too large for one file. Save each of its parts.")
        return redirect(url_for(".bring_in", _anchor="export"), 303)
    return download(file, f"scorebook-part-{number}" if number else "scorebook", now(), "json")


@blueprint.get("/games/export.csv")
def export_csv() -> Response:
    unreadable: list[StoredGame] = []
    rows = reports.as_csv(games.every_card(_scorebook(), unreadable))
    notes = io.StringIO()
    csv.DictWriter(notes, reports.CSV_COLUMNS).writerows(
        {"why": f"{games.name_of(stored)} cannot be read"} for stored in unreadable
    )
    return download(rows + notes.getvalue().encode(), "scorebook", now(), "csv")


@blueprint.route("/games/files", methods=["GET", "POST"])
def bring_in() -> ResponseReturnValue:
    if request.method != "POST":
        return _page()
    book, upload = holding.current_scorebook(), request.files.get("file")
    if not upload:
        return _page("Choose a file to import."), 422
    if (shown := request.form.get("scorebook")) and shown != str(book and book.id):
        return _page("Nothing was imported: this browser has left that scorebook."), 422
    try:
        outcome = imports.bring_in(upload.read(), book, lambda: _still_open(book))
    except GameError as error:
        db.session.rollback()
        return _page(f"Nothing was imported from {upload.filename}: {error}."), 422
    if outcome.set_aside:
        return render_template(
            "scorebook/imported.html",
            report=_report(outcome),
            total=outcome.games[Verdict.SET_ASIDE],
            names=[games.name_of(each, zone()) for each in outcome.set_aside],
        )
    flash(_report(outcome))
    return redirect(url_for("history.listing"), 303)


def _still_open(book: Scorebook | None) -> Scorebook:
    locked = holding.scorebook_to_write()
    if book and locked.id != book.id:
        raise GameError("this scorebook’s link has just been replaced: ask for the new one")
    return locked


def _page(error: str = "") -> str:
    book = holding.current_scorebook()
    return render_template(
        "scorebook/files.html",
        book=book,
        book_title=book and scorebooks.title(book),
        parts=exports.parts(book) if book else [],
        error=error,
        max_mb=gamefile.MAX_FILE_MB,
    )


def _scorebook() -> Scorebook:
    return holding.current_scorebook() or abort(404, "This browser has no scorebook to export yet.")


def _report(outcome: imports.Outcome) -> str:
    news = {
        "updated {} with later play": (outcome.games[Verdict.UPDATED], "game"),
        "brought back {}": (outcome.games[Verdict.BROUGHT_BACK], "deleted game"),
        "already here: {}": (outcome.games[Verdict.ALREADY_HERE], "game"),
        "added {}": (outcome.house_rules, "rule set"),
        "left in the file: the text of {}": (outcome.unreadable, "damaged game"),
    }
    said = [sentence(words.format(quantity(*what))) for words, what in news.items() if what[0]]
    return " ".join([f"Added {quantity(outcome.games[Verdict.ADDED], 'game')}.", *said])
