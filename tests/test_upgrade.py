"""What each earlier release stored, this one opens. The files in tests/fixtures never change."""

import html
import json
import re
import sqlite3
from contextlib import closing

import pytest

from spades_score import gamefile
from spades_score.storage import scorebooks
from tests.conftest import running_app
from tests.old_release import (
    FIRST,
    FIXTURES,
    FOURTH,
    SECOND,
    THIRD,
    copy_database,
    saved,
    saved_database,
)
from tests.scorebooks import listed
from tests.visitor import Visitor, key_of

# Each game in the order that the history lists them: every side's total after every hand.
FORMAT_1 = [
    [[190, -101], [140, -21], [340, -61]],
    [[61, 100, 82], [11, 142, 143]],
    [[80, 50], [140, 110], [340, 70]],
    [[72, -50], [123, 11], [166, 162], [228, 212],
     [278, 283], [221, 343], [371, 414], [441, 474], [522, 424]],
]  # fmt: skip


# The totals before each listed change of a release's busiest game, newest first.
BEFORE_EACH_CHANGE = {
    SECOND: [[181, 280], [119, 230], [181, 280], *[[119, 230]] * 4,
             [170, 291], [170, 292], [165, 292], [166, 192]],
    THIRD: [*[[245, 221]] * 3, [296, 282], [184, 161], [234, 161], [184, 161],
            [185, 61], [125, -110]],
}  # fmt: skip


def totals(card):
    return [[side.total for side in row] for row in card.rows[1:]]


def as_released(document, released):
    """A file without the keys that its release did not know."""
    if isinstance(released, dict):
        return {key: as_released(document.get(key), value) for key, value in released.items()}
    if isinstance(released, list):
        return [as_released(*pair) for pair in zip(document, released, strict=True)]
    return document


def test_a_format_1_game_file_opens_whole():
    card = gamefile.read_game((FIXTURES / "format-1-game.json").read_bytes())
    game = card.game
    assert totals(card) == FORMAT_1[0]
    assert (game.rules.name, game.side_names, game.dealer) == (
        "Friday night",
        ["Aces", "Ben & Di"],
        2,
    )
    assert (game.hands[0][1].note, game.in_play[1].bids) == ("table talk", ("blind nil", 4))


def test_a_format_1_scorebook_file_opens_whole():
    contents = gamefile.read_file((FIXTURES / "format-1-scorebook.json").read_bytes())
    assert sorted(map(totals, contents.cards)) == sorted(FORMAT_1)
    assert [rules.win_score for rules in contents.house_rules] == [350]


def test_a_format_1_database_opens_whole(empty_url):
    copy_database(FIXTURES / "format-1.db", empty_url)
    with running_app(empty_url) as app:
        with app.app_context():
            [home] = scorebooks.oldest_first()
        user = Visitor(app)
        assert "Friday night" in user.get(f"/scorebook/{home.key}").text
        tables = listed(user)
        for user.table, expected in zip(tables, FORMAT_1, strict=True):
            assert totals(user.card) == expected
        assert "The correction to hand 1" in user.get(f"{user.table}/corrections").text
        assert user.go_back().totals != [522, 424]
        assert "Deleted games (1)" in user.get("/games").text


@pytest.fixture(params=[SECOND, THIRD])
def release(request):
    return request.param


@pytest.fixture
def owner(release, empty_url):
    """Whoever has the scorebook in a release's database."""
    copy_database(FIXTURES / release / "spades.db", empty_url)
    with running_app(empty_url) as app:
        user = Visitor(app)
        assert user.get(saved(release, "shown")["scorebook"]).status == 200
        yield user


def test_a_releases_files_open_whole(release):
    shown, released = saved(release, "shown"), saved(release, "game")
    card = gamefile.read_game(json.dumps(released))
    assert totals(card) == shown["totals"][shown["every kind of change"]]
    assert as_released(json.loads(gamefile.write_game(card.game)), released) == released
    contents = gamefile.read_file(json.dumps(saved(release, "scorebook")).encode())
    in_file = list(map(totals, contents.cards))
    assert [each for each in shown["totals"].values() if each not in in_file] == []


def test_a_file_with_no_id_is_given_the_id_that_it_was():
    for file_id, document in saved(THIRD, "derived-ids"):
        [card] = gamefile.read_file(json.dumps(document).encode()).cards
        assert card.game.id == file_id


def test_a_releases_database_has_every_total_and_export(release, owner):
    shown, file = saved(release, "shown"), saved(release, "scorebook")
    for owner.table, expected in shown["totals"].items():
        assert totals(owner.card) == expected
    assert as_released(json.loads(owner.get("/games/export.json").html), file) == file
    assert f"Added 0 games. Already here: {len(file['games'])} games." in owner.upload(file).text


def test_what_undo_could_reach_can_be_gone_back_to(release, owner):
    owner.table = saved(release, "shown")["every kind of change"]
    page = owner.get(f"{owner.table}/corrections")
    reached = [
        owner.post(page.path, values | {"revision": owner.state["revision"]}).totals
        for _, values in page.forms
    ]
    assert reached == BEFORE_EACH_CHANGE[release]


@pytest.mark.parametrize("release", [SECOND])
def test_the_second_releases_links_and_deleted_game_are_kept(owner):
    shown, guest = saved(SECOND, "shown"), Visitor(owner.client.application)
    assert guest.get(shown["watch"]).totals == [522, 424]
    assert "Ana" in guest.get(shown["board"]).text
    assert guest.get(shown["deleted"]).status == 404
    owner.post(f"/games/{key_of(shown['deleted'])}/restore", owner.token())
    assert guest.get(shown["deleted"]).totals == [70, 60]
    guest.table = shown["won"]
    assert [each["winner"] for each in guest.state["night"]["games"]] == [0, None]


@pytest.mark.parametrize("release", [THIRD])
def test_the_third_releases_changes_and_renamings_are_kept(owner):
    shown = saved(THIRD, "shown")
    page = owner.get(f"{shown['every kind of change']}/corrections")
    assert re.findall(r"<h2>(.*?)</h2>", page.html) == shown["changes"]
    assert "Added 0 games. Already here" in owner.upload(saved(THIRD, "before-renaming")).text
    owner.submit("/records?who=zoe", "/records/undo")
    owner.table = shown["night"][0]
    assert "Ann" in owner.card.game.players


def test_a_game_with_a_stray_byte_does_not_stop_the_upgrade(tmp_path):
    shown, url = saved(SECOND, "shown"), saved_database(SECOND, tmp_path)
    with closing(sqlite3.connect(tmp_path / "spades.db")) as database, database:
        damage = "UPDATE game SET document = CAST(x'7bff' AS TEXT) WHERE score_key = ?"
        database.execute(damage, [key_of(shown["drawn rematch"])])
    with running_app(url) as app:
        user = Visitor(app)
        assert user.get(shown["won"]).totals == [522, 424]
        assert "damaged" in user.get(shown["drawn rematch"]).text
        user.get(shown["scorebook"])
        assert "is damaged, and is left out" in user.get("/records").text


@pytest.mark.parametrize("release", [THIRD])
def test_stored_names_that_differ_by_an_apostrophe_are_one_player(owner):
    assert len(listed(owner, "?player=D'Arcy")) == 3


def test_the_first_releases_cookout_pays_nothing_more_for_a_boston():
    exported = json.loads((FIXTURES / "format-1-game.json").read_bytes())
    exported["rules"]["preset"] = "cookout"
    assert gamefile.read_game(json.dumps(exported)).game.rules.boston_bid_win is None


def texts(pattern, source):
    found = re.findall(pattern, source, re.DOTALL)
    return [" ".join(html.unescape(re.sub("(?s)<.*?>", "", each)).split()) for each in found]


def standings_shown(user, kind):
    """For each name, its row of the table and then its record."""
    heading, *rows = re.findall(r"(?s)<tr.*?</tr>", user.get(f"/records?period=all&of={kind}").html)
    cell, found = r"<t[dh]\b.*?>(.*?)</t[dh]>", {}
    columns = [f"{label} column" for label in texts(cell, heading)]
    for row in rows:
        record = user.get(html.unescape(re.search('href="(.*?)"', row)[1])).html
        labels = columns + texts("<dt>(.*?)</dt>", record)
        values = texts(cell, row) + texts("<dd>(.*?)</dd>", record)
        found[values[1]] = dict(zip(labels, values, strict=True))
    return found


def in_any_order(by_name):
    """Releases differ in which of two partners they name first."""
    return {frozenset(name.split(" & ")): figures for name, figures in by_name.items()}


@pytest.mark.parametrize(
    ("release", "file"),
    [(each, file) for each in (FIRST, SECOND, THIRD, FOURTH) for file in saved(each, "standings")],
)
def test_a_releases_database_has_the_standings_that_it_had(release, file, empty_url):
    shown = saved(release, "standings")[file]
    copy_database((FIXTURES / release / file).resolve(), empty_url)
    with running_app(empty_url) as app:
        user = Visitor(app)
        user.get(shown["scorebook"])
        for kind in ("players", "pairs"):
            today, then = in_any_order(standings_shown(user, kind)), in_any_order(shown[kind])
            assert today.keys() == then.keys()
            assert as_released(today, then) == then


@pytest.mark.parametrize("release", [FOURTH])
def test_a_withdrawn_rematch_that_once_had_a_hand_is_among_the_deleted_games(owner):
    shown, page = saved(FOURTH, "shown"), owner.get("/games?deleted=1")
    assert key_of(shown["withdrawn"]) not in page.html
    assert owner.get(shown["emptied and withdrawn"]).status == 404
    owner.submit(page, key_of(shown["emptied and withdrawn"]))
    assert owner.get(shown["emptied and withdrawn"]).status == 200


@pytest.mark.parametrize(
    ("change", "is_listed"),
    [
        ("over = true", True),
        ("document = json_set(document, '$.stopped', 'draw')", True),
        ("document = json_set(document, '$.forfeit', 0)", True),
        ("document = json_set(document, '$.hands', json('[[]]'))", True),
        ("document = json_set(document, '$.forfeit', null)", False),
        ("document = '[1'", False),
    ],
)
def test_a_withdrawn_rematch_with_a_result_is_among_the_deleted_games(tmp_path, change, is_listed):
    shown, url = saved(FOURTH, "shown"), saved_database(FOURTH, tmp_path)
    key = key_of(shown["withdrawn"])
    with closing(sqlite3.connect(tmp_path / "spades.db")) as database, database:
        database.execute(f"UPDATE game SET {change} WHERE score_key = ?", [key])
    with running_app(url) as app:
        user = Visitor(app)
        user.get(shown["scorebook"])
        assert (key in user.get("/games?deleted=1").html) == is_listed
