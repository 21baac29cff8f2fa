"""What the table's script asks: the game as it stands, and an answer to each of its commands."""

from time import monotonic
from typing import Any

import msgspec
from flask import Blueprint, Response, abort, after_this_request, g
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from spades_score.scoring.commands import GameCommand, Start, Withdraw
from spades_score.scoring.ledger import DONE
from spades_score.scoring.refusals import GameError
from spades_score.storage import nights, scorebooks
from spades_score.storage.models import StoredGame
from spades_score.web.game.editing import journal
from spades_score.web.game.snapshot import pointer, snapshot, unless_unchanged
from spades_score.web.support import access
from spades_score.web.support.wire import as_json, posted

blueprint = Blueprint("sync", __name__)

_Any = GameCommand | Start | Withdraw


class _Batch(msgspec.Struct, forbid_unknown_fields=True):
    commands: list[dict[str, Any]]
    uid: str | None = None  # The game that they were made for.


@blueprint.get("/state")
def state() -> ResponseReturnValue:
    try:
        return unless_unchanged(lambda stored: as_json({"game": snapshot(stored)}))
    except NotFound:
        if nights.is_retired(g.key):
            abort(410, "This link has been replaced. Ask the scorer to share the game again.")
        raise


@blueprint.post("/commands")
def commands() -> Response:
    """In order. Those behind a dispute or a refusal are held, untried, as are any out of time."""
    try:
        stored, was_withdrawn = access.game_to_score(), False
    except NotFound:
        nights.revive(g.key)
        stored, was_withdrawn = access.game_to_score(), True
    batch = posted(_Batch)
    if batch.uid not in (None, stored.uid):
        abort(404, access.DEAD_LINK)
    answers: list[dict[str, Any]] = []
    deadline = monotonic() + scorebooks.LOCK_SECONDS
    for command in batch.commands:
        is_held = answers and (answers[-1]["status"] not in DONE or monotonic() > deadline)
        answer = {"status": "held"} if is_held else _answer(stored, command)
        answers.append({"id": command.get("id"), **answer})
    if was_withdrawn and not stored.card.game.hands:
        abort(404, access.TAKEN_BACK)  # It comes back only for a hand that was played in it.
    if monotonic() > deadline:
        after_this_request(_give_others_a_turn)
    return as_json({"answers": answers, "game": snapshot(stored)})


def _give_others_a_turn(response: Response) -> Response:
    """After the commit, and before this phone hears that it may send the rest."""
    scorebooks.let_others_write()
    return response


def _answer(stored: StoredGame, data: dict[str, Any]) -> dict[str, Any]:
    try:
        command: _Any = msgspec.convert(data, _Any)
        if "id" not in data:
            raise GameError("a command needs an id")
        if isinstance(command, Start):
            is_new = nights.rematch_named(stored, command.id) is None
            holder = access.holds_scorebook_of(stored)
            game = nights.rematch(stored, command, holds_scorebook=holder)
            status = "applied" if is_new and game.uid == command.id else "already"
            return {"status": status, "game": pointer(game)}
        if isinstance(command, Withdraw):
            rematch = nights.rematch_named(stored, command.of)
            if rematch is None or journal(stored).has(command.id):
                return {"status": "already"}
            journal(stored).require_room()
            nights.take_back(rematch)
            journal(stored).record(command, stored.card, "the rematch")
            return {"status": "applied"}
        return journal(stored).apply(command)._asdict()
    except (msgspec.ValidationError, GameError) as error:
        return {"status": "refused", "cause": str(error)[:200]}
