"""The list of a game's changes, and going back."""

from spades_score.storage import revisions
from tests.builders import NINE_HANDS


def changes(user):
    return user.get(f"{user.table}/corrections")


def test_anyone_can_see_what_was_changed_but_not_what_was_only_entered(user, stranger):
    user.start("7 -, 6 -")
    user.play("7 7, 6 6")
    stranger.table = user.link("watch")
    assert "Nothing has been changed" in changes(stranger).text
    user.edit("hands/1", bid0=6)
    page = changes(stranger)
    assert "The change to hand 1 Hand 1, Ana & Cy: Bid 7, took 7 → Bid 6, took 7" in page.text
    assert page.forms == []


def test_going_back_shows_its_totals_keeps_todays_names_and_is_itself_a_change(user):
    user.start(*NINE_HANDS[:3])
    user.edit("hands/2", delete=1)
    user.submit("/records?who=ana", name="Anna")
    page = changes(user)
    assert "Before this: Anna & Cy 166, Ben & Di 162, after 3 hands." in page.text
    assert user.post(page.path, page.forms[-1][1]).totals == [166, 162]
    assert user.card.game.players[0] == "Anna"
    assert user.go_back().totals == [115, 101]


def test_going_back_says_that_it_drops_the_later_hands_and_tells_the_table_what_was_there(user):
    user.start("7 7, 6 6")
    user.edit("hands/1", bid0=6)
    user.play("4 4, 9 9", "4 4, 9 9")
    assert "including 2 later hands" in changes(user).text
    own = user.go_back().start["ownChange"]
    assert (own["kind"], len(own["before"]["game"]["hands"])) == ("goBack", 3)
    assert user.get(user.table).start["ownChange"] is None


def test_going_back_twice_by_a_double_tap_goes_back_once(user):
    user.start("7 7, 6 6")
    user.edit("hands/1", bid0=6)
    page = changes(user)
    assert [user.submit(page).totals for _ in range(2)] == [[70, 60]] * 2
    assert len(changes(user).forms) == 2


def test_going_back_takes_away_no_hand_that_its_page_did_not_know_of(user):
    user.start("7 7, 6 6")
    user.edit("hands/1", bid0=6)
    page = changes(user)
    user.play("4 4, 9 9")
    assert "Nothing was saved: the game has changed" in user.submit(page).text
    assert user.card.totals == [101, 150]


def test_only_the_latest_changes_keep_the_game_as_it_was(user, monkeypatch):
    monkeypatch.setattr(revisions, "KEPT", 2)
    user.start("7 7, 6 6")
    for bid in (6, 5, 4):
        user.edit("hands/1", bid0=bid)
    page = changes(user)
    assert (page.text.count("The change to hand 1"), len(page.forms)) == (3, 2)
    assert user.submit(page, version=1).status == 409
