"""Getting games into and out of a visitor's scorebook."""

import re

from spades_score import gamefile
from spades_score.storage.models import Scorebook, StoredGame, db


def send(user, *played, house_rules=()):
    return user.upload(gamefile.write_scorebook(played, house_rules))


def exported(user, path="/games/export.json"):
    return [card.game for card in gamefile.read_file(user.client.get(path).data).cards]


def listed(user, query=""):
    return [link for link in user.get(f"/games{query}").links if link.startswith("/score/")]


def board_link(user):
    return re.search(r"/board/[\w-]+", user.get("/records/share").html)[0]


def in_scorebook(user, statement):
    """Run a statement, given the id of the user's scorebook."""
    key = user.client.get_cookie("spades_scorebooks").value.split(".")[0]
    with user.client.application.app_context():
        book = db.session.query(Scorebook).filter_by(key=key).one()
        result = db.session.execute(statement(book.id))
        rows = result.scalars().all() if statement(0).is_select else None
        db.session.commit()
        return rows


def deleted(user):
    query = db.select(StoredGame).filter_by(deleted=True).order_by(StoredGame.id)
    return [s.card.game for s in in_scorebook(user, lambda id: query.filter_by(scorebook_id=id))]
