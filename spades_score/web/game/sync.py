"""What the table's script asks: the game as it stands, and an answer to each of its commands."""

from typing import Any

import msgspec
from flask import Blueprint, Response, abort, g, request
from flask.typing import ResponseReturnValue

from spades_score.scoring.commands import GameCommand, Start, Withdraw
from spades_score.scoring.ledger import DONE
from spades_score.scoring.refusals import GameError
from spades_score.storage import games, nights
from spades_score.storage.models import StoredGame
from spades_score.web.game.editing import journal
from spades_score.web.game.snapshot import pointer, snapshot
from spades_score.web.support import access
from spades_score.web.support.wire import as_json, posted

blueprint = Blueprint("sync", __name__)

_Any = GameCommand | Start | Withdraw


class _Batch(msgspec.Struct, forbid_unknown_fields=True):
    commands: list[dict[str, Any]]
    uid: str | None = None  # The game that they were made for.


@blueprint.get("/state")
def state() -> ResponseReturnValue:
    tag = games.tag_by_key(g.role, g.key)
    if tag is not None and request.if_none_match.contains_weak(tag):
        return Response(status=304)
    if tag is None and nights.is_retired(g.key):
        abort(410, "This link has been replaced. Ask the scorer to share the game again.")
    stored = access.game_to_watch()
    response = as_json({"game": snapshot(stored)})
    response.set_etag(stored.tag, weak=True)
    return response


@blueprint.post("/commands")
def commands() -> Response:
    """In order. Those behind a command that is disputed or refused are held, untried."""
    stored, batch = access.game_to_score(), posted(_Batch)
    if batch.uid not in (None, stored.uid):
        abort(404, access.DEAD_LINK)
    answers: list[dict[str, Any]] = []
    for command in batch.commands:
        is_held = answers and answers[-1]["status"] not in DONE
        answer = {"status": "held"} if is_held else _answer(stored, command)
        answers.append({"id": command.get("id"), **answer})
    return as_json({"answers": answers, "game": snapshot(stored)})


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
            nights.take_back(rematch)
            journal(stored).record(command, stored.card, "the rematch")
            return {"status": "applied"}
        return journal(stored).apply(command)._asdict()
    except (msgspec.ValidationError, GameError) as error:
        return {"status": "refused", "cause": str(error)[:200]}
