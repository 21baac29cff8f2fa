"""Past the limit on the database's size, only established scorebooks take writes."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from spades_score import gamefile
from spades_score.storage import scorebooks
from spades_score.storage.models import Scorebook, now
from tests.builders import NINE_HANDS, game, rules
from tests.conftest import running_app
from tests.scorebooks import board_link, in_scorebook, send
from tests.visitor import Visitor

REFUSAL = "has reached its limit of 0 MB (MAX_DATABASE_MB)"


@pytest.fixture
def fill_up(app, monkeypatch):
    return lambda: monkeypatch.setitem(app.config, "MAX_DATABASE_MB", 0)


def set_age(user, age):
    in_scorebook(user, lambda id: update(Scorebook).filter_by(id=id).values(created=now() - age))


def test_no_scorebook_is_made(user, fill_up):
    fill_up()
    for page in (user.submit("/"), send(user, game()), user.submit("/scorebook", name="Ours")):
        assert (page.status, REFUSAL in page.text) == (507, True)
    assert user.client.get_cookie("spades_scorebooks") is None


WRITES = {
    "a game": lambda user: user.submit("/"),
    "a hand": lambda user: user.enter("7 7, 6 6"),
    "an import": lambda user: send(user, game()),
    "rules": lambda user: send(user, house_rules=[rules(name="Ours")]),
    "the editor": lambda user: user.submit("/rules/classic/copy", name="Ours"),
    "a renaming": lambda user: user.submit("/records?who=ana", "rename-form", name="Anya"),
    "an invite": lambda user: user.submit("/scorebook", "/invite"),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_scorebook_takes_writes_only_once_it_is_30_days_old(user, fill_up, write):
    user.start()
    file = user.get("/games/export.json").html
    fill_up()
    set_age(user, timedelta(days=30, minutes=-1))
    page = write(user)
    assert (page.status, REFUSAL in page.text) == (507, True)
    assert user.get("/games/export.json").html == file
    set_age(user, timedelta(days=30, minutes=1))
    assert write(user).status == 200


def test_a_phone_is_told_why_and_a_form_keeps_what_was_typed(app, user, fill_up, monkeypatch):
    user.start()
    fill_up()
    reply = user.save(user.card.game)
    assert (reply.status_code, "X-Live" in reply.headers) == (507, True)
    assert REFUSAL in reply.text
    page = user.enter("7 7, 6 6")
    monkeypatch.undo()
    assert user.submit(page).totals == [70, 60]


def test_a_new_scorebook_can_still_be_opened_and_read(user, stranger, fill_up):
    user.start(*NINE_HANDS)
    fill_up()
    assert "522 to 424" in stranger.get(board_link(user)).text


def test_the_home_scorebook_carries_on_for_a_browser_that_also_has_a_new_one(app, user, fill_up):
    user.start()
    with app.app_context():
        [home] = scorebooks.oldest_first(limit=1)
    user.get(f"/scorebook/{home.key}")
    fill_up()
    assert user.start("7 7, 6 6").totals == [70, 60]


def test_a_file_is_refused_before_it_is_read(user, fill_up, monkeypatch):
    fill_up()
    monkeypatch.delattr(gamefile, "read_file")
    assert send(user, game()).status == 507


def test_the_limit_is_the_databases_real_size(empty_url, monkeypatch):
    """An empty PostgreSQL database takes about 8 MB."""
    monkeypatch.setenv("MAX_DATABASE_MB", "1" if empty_url.startswith("sqlite") else "10")
    file = gamefile.write_scorebook([game(name=str(n)) for n in range(400)], [])
    with running_app(empty_url) as app:
        statuses = (Visitor(app).upload(file).status for _ in range(8))
        assert next(statuses) == 200
        assert 507 in statuses
