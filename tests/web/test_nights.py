"""From one game to the next: rematches, games begun on a phone, and their links."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import event

from spades_score import gamefile
from spades_score.storage import models, nights
from spades_score.storage.models import db, now
from spades_score.web.game import sync
from tests.builders import NAMES, NINE_HANDS, game
from tests.visitor import Visitor, as_file, key_of

LONG_AGO = now().replace(year=2001)


def finish(user, winner=0):
    user.play(["7 7, 6 6", "6 6, 7 7"][winner])
    user.stop()


def seats(*players):
    return game(players=players).sides


def joined(response):
    assert response.status_code == 200, response.text
    return f"/score/{response.json['snapshot']['key']}"


def a_start(**fields):
    """What a phone sends for a game that it began."""
    document = as_file(replace(game(), id=secrets.token_hex(11)))
    return {"key": secrets.token_hex(11), "game": document} | fields


def withdraw(user, table):
    return user.ask(f"{table}/withdraw", {})


def replace_link(user, role="score"):
    user.table = user.submit(f"{user.table}/share", f"share/{role}").path.removesuffix("/share")


def winners(user):
    return [each["winner"] for each in user.state["night"]["games"]]


def delete(user, table):
    user.post(f"/games/{key_of(table)}/delete", user.token())
    assert user.get(table).status == 404


@pytest.fixture
def guest(user, stranger):
    user.start()
    finish(user)
    stranger.table = user.table
    return stranger


def test_a_second_rematch_joins_the_first_unless_its_seats_differ(user, guest):
    mine = a_start()
    first = joined(user.ask(f"{user.table}/rematch", mine))
    assert first == f"/score/{mine['key']}"
    assert joined(user.ask(f"{user.table}/rematch", mine)) == first
    assert joined(guest.ask_for_rematch()) == first
    assert joined(guest.ask_for_rematch(sides=seats("Ana", "Cy", "Ben", "Di"))) != first
    assert [each["place"] for each in user.state["night"]["games"]] == [0, 1, 1]


def test_rematches_are_one_game_only_if_their_first_hands_have_the_same_bids(user, guest):
    first = user.rematch("4+3 9, 2+3 4")
    assert joined(guest.ask_for_rematch(so_far={"first_bids": [[4, 3], [2, 3]]})) == first
    assert joined(guest.ask_for_rematch(so_far={"first_bids": [[3, 4], [2, 3]]})) != first


def test_a_rematch_that_ended_before_another_began_is_its_own_game_and_comes_first(user, guest):
    played = {"first_bids": [[4, 3], [2, 3]], "ended": now()}
    later = user.rematch()
    earlier = joined(guest.ask_for_rematch(so_far=played))
    night = [f"/score/{each['key']}" for each in user.state["night"]["games"]]
    assert night == [guest.table, earlier, later]


def test_a_rematch_that_was_ever_played_is_never_out_of_its_holders_reach(user, guest):
    guest.rematch()
    guest.change(forfeit=0)
    assert withdraw(guest, guest.table).status_code == 422
    guest.change(forfeit=None)
    assert withdraw(guest, guest.table).status_code == 204
    guest.table = user.table
    guest.rematch("7 7, 6 6")
    guest.edit("hands/1", delete=1)
    withdraw(guest, guest.table)
    assert "Deleted games (2)" in user.get("/games").text


def test_a_rematch_whose_bids_were_undone_is_taken_back_without_trace(user, guest):
    guest.rematch("7 -, 6 -")
    guest.change(in_play=())
    withdraw(guest, guest.table)
    assert "Deleted games" not in user.get("/games").text


def test_a_score_link_at_rest_starts_no_game(user, guest, monkeypatch):
    tonight = now()
    monkeypatch.setattr(models, "now", lambda: tonight + timedelta(days=300))
    assert guest.ask_for_rematch(started=tonight).status_code == 403
    assert user.ask_for_rematch(started=tonight).status_code == 200


def test_a_watcher_is_led_on_by_watch_links_alone(user, guest):
    guest.table = user.link("watch")
    user.rematch()
    told = [f"/watch/{each['key']}" for each in guest.state["night"]["games"]]
    assert told == [guest.table, user.link("watch")]


def test_every_phone_on_a_night_hears_of_each_of_its_games(user, guest):
    second = user.rematch()
    finish(user, winner=1)
    user.rematch()
    assert winners(user) == [0, 1, None]
    assert user.is_woken_by(lambda: guest.edit("hands/1", won0=6))
    assert winners(user) == [1, 1, None]
    file = user.get("/games/export.json").html
    assert user.is_woken_by(lambda: delete(user, second))
    assert winners(user) == [1, None]
    assert user.is_woken_by(lambda: user.upload(file))
    assert winners(user) == [1, 1, None]
    assert not user.is_woken_by(lambda: guest.start("7 7, 6 6"))


def test_a_night_follows_a_renaming(user, guest):
    user.rematch(sides=seats("Ana", "Eli", "Cy", "Flo"))
    assert user.is_woken_by(lambda: user.submit("/records?who=ben", name="Benjamin"))
    assert "Benjamin" in str(user.state["night"]["games"][0])


def test_rematch_on_an_old_game_starts_a_new_one_unless_it_was_tapped_in_time(
    user, guest, monkeypatch
):
    before = now() - timedelta(seconds=1)
    second = user.rematch()
    finish(user)
    monkeypatch.setattr(sync, "now", lambda: now() + timedelta(seconds=1))
    third = joined(guest.ask_for_rematch())
    assert joined(user.ask_for_rematch()) == third != second
    assert joined(guest.ask_for_rematch(started=before)) == second


@pytest.mark.parametrize("most", [4, pytest.param(100, marks=pytest.mark.slow)])
def test_a_night_is_limited_whatever_time_is_given(user, guest, monkeypatch, most):
    def ask(number):
        return guest.ask_for_rematch(sides=seats(str(number), "", "", ""), started=LONG_AGO)

    monkeypatch.setattr(nights, "MAX_GAMES", min(most, nights.MAX_GAMES))
    withdraw(guest, joined(ask(0)))
    last = [joined(ask(number)) for number in range(1, most - 1)][-1]
    assert f"A night takes {most} games, deleted ones included" in ask(most).text
    assert joined(ask(most - 2)) == last


def test_a_night_is_told_without_reading_its_games(app, user, monkeypatch):
    user.bring_in(game(*NINE_HANDS))
    for _ in range(3):
        user.rematch()
        finish(user)
    read, queries, reader = [], [], gamefile.read_game
    monkeypatch.setattr(gamefile, "read_game", lambda text: read.append(text) or reader(text))
    tag = user.state["tag"]
    assert len(read) == 1

    def note(_connection, _cursor, statement, *_):
        queries.append(statement)

    with app.app_context():
        event.listen(engine := db.engine, "before_cursor_execute", note)
    status = user.poll(tag).status_code
    event.remove(engine, "before_cursor_execute", note)
    assert (status, sum("FROM" in query for query in queries)) == (304, 1)


def test_a_guest_is_offered_none_of_the_scorebooks_names(user, guest):
    user.start(players=["Hidden", "", "", ""])
    assert guest.ask(f"{guest.table}/names").json == []
    assert user.ask(f"{guest.table}/names").json == [*NAMES, "Hidden"]


def test_a_mistaken_rematch_is_taken_back_unless_it_was_begun(user, guest):
    first = joined(user.ask_for_rematch())
    assert [withdraw(user, first).status_code for _ in range(2)] == [204, 204]
    assert user.get(first).status == 404
    assert "Deleted games" not in user.get("/games").text
    assert withdraw(user, user.table).text == "Only a rematch can be taken back."
    second = guest.rematch("7 -, 6 -")
    assert withdraw(user, second).text == "Another phone has begun that game."


def test_a_rematch_that_was_taken_back_returns_for_a_hand_that_was_played_in_it(user, guest):
    guest.rematch()
    begun, revision = guest.card.game, guest.state["revision"]
    withdraw(user, guest.table)
    bids = guest.save(replace(begun, in_play=game("7 -, 6 -").hands[0]), revision)
    assert guest.ask(f"{guest.table}/state").text == "The rematch was taken back."
    played = replace(begun, hands=game("7 7, 6 6").hands)
    assert guest.save(played, bids.json["snapshot"]["revision"]).json["landed"]
    assert (user.get(guest.table).totals, winners(user)) == ([70, 60], [0, None])


def test_a_link_leads_to_rematches_tapped_within_12_hours(user, guest, monkeypatch):
    tonight = now()
    monkeypatch.setattr(sync, "now", lambda: now() + timedelta(hours=12))
    assert "for 12 hours" in guest.ask_for_rematch().text
    joined(guest.ask_for_rematch(sides=seats(*NAMES[::-1]), started=tonight))
    tomorrow = joined(user.ask_for_rematch())
    assert joined(guest.ask_for_rematch(started=tonight)) != tomorrow
    assert key_of(tomorrow) not in guest.get(guest.table).html


def test_a_phone_begins_a_game_once_and_never_brings_a_replaced_key_back(user, stranger):
    given = a_start()
    user.table = old = f"/score/{given['key']}"
    assert [joined(user.ask("/games/start", given)) for _ in range(2)] == [old] * 2
    replace_link(user)
    assert joined(user.ask("/games/start", given)) == user.table
    for again in (given, a_start(key=given["key"]), a_start(key=key_of(user.table))):
        assert stranger.ask("/games/start", again).status_code == 422
    assert [stranger.get(old).status, stranger.ask(f"{old}/state").status_code] == [404, 404]


def test_a_start_whose_reply_is_lost_makes_one_game(user):
    """The script then begins the game itself, under the form's id, with no scorebook's cookie."""
    form = user.get("/")
    game_id, session = secrets.token_hex(11), user.client.get_cookie("spades_session").value
    first = user.submit(form, game_id=game_id).path
    user.client.delete_cookie("spades_scorebooks")
    user.client.set_cookie("spades_session", session)
    document = as_file(replace(game(), id=game_id))
    assert joined(user.ask("/games/start", a_start(game=document))) == first


def test_a_rematch_cannot_name_another_game_to_learn_its_link(user, guest):
    other = a_start()
    user.ask("/games/start", other)
    assert guest.ask_for_rematch(id=other["game"]["id"]).status_code == 422


@pytest.mark.parametrize("role", ["watch", "score"])
def test_replacing_a_link_ends_it_for_the_whole_night(user, guest, role):
    first = user.link(role)
    user.rematch()
    second = user.link(role)
    replace_link(user, role)
    assert [guest.get(link).status for link in (first, second, user.link(role))] == [404, 404, 200]


def test_a_guest_who_keeps_asking_for_a_rematch_is_never_sent_the_new_link(app, user):
    def keep_asking(guest, table):
        sent, given = set(), a_start()
        while (response := guest.ask(f"{table}/rematch", given)).status_code == 200:
            sent.add(joined(response))
        return sent

    for _ in range(5):
        user.start()
        finish(user)
        guest, share = Visitor(app), user.get(f"{user.table}/share")
        with ThreadPoolExecutor(1) as pool:
            sent = pool.submit(keep_asking, guest, user.table)
            user.submit(share, "share/score")
        assert {guest.get(link).status for link in sent.result()} <= {404}


def test_a_guests_home_screen_icon_opens_their_game(user, guest):
    manifest = f"{user.table}/manifest.json"
    assert [manifest in phone.get(user.table).html for phone in (user, guest)] == [False, True]
    assert guest.client.get(manifest).json["start_url"] == user.table
