import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from spades_score import gamefile
from spades_score.storage import games, nights, scorebooks
from spades_score.storage.models import db
from spades_score.web.support.access import holding
from tests.builders import NINE_HANDS, OTHERS, game
from tests.conftest import running_app
from tests.scorebooks import board_link, listed
from tests.visitor import Visitor, key_of

PAGES = ["/", "/games", "/scorebook", "/records", "/records?who=ed", "/rules", "/rules/gone"]
SHUT_OUT = "The invite that this phone had was replaced"


@pytest.fixture
def invite(user):
    user.submit("/scorebook", "name-form", name=" Friday crew ")
    user.start()
    return user.scorebook_link()


def test_a_visitor_is_told_how_to_join_and_gets_no_scorebook_by_looking(stranger):
    assert "Ask one of them to tap Invite" in stranger.get("/scorebook").text
    assert stranger.client.get_cookie(holding.COOKIE) is None


def test_an_invite_opens_the_groups_scorebook_under_its_name(user, stranger, invite):
    assert stranger.get(invite).path == "/"
    assert "Friday crew" in stranger.get("/games").text
    assert listed(stranger) == [user.table]


def test_a_name_stays_text_and_a_bad_one_is_refused(user, invite):
    page = user.submit("/scorebook", "name-form", name="x" * 41)
    assert (page.status, page.errors["name"]) == (
        422,
        "A name can have 40 characters, and this has 41.",
    )
    assert page.form("name-form")[1]["name"] == "x" * 41
    user.submit("/scorebook", "name-form", name="<b id=x>")
    for path in ("/scorebook", "/games", "/records", "/records/share", board_link(user)):
        html = user.get(path).html
        assert ("&lt;b id=x&gt;" in html, "<b id=x>" in html) == (True, False)


def test_replacing_the_invite_shuts_out_every_phone_but_this_one(user, stranger, invite):
    stranger.get(invite)
    their_page = stranger.get("/scorebook")
    assert "The invite is new" in user.submit("/scorebook", "/invite").text
    assert len(listed(user)) == 1
    assert stranger.get(invite).status == stranger.submit(their_page, "/invite").status == 404
    assert listed(stranger) == []
    assert SHUT_OUT in stranger.get("/games").text
    stranger.get(user.scorebook_link())
    assert listed(stranger) == listed(user)


def test_a_double_tap_or_a_lost_reply_strands_nobody(user, invite):
    page = user.get("/scorebook")
    cookies = [user.client.get_cookie(name) for name in (holding.COOKIE, "spades_session")]
    links = []
    for _ in range(2):
        assert user.submit(page, "/invite").status == 200
        links.append(user.scorebook_link())
        for cookie in cookies:
            user.client.set_cookie(cookie.key, cookie.value)
    assert links[0] == links[1] != invite
    assert "Switch scorebook" not in user.get("/games").text


def test_an_old_form_cannot_bring_back_a_replaced_invite(user, stranger, invite):
    old_page = user.get("/scorebook")
    user.submit(old_page, "/invite")
    second = user.scorebook_link()
    user.submit("/scorebook", "/invite")
    third = user.scorebook_link()
    user.submit(old_page, "/invite")
    assert (user.scorebook_link(), stranger.get(second).status) == (third, 404)


@pytest.mark.parametrize("is_backed_up", [True, False], ids=["the scorebook", "nothing"])
def test_no_invite_is_issued_twice_even_after_a_restore(sqlite_url, tmp_path, is_backed_up):
    def copy(source, target):
        old, new = (sqlite3.connect(tmp_path / name) for name in (source, target))
        with closing(old), closing(new):
            old.backup(new)

    with running_app(sqlite_url) as app:
        user, issued = Visitor(app), []
        if is_backed_up:
            user.start()
        copy("spades.db", "backup.db")
        for _ in range(2):
            user.start()
            issued += [] if is_backed_up else [user.scorebook_link()]
            for _ in range(2):
                user.submit("/scorebook", "/invite")
                issued.append(user.scorebook_link())
            copy("backup.db", "spades.db")
    assert len(set(issued)) == len(issued)


def test_the_board_can_be_replaced_alone(user, stranger, invite):
    old = board_link(user)
    user.submit("/records/share")
    assert "was replaced" in stranger.get(old).text
    assert [stranger.get(link).status for link in (old, board_link(user), invite)] == [
        404,
        200,
        200,
    ]


def test_a_joiner_may_move_their_games_and_rules_in_with_their_links(user, stranger, invite):
    rules_id = stranger.submit("/rules/classic/copy", name="Mine").values["rules"]
    stranger.start(players=OTHERS)
    stranger.submit("/games", "delete")
    stranger.start("7 7, 6 6", players=OTHERS)
    watch = stranger.link("watch")
    offer = stranger.get(invite)
    assert "This phone has 1 game and 1 rule set in a scorebook of its own" in offer.text
    assert listed(user) == [user.table]

    assert "Moved 1 game and 1 rule set into Friday crew." in stranger.submit(offer).text
    assert stranger.submit(offer).status == 200
    assert sorted(listed(user)) == sorted([user.table, stranger.table])
    assert "Deleted games (1)" in user.get("/games").text
    assert user.get(watch).status == user.get(f"/rules/{rules_id}").status == 200


def test_whoever_declines_is_not_asked_again_and_can_move_them_later(user, stranger, invite):
    stranger.start(players=OTHERS)
    stranger.get(invite)
    assert stranger.get(invite).path == "/"
    stranger.submit(move_link(stranger))
    assert len(listed(user)) == 2


def move_link(visitor):
    return next(link for link in visitor.get("/scorebook").links if "/from/" in link)


@pytest.fixture
def other_group(app):
    host = Visitor(app)
    host.start(players=OTHERS)
    return host


def test_a_scorebook_whose_board_others_watch_is_shared(user, stranger, invite, other_group):
    stranger.get(board_link(user))
    assert user.get(other_group.scorebook_link()).path == "/"


def test_ones_own_invite_and_board_share_nothing(user, invite, other_group):
    user.get(invite), user.get(board_link(user)), user.submit("/scorebook", "/invite")
    assert "Move them in" in user.get(other_group.scorebook_link()).text


def test_the_servers_home_scorebook_is_shared_from_the_start(app):
    with app.app_context():
        assert scorebooks.oldest_first(limit=1)[0].shared


def is_told(visitor):
    told = {SHUT_OUT in visitor.get(path).text for path in PAGES}
    assert len(told) == 1
    return told.pop()


@pytest.mark.parametrize("then", ["rejoins", "has read it"])
def test_a_phone_with_another_scorebook_is_told_that_it_was_shut_out(
    user, invite, other_group, then
):
    other_group.get(invite), other_group.get("/scorebook")
    assert not is_told(other_group)
    user.submit("/scorebook", "/invite")
    other_group.get("/?offline"), other_group.start()
    assert (is_told(other_group), is_told(user)) == (True, False)
    if then == "rejoins":
        other_group.get(user.scorebook_link())
    else:
        other_group.submit("/", "/forget")
    assert not is_told(other_group)
    assert other_group.get(other_group.table).status == 200


def test_a_game_that_lands_in_another_scorebook_than_its_page_showed_says_so(
    user, stranger, invite
):
    stranger.get(invite)
    page = stranger.get("/")
    assert "another scorebook" not in stranger.submit(page).text
    user.submit("/scorebook", "/invite")
    assert "is in another scorebook" in stranger.submit(page).text


def test_what_the_group_has_already_stays_behind_and_leads_nowhere(app, user, stranger, invite):
    played = [replace(game(*NINE_HANDS), id=each) for each in ("both", "mine")]
    user.bring_in(played[0])
    stranger.bring_in(*played)
    moved, stays = keys = [link.rpartition("/")[2] for link in listed(stranger)]
    for each in (user, stranger):
        each.submit("/rules/classic/copy", name="Same")
    with app.app_context():
        rematch, first = (games.by_key("score", key) for key in keys)
        rematch.night, rematch.rematch_of = first.night, first.id
        db.session.commit()

    offer = stranger.get(invite)
    assert "It already has 1 game of yours" in offer.text
    assert "Moved 1 game into" in stranger.submit(offer).text
    assert (len(listed(user)), user.get("/rules").text.count("Same")) == (3, 1)
    page = stranger.get(f"/score/{stays}")
    assert (page.status, moved in page.html) == (200, False)
    with app.app_context():
        rematch, first = (games.by_key("score", key) for key in keys)
        assert (rematch.rematch_of, rematch.night == first.night) == (None, False)


def test_other_rules_of_the_same_name_are_told_apart(user, stranger, invite):
    user.submit("/rules/classic/copy", name="Ours")
    stranger.submit("/rules/books/copy", name="Ours")
    stranger.submit(stranger.get(invite))
    assert re.findall(r"Ours(?: \(2\))?", user.get("/rules").text) == ["Ours (2)", "Ours"]


@pytest.mark.parametrize("limit", ["MAX_GAMES", "MAX_HOUSE_RULES"])
def test_a_move_past_a_limit_moves_nothing(user, stranger, invite, monkeypatch, limit):
    user.submit("/rules/classic/copy", name="Ours")
    stranger.submit("/rules/classic/copy", name="Mine")
    stranger.start(players=OTHERS)
    monkeypatch.setattr(gamefile, limit, 1)
    assert "A scorebook holds 1 " in stranger.submit(stranger.get(invite)).text
    assert (listed(user), "Mine" in user.get("/rules").text) == ([user.table], False)


def test_a_write_to_a_game_that_moves_meanwhile_takes_its_new_lock(app, invite, monkeypatch):
    joiner = Visitor(app)
    joiner.start(players=OTHERS)
    offer, key = joiner.get(invite), joiner.table.rpartition("/")[2]
    lock, locked = scorebooks.lock, []

    def lose_the_race(scorebook_id):
        locked.append(scorebook_id)
        if len(locked) == 1:
            with ThreadPoolExecutor() as other_phone:
                other_phone.submit(joiner.submit, offer).result()
            locked[1:] = []
        lock(scorebook_id)

    monkeypatch.setattr(scorebooks, "lock", lose_the_race)
    with app.app_context():
        games.lock(key)
        assert locked[1:] == [games.by_key("score", key).scorebook_id]


def test_no_member_can_move_a_groups_games_out(user, stranger, invite, other_group):
    offer = user.get(other_group.scorebook_link())
    stranger.get(invite)
    assert stranger.get(other_group.scorebook_link()).path == "/"
    assert [link for link in stranger.get("/scorebook").links if "/from/" in link] == []
    for page in (user.submit(offer), user.get(offer.path)):
        assert (page.status, "Export" in page.text) == (403, True)
    stranger.get(invite)
    assert listed(stranger) == [user.table]


def test_the_invite_takes_every_link_with_it(app, user, stranger, invite, other_group):
    deleted = user.table
    user.submit("/games", "delete")
    user.start("7 7, 6 6")
    stranger.get(invite)
    old = [user.table, user.link("watch"), board_link(user)]
    page = user.get("/scorebook")
    assert "every game" in page.text
    for _ in range(2):  # A double tap.
        user.submit(page, "/invite")
        new = [*listed(user), board_link(user)]
    assert [stranger.get(link).status for link in old + new] == [404, 404, 404, 200, 200]
    assert all(SHUT_OUT in stranger.get(link).text for link in old)
    assert stranger.get(other_group.table).status == 200
    with app.app_context():
        keys = [key_of(link) for link in (deleted, *old[:2])]
        assert (games.by_key("score", keys[0]), all(map(nights.is_retired, keys))) == (None, True)


def test_a_member_with_the_new_invite_carries_on_from_the_old_link(user, stranger, invite):
    stranger.get(invite)
    stranger.table, form = user.table, stranger.get(f"{user.table}/sheet")
    user.submit("/scorebook", "/invite")
    assert stranger.enter("7 7, 6 6", form).status == 404
    stranger.get(user.scorebook_link())
    action, values = form.form()
    led_on = stranger.client.post(action, data=values)
    assert (led_on.status_code, led_on.location) == (307, f"{listed(user)[0]}/sheet")


@pytest.mark.parametrize("role", ["score", "watch"])
def test_after_replacing_a_link_back_leads_its_holder_to_the_game(user, stranger, invite, role):
    old = user.link(role)
    user.submit(f"{user.table}/share", f"share/{role}")
    page = user.get(f"{old}/corrections?page=1")
    assert (page.status, page.path) == (200, f"{user.link(role)}/corrections?page=1")
    assert stranger.get(old).status == 404
