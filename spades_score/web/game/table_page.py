"""The table screen as the server draws it. The script then draws the same from the snapshot."""

from typing import Any

import msgspec
from flask import g, render_template, url_for

from spades_score.scoring.endings import is_time_up
from spades_score.scoring.ledger import stacks
from spades_score.storage import nights
from spades_score.storage.models import StoredGame, now
from spades_score.web.game.hand_form import HandForm
from spades_score.web.game.snapshot import snapshot
from spades_score.web.support import access
from spades_score.words import needs, screen, sheet, tonight


def table_page(stored: StoredGame, form: HandForm | None = None, problem: str = "") -> str:
    card, game, can_score = stored.card, stored.card.game, g.role == "score"
    if form is None and can_score and not card.ending:
        form = HandForm(card, game.next_number, fresh=True, version=stored.version)
    heard = snapshot(stored)
    steps = heard["ledger"].steps
    is_holder = can_score and access.holds_scorebook_of(stored)
    return render_template(
        "game/table/page.html",
        start=msgspec.json.encode({"heard": heard, "holder": is_holder}).decode(),
        here=url_for("table.show"),
        evening=_evening(stored, heard["night"]),
        version=stored.version,
        can_score=can_score,
        is_guest=not is_holder,
        offered=screen.offered(card, is_holder, now() < nights.ends(stored)),
        card=card,
        game=game,
        heading=screen.heading(card, now()),
        rules_line=heard["rules_line"],
        clock=screen.clock(card, now()),
        draw=sheet.draw(card),
        tally=sheet.tally(card),
        needed=needs.needs(card, is_time_up(game, now())),
        spare=needs.spare(card),
        rows=sheet.rows(card),
        form=form,
        problem=problem,
        notice=screen.notice(card, steps),
        can_redo=can_score and bool(stacks(steps)[1]),
    )


def _evening(stored: StoredGame, night: dict[str, Any]) -> dict[str, Any]:
    games, latest = night["games"], night["latest"] and night["latest"]["uid"]
    this = next(game for game in games if game.uid == stored.uid)
    other = tonight.elsewhere(games, this, latest)
    return {"summary": tonight.summary(games, this), "other": other}
