"""A scorebook out to files, and files into a scorebook."""

import io
import json
import random
import threading
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from sqlalchemy import text, update

from spades_score import gamefile
from spades_score.storage.models import Scorebook, StoredGame, db, new_key, now
from spades_score.web.support.access import holding
from tests.builders import NINE_HANDS, OTHERS, game, hand, rules
from tests.conftest import empty_database, running_app
from tests.random_games import random_game
from tests.scorebooks import deleted, exported, in_scorebook, send
from tests.visitor import Visitor

DAY = datetime(2026, 1, 3, 20, tzinfo=UTC)
HANDS = NINE_HANDS[:2]
BIDS = hand("2+2 -, nil+5 -")


def friday(*hands, in_play=(), **options):
    return replace(game(*hands, **options), id="friday", started=DAY, in_play=in_play)


def test_a_game_travels_whole_and_without_its_links(user, stranger):
    user.start("7 7, 6 6", "nil+4 -, 5 -", team0="Aces", score1=30, dealer=1)
    user.edit("hands/1", adjust0=5, note0="why not")
    file = user.get(f"{user.table}/export.json").html
    for link in (user.table, user.link("watch"), user.scorebook_link()):
        assert link.rpartition("/")[2] not in file + user.get("/games/export.json").html
    stranger.upload(file)
    assert exported(stranger) == [user.card.game]


def test_the_same_file_twice_adds_nothing(user):
    file = gamefile.write_scorebook([friday(), game("7 7, 6 6")], [rules(name="Ours")])
    assert "Added 2 games. Added 1 rule set." in user.upload(file).text
    assert "Added 0 games. Already here: 2 games." in user.upload(file).text
    assert (len(exported(user)), deleted(user)) == (2, [])


@pytest.mark.parametrize(
    "later",
    [
        friday(*NINE_HANDS),
        replace(friday(*HANDS, in_play=BIDS), stopped="leader"),
        replace(friday(*HANDS, in_play=BIDS), last_hand=3),
    ],
    ids=["played on", "stopped", "last hand"],
)
def test_a_copy_that_only_adds_is_taken_and_can_be_gone_back_on(user, later):
    user.bring_in(earlier := friday(*HANDS, in_play=BIDS))
    assert "Updated 1 game" in send(user, later).text
    assert (user.card.game, deleted(user)) == (later, [])
    user.go_back()
    assert exported(user) == [earlier]
    assert "Set aside: 1 game" in send(user, later).text


@pytest.mark.parametrize(
    "copy",
    [
        friday(*HANDS, in_play=BIDS, players=["Ann", "Ben", "Cy", "Di"]),
        friday(*HANDS, in_play=BIDS, win_score=300),
        friday("4+3 8, 2+3 5", *NINE_HANDS[1:]),
        friday(*HANDS, "3+3 8, 1+4 5"),
        replace(friday(*HANDS, in_play=BIDS), dealer=0),
        friday(*HANDS),
        friday(HANDS[0]),
    ],
    ids=["renamed", "rules", "corrected", "other bids", "dealer", "fewer bids", "fewer hands"],
)
def test_any_other_copy_is_named_and_set_aside_once(user, copy):
    user.bring_in(here := friday(*HANDS, in_play=BIDS))
    for _ in range(2):
        page = send(user, copy)
        assert "Set aside: 1 game" in page.text
        assert "The game of 3 Jan 2026 with An" in page.text
        assert (exported(user), deleted(user)) == ([here], [copy])


def test_an_old_export_does_not_bring_back_a_hand_that_was_deleted(user):
    user.start(*HANDS)
    file = user.get("/games/export.json").html
    totals = user.edit("hands/2", delete=1).totals
    for _ in range(2):
        assert "Set aside: 1 game" in user.upload(file).text
    assert len(deleted(user)) == 1
    assert user.get(user.table).totals == totals == [72, -50]


def test_a_game_goes_to_another_server_and_comes_back_played_on(user, stranger):
    user.start(*HANDS)
    stranger.bring_in(user.card.game)
    stranger.play(*NINE_HANDS[2:])
    assert "Updated 1 game" in send(user, stranger.card.game).text
    assert user.card == stranger.card


def test_a_phones_file_completes_the_game_though_its_hands_have_other_ids(user):
    user.start(*HANDS)
    stored = user.card.game
    mine = replace(stored, hands=game(*NINE_HANDS).hands, deals=(), times=(), last_played=now())
    assert "Updated 1 game" in send(user, mine).text
    assert user.card.totals == [522, 424]


def test_a_game_that_its_starting_scores_decide_arrives_finished_and_once(user):
    result, level = game(start=[510, 300]), game(start=[510, 510], players="abcd")
    send(user, result, level)
    assert [each.stopped for each in exported(user)] == ["leader", None]
    assert "Already here: 2 games" in send(user, result, level).text


def test_a_result_that_was_reopened_stays_open_when_its_own_export_comes_back(user):
    user.bring_in(game(start=[510, 300]))
    user.stop(None)
    assert "Already here: 1 game" in user.upload(user.get("/games/export.json").html).text
    assert user.card.ending is None


def test_an_export_names_a_scorebook_that_has_no_name(user, stranger):
    user.submit("/scorebook", name='Friday "crew" []')
    stranger.upload(user.get("/games/export.json").html)
    assert 'The games go into Friday "crew" []' in stranger.get("/games/files").text
    stranger.upload({"format": 1, "name": "Other", "games": []})
    assert "The games go into Friday" in stranger.get("/games/files").text
    assert "name: a name cannot hold" in user.upload({"format": 1, "name": "\0", "games": []}).text


def test_two_games_with_one_id_never_both_count(user):
    user.bring_in(first := friday(*HANDS))
    user.submit("/games", "delete")
    user.bring_in(later := replace(first, started=DAY.replace(hour=21)))
    user.submit("/games?deleted=1", "restore")
    assert (exported(user), deleted(user)) == ([first], [later])


def test_importing_a_deleted_game_brings_it_back(user):
    user.bring_in(friday())
    user.submit("/games", "delete")
    assert "Brought back 1 deleted game." in send(user, friday()).text
    assert user.get(user.table).status == 200


def test_copies_of_one_game_are_each_set_aside_once(user):
    copies = [friday(name=str(number)) for number in range(5)]
    assert all("Set aside: 4 games" in send(user, *copies).text for _ in range(2))
    assert deleted(user) == copies[1:]


def test_an_import_is_whole_or_nothing(user):
    page = user.upload(gamefile.write_scorebook([game(), game("7 7, 6 7")], []), "club.json")
    assert page.status == 422
    assert "Nothing was imported from club.json: game 2, hand 1: the tricks add up" in page.text
    fifty = [rules(name=str(number)) for number in range(50)]
    assert "holds 50 rule sets" in send(user, game(), house_rules=[*fifty, rules()]).text
    send(user, house_rules=[rules(name="Ours")])
    assert "holds 50 rule sets" in send(user, game(), house_rules=fifty).text
    assert exported(user) == []
    assert "Added 1 game." in send(user, game()).text


def test_a_scorebook_that_fills_under_the_lock_takes_none_of_the_file(user, monkeypatch):
    user.start()
    monkeypatch.setattr(gamefile, "MAX_GAMES", 2)
    assert "holds 2 games" in send(user, game(), game("7 7, 6 6")).text
    assert "Added 1 game." in send(user, game()).text


def meanwhile(monkeypatch, action):
    """Do something on another thread just before the next import takes its lock."""
    take_lock, results = holding.scorebook_to_write, []

    def wait_and_lock():
        monkeypatch.setattr(holding, "scorebook_to_write", take_lock)
        other = threading.Thread(target=lambda: results.append(action()))
        other.start()
        other.join()
        return take_lock()

    monkeypatch.setattr(holding, "scorebook_to_write", wait_and_lock)
    return results


def test_a_file_is_compared_before_the_lock_is_taken(user, monkeypatch):
    same, renamed, differs = (replace(friday(*HANDS), id=name) for name in "abc")
    send(user, same, differs, replace(renamed, sides=game(players=OTHERS).sides))
    user.submit("/records?who=ed", "rename-form", name="Edward")
    meanwhile(monkeypatch, lambda: monkeypatch.delattr(gamefile, "read_game"))
    page = send(
        user, same, replace(renamed, sides=game(players=OTHERS).sides), replace(differs, dealer=0)
    )
    assert "Already here: 2 games. Set aside: 1 game" in page.text


def test_a_game_deleted_after_it_was_compared_is_compared_again(user, monkeypatch):
    user.bring_in(friday())
    meanwhile(monkeypatch, lambda: user.submit("/games", "delete"))
    assert "Brought back 1 deleted game." in send(user, friday()).text
    assert (exported(user), deleted(user)) == ([friday()], [])


def test_a_file_may_hold_a_game_and_then_the_same_game_played_on(user):
    assert "Added 1 game. Updated 1 game" in send(user, friday(*HANDS), friday(*NINE_HANDS)).text
    assert (exported(user), deleted(user)) == ([friday(*NINE_HANDS)], [])


def test_a_table_saves_while_a_file_is_read_and_keeps_its_hand(user, monkeypatch):
    user.bring_in(friday(*HANDS))
    saves = meanwhile(monkeypatch, lambda: user.enter("7 7, 6 6").status)
    page = send(user, friday(*NINE_HANDS), game())
    assert (saves, "Added 1 game. Set aside: 1 game" in page.text) == ([200], True)
    assert user.card.game.hands[2:] == (hand("7 7, 6 6"),)


def test_a_double_tap_on_import_adds_each_game_once(user, monkeypatch):
    user.start()
    first = meanwhile(monkeypatch, lambda: send(user, friday(), game()).text)
    assert "Already here: 2 games" in send(user, friday(), game()).text
    assert ("Added 2 games" in first[0], len(exported(user))) == (True, 3)


def test_a_link_that_is_replaced_while_a_file_is_read_imports_nothing(user, monkeypatch):
    user.start()
    key = update(Scorebook).values(key=new_key())
    meanwhile(monkeypatch, lambda: in_scorebook(user, lambda id: key.filter_by(id=id)))
    page = send(user, replace(friday(), id=(file_id := new_key())))
    assert (page.status, "link has just been replaced" in page.text) == (422, True)
    with user.client.application.app_context():
        assert db.session.query(StoredGame).filter_by(file_id=file_id).count() == 0


def test_an_import_fills_only_the_scorebook_that_its_page_named(user, stranger):
    assert "go into a new scorebook" in user.get("/games/files").text
    user.start()
    stranger.start()
    name = update(Scorebook).values(name="Fridays")
    in_scorebook(user, lambda id: name.filter_by(id=id))
    page = user.get("/games/files")
    assert "The games go into Fridays" in page.text
    user.get(stranger.scorebook_link())
    file = io.BytesIO(gamefile.write_game(friday()).encode())
    assert "Nothing was imported" in user.submit(page, file=(file, "friday.json")).text
    assert len(exported(stranger)) == 1


def test_a_scorebook_too_large_for_one_file_goes_out_in_parts(user, stranger, monkeypatch):
    played = [replace(friday(*NINE_HANDS, notes="♠" * 500), id=str(n)) for n in range(12)]
    send(user, *played, house_rules=[rules(name="Ours")])
    monkeypatch.setattr(gamefile, "MAX_FILE_BYTES", 20_000)
    page = user.get("/games/export.json")
    parts = [link for link in page.links if "export.json" in link]
    assert ("Save each of its parts" in page.text, len(parts)) == (True, 3)
    user.bring_in(late := friday())  # It shifts no other game into a part already saved.
    for part in parts:
        assert stranger.upload(user.client.get(part).data).status == 200
    monkeypatch.undo()
    assert exported(stranger) == [*played, late]


def test_an_export_names_a_damaged_game_and_keeps_its_text(user, stranger):
    user.bring_in(friday(*HANDS), good := replace(friday(), id="good"))
    damage = update(StoredGame).values(document='{"format": 1, "si').filter_by(file_id="friday")
    in_scorebook(user, lambda id: damage.filter_by(scorebook_id=id))
    file, name = user.get("/games/export.json").html, "the game of 3 Jan 2026 with Ana, Ben, Cy"
    [kept] = json.loads(file)["unreadable"]
    assert (kept["name"].startswith(name), kept["text"]) == (True, '{"format": 1, "si')
    assert name in user.get("/games/export.csv").html
    assert "the text of 1 damaged game" in stranger.upload(file).text
    assert exported(stranger) == [good]
    assert "Added 1 game." in send(user, friday(*HANDS)).text


def test_a_mended_game_takes_the_damaged_ones_place_and_counts_once(user):
    user.bring_in(played := friday(*NINE_HANDS))
    in_scorebook(
        user, lambda id: update(StoredGame).values(document="{").filter_by(scorebook_id=id)
    )
    assert "Added 1 game." in send(user, played).text
    assert "From 1 finished game" in user.get("/records").text
    assert "is damaged" in user.get("/games?deleted=1").text


def test_bytes_that_are_not_text_damage_only_their_own_game(sqlite_url):
    with running_app(sqlite_url) as app:
        user = Visitor(app)
        user.bring_in(friday(), good := replace(friday(), id="good"))
        damage = "UPDATE game SET document = CAST(x'7bff' AS TEXT) WHERE file_id = 'friday'"
        in_scorebook(user, lambda _: text(damage))
        assert exported(user) == [good]


def test_the_spreadsheets_download_and_are_not_taken_back(user):
    user.start(*NINE_HANDS)
    for path in (user.table, "/games"):
        page = user.get(f"{path}/export.csv")
        assert page.headers["Content-Disposition"].endswith('.csv"')
        assert len(page.html.splitlines()) == 19
    assert "CSV, which cannot be imported" in user.upload(page.html, "games.csv").text


@pytest.mark.slow
def test_100_games_go_from_sqlite_through_a_file_into_postgresql(sqlite_url, tmp_path):
    chance = random.Random(5)
    mixed = [random_game(chance, number) for number in range(100)]
    with (
        empty_database("postgresql", tmp_path) as postgres_url,
        running_app(sqlite_url) as home,
        running_app(postgres_url) as club,
    ):
        before, after = Visitor(home), Visitor(club)
        send(before, *mixed, house_rules=[rules(name="Ours")])
        file = before.get("/games/export.json").html
        assert "Added 100 games. Added 1 rule set." in after.upload(file).text
        assert set(exported(after)) == set(mixed)
        for path in ("/games/export.json", "/games/export.csv", "/games", "/records?period=all"):
            assert after.get(path).text == before.get(path).text


@pytest.mark.parametrize(
    ("preset", "as_it_was"),
    [("cookout", {"boston_bid_win": None}), ("whiz", {"failed_nil_tricks": "bags"})],
)
def test_a_game_from_before_its_preset_was_mended_keeps_its_rules_and_comes_in_once(
    user, preset, as_it_was
):
    document = {"format": 1, "rules": {"preset": preset}, "sides": [{"players": [n]} for n in "AB"]}
    [card] = gamefile.read_file(json.dumps(document).encode()).cards
    user.bring_in(as_played := replace(card.game, rules=rules(preset, **as_it_was)))
    assert "Added 0 games. Already here: 1 game." in user.upload(document).text
    assert (exported(user), deleted(user)) == ([as_played], [])


def test_a_copy_that_adds_a_forfeit_is_taken(user):
    user.bring_in(friday(*HANDS))
    assert "Updated 1 game" in send(user, replace(friday(*HANDS), forfeit=0)).text
    assert user.card.winner == 1
