"""A message that arrives late, or twice, means what it first meant, or is asked about."""

import json

import pytest
from sqlalchemy import select

from spades_score.storage.models import Change, StoredGame, db
from tests.builders import command, game

HANDS = ("7 7, 6 6", "4 4, 9 9", "5 5, 8 8")


@pytest.fixture
def other(user, stranger):
    user.start(*HANDS)
    stranger.table = user.table
    return stranger


def reneges(user):
    return [hand[0].penalty_tricks for hand in user.card.game.hands]


def test_a_renege_for_a_deleted_hand_lands_on_no_other_however_often_it_is_sent(user, other):
    page = other.get(f"{other.table}/renege")
    user.edit("hands/2", delete=1)
    page = other.submit(page, side=0, hand=2)
    assert page.status == 409
    page = other.submit(page)
    assert (page.errors, reneges(user)) == ({"hand": "Choose a hand."}, [0, 0])
    assert (other.submit(page, hand=1).status, reneges(user)) == (200, [3, 0])


def test_a_renege_sent_again_follows_its_hand_to_a_new_number(user, other):
    page = other.get(f"{other.table}/renege")
    user.edit("renege", side=0, hand=2, tricks=1)
    user.edit("hands/1", delete=1)
    page = other.submit(page, side=0, hand=2)
    assert (page.status, other.submit(page).status, reneges(user)) == (409, 200, [4, 0])


def test_the_players_form_sent_again_keeps_another_phones_changes(user, other):
    page = other.get(f"{other.table}/players")
    user.edit("players", name0="Ann", score1=-20, clockwise="0321", dealer=1)
    page = other.submit(page, name1="Bo")
    assert (page.status, page.values["name0"]) == (409, "Ann")
    assert other.submit(page).status == 200
    after = user.card.game
    assert (after.players, after.sides[1].start_score) == (["Ann", "Bo", "Cy", "Di"], -20)
    assert after.bidding_order == [0, 3, 2, 1]


def test_last_hand_from_an_old_page_ends_no_game_that_has_played_on(user, other):
    page = other.get(f"{other.table}/last")
    user.play(*HANDS[:2])
    page = other.submit(page)
    assert (page.status, "after 5 hands" in page.text, user.card.ending) == (409, True, None)


def test_a_change_of_rules_ends_no_game_on_hands_that_its_preview_never_saw(user, other):
    page = other.get(f"{other.table}/rules/change")
    user.play(*HANDS[:2])
    page = other.submit(page, win_score=300, confirm=1)
    assert ("Nothing was saved" in page.text, user.card.ending) == (True, None)


@pytest.mark.parametrize(
    "rules",
    [{"win_score": 300}, {"preset": "Books"}, vars(game().rules) | {"name": "", "win_score": 300}],
)
def test_any_change_of_rules_that_is_taken_can_be_undone(user, rules):
    user.start()
    was = {"rules": user.state["ledger"]["facts"]["rules"]}
    amend = command("amend", was=was, now={"rules": rules})
    answers = user.send(amend, command("undo", of=amend["id"]))
    assert [answer["status"] for answer in answers] == ["applied"] * 2
    user.redo()
    assert (user.undo().status, user.card.game.rules) == (200, game().rules)


def test_a_time_in_another_zone_can_be_undone(user):
    user.start()
    user.send(command("amend", was={}, now={"ends_at": "2026-12-18T22:00:00+02:00"}))
    assert (user.undo().status, user.card.game.ends_at) == (200, None)


def test_a_change_of_rules_that_was_stored_before_an_option_was_added_can_be_undone(app, user):
    user.start()
    user.edit("rules/change", win_score=300, confirm=1)
    with app.app_context():
        stored = db.session.scalar(select(StoredGame).filter_by(uid=user.state["uid"]))
        change = db.session.scalar(select(Change).filter_by(game_id=stored.id))
        patch, document = json.loads(change.patch), json.loads(stored.document)
        for rules in (*patch["rules"], document["rules"]):
            del rules["set_at_double"]  # As a release without this option wrote them.
        change.patch, stored.document = json.dumps(patch), json.dumps(document)
        db.session.commit()
    assert (user.undo().status, user.card.game.rules.win_score) == (200, 500)
