"""What the table's script asks. The server only checks and stores: the phone merges."""

from datetime import UTC, datetime
from typing import Annotated

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Raw, Struct, field
from msgspec.structs import replace

from spades_score import gamefile
from spades_score.scoring import play
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage import games, nights, revisions
from spades_score.storage.models import StoredGame, now
from spades_score.web.game.snapshot import snapshot
from spades_score.web.support.access import game_links, holding
from spades_score.web.support.wire import as_json, posted

blueprint = Blueprint("sync", __name__)

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_+-]{1,64}\Z")]
Key = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,64}\Z")]


class Save(Struct, forbid_unknown_fields=True):
    id: Id
    revision: Id  # The one that it was made from.
    game: Raw


class Start(Struct, forbid_unknown_fields=True):
    key: Key
    game: Raw
    scorebook: str = ""  # The mark of the one that it was begun for.
    so_far: nights.SoFar = field(default_factory=nights.SoFar)

    def read(self) -> Game:
        game = _read(self.game).game
        if not game.id:
            raise GameError("a new game needs an id")
        return play.begun(game, min(game.started or now(), now()))


@blueprint.get("/state")
def state() -> Response:
    """A poll for a game that has not changed reads one row."""
    tag = games.tag_by_key(g.role, g.key)
    if tag is not None and request.if_none_match.contains_weak(tag):
        return Response(status=304)
    stored = game_links.game_to_watch()
    revision = request.args.get("revision", "")
    return _answer(stored, knows=revision.isprintable() and revisions.has_had(stored, revision))


@blueprint.post("/save")
def save() -> Response:
    stored, sent = game_links.game_to_score(even_if_withdrawn=True), posted(Save)
    if revisions.has_had(stored, sent.id):
        return _answer_to_a_save(stored, sent, landed=True)
    card = _checked(_read(sent.game), stored.card.game)
    if stored.withdrawn and (card.game.hands or card.ending):
        # A phone with no signal had played in it.
        games.set_deleted(stored, deleted=False)
    if sent.revision != stored.revision:
        return _answer_to_a_save(stored, sent, landed=False)
    revisions.save(stored, card, sent.id)
    return _answer_to_a_save(stored, sent, landed=True)


@blueprint.post("/rematch")
def rematch() -> Response:
    parent, sent = game_links.game_to_score(), posted(Start)
    is_holder = holding.holds_scorebook_of(parent)
    begun = nights.rematch(parent, sent.read(), sent.key, sent.so_far, is_holder=is_holder)
    return answer_to_a_start(begun)


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    nights.take_back(game_links.game_to_score(even_if_withdrawn=True))
    return "", 204


@blueprint.get("/names")
def names() -> Response:
    """Who might play next. A guest learns none but the night's."""
    book = holding.held_scorebook_of(game_links.locked_game())
    return as_json(games.known_players(book) if book else [])


def _answer(stored: StoredGame, *, knows: bool, **more: object) -> Response:
    """`knows` is whether the game has had the revision that the phone named."""
    return as_json({"snapshot": snapshot(stored), "knows": knows, **more})


def answer_to_a_start(stored: StoredGame, **more: object) -> Response:
    game_links.refuse_deleted(stored)
    return _answer(stored, knows=True, **more)


def _answer_to_a_save(stored: StoredGame, sent: Save, *, landed: bool) -> Response:
    return _answer(stored, knows=landed or revisions.has_had(stored, sent.revision), landed=landed)


def _read(game: Raw) -> Scorecard:
    """A time in the future, from a phone whose clock is ahead, becomes now."""
    card, latest = gamefile.read_game(bytes(game)), datetime.now(UTC)
    last_played = card.game.last_played and min(card.game.last_played, latest)
    times = tuple(time and min(time, latest) for time in card.game.times)
    return card._replace(game=replace(card.game, last_played=last_played, times=times))


def _checked(card: Scorecard, stored: Game) -> Scorecard:
    for name, what in {"id": "id", "started": "start", "table": "number of players"}.items():
        if getattr(card.game, name) != getattr(stored, name):
            raise GameError(f"a save cannot change a game’s {what}")
    return card
