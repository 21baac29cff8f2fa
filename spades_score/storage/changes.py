"""A stored game's journal: every command that it has taken, once each."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from flask_sqlalchemy.pagination import Pagination
from msgspec.structs import replace
from sqlalchemy import bindparam, insert, select

from spades_score import gamefile
from spades_score.scoring import ledger
from spades_score.scoring.commands import Amend, Command, GameCommand
from spades_score.scoring.facts import Facts, Patch, facts_of, game_of, reverted
from spades_score.scoring.game import Game
from spades_score.scoring.ledger import Ledger, Status, Step
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.storage import first_release
from spades_score.storage.models import Change, StoredGame, db, new_key, now
from spades_score.words import causes, corrections

MAX_CHANGES = 5_000
PAGE = 50

_PLAIN = ("bids", "tricks", "same")  # Every other kind is listed among the game's changes.
_EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)

# Built once: a busy server asks little else.
_OF_GAME = select(Change.__table__).where(Change.game_id == bindparam("game"))
_RECENT = _OF_GAME.order_by(Change.version.desc()).limit(ledger.RECENT)
_BY_ID = _OF_GAME.where(Change.client_id == bindparam("id"))


class Answer(NamedTuple):
    status: Status
    cause: str = ""


def when(command: Command) -> datetime:
    """A phone says when it was tapped, which cannot be in the future."""
    return max(_EARLIEST, min(command.at or now(), now())).astimezone(UTC)


def _as_read(rules: Any) -> Any:
    """Rules with every option that this release has, as a stored game's are read."""
    return rules and dict(vars(gamefile.read_rules(msgspec.json.encode(rules))))


def _patch_in(text: str) -> Patch:
    patch = msgspec.json.decode(text, type=Patch)
    return patch | {"rules": [*map(_as_read, patch["rules"])]} if "rules" in patch else patch


def _with_whole_rules(command: Amend) -> Amend:
    was, now = (
        facts | {"rules": _as_read(facts["rules"])} if "rules" in facts else facts
        for facts in (command.was, command.now)
    )
    return replace(command, was=was, now=now)


class Journal:
    """To write to one, hold the scorebook's lock."""

    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        facts = facts_of(stored.card.game)
        self._rows = list(db.session.execute(_RECENT, {"game": stored.id}))
        self.ledger = Ledger(facts, self._steps_before(facts), stored.version)

    def _steps_before(self, facts: Facts) -> list[Step]:
        steps = []
        for row in self._rows:
            patch = _patch_in(row.patch) if row.patch else first_release.patch_of(row, facts)
            patch = patch and self.stored.in_todays_names(patch, row.version)
            facts = reverted(facts, patch or {})
            step_id = row.client_id or f"version-{row.version}"
            kind = "same" if patch == {} else row.kind
            steps.append(
                Step(step_id, row.version, row.writer, kind, row.label, row.takes_back, patch)
            )
        return first_release.with_undos_named(steps[::-1])

    def card_at(self, version: int) -> Scorecard | None:
        """The game as a page of that version showed it, if the journal can still say."""
        if version == self.ledger.version:
            return self.stored.card
        facts, steps = self.ledger.facts, self.ledger.steps
        is_forgotten = len(steps) == ledger.RECENT and version < steps[0].version
        earliest = first_release.renumbered_at(self._rows)
        if is_forgotten or not earliest <= version < self.ledger.version:
            return None
        for step in reversed([step for step in steps if step.version > version]):
            if step.patch is None:
                return None
            facts = reverted(facts, step.patch)
        return score(self._named(game_of(facts)))

    def has(self, command_id: str) -> bool:
        if len(self.ledger.steps) < ledger.RECENT:
            return any(step.id == command_id for step in self.ledger.steps)
        return bool(db.session.execute(_BY_ID, {"game": self.stored.id, "id": command_id}).first())

    def apply(self, command: GameCommand) -> Answer:
        if self.has(command.id):
            return Answer("already")
        try:
            self.require_room()
            if isinstance(command, Amend):
                command = _with_whole_rules(command)
            status, after, cause, card = ledger.apply(
                self.ledger, replace(command, at=when(command))
            )
            if card:
                game, step = self._named(card.game), after.steps[-1]
                card = card._replace(game=game)
                if isinstance(command, Amend):
                    # Times come as a phone wrote them. The journal must hold what will be read.
                    card = gamefile.read_game(gamefile.write_game(game))
                    facts = facts_of(card.game)
                    after = ledger.recorded(self.ledger, command, facts, step.kind, step.label)
                self._append(after, card)
        except GameError as error:
            return Answer("refused", str(error))
        return Answer(status, causes.said(cause, self.stored.card.game))

    def require_room(self) -> None:
        if self.ledger.version >= MAX_CHANGES:
            raise GameError(f"a game can take {MAX_CHANGES:,} changes: export it, or start another")

    def record(self, command: Command, card: Scorecard, label: str) -> None:
        """Journal a change that was made some other way than by `ledger.apply`."""
        after = ledger.recorded(self.ledger, command, facts_of(card.game), "edit", label)
        self._append(after, card)

    def _named(self, game: Game) -> Game:
        stored = self.stored.card.game
        return replace(game, id=stored.id, started=stored.started, played_on=stored.played_on)

    def _append(self, after: Ledger, card: Scorecard) -> None:
        stored, step = self.stored, after.steps[-1]
        detail = [] if step.kind in _PLAIN else corrections.describe(stored.card.game, card.game)
        row = {
            "game_id": stored.id,
            "version": step.version,
            "client_id": step.id,
            "writer": step.by,
            "kind": step.kind,
            "label": step.label,
            "takes_back": step.of,
            "patch": msgspec.json.encode(step.patch).decode(),
            "detail": "\n".join(detail),
        }
        db.session.connection().execute(insert(Change), row)
        stored.hold(card)
        stored.version, stored.tag, self.ledger = step.version, new_key(), after


def adopt(stored: StoredGame, card: Scorecard) -> None:
    """Put a file's copy in place of a stored game, as a change that Undo can take back."""
    Journal(stored).record(Command(id=new_key(), by="import"), card, "the import")


def last_corrected(stored: StoredGame) -> datetime | None:
    """When the table last changed anything but by entering bids and tricks."""
    query = select(Change.at).filter_by(game_id=stored.id).order_by(Change.at.desc()).limit(1)
    return db.session.scalar(query.where(Change.kind.not_in(_PLAIN), Change.writer != "import"))


def listed(stored: StoredGame, page: int) -> Pagination:
    """Every change but the plain entry of bids and tricks, newest first."""
    query = select(Change).filter_by(game_id=stored.id).order_by(Change.version.desc())
    query = query.where(Change.kind.not_in(_PLAIN))
    return db.paginate(query, page=min(page, MAX_CHANGES), per_page=PAGE, error_out=False)
