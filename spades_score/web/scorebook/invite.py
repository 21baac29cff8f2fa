"""Sharing a scorebook: its name, joining it, and its two links."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spades_score.scoring.text import isolated, listed, name_fault, quantity
from spades_score.storage import games, moving, scorebooks
from spades_score.storage.models import Scorebook, new_key
from spades_score.web.scorebook.asked_period import on_screen
from spades_score.web.support.access import holding, invites
from spades_score.web.support.links import shared

blueprint = Blueprint("scorebook", __name__)
blueprint.add_app_template_global(scorebooks.title, "scorebook_title")


@blueprint.get("/scorebook")
def show() -> str:
    return _page(holding.held_scorebooks())


@blueprint.post("/scorebook")
def create() -> ResponseReturnValue:
    book = holding.scorebook_to_write()
    return redirect(url_for(".show"), 303) if book.name else _rename(book)


@blueprint.post("/scorebook/<key:book_key>/name")
def rename(book_key: str) -> ResponseReturnValue:
    [book] = invites.scorebooks_by_invite(book_key)
    return _rename(book)


@blueprint.get("/scorebook/<key:book_key>")
def join(book_key: str) -> ResponseReturnValue:
    [book] = invites.scorebooks_by_invite(book_key)
    held = holding.held_scorebooks()
    holding.remember(book)
    is_newcomer_with_own = held and book not in held and not held[0].shared
    if is_newcomer_with_own and not moving.load(held[0], book).is_empty:
        return redirect(url_for(".move", book_key=book.key, from_key=held[0].key), 303)
    return redirect(url_for("new_game.show"), 303)


@blueprint.route("/scorebook/<key:book_key>/from/<key:from_key>", methods=["GET", "POST"])
def move(book_key: str, from_key: str) -> ResponseReturnValue:
    target, source = invites.scorebooks_by_invite(book_key, from_key)
    if source.shared:
        abort(403, "Others have that scorebook too, so its games stay. Export and import them.")
    if request.method == "POST":
        if not (moved := moving.move(source, target)).is_empty:
            flash(f"Moved {_in_words(moved)} into {isolated(scorebooks.title(target))}.")
        holding.remember(target)
    elif not (load := moving.load(source, target)).is_empty:
        return render_template(
            "scorebook/move.html",
            target=target,
            load=load,
            in_words=_in_words(load),
            players=games.known_players(source),
        )
    return redirect(url_for("history.listing"), 303)


@blueprint.post("/scorebook/<key:book_key>/invite")
def replace_invite(book_key: str) -> ResponseReturnValue:
    invites.replace_invite(book_key)
    flash("The invite is new, and so is every link. Send it to everyone who should stay in.")
    return redirect(url_for(".show"), 303)


@blueprint.post("/scorebook/forget")
def forget() -> ResponseReturnValue:
    """A phone that was shut out has read the news."""
    holding.forget_dead_invites()
    return redirect(url_for("new_game.show"), 303)


@blueprint.get("/records/share")
def share_board() -> ResponseReturnValue:
    book = holding.current_scorebook()
    if book is None:
        return redirect(url_for(".show"), 303)
    link = shared(url_for("standings.board", board_key=book.board_key, **on_screen()))
    return render_template("scorebook/share_board.html", book=book, link=link, query=on_screen())


@blueprint.post("/scorebook/<key:book_key>/board")
def replace_board(book_key: str) -> ResponseReturnValue:
    [book] = invites.scorebooks_by_invite(book_key)
    book.board_key = new_key()
    flash("The board’s link is new. The old one opens nothing now.")
    return redirect(url_for(".share_board", **on_screen()), 303)


def _page(held: list[Scorebook], problem: str = "") -> str:
    if held:
        invites.expect_new_invite(held[0])
    others = [
        (each, games.count(each.id), games.known_players(each), moving.load(each, held[0]))
        for each in held[1:]
    ]
    return render_template(
        "scorebook/scorebook.html",
        book=held[0] if held else None,
        link=held and shared(url_for(".join", book_key=held[0].key)),
        others=others,
        problem=problem,
    )


def _rename(book: Scorebook) -> ResponseReturnValue:
    name = request.form.get("name", "").strip()
    if fault := name_fault(name):
        return _page(holding.held_scorebooks(), fault), 422
    book.name = name
    return redirect(url_for(".show"), 303)


def _in_words(load: moving.Load) -> str:
    amounts = {"game": load.games, "rule set": len(load.rules_ids)}
    return listed([quantity(number, noun) for noun, number in amounts.items() if number])
