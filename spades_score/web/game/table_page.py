"""The table screen as the server draws it. The script then draws the same from the snapshot."""

import math

import msgspec
from flask import g, render_template, url_for

from spades_score.scoring.ledger import Step, stacks
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage import nights
from spades_score.storage.models import StoredGame, now
from spades_score.web.game.hand_form import HandForm
from spades_score.web.game.snapshot import snapshot
from spades_score.web.support import access
from spades_score.words import sheet, wording

_DONE_TO = {"undo": "Took back", "redo": "Put back"}


def table_page(stored: StoredGame, form: HandForm | None = None, problem: str = "") -> str:
    card, game, can_score = stored.card, stored.card.game, g.role == "score"
    if form is None and can_score and not card.ending:
        form = HandForm(card, game.next_number, fresh=True, version=stored.version)
    heard = snapshot(stored)
    steps, latest = heard["ledger"].steps, heard["night"]["latest"]
    is_holder = can_score and access.holds_scorebook_of(stored)
    return render_template(
        "game/table/page.html",
        start=msgspec.json.encode({"heard": heard, "holder": is_holder}).decode(),
        here=url_for("table.show"),
        latest=latest and url_for("table.show", key=latest["key"]),
        version=stored.version,
        can_score=can_score,
        is_guest=not is_holder,
        offered=_offered(card, is_holder or now() < nights.ends(stored)),
        card=card,
        game=game,
        heading="Final" if card.ending else f"Hand {game.on_sheet(game.next_number)}",
        rules_line=heard["rules_line"],
        clock=_clock(card),
        draw=wording.verdict(card) if card.ending and card.winner is None else "",
        tally=sheet.tally(card),
        rows=sheet.rows(card),
        form=form,
        problem=problem,
        notice=_notice(card, steps),
        can_redo=can_score and bool(stacks(steps)[1]),
    )


def _offered(card: Scorecard, may_rematch: bool) -> set[str]:
    offers = {
        "playing": not card.ending,
        "ruling": not card.ending or card.played,
        "stopped": card.game.stopped,
        "next": may_rematch,
        "swap": may_rematch and card.game.has_partners,
    }
    return {name for name, is_offered in offers.items() if is_offered}


def _clock(card: Scorecard) -> str:
    if card.ending or card.game.ends_at is None:
        return ""
    minutes = math.ceil((card.game.ends_at - now()).total_seconds() / 60)
    return f"{minutes} min" if minutes > 0 else "Time"


def _notice(card: Scorecard, steps: list[Step]) -> str:
    step = next((step for step in reversed(steps) if step.kind != "same"), None)
    if step is None or step.kind == "bids":
        return ""
    if step.kind == "tricks":
        return "" if card.ending else wording.news(card)
    return f"{_DONE_TO.get(step.kind, 'Saved')} {step.label}."
