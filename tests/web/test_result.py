"""Add a result: a finished game from paper."""

from datetime import date

import pytest

from spades_score.storage import models
from spades_score.web.support import fields
from tests.builders import NAMES, rules

FORM = "/games/result"
PLAYERS = {f"name{seat}": name for seat, name in enumerate(NAMES)}
RESULT = PLAYERS | {"score0": "410", "score1": "380", "played_on": "2020-10-03"}


def add(user, page=FORM, **changes):
    page = user.submit(page, **RESULT | changes)
    user.table = next((a for a in user.get("/games").links if a.startswith("/score/")), None)
    return page


@pytest.fixture
def november(monkeypatch):
    """It is 20 November in London, and the 21st in Auckland."""
    moment = models.now().replace(year=2026, month=11, day=20, hour=12)
    monkeypatch.setattr(fields, "now", lambda: moment)


@pytest.mark.parametrize(
    ("scores", "winner"), [((410, 380), 0), ((-250, -40), 1), ((300, 300), None), ((0, 0), None)]
)
def test_any_scores_are_a_result(user, scores, winner):
    add(user, score0=scores[0], score1=scores[1])
    card = user.card
    assert (card.ending is not None, card.winner, card.totals) == (True, winner, [*scores])
    assert "From 1 finished game" in user.get("/records?from=2020-10-03&to=2020-10-03").text


def test_the_form_comes_back_empty_with_the_date_and_suggests_the_names(user):
    page = add(user, team0="Aces")
    assert "Added: Aces beat Ben & Di, 410 to 380. Undo" in page.text
    assert [page.values[name] for name in ("team0", *RESULT)] == [""] * 7 + ["2020-10-03"]
    assert ('<option value="Aces">' in page.html, '<option value="Di">' in page.html) == (
        True,
        True,
    )


def test_undo_takes_the_result_back_and_leaves_it_in_the_boxes(user):
    added = add(user, score1="0")
    for _ in range(2):
        page = user.submit(added, "undo")
    assert ("Took back: Ana & Cy beat" in page.text, "Undo" in page.text) == (True, False)
    assert (RESULT | {"score1": "0"}).items() <= page.values.items()
    assert "finished game" not in user.get("/games").text
    user.submit(page, score1="430")
    assert "From 1 finished game" in user.get("/records?period=all").text


def test_a_form_sent_twice_is_one_result_but_the_same_scores_typed_again_are_two(user):
    form = user.get(FORM)
    add(user, form)
    again = add(user, form)
    assert "From 1 finished game" in user.get("/records?period=all").text
    add(user, again)
    assert "From 2 finished games" in user.get("/records?period=all").text


def test_another_table_is_kept_for_the_next_result(user):
    page = add(user, f"{FORM}?table=three", name3=None, score2="500")
    assert (user.card.game.side_names, user.card.winner) == (["Ana", "Ben", "Cy"], 2)
    assert ("score2" in page.values, "name3" in page.values) == (True, False)


def test_a_result_has_the_scorebooks_rules_and_leaves_new_game_as_it_was(user):
    user.start(players=["Eli", "Flo", "Gus", "Hal"], rules="books")
    user.stop()
    user.submit(FORM, **RESULT)
    user.table = [link for link in user.get("/games").links if link.startswith("/score/")][-1]
    assert (user.card.totals, user.card.game.rules) == ([410, 380], rules("books"))
    assert user.get("/").values["name0"] == "Eli"


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("score1", "", "Give the final score."),
        ("score1", "lots", "Use a whole number."),
        ("name3", "ana", "Two players have this name"),
        ("team1", "Ana & Cy", "Two teams have this name"),
        ("played_on", "", "Give the date."),
        ("played_on", "11/10/2026", "Use a date such as 2026-11-20"),
        ("played_on", "2026-02-30", "Use a date such as"),
        ("played_on", "0026-10-03", "the year in full"),
        ("played_on", "2026-11-22", "That date is in the future."),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_kept(user, november, field, typed, message):
    page = add(user, **{field: typed})
    assert (page.status, [*page.errors], user.table) == (422, [field], None)
    assert message in page.errors[field]
    assert (RESULT | {field: typed}).items() <= page.values.items()


def test_a_date_that_has_begun_somewhere_is_taken(user, november):
    add(user, played_on=" 2026-11-21 ")
    assert user.card.game.played_on == date(2026, 11, 21)


@pytest.mark.parametrize("last", ["nothing", "%00"])
def test_an_address_that_names_no_result_gives_an_empty_form(user, last):
    page = user.get(f"{FORM}?last={last}")
    assert (page.status, "Added" in page.text) == (200, False)


def test_another_scorebooks_result_is_not_shown(user, stranger):
    assert "Ana" not in stranger.get(add(user).path).html


def test_a_results_date_is_corrected_and_goes_once_a_hand_is_scored(user):
    add(user, score0="430")
    user.edit("players", played_on="2020-10-04")
    assert (str(user.card.game.played_on), user.card.winner) == ("2020-10-04", 0)
    assert "Date: 2020-10-03 → 2020-10-04" in user.get(f"{user.table}/corrections").text
    user.stop(None)
    user.edit("players", name0="Ann")
    user.play("7 7, 6 6")
    assert (user.card.game.played_on, user.card.winner) == (None, 0)
    assert "From 1 finished game" in user.get("/records?period=tonight").text
