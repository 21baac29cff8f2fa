"""What a request gets when it cannot be served."""

import sqlite3

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from spades_score.storage import scorebooks
from spades_score.storage.models import db
from tests.builders import game
from tests.visitor import Visitor


def test_a_failed_commit_gets_the_databases_page_and_no_word_of_success(app):
    def fail(_session):
        full = sqlite3.OperationalError("database or disk is full")
        full.sqlite_errorname = "SQLITE_FULL"
        raise OperationalError("COMMIT", None, full)

    user = Visitor(app)
    user.bring_in(game())
    event.listen(db.session, "before_commit", fail)
    try:
        page = user.upload('{"format": 1, "sides": [{"players": ["A"]}, {"players": ["B"]}]}')
    finally:
        event.remove(db.session, "before_commit", fail)
    assert (page.status, "its disk may be full" in page.text) == (503, True)
    assert "Added" not in page.text + user.get("/games").text


@pytest.mark.parametrize("host", ["x" * 3000, "a:99999", "a:0", "[", "a b"], ids=lambda h: h[:9])
def test_an_impossible_host_is_refused(user, host):
    user.start()
    reply = user.client.get(f"{user.table}/share", environ_overrides={"HTTP_HOST": host})
    assert (reply.status_code, "host name" in reply.text) == (400, True)


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "my_pc.local", "192.168.1.2"])
def test_any_real_host_is_served(user, host):
    assert user.client.get("/", environ_overrides={"HTTP_HOST": host}).status_code == 200


@pytest.mark.parametrize("has_token", [True, False])
@pytest.mark.parametrize("nameless", ["", '; filename="a.json"'])
def test_a_form_part_with_no_name_is_refused(user, nameless, has_token):
    user.start()
    token = {'; name="csrf_token"': user.token()["csrf_token"]} if has_token else {}
    parts = token | {nameless: "7"}
    part = "--x\r\nContent-Disposition: form-data{}\r\n\r\n{}\r\n".format
    body = "".join(part(*each) for each in parts.items()) + "--x--\r\n"
    for path in (f"{user.table}/sheet", "/games/files"):
        page = user.post(path, body, content_type="multipart/form-data; boundary=x")
        assert (page.status, "has no name" in page.text) == (400, True)


def test_an_address_that_is_not_text_or_names_no_file_is_refused(user):
    assert user.client.get("/", environ_overrides={"QUERY_STRING": "a=\xff"}).status_code == 400
    for path in ("/static/" + "x" * 300, "/assets/1/" + "x" * 300, "/static/%00"):
        assert user.get(path).status == 404


def test_a_script_gets_a_dead_token_or_a_dead_link_in_plain_text(user):
    user.start()
    token = user.post(f"{user.table}/save", {"csrf_token": "dead"}, headers=user.live)
    link = user.get("/score/dead/state", headers=user.live)
    assert (token.status, link.status) == (400, 404)
    assert {page.headers["Content-Type"] for page in (token, link)} == {"text/plain; charset=utf-8"}
    assert link.html.startswith("This link opens nothing.")


def test_the_databases_page_needs_no_database(user, stranger, monkeypatch):
    def fail(*_):
        raise OperationalError("SELECT", None, sqlite3.OperationalError("gone"))

    user.start(), stranger.start()
    user.get(stranger.scorebook_link())
    monkeypatch.setattr(scorebooks, "with_keys", fail)
    assert user.get("/games").status == 503


def test_a_script_is_told_the_kind_of_a_refusal_that_has_one(user):
    assert user.ask("/no-such-page").headers["X-Live"] == "error"
    assert user.ask("/games", **{"X-Live": "old"}).headers["X-Live"] == "outdated"
    assert user.ask("/score/dead/state").headers["X-Live"] == "missing"
