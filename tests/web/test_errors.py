"""What a request gets when it cannot be served."""

import sqlite3

from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from spades_score.storage.models import db
from tests.builders import game
from tests.visitor import Visitor


def test_a_failed_commit_gets_the_databases_page_and_no_word_of_success(app):
    def fail(_session):
        raise OperationalError("COMMIT", None, sqlite3.OperationalError("database or disk is full"))

    user = Visitor(app)
    user.bring_in(game())
    event.listen(db.session, "before_commit", fail)
    try:
        page = user.upload('{"format": 1, "sides": [{"players": ["A"]}, {"players": ["B"]}]}')
    finally:
        event.remove(db.session, "before_commit", fail)
    assert (page.status, "its disk may be full" in page.text) == (503, True)
    assert "Added" not in page.text + user.get("/games").text


def test_a_script_gets_a_dead_token_or_a_dead_link_in_plain_text(user):
    live = {"headers": {"X-Live": "1"}}
    user.start()
    token = user.post(user.table, {"csrf_token": "dead"}, **live)
    link = user.get("/score/dead", **live)
    assert (token.status, link.status) == (400, 404)
    assert {page.headers["Content-Type"] for page in (token, link)} == {"text/plain; charset=utf-8"}
    assert link.html.startswith("This link opens nothing.")
