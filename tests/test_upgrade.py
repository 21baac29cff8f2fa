"""What each earlier release stored, this one opens."""

import csv
import io
import json
import runpy
import subprocess
from pathlib import Path

import pytest

from spades_score import gamefile
from tests.builders import NINE_HANDS
from tests.conftest import running_app
from tests.old_release import SAVED, SHOWN, saved_database, saved_phone
from tests.servers import APP, Server, environment
from tests.visitor import Visitor

UNDOS = 14
ID_LESS = {"format": 1, "rules": {"preset": "books"}, "sides": [{"players": [n]} for n in "EF"]}


def play_with_every_kind_of_change(user):
    user.start(*NINE_HANDS[:3], team0="Aces", score1=30)
    for path, fields in [
        ("hands/1", {"won0": 8, "won1": 5}),
        ("adjustment", {"side": 0, "points": 5, "note": "table talk"}),
        ("hands/2", {"delete": 1}),
        ("players", {"name0": "Ann"}),
    ]:
        assert user.edit(path, **fields).status == 200
    user.play("3+3 -, 1+4 -")
    assert user.edit("misdeal").status == 200
    user.play(NINE_HANDS[3], NINE_HANDS[4])
    assert (user.undo().status, user.redo().status, user.undo().status) == (200, 200, 200)
    return user.table


def as_released(document, released):
    """A file without what the first release did not know."""
    if isinstance(released, dict):
        return {key: as_released(document.get(key), value) for key, value in released.items()}
    if isinstance(released, list):
        return [as_released(*pair) for pair in zip(document, released, strict=True)]
    return document


def undo_history(user):
    for _ in range(UNDOS):
        page, game = user.undo(), user.card.game
        yield page.status, page.totals, game.hands, game.in_play, game.sides, game.dealer_seat


def what_shows(user, links):
    """Of a spreadsheet, each hand's rows. Their reasons are words, which may change."""
    pages = {link: user.get(link) for link in links}
    rows = csv.DictReader(io.StringIO(user.get("/games/export.csv").html))
    return (
        {link: (page.status, page.totals) for link, page in pages.items()},
        [row | {"why": ""} for row in rows if row["hand"]],
    )


@pytest.mark.slow
@pytest.mark.parametrize("release", ["old_release", "second_release"])
def test_every_link_total_export_and_undo_is_as_before(release, empty_url, request):
    old_release = request.getfixturevalue(release)
    # The release's own test helper knows its forms.
    released = runpy.run_path(str(Path(old_release[-1]).parent / "tests" / "visitor.py"))
    with Server(empty_url, old_release) as server:
        old = released["Visitor"](released["over_http"](server.port))
        old.get(server.home)
        old.start("7 7, 6 6")
        deleted = old.table
        old.submit("/games", "delete")
        old.start(*NINE_HANDS)
        links = [deleted, old.table, old.link("watch")]
        old.table = old.submit(old.table, "rematch").path
        old.play("nil+4 0+5, 5 8")
        links += [rematch := old.table, old.link("watch")]

        play_with_every_kind_of_change(old)
        history = list(undo_history(old))
        links.append(with_history := play_with_every_kind_of_change(old))
        old.submit("/rules/books/copy", name="Ours", win_score=350)
        old.upload(ID_LESS)
        shown, file = what_shows(old, links), old.get("/games/export.json").html
        open_page = old.get("/")
    assert [status for status, _ in shown[0].values()] == [404, *[200] * 5]
    assert len({str(step) for step in history}) > 10

    env = environment(DATABASE_URL=empty_url)
    assert server.home in subprocess.check_output([*APP, "links"], env=env, text=True)
    with running_app(empty_url) as app:
        old.client.application = app
        user = Visitor(app)
        user.client = old.client  # With its cookies.
        assert what_shows(user, links) == shown
        exported = json.loads(user.get("/games/export.json").html)
        assert as_released(exported, json.loads(file)) == json.loads(file)
        assert "Added 0 games. Already here: 5 games." in user.upload(file).text
        assert "Added 0 games. Already here: 1 game." in user.upload(ID_LESS).text

        user.table = with_history
        assert list(undo_history(user)) == history
        assert user.redo().totals == history[-2][1]
        guest = Visitor(app)
        assert guest.submit(links[1], "rematch").path == rematch
        assert "Ours" in guest.get(server.home).text
        user.post(f"/games/{deleted.rpartition('/')[2]}/restore", user.token())
        assert user.get(deleted).totals == [70, 60]
        page = user.submit(open_page)
        assert page.status == 200, page.errors
        user.table = page.path
        assert (user.card.game.rules.name, user.card.game.rules.win_score) == ("Ours", 350)


def totals(card):
    return [[side.total for side in row] for row in card.rows[1:]]


@pytest.fixture
def owner(tmp_path):
    """Whoever has the scorebook in the second release's database."""
    with running_app(saved_database(tmp_path)) as app:
        user = Visitor(app)
        assert "Friday night" in user.get(SHOWN["scorebook"]).text
        yield user


def test_the_second_releases_files_open_whole():
    released = (SAVED / "game.json").read_bytes()
    card = gamefile.read_game(released)
    assert totals(card) == SHOWN["totals"][SHOWN["every kind of change"]]
    written = json.loads(gamefile.write_game(card.game))
    assert as_released(written, json.loads(released)) == json.loads(released)

    contents = gamefile.read_file((SAVED / "scorebook.json").read_bytes())
    assert sorted(map(totals, contents.cards)) == sorted(SHOWN["totals"].values())
    assert [(rules.name, rules.minutes) for rules in contents.house_rules] == [("Friday night", 40)]


def test_the_second_releases_database_opens_whole(owner):
    for owner.table, expected in SHOWN["totals"].items():
        assert totals(owner.card) == expected
    file = (SAVED / "scorebook.json").read_bytes()
    exported = json.loads(owner.get("/games/export.json").html)
    assert as_released(exported, json.loads(file)) == json.loads(file)
    assert "Added 0 games. Already here: 9 games." in owner.upload(file).text

    guest = Visitor(owner.client.application)
    assert guest.get(SHOWN["watch"]).totals == [522, 424]
    assert "Ana" in guest.get(SHOWN["board"]).text
    assert guest.get(SHOWN["deleted"]).status == 404
    owner.post(f"/games/{SHOWN['deleted'].rpartition('/')[2]}/restore", owner.token())
    assert guest.get(SHOWN["deleted"]).totals == [70, 60]

    owner.table = SHOWN["every kind of change"]
    for expected in SHOWN["undos"]:
        page, game = owner.undo(), owner.card.game
        assert [page.totals, len(game.hands), game.rules.win_score, game.players[0]] == expected


def test_the_second_releases_commands_are_answered_as_they_were(owner):
    def send(name):
        kept = next(k for k in saved_phone(name)["games"].values() if not k["parent"])
        owner.table = f"/score/{kept['key']}"
        return [answer["status"] for answer in owner.send(*kept["outbox"])], owner.card.totals

    assert send("waiting") == (["applied"] * 10, [22, 36])
    assert send("waiting") == (["already"] * 10, [22, 36])
    assert send("dispute") == (["disputed", "held", "held"], [71, 50])
    assert send("rematch") == (["applied"] * 3, [522, 424])
    [rematch] = (k for k in saved_phone("rematch")["games"].values() if k["parent"])
    assert owner.get(f"/score/{rematch['key']}").totals == [0, 0]
