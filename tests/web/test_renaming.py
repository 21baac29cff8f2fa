"""Renaming a player, and merging two."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from sqlalchemy import update

from spades_score.storage import revisions
from spades_score.storage.models import StoredGame
from tests.builders import NINE_HANDS, game
from tests.scorebooks import board_link, deleted, exported, in_scorebook, send


def seated(names, day=1, hands=NINE_HANDS):
    started = datetime(2026, 1, day, 20, tzinfo=UTC)
    return replace(game(*hands, players=names.split()), id=f"day{day}", started=started)


def rename(user, old, new):
    return user.submit(f"/records?who={old}", "rename-form", name=new)


def undo(user, page):
    return user.submit(page, "/records/undo")


def tables(user):
    return [" ".join(each.players) for each in exported(user)]


def test_a_new_name_holds_everywhere_and_undo_puts_each_spelling_back(user):
    played = [seated("Mike Ben Cy Di"), seated("Ben MIKE Cy Di", 2), seated("Al Ben Cy Di", 3)]
    user.bring_in(*played)
    table = next(link for link in user.get("/games?player=mike").links if "/score/" in link)
    page = rename(user, "Mike", " Mo  Jo ")
    assert "Mike became Mo Jo in 2 games. Undo" in page.text
    assert "Games won 1 of 2" in page.text
    for path in (
        *("/records?of=players", board_link(user), "/games", "/games?player=mo+jo", "/"),
        *("/games/export.json", "/games/export.csv"),
        *(table + path for path in ("", "/summary", "/players", "/export.json")),
    ):
        html = user.get(path).html
        assert ("Mo Jo" in html, "mike" in html.lower()) == (True, False), path
    assert "Games won 1 of 2" in undo(user, page).text
    assert exported(user) == played


def test_another_players_name_is_a_merge_that_undo_parts_again(user):
    user.bring_in(seated("Mike Ben Cy Di"), seated("Michael Ben Cy Di", 2))
    page = rename(user, "mike", "michael")
    assert "Mike became Michael in 1 game" in page.text
    assert "Games won 2 of 2" in page.text
    undo(user, "/records?who=michael")
    assert tables(user) == ["Mike Ben Cy Di", "Michael Ben Cy Di"]


def test_two_who_sat_in_one_game_are_not_merged_unless_it_is_deleted(user):
    user.bring_in(seated("Mike Ben Cy Di"), both := seated("Mike Michael Cy Di", 2))
    page = rename(user, "mike", "MICHAEL")
    assert (page.status, page.form("rename-form")[1]["name"]) == (422, "MICHAEL")
    assert "Mike and Michael cannot be merged, since both sat in the game of 2 Jan" in page.text
    user.submit("/games", "delete")
    assert "in 1 game" in rename(user, "mike", "Michael").text
    assert deleted(user) == [both]


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "Type the new name"), ("x" * 41, "40 characters"), ("\0", "control")]
)
def test_a_bad_name_is_refused(user, name, cause):
    user.bring_in(seated("Mike Ben Cy Di"))
    page = rename(user, "mike", name)
    assert (page.status, cause in page.text, tables(user)) == (422, True, ["Mike Ben Cy Di"])


def test_renamings_are_undone_one_at_a_time_and_two_can_change_names(user):
    user.bring_in(seated("Al Bo Cy Di"))
    for old, new in [("al", "X"), ("bo", "Al"), ("x", "Bo")]:
        page = rename(user, old, new)
    assert tables(user) == ["Bo Al Cy Di"]
    page = undo(user, page)
    assert (tables(user), "Al became X" in page.text) == (["X Al Cy Di"], True)
    refused = undo(user, page)
    assert (refused.status, "both sat in the game of 1 Jan" in refused.text) == (409, True)
    undo(user, "/records?who=al")
    assert "became" not in undo(user, page).text
    assert tables(user) == ["Al Bo Cy Di"]


def test_whoever_takes_the_old_name_later_is_someone_else(user):
    user.bring_in(seated("Mike Ben Cy Di"))
    rename(user, "mike", "Michael")
    user.edit("players", name1="Mike")
    user.start(players=["Mike", "Ben", "Cy", "Di"])
    assert tables(user) == ["Michael Mike Cy Di", "Mike Ben Cy Di"]


def test_a_double_tap_renames_once_and_undoes_once(user):
    user.bring_in(seated("Mike Ben Cy Di"))
    form = user.get("/records?who=mike")
    for _ in range(2):
        page = user.submit(form, "rename-form", name="Mo")
        assert "Mike became Mo in 1 game" in page.text
    for _ in range(2):
        assert "Games won 1 of 1" in undo(user, page).text
    assert tables(user) == ["Mike Ben Cy Di"]


def test_a_file_from_before_or_between_holds_the_same_games(user):
    user.bring_in(early := seated("Mike Ben Cy Di", hands=NINE_HANDS[:2]))
    page = rename(user, "mike", "Michael")
    [between] = exported(user)
    assert "Already here: 2 games" in send(user, early, between).text
    assert "Updated 1 game" in send(user, seated("Mike Ben Cy Di")).text
    assert tables(user) == ["Michael Ben Cy Di"]
    undo(user, page)
    assert "Already here: 1 game" in send(user, seated("Michael Ben Cy Di")).text
    assert deleted(user) == []


def test_a_deleted_game_comes_back_under_the_new_name(user):
    user.bring_in(seated("Mike Ben Cy Di"), gone := seated("Mike Al Cy Di", 2))
    user.submit("/games", "delete")
    assert "in 1 game" in rename(user, "mike", "Mo").text
    assert "Brought back 1" in send(user, gone).text
    assert tables(user) == ["Mo Ben Cy Di", "Mo Al Cy Di"]


def test_a_renaming_stays_in_its_scorebook_and_moves_with_its_games(user, stranger):
    user.bring_in(seated("Mike Ben Cy Di"))
    stranger.bring_in(seated("Mike Al Cy Di", 2))
    form = user.get("/records?who=cy")
    rename(user, "mike", "Mo")
    own, invite = user.scorebook_link(), stranger.scorebook_link()
    user.get(invite)
    assert user.submit(form, "rename-form", name="Sy").status == 409
    user.submit(f"{invite}/from/{own.rpartition('/')[2]}")
    assert tables(stranger) == ["Mo Ben Cy Di", "Mike Al Cy Di"]
    undo(stranger, "/records?who=mo")
    assert tables(stranger) == ["Mike Ben Cy Di", "Mike Al Cy Di"]


def test_a_damaged_game_is_left_as_it_is(user):
    user.bring_in(seated("Mike Ben Cy Di"), seated("Mike Ben Cy Di", 2))
    damage = update(StoredGame).values(document='{"si').filter_by(file_id="day2")
    in_scorebook(user, lambda id: damage.filter_by(scorebook_id=id))
    assert "in 1 game" in rename(user, "mike", "Mo").text


def test_the_board_offers_no_renaming(user):
    user.bring_in(seated("Mike Ben Cy Di"))
    rename(user, "mike", "Mo")
    page = user.get(f"{board_link(user)}?who=mo")
    assert ("Games won" in page.text, page.forms) == (True, [])


def test_a_renaming_that_is_cut_short_renames_nobody(user, monkeypatch):
    def fail_at_the_second(*arguments):
        monkeypatch.setattr(revisions, "revise", lambda *_: 1 / 0)
        revise(*arguments)

    user.bring_in(*(seated("Mike Ben Cy Di", day) for day in (1, 2, 3)))
    revise = revisions.revise
    monkeypatch.setattr(revisions, "revise", fail_at_the_second)
    assert (rename(user, "mike", "Mo").status, tables(user)) == (500, ["Mike Ben Cy Di"] * 3)


def test_two_renamings_at_once_leave_one_player(user):
    user.bring_in(*(seated("Mike Ben Cy Di", day) for day in range(1, 21)))
    form = user.get("/records?who=mike")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: user.submit(form, "rename-form", name=name), ["Mo", "Jo"]))
    assert set(tables(user)) in ({"Mo Ben Cy Di"}, {"Jo Ben Cy Di"})


def test_a_refused_merge_names_the_day_in_the_readers_zone(user):
    user.bring_in(seated("Mike Michael Cy Di", 2))
    user.client.set_cookie("spades_zone", "Pacific/Auckland")
    assert "both sat in the game of 3 Jan 2026" in rename(user, "mike", "Michael").text


def test_a_renaming_of_someone_whom_another_phone_has_renamed_says_so(user):
    user.bring_in(seated("Ann Ben Cy Di"))
    form = user.get("/records?who=ann")
    rename(user, "ann", "Zoe")
    page = user.submit(form, "rename-form", name="Annie")
    assert "another phone has just renamed this player Zoe" in page.text
    assert ("Games won 1 of 1" in page.text, tables(user)) == (True, ["Zoe Ben Cy Di"])


def test_undo_of_a_merge_sent_twice_leaves_the_earlier_merge(user):
    user.bring_in(*(seated(f"{name} Ben Cy Di", day) for day, name in enumerate("ABC", 1)))
    earlier, later = rename(user, "a", "C"), rename(user, "b", "C")
    assert "undo that first" in undo(user, earlier).text
    for _ in range(2):
        assert "The renaming is undone." in undo(user, later).text
    assert tables(user) == ["C Ben Cy Di", "B Ben Cy Di", "C Ben Cy Di"]
