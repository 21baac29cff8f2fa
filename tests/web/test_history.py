import re
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from spades_score.scoring.game import Side
from spades_score.scoring.scorecard import score
from spades_score.storage import games
from spades_score.storage.models import StoredGame, db, now
from tests.builders import NINE_HANDS, game

DAY = datetime(2026, 1, 1, 20, tzinfo=UTC)


def dated(number, played):
    return replace(played, id=f"g{number}", started=DAY + timedelta(days=number))


def listed(page):
    return [link for link in page.links if link.startswith("/score/")]


def days(page):
    return [int(day) for day in re.findall(r"(\d+) Jan 2026", page.text)]


def test_games_in_progress_come_first_then_the_newest_in_pages(user):
    page = user.bring_in(dated(0, game()), *(dated(n, game(*NINE_HANDS)) for n in range(1, 23)))
    assert days(page) == [1, *range(23, 4, -1)]
    assert (
        "Ana & Cy beat Ben & Di, 522 to 424 23 Jan 2026, 20:00 UTC · Classic · 9 hands" in page.text
    )
    assert days(user.get("/games?page=2")) == [4, 3, 2]
    assert days(user.get(f"/games?page={10**30}")) == [4, 3, 2]


def test_the_filter_finds_a_player_however_they_were_spelt(user):
    tables = ["Ana", "Ben"], ["ANA ", "Cy"], ["Anabel", "Ben"]
    user.bring_in(*(dated(n, game(players=names)) for n, names in enumerate(tables)))
    assert days(user.get("/games?player=ana")) == [2, 1]


def test_a_deleted_game_can_be_brought_back(user):
    user.bring_in(game(*NINE_HANDS))
    page = user.submit("/games", "delete")
    assert (listed(page), user.get(user.table).status) == ([], 404)
    assert "No game has finished yet" in user.get("/records").text
    assert "522 to 424" in user.get("/games?deleted=1").text
    assert listed(user.submit(page, "restore")) == [user.table]


def test_a_deletion_names_its_game_and_keeps_the_filter_and_the_page(user):
    eds = [dated(n, game("7 7, 6 6", players=["Ed", f"Rival {n}"])) for n in range(22)]
    user.bring_in(*eds, dated(25, game()))
    page = user.submit("/games?player=Ed&page=2", "delete")
    assert "Deleted: Ed leads Rival 1, 70 to 60." in page.text
    assert (page.path, days(page)) == ("/games?player=Ed&page=2", [1])
    page = user.submit(page, "restore")
    assert "Brought back: Ed leads Rival 1" in page.text
    assert (page.path, days(page)) == ("/games?player=Ed&page=2", [2, 1])


def test_a_copy_that_is_brought_back_changes_places_with_the_other(app, user):
    user.bring_in(dated(1, game("7 7, 6 6")))
    with app.app_context():
        book_id = games.by_key("score", user.table.rpartition("/")[2]).scorebook_id
        games.add(book_id, score(dated(1, game("6 6, 7 7"))), deleted=True)
        db.session.commit()
    assert "its other copy is now among" in user.submit("/games?deleted=1", "restore").text
    assert re.findall(r"\w+ & \w+ lead", user.get("/games").text) == ["Ben & Di lead"]
    assert "Ana & Cy lead" in user.get("/games?deleted=1").text


def test_a_row_gives_the_rules_their_title_and_lists_only_names_that_were_typed(user):
    teams = Side(("", ""), "Aces"), Side(("", "Di"), "Jokers")
    text = user.bring_in(replace(game(nil_win=50), sides=teams)).text
    assert "Aces against Jokers Di No date · Classic, with changes ···" in text
    assert "North" not in text


@pytest.mark.parametrize("hands", [NINE_HANDS, []], ids=["finished", "in play"])
def test_a_damaged_game_is_named_and_kept_and_breaks_nothing_else(app, user, hands):
    sound = replace(game(*NINE_HANDS), id="sound", started=now() - timedelta(seconds=1))
    user.bring_in(
        sound, replace(game(*hands, players=["Ed", "Flo", "", ""]), id="bad", started=now())
    )
    with app.app_context():
        bad = select(StoredGame).filter_by(file_id="bad").order_by(StoredGame.id.desc())
        stored = db.session.scalar(bad)
        stored.document = text = stored.document[:-9]
        db.session.commit()

    assert user.get("/").values["name0"] == "Ana"
    if hands:  # Its result was stored while it could still be read.
        assert "Ed 1 1 100% +98 522" in user.get("/records?of=players").text
    for page in map(user.get, ["/games"] if hands else ["/games", "/records"]):
        assert re.search("with Ed and Flo.* is damaged", page.text)
        assert "Ana & Cy" in page.text
        assert user.get(next(link for link in page.links if link.endswith("/text"))).html == text
    assert '"sound"' in user.get("/games/export.json").html
    assert "is damaged" in user.get(f"/score/{stored.score_key}").text
    assert "Deleted: The game of" in user.submit("/games", f"{stored.score_key}/delete").text
    assert "damaged" not in user.get("/records").text


def test_a_rematch_that_was_taken_back_is_not_among_the_deleted_games(app, user):
    user.start()
    with app.app_context():
        stored = games.by_key("score", user.table.rpartition("/")[2])
        games.add(stored.scorebook_id, score(dated(1, game())), deleted=True, withdrawn=True)
        db.session.commit()
    assert "Deleted games" not in user.get("/games").text
    assert "There are no deleted games" in user.get("/games?deleted=1").text
    assert "Added 1 game" in user.bring_in(dated(1, game())).text


def test_a_form_sent_again_after_its_game_was_deleted_starts_a_game_of_its_own(user):
    form = user.get("/")
    user.submit(form)
    user.submit("/games", "delete")
    user.submit(form)
    user.submit("/games?deleted=1", "restore")
    assert len(listed(user.get("/games"))) == 2
