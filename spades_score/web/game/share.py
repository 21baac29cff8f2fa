"""Handing a game to other phones, and its result to a chat."""

from flask import Blueprint, abort, flash, g, redirect, render_template
from flask.typing import ResponseReturnValue

from spades_score import reports
from spades_score.storage import nights
from spades_score.web.support.access import game_links, holding
from spades_score.web.support.links import shared

blueprint = Blueprint("share", __name__)


@blueprint.get("/share")
def show() -> str:
    stored, can_score = game_links.game_to_watch(), g.role == "score"
    roles = ["watch", "score"] if can_score else ["watch"]
    links = {role: shared(game_links.link_to(stored, role)) for role in roles}
    can_replace = can_score and holding.holds_scorebook_of(stored)
    result = reports.as_chat(stored.card) if stored.over else ""
    return render_template("game/share.html", links=links, can_replace=can_replace, result=result)


@blueprint.post("/share/<any(score, watch):link>")
def replace(link: str) -> ResponseReturnValue:
    stored = game_links.game_to_score()
    if not holding.holds_scorebook_of(stored):
        abort(403, "Only a browser that has this game’s scorebook can replace a link.")
    nights.replace_link(stored, link)
    flash(f"The link to {link} is new. The old one opens nothing now.")
    return redirect(game_links.link_to(stored, endpoint=".show"), 303)
