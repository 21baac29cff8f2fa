"""From one game to the next: rematches, other seats, games begun on a phone, and their links."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import msgspec
import pytest

from spades_score.storage import changes
from spades_score.storage.models import now
from spades_score.web.game import table_page
from tests.builders import NAMES, command, game
from tests.visitor import Visitor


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
