"""From one game to the next: rematches, other seats, games begun on a phone, and their links."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import event

from spades_score import gamefile
from spades_score.storage import changes, nights
from spades_score.storage.models import db, now
from spades_score.web.game import table_page
from tests.builders import NAMES, NINE_HANDS, command, game
from tests.conftest import running_app
from tests.servers import Server
from tests.visitor import Visitor, over_http


def finish(user, winner=0):
    user.play(["7 7, 6 6", "6 6, 7 7"][winner])
    return user.edit("stop")


def start(players=NAMES, **fields):
    document = msgspec.to_builtins(game(players=players))
    return command("start", key=secrets.token_urlsafe(18), game=document) | fields


def start_alone(user, given):
    headers = {"X-CSRFToken": user.client.get("/token").json}
    [answer] = user.client.post("/games/start", json=given, headers=headers).json["answers"]
    return start_alone(user, given) if answer["status"] == "held" else answer


def replace_link(user, role="score"):
    user.table = user.submit(f"{user.table}/share", f"share/{role}").path.removesuffix("/share")


def tally(user, table=None):
    found = re.search(r"(?s)<ul data-tonight>(.*?)</ul>", user.get(table or user.table).html)
    lines = re.findall(r"<span>(.*?)</span> <b>(.*?)</b>", found[1].replace("&amp;", "&"))
    return "; ".join(map(" ".join, lines))


def stay(user, **names):
    user.table = user.edit("stay", **names).path
    return user.table


def is_woken(user, table, change):
    tag = user.client.get(f"{table}/state").headers["ETag"]
    change()
    return user.client.get(f"{table}/state", headers={"If-None-Match": tag}).status_code == 200


def delete(user, table):
    user.post(f"/games/{table.rpartition('/')[2]}/delete", user.token())
    assert user.get(table).status == 404


def latest(user, table):
    found = user.client.get(f"{table}/state").json["game"]["night"]["latest"]
    return found and f"/score/{found['key']}"


@pytest.fixture
def guest(user, stranger):
    user.start()
    finish(user)
    stranger.table = user.table
    return stranger


def test_a_second_rematch_joins_the_first_unless_its_seats_differ(user, guest):
    mine, theirs, other = start(), start(), start(["Ana", "Cy", "Ben", "Di"])
    first = {"uid": mine["id"], "key": mine["key"]}
    assert user.send(mine) == [{"id": mine["id"], "status": "applied", "game": first}]
    assert [(a["status"], a["game"]) for a in guest.send(theirs, mine)] == [("already", first)] * 2
    assert guest.submit(guest.table, "rematch").path == f"/score/{mine['key']}"
    assert guest.send(other)[0]["game"]["uid"] == other["id"]


def test_a_watcher_is_led_on_by_watch_links_alone(user, guest):
    guest.table = user.link("watch")
    user.table = user.submit(user.table, "rematch").path
    assert f"/watch/{guest.state['night']['latest']['key']}" == user.link("watch")
    assert user.link("watch") in guest.get(guest.table).links


def test_winners_keep_their_seats_and_their_wins(user, guest):
    page = user.get(f"{user.table}/stay")
    assert [page.values[f"name{seat}"] for seat in range(4)] == ["Ana", "", "Cy", ""]
    user.table = user.submit(page, name1="Eli", name3="Flo").path
    assert user.state["night"]["wins"] == [1, 0, 1, 0]
    finish(user, winner=1)
    user.table = user.edit("swap", name0="ana", name1="Ben", name2="Eli", name3="Cy").path
    assert user.state["night"]["wins"] == [1, 0, 1, 1]


def test_the_tally_keeps_everyone_and_follows_each_earlier_game(user, guest):
    first = user.table
    assert tally(user) == ""
    second = stay(user, name1="Eli", name3="Flo")
    finish(user, winner=1)
    third = stay(user, name0="Gus", name2="Hal")
    page = finish(user, winner=1)
    assert tally(user) == "Eli & Flo 2; Ana & Cy 1; Ben & Di, Gus & Hal 0"
    assert "Copy tonight’s results ♠ Tonight, 3 games 1. Ana & Cy beat Ben & Di" in page.text

    correction = command("edit", deal=1, was="7 7, 6 6", now="7 6, 6 7", seen=3)
    assert is_woken(user, third, lambda: user.send(correction, table=first))
    assert tally(user) == "Eli & Flo 2; Ben & Di 1; Ana & Cy, Gus & Hal 0"
    assert is_woken(user, third, lambda: delete(user, second))
    assert tally(user) == "Ben & Di 1; Eli & Flo 1; Ana & Cy, Gus & Hal 0"
    assert is_woken(user, third, lambda: guest.edit("stop"))
    assert tally(user) == "Eli & Flo 1; Gus & Hal 0"


def test_a_game_that_an_import_brings_back_counts_again(user, guest):
    first, file = user.table, user.get("/games/export.json").html
    stay(user, name1="Eli", name3="Flo")
    finish(user)
    delete(user, first)
    assert tally(user) == "Ana & Cy 1; Eli & Flo 0"
    assert is_woken(user, user.table, lambda: user.upload(file))
    assert tally(user) == "Ana & Cy 2; Ben & Di, Eli & Flo 0"


def test_an_unnamed_side_keeps_its_wins_against_new_challengers(user):
    user.start(players=[""] * 4)
    finish(user)
    stay(user, name1="Eli", name3="Flo")
    assert user.state["night"]["wins"] == [1, 0, 1, 0]
    finish(user)
    assert tally(user) == "Us 2; Them, Eli & Flo 0"


def test_the_tally_follows_a_rename(user, guest):
    stay(user, name1="Eli", name3="Flo")
    finish(user)
    user.submit("/records?who=ben", name="Benjamin")
    assert tally(user) == "Ana & Cy 2; Benjamin & Di, Eli & Flo 0"


@pytest.mark.parametrize(("played_on", "wins"), [(None, 1), (date(2026, 11, 20), 0)])
def test_a_result_from_paper_is_part_of_tonight_unless_it_has_a_date(user, played_on, wins):
    user.bring_in(replace(game(start=[510, 300]), stopped="leader", played_on=played_on))
    user.table = user.submit(user.table, "rematch").path
    finish(user, winner=1)
    assert sorted(tally(user).split("; ")) == [f"Ana & Cy {wins}", "Ben & Di 1"]


def test_two_next_games_are_each_told_and_the_night_follows_the_one_being_played(user, guest):
    first = user.table
    mine, theirs = user.submit(first, "rematch").path, guest.edit("swap").path
    assert "a different game Ana & Di 0, Cy & Ben 0" in user.get(mine).text
    assert mine in guest.get(theirs).links
    assert latest(user, first) == mine

    bids = command("edit", deal=1, now="7 -, 6 -")
    assert is_woken(user, mine, lambda: guest.send(bids, table=theirs))
    assert [latest(user, table) for table in (first, mine, theirs)] == [theirs, theirs, None]
    guest.table = theirs
    told = ["a different game" in guest.play("7 7, 6 6").text for _ in range(3)]
    assert told == [True, True, False]
    guest.edit("stop")
    assert latest(user, theirs) is None
    assert guest.submit(theirs, "rematch").path == latest(user, mine) != mine


def test_a_link_opened_later_leads_with_the_game_in_play(user, guest):
    watch = user.link("watch")
    user.table = user.submit(user.table, "rematch").path
    assert is_woken(guest, watch, lambda: user.play("7 6, 6 7"))
    assert "Go to the game in play Ana & Cy −70, Ben & Di 61 Ana & Cy win" in guest.get(watch).text


def test_rematch_on_an_old_game_starts_a_new_one_unless_it_was_tapped_in_time(user, guest):
    first, before = user.table, (now() - timedelta(seconds=1)).isoformat()
    second = user.table = user.submit(first, "rematch").path
    finish(user)
    third = user.submit(first, "rematch").path
    assert third == latest(user, second) == user.submit(second, "rematch").path != second
    assert "a different game" not in user.get(third).text
    assert f"/score/{guest.send(start(at=before))[0]['game']['key']}" == second


def test_the_clockwise_order_carries_into_the_next_game(user, guest):
    user.edit("players", clockwise="0321")
    assert "Clockwise: Ana, East, Cy, West." in user.get(f"{user.table}/stay").text
    user.table = user.post(f"{user.table}/rematch", user.token() | {"swap": ""}).path
    assert (user.card.game.players, user.card.game.clockwise) == (
        ["Ana", "Cy", "Di", "Ben"],
        (0, 3, 2, 1),
    )


@pytest.mark.parametrize("most", [4, pytest.param(100, marks=pytest.mark.slow)])
def test_a_night_is_limited_whatever_time_is_given(user, guest, monkeypatch, most):
    if most < 100:
        monkeypatch.setattr(nights, "MAX_GAMES", most)
    starts = [start([f"{i}", "", "", ""], at="2001-01-01T00:00:00Z") for i in range(most)]
    taken_back, *others, too_many = starts
    for each in [taken_back, command("withdraw", of=taken_back["id"]), *others]:
        assert guest.send(each)[0]["status"] == "applied"
    assert "a night takes 100 games, deleted ones included" in guest.send(too_many)[0]["cause"]
    assert "A night takes 100 games" in user.submit(user.table, "rematch").text
    assert guest.send(others[-1])[0]["status"] == "already"


@pytest.mark.slow
def test_a_longer_night_from_the_second_release_opens_whole(second_release, empty_url):
    with Server(empty_url, second_release) as server:
        user = Visitor(over_http(server.port))
        user.bring_in(replace(game(*NINE_HANDS), id="alone"))
        alone, taken_back, deleted = user.table, start(), start()
        user.start()
        finish(user)
        user.send(taken_back, command("withdraw", of=taken_back["id"]))
        for _ in range(101):
            given = start(game=msgspec.to_builtins(game(*NINE_HANDS)))
            user.send(given)
            user.table = f"/score/{given['key']}"
        user.send(deleted)
        delete(user, f"/score/{deleted['key']}")
    with running_app(empty_url) as user.client.application:
        assert tally(user) == "Ana & Cy 102; Ben & Di 0"
        assert "Deleted games (1)" in user.get("/games").text
        assert user.edit("hands/9", won0=10, won1=3).totals[0] == 523
        assert "A night takes 100 games" in user.submit(user.table, "rematch").text
        user.table = user.submit(alone, "rematch").path
        finish(user)
        assert tally(user) == "Ana & Cy 2; Ben & Di 0"


def test_a_night_is_told_without_reading_its_games(app, user, monkeypatch):
    user.bring_in(game(*NINE_HANDS))
    for _ in range(3):
        user.table = user.submit(user.table, "rematch").path
        finish(user)
    read, queries, reader = [], [], gamefile.read_game
    monkeypatch.setattr(gamefile, "read_game", lambda text: read.append(text) or reader(text))
    tag = user.client.get(f"{user.table}/state").headers["ETag"]
    assert len(read) == 1

    def note(_connection, _cursor, statement, *_):
        queries.append(statement)

    with app.app_context():
        event.listen(engine := db.engine, "before_cursor_execute", note)
    status = user.client.get(f"{user.table}/state", headers={"If-None-Match": tag}).status_code
    event.remove(engine, "before_cursor_execute", note)
    assert (status, sum("FROM" in query for query in queries)) == (304, 1)


def test_a_guest_is_offered_only_the_nights_names(user, guest):
    user.start(players=["Hidden", "", "", ""])
    assert guest.client.get(f"{guest.table}/names").json == NAMES
    assert "Hidden" in user.client.get(f"{guest.table}/names").json


def test_a_mistaken_rematch_is_taken_back_unless_it_was_begun(user, guest):
    first, second = start(), start()
    back = command("withdraw", of=first["id"])
    assert [a["status"] for a in user.send(first, back, second, back)][1::2] == [
        "applied",
        "already",
    ]
    assert user.get(f"/score/{first['key']}").status == 404
    assert "Deleted games" not in user.get("/games").text
    guest.send(command("edit", deal=1, now="7 -, 6 -"), table=f"/score/{second['key']}")
    [answer] = user.send(command("withdraw", of=second["id"]))
    assert answer["cause"] == "another phone has begun that game"


def test_a_link_leads_to_rematches_tapped_within_12_hours(user, guest, monkeypatch):
    tonight = now().isoformat()
    for module in (changes, table_page):
        monkeypatch.setattr(module, "now", lambda: now() + timedelta(hours=12))
    assert ["Rematch" in phone.get(user.table).text for phone in (user, guest)] == [True, False]
    assert "for 12 hours" in guest.send(start())[0]["cause"]
    assert guest.send(start(NAMES[::-1], at=tonight))[0]["status"] == "applied"
    tomorrow = user.submit(user.table, "rematch").path
    assert guest.send(start(at=tonight))[0]["status"] == "refused"
    assert tomorrow.rpartition("/")[2] not in guest.get(guest.table).html


def test_a_phone_begins_a_game_once_and_never_brings_a_replaced_key_back(user, stranger):
    given = start()
    assert [start_alone(user, given)["game"]["key"] for _ in range(2)] == [given["key"]] * 2
    user.table = old = f"/score/{given['key']}"
    replace_link(user)
    assert f"/score/{start_alone(user, given)['game']['key']}" == user.table
    for again in (given, start(key=given["key"]), start(key=user.table.rpartition("/")[2])):
        assert start_alone(stranger, again)["status"] == "refused"
    assert [stranger.get(path).status for path in (old, f"{old}/state")] == [404, 410]


def test_a_rematch_cannot_name_another_game_to_learn_its_link(user, guest):
    other = start()
    start_alone(user, other)
    assert guest.send(start(id=other["id"]))[0]["status"] == "refused"


@pytest.mark.parametrize("role", ["watch", "score"])
def test_replacing_a_link_ends_it_for_the_whole_night(user, guest, role):
    first = user.link(role)
    user.table = user.submit(user.table, "rematch").path
    second = user.link(role)
    replace_link(user, role)
    assert [guest.get(link).status for link in (first, second, user.link(role))] == [404, 404, 200]


def test_a_guest_who_keeps_posting_rematch_is_never_sent_the_new_link(app, user):
    def keep_posting(guest, table, token):
        sent = set()
        for _ in range(500):
            response = guest.client.post(f"{table}/rematch", data=token)
            if response.status_code != 303:
                break
            sent.add(response.location)
        return sent

    for _ in range(5):
        user.start()
        finish(user)
        guest, share = Visitor(app), user.get(f"{user.table}/share")
        with ThreadPoolExecutor(1) as pool:
            sent = pool.submit(keep_posting, guest, user.table, guest.token())
            user.submit(share, "share/score")
        assert {guest.get(link).status for link in sent.result()} <= {404}


def test_a_guests_home_screen_icon_opens_their_game(user, guest):
    assert [f"{user.table}/manifest.json" in p.get(user.table).html for p in (user, guest)] == [
        False,
        True,
    ]
    assert guest.client.get(f"{user.table}/manifest.json").json["start_url"] == user.table


def test_a_rematch_that_was_taken_back_returns_for_a_hand_that_was_played_in_it(user, guest):
    given = start()
    user.send(given, command("withdraw", of=given["id"]))
    table, token = f"/score/{given['key']}", {"X-CSRFToken": guest.client.get("/token").json}
    bids = {"commands": [command("edit", deal=1, now="7 -, 6 -")]}
    assert guest.client.post(f"{table}/commands", json=bids, headers=token).status_code == 404
    assert "This rematch was taken back." in guest.get(table).text
    guest.send(command("edit", deal=1, now="7 7, 6 6"), table=table)
    assert (user.get(table).totals, user.state["night"]["latest"]["key"]) == (
        [70, 60],
        given["key"],
    )


def test_a_rematch_from_before_a_player_was_renamed_seats_them_under_the_new_name(user, guest):
    user.submit("/records?who=ana", name="Anna")
    first, second = start(), start()
    guest.send(first)
    guest.table = f"/score/{first['key']}"
    finish(guest)
    guest.send(second)
    guest.table = f"/score/{second['key']}"
    assert guest.card.game.players == ["Anna", "Ben", "Cy", "Di"]
