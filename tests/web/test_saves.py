"""The server takes a whole game from a phone that has seen its latest revision."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from spades_score.storage.models import now
from tests.builders import game, hand
from tests.visitor import as_file, card_of


def played_on(user, *hands):
    stored = user.card.game
    return replace(stored, hands=(*stored.hands, *map(hand, hands)), deals=(), times=())


def outcome(response):
    answer = response.json
    return answer["landed"], answer["knows"], card_of(answer["snapshot"]).totals


def test_a_save_from_the_present_revision_lands_and_its_id_is_the_next(user):
    user.start()
    response = user.save(played_on(user, "7 7, 6 6"), save_id="first")
    assert outcome(response) == (True, True, [70, 60])
    assert response.json["snapshot"]["revision"] == "first"


def test_a_save_sent_again_has_landed_and_changes_nothing(user):
    user.start()
    mine, revision = played_on(user, "7 7, 6 6"), user.state["revision"]
    user.save(mine, revision, "first")
    user.edit("hands/1", delete=1)
    assert outcome(user.save(mine, revision, "first")) == (True, True, [0, 0])


def test_a_save_from_behind_stores_nothing_and_says_whether_its_revision_is_known(user):
    user.start()
    mine, revision = played_on(user, "4 4, 9 9"), user.state["revision"]
    user.play("7 7, 6 6")
    assert outcome(user.save(mine, revision)) == (False, True, [70, 60])
    assert outcome(user.save(mine, "since-the-backup")) == (False, False, [70, 60])
    polls = [user.ask(f"{user.table}/state?revision={each}") for each in (revision, "x", "%00")]
    assert [poll.json["knows"] for poll in polls] == [True, False, False]


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"hands": [[{"bids": [7], "tricks": [7]}] * 2]}, 422, "add up to 14"),
        ({"colour": "red"}, 422, "colour"),
        ({"id": "another"}, 422, "A save cannot change a game’s id."),
        ({"started": "2020-01-01T00:00:00Z"}, 422, "A save cannot change a game’s start."),
        ({"sides": [{"players": ["A"]}] * 2, "dealer": 0}, 422, "number of players"),
        ({"id": "x" * 5 * 2**20}, 413, "A game can take 5 MB at most."),
    ],
    ids=["unscorable", "unknown key", "id", "start", "table", "too large"],
)
def test_a_hand_made_save_is_refused_with_its_cause(user, changes, status, cause):
    user.start()
    before = user.state
    response = user.save(as_file(user.card.game) | changes)
    assert (response.status_code, cause in response.text) == (status, True), response.text
    assert user.state == before


@pytest.mark.parametrize("body", [[], {}, {"id": "", "revision": "x", "game": {}}])
def test_what_is_no_save_is_refused(user, body):
    user.start()
    assert user.ask(f"{user.table}/save", body).status_code == 422


def test_a_watch_link_cannot_save(user, stranger):
    user.start()
    stranger.table = user.link("watch")
    response = stranger.save(played_on(user, "7 7, 6 6"))
    assert (response.status_code, "for watching" in response.text) == (403, True)
    assert user.card.totals == [0, 0]


def test_no_time_is_stored_in_the_future(user):
    user.start()
    tomorrow = now() + timedelta(days=1)
    user.save(replace(played_on(user, "7 7, 6 6"), last_played=tomorrow, times=(tomorrow,)))
    stored = user.card.game
    assert max(stored.last_played, *stored.times) < now() + timedelta(seconds=2)


@pytest.mark.parametrize("headers", [{}, {"X-Live": "1"}])
def test_a_page_of_another_release_is_asked_to_reload(user, headers):
    user.start()
    body = {"commands": [as_file(game())]}
    for response in (
        user.client.get(f"{user.table}/state", headers=headers),
        user.client.post(f"{user.table}/save", json=body, headers=headers),
        user.client.post(f"{user.table}/commands", json=body, headers=headers),
    ):
        assert response.status_code == 409
        assert response.text == "Spades Score has been updated. Reload this page."
