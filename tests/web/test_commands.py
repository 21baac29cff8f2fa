"""The route that takes a batch of commands, and the state that phones poll."""

import itertools
import secrets

import pytest

from spades_score.storage import changes, scorebooks
from spades_score.web.game import sync
from tests.builders import command, entry, game, hand


def statuses(answers):
    return [answer["status"] for answer in answers]


def test_two_hands_an_adjustment_and_an_undo_from_one_version_all_land_in_order(user):
    user.start()
    agreed = (entry("4 4", adjust=25), entry("9 9"))
    batch = [
        command("edit", deal=1, now="7 7, 6 6"),
        command("edit", deal=2, now="4 4, 9 9"),
        command("edit", deal=2, was="4 4, 9 9", now=agreed, id="agreed"),
        command("undo", of="agreed"),
    ]
    answers = user.send(*batch)
    assert [(a["id"], a["status"]) for a in answers] == [(c["id"], "applied") for c in batch]
    assert user.card.totals == [110, 150]
    assert statuses(user.send(*batch)) == ["already"] * 4
    assert user.redo().totals == [135, 150]


def test_commands_behind_a_dispute_are_held(user):
    user.start("7 7, 6 6")
    batch = [command("edit", deal=1, now="7 8, 6 5"), command("edit", deal=2, now="4 4, 9 9")]
    assert statuses(user.send(*batch)) == ["disputed", "held"]
    assert user.card.game.hands == (hand("7 7, 6 6"),)


def test_bids_tapped_before_a_misdeal_and_a_rename_are_not_saved_for_the_new_deal(user):
    user.start()
    user.edit("misdeal")
    user.edit("players", name0="Ann")
    assert statuses(user.send(command("edit", deal=1, now="4+3 -, 2+3 -"))) == ["disputed"]
    assert user.card.game.in_play == ()


def test_a_retry_is_known_long_after_it_has_left_the_recent_steps(user):
    user.start()
    first = command("edit", deal=1, now="7 7, 6 6")
    user.send(first, command("undo", of=first["id"]))
    user.send(*(command("amend", was={}, now={}) for _ in range(100)))
    assert (statuses(user.send(first)), user.card.game.hands) == (["already"], ())


@pytest.mark.parametrize(
    "bad",
    [
        {"type": "cheat", "id": "x"},
        {"type": "misdeal", "deal": 1},
        command("misdeal", deal=10**30),
        command("misdeal", deal=1, id="a\0b"),
        command("misdeal", deal=1, at="2026-12-18T20:00:00"),
        command("amend", was={}, now={"ends_at": "9999-12-31T23:59:59-23:00"}),
        command("amend", was={}, now={"last_hand": [1]}),
        command("start", key="short", game={}),
        command("start", key="k" * 22, game={"sides": 1}),
    ],
    ids=range(9),
)
def test_a_bad_command_is_refused_with_its_cause(user, bad):
    user.start()
    [answer] = user.send(bad)
    assert (answer["status"], bool(answer["cause"])) == ("refused", True)
    assert user.state["ledger"]["version"] == 0


@pytest.mark.parametrize("rules", [{"preset": "nowhere"}, {"win_score": "x"}, None, 7])
def test_rules_that_could_not_be_read_again_are_never_stored(user, rules):
    user.start()
    was = {"rules": user.state["ledger"]["facts"]["rules"]}
    assert statuses(user.send(command("amend", was=was, now={"rules": rules}))) == ["refused"]
    assert user.card.game.rules == game().rules


@pytest.mark.parametrize("body", [b"", b"[1]", b"\xff", b'{"commands": [1]}', b"[" * 9999])
def test_a_body_that_is_no_batch_is_refused(user, body):
    user.start()
    headers = {"X-CSRFToken": user.client.get("/token").json}
    assert user.client.post(f"{user.table}/commands", data=body, headers=headers).status_code == 422


def test_a_time_from_a_wrong_clock_is_kept_within_reason(user):
    user.start()
    user.send(command("edit", deal=1, now="7 7, 6 6", at="9999-01-01T00:00:00Z"))
    assert (user.card.game.last_played - user.card.game.started).days == 0


def test_a_poll_is_answered_304_until_something_changes(user):
    user.start()
    for path in (f"{user.table}/state", f"{user.table}/live"):
        seen = {"If-None-Match": user.client.get(path).headers["ETag"]}
        assert user.client.get(path, headers=seen).status_code == 304
        user.play("7 7, 6 6")
        assert user.client.get(path, headers=seen).status_code == 200


def test_deleting_a_game_and_bringing_it_back_keeps_its_redo(user):
    user.start("7 7, 6 6")
    user.undo()
    for action in ("delete", "restore"):
        user.post(f"/games/{user.table.rpartition('/')[2]}/{action}", user.token())
    assert user.redo().totals == [70, 60]


def test_a_batch_that_runs_out_of_time_holds_the_rest(user, monkeypatch):
    user.start()
    ticks = itertools.count(0, scorebooks.LOCK_SECONDS / 2.5)
    monkeypatch.setattr(sync, "monotonic", lambda: next(ticks))
    batch = [command("misdeal", deal=deal) for deal in range(1, 6)]
    assert statuses(user.send(*batch)) == ["applied"] * 3 + ["held"] * 2
    assert statuses(user.send(*batch[3:])) == ["applied"] * 2


def test_a_game_at_its_limit_of_changes_takes_no_command_and_no_withdrawal(user, monkeypatch):
    user.start()
    user.edit("stop")
    rematch = command(
        "start", key=secrets.token_urlsafe(17), game={"sides": [{"players": [""]}] * 2}
    )
    user.send(rematch)
    monkeypatch.setattr(changes, "MAX_CHANGES", 1)
    for late in (command("amend", was={}, now={}), command("withdraw", of=rematch["id"])):
        [answer] = user.send(late)
        assert (answer["status"], "can take 1 changes" in answer["cause"]) == ("refused", True)


def test_the_list_of_changes_comes_a_page_at_a_time(user, monkeypatch):
    monkeypatch.setattr(changes, "PAGE", 2)
    user.start()
    user.send(*(command("misdeal", deal=deal) for deal in (1, 2, 3)))
    pages = [user.get(f"{user.table}/corrections?page={page}") for page in (1, 2)]
    assert [page.text.count("The misdeal") for page in pages] == [2, 1]
    assert [page.links[-1] for page in pages] == ["?page=2", "?page=1"]
    assert user.get(f"{user.table}/corrections?page={10**30}").status == 200


def start_offline(user, scorebook):
    sides = {"sides": [{"players": ["Eli"]}, {"players": ["Flo"]}]}
    start = command("start", key=secrets.token_urlsafe(17), game=sides, scorebook=scorebook)
    headers = {"X-CSRFToken": user.client.get("/token").json}
    replies = [user.client.post("/games/start", json=start, headers=headers) for _ in range(2)]
    return replies[-1].json["answers"][0]


def test_a_game_begun_offline_goes_to_the_scorebook_that_it_was_begun_for(user, stranger):
    user.start()
    stranger.start()
    mark = stranger.get("/").values["scorebook"]
    stranger.get(user.scorebook_link())
    assert "cause" not in start_offline(stranger, mark)
    assert "Eli" not in user.get("/games").text


def test_a_game_begun_offline_for_a_group_that_is_shut_says_where_it_went(user, stranger):
    user.start()
    answer = start_offline(stranger, user.get("/").values["scorebook"])
    assert (answer["status"], "no longer in the group" in answer["cause"]) == ("applied", True)
    assert ("Eli" in user.get("/games").text, "Eli" in stranger.get("/games").text) == (False, True)
