"""The first release fills a database, and this one opens it."""

import csv
import io
import json
import runpy
import subprocess
from pathlib import Path

from tests.builders import NINE_HANDS
from tests.conftest import running_app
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
    """The reasons in a spreadsheet are words, which may change."""
    pages = {link: user.get(link) for link in links}
    rows = csv.DictReader(io.StringIO(user.get("/games/export.csv").html))
    return (
        {link: (page.status, page.totals) for link, page in pages.items()},
        [row | {"why": ""} for row in rows],
    )


def test_every_link_total_export_and_undo_is_as_before(old_release, empty_url):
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
