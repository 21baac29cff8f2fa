"""The scorebook: its games, its records, and its link."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.gamefile import MAX_GAMES
from spades_score.records.records import Records
from spades_score.scoring.text import name_fault, name_key, sentence
from spades_score.storage import games, scorebooks
from spades_score.storage.models import StoredGame
from spades_score.web.support import access
from spades_score.web.support.links import shared

blueprint = Blueprint("history", __name__)


@blueprint.get("/scorebook/<key:book_key>")
def open_scorebook(book_key: str) -> ResponseReturnValue:
    books = scorebooks.with_keys([book_key])
    if not books:
        abort(404, "This link opens no scorebook here. Check that it was copied whole.")
    access.remember(books[0])
    return redirect(url_for("new_game.show"), 303)


@blueprint.get("/scorebook")
def scorebook() -> str:
    held = access.held_scorebooks()
    link = held and shared(url_for(".open_scorebook", book_key=held[0].key))
    books = [(book, games.count(book.id), games.known_players(book)) for book in held]
    return render_template("book/scorebook.html", link=link, books=books)


@blueprint.get("/games")
def listing() -> str:
    book, deleted = access.current_scorebook(), "deleted" in request.args
    player = request.args.get("player", "")
    if fault := name_fault(player):
        abort(400, sentence(fault))
    number = min(request.args.get("page", 1, int), MAX_GAMES)
    return render_template(
        "book/games.html",
        page=book and games.page(book, number, player, deleted=deleted),
        players={name_key(name): name for name in games.known_players(book)} if book else {},
        player_key=name_key(player),
        showing_deleted=deleted,
        deleted=games.count(book.id, deleted=True) if book else 0,
    )


@blueprint.get("/records")
def records() -> str:
    book = access.current_scorebook()
    found = Records(games.every_card(book) if book else [])
    return render_template("book/records.html", records=found)


@blueprint.post("/games/<key:game_key>/delete")
def delete(game_key: str) -> ResponseReturnValue:
    games.set_deleted(_own(game_key), deleted=True)
    flash(game_key, "deleted")
    return redirect(url_for(".listing"), 303)


@blueprint.post("/games/<key:game_key>/restore")
def restore(game_key: str) -> ResponseReturnValue:
    games.set_deleted(_own(game_key), deleted=False)
    flash("The game is back.")
    return redirect(url_for(".listing"), 303)


def _own(game_key: str) -> StoredGame:
    stored = games.by_key("score", game_key)
    if stored is None or not access.holds_scorebook_of(stored):
        abort(404, "This browser’s scorebooks have no such game.")
    return stored
