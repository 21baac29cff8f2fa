"""The plain page: a whole game with no script."""

import pytest

from tests.builders import NINE_HANDS, game, hand
from tests.visitor import hand_fields


def test_a_whole_game_with_its_reasons_and_its_winner(user):
    page = user.start(*NINE_HANDS)
    assert page.totals == [522, 424]
    assert "162 Nil+5, took 6 100 nil + 50 + 1 bag = +151" in page.text
    assert "Ana & Cy win" in page.text
    assert page.forms == []
    assert user.card.game.hands == game(*NINE_HANDS).hands


def test_bids_are_saved_before_the_tricks(user):
    user.start("4+3 -, nil+5 -")
    page = user.edit("sheet", won0=7, own1=0)
    assert page.totals == [70, 151]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"won0": "14", "won1": ""}, "won1", "The tricks add up to 14, not 13."),
        ({"won0": "7.5"}, "won0", "Use a whole number."),
        ({"won0": "9"}, "won1", "The tricks add up to 15, not 13."),
        ({"won0": "2"}, "won1", "The tricks add up to 8, not 13."),
        ({"bid2": ""}, "bid2", "Choose a bid."),
        ({"bid0": "team", "bid2": "team"}, "bid0", "Choose a bid."),
        ({"bid0": "12"}, "bid2", "The bids add up to 15, and a hand has 13 tricks."),
        ({"bid0": "0"}, "bid2", "These rules have no plain 0 bid."),
        ({"bid0": "blind nil"}, "bid2", "These rules have no blind nil."),
        ({"bid0": "blind 7", "bid2": ""}, "bid0", "These rules have no blind bids."),
        ({"bid0": "nil"}, "own0", "A nil needs this player’s own tricks."),
        (
            {"bid0": "nil", "own0": "8"},
            "own0",
            "This does not fit the 7 that the side took together.",
        ),
        (
            {"own0": "3", "own2": "3"},
            "own2",
            "This does not fit the 7 that the side took together.",
        ),
        ({"own0": "3", "won0": "", "won1": ""}, "won0", "Enter the tricks taken."),
    ],
)
def test_a_bad_hand_is_refused_beside_its_field_and_kept(user, typed, field, message):
    user.start()
    page = user.edit("sheet", **hand_fields("4+3 7, 2+4 6") | typed)
    assert (page.status, page.errors) == (422, {field: message})
    assert typed.items() - {("bid0", "blind nil"), ("bid0", "blind 7")} <= page.values.items()
    assert (user.card.game.hands, user.card.game.in_play) == ((), ())


@pytest.mark.parametrize("bid", ["seven", "-1", "9" * 5000, "blind x", "²"])
def test_a_made_up_bid_is_refused(user, bid):
    user.start()
    page = user.edit("sheet", **hand_fields("4+3 7, 2+4 6") | {"bid0": bid})
    assert "is not a bid" in page.errors["bid2"]


def test_books_has_no_bids_in_hand_one_and_a_minimum_after(user):
    user.start(rules="books")
    page = user.get(f"{user.table}/sheet")
    assert ("bid0" in page.values, "trick" in page.text.lower()) == (False, False)
    assert user.play("- 8, - 5").totals == [80, 50]
    assert user.enter("3 7, 6 6").errors == {"bid0": "Board is 4."}


def test_correcting_a_hand_rescores_the_rest_and_can_reopen_the_game(user):
    user.start(*NINE_HANDS)
    dealer = user.card.game.dealer
    page = user.edit("hands/1", bid0=6, won0=8, won1="")
    assert (page.totals, user.card.winner) == ([309, 514], 1)
    page = user.edit("hands/1", bid3=4)
    assert (page.totals, user.card.ending, user.card.game.dealer) == ([360, 414], None, dealer)


def test_deleting_a_hand_rescores_the_rest(user):
    user.start(*NINE_HANDS[:3])
    assert user.edit("hands/2", delete=1).totals == [115, 101]
    assert user.get(f"{user.table}/hands/3").status == 404


def test_a_correction_that_ends_the_game_sooner_keeps_the_later_hands(user):
    user.start("7 7, 6 6", "4 4, 9 9", score0=380)
    page = user.edit("hands/1", bid0=13, won0=13, won1=0)
    assert page.totals == [510, -60]
    assert "After the end: not counted" in page.text
    assert len(user.card.game.hands) == 2


def test_a_flagged_bid_may_stay_through_a_correction(user):
    user.bring_in(game("3 7, 6 6", min_team_bid=4))
    page = user.edit("hands/1", won0=3, won1=10)
    assert page.totals == [30, 64]
    assert "The lowest bid for a side is 4." in page.text


def test_a_correction_keeps_each_players_tricks(user):
    user.bring_in(game("4+3 5+2, 2+nil 5+1"))
    user.edit("hands/1", bid0=5)
    assert user.card.game.hands == (hand("5+3 5+2, 2+nil 5+1"),)


def test_renaming_and_changing_the_dealer(user):
    user.start("7 7, 6 6")
    user.edit("players", name0="Ann", team1="Sharks", dealer=2)
    assert user.card.game.side_names == ["Ann & Cy", "Sharks"]
    assert "Cy deals." in user.get(f"{user.table}/sheet").text


def test_a_nil_that_moves_to_the_partner_needs_their_own_tricks(user):
    user.start("5+nil 6+0, 4+3 7")
    page = user.edit("hands/1", bid0="nil", bid2=5)
    assert page.errors == {"own0": "A nil needs this player’s own tricks."}
    assert user.submit(page, own0=0, own2="").totals == [151, 70]


def test_six_players_enter_a_hand(user):
    user.start(table="six", players=["Ana", "Ben", "Cy", "Di", "Ed", "Flo"])
    fields = hand_fields("2+3 5, 4+nil 6+0, 3+3 6", partners=True)
    assert user.edit("sheet", **fields).totals == [50, 142, 60]


def test_a_renege_and_agreed_points_go_with_their_hand(user):
    user.start("7 7, 6 6")
    rulings = {"struck0": 3, "adjust1": 25, "adjust1-sign": "-", "note1": "table talk"}
    assert user.edit("hands/1", **rulings).totals == [-70, 35]
    assert user.edit("hands/1", bid0=4).totals == [40, 35]


@pytest.fixture
def two_phones(user, stranger):
    user.start("7 7, 6 6", "4 4, 9 9")
    stranger.table = user.table
    return user, stranger


def test_a_form_sent_twice_is_saved_once(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/sheet")
    user.enter("5 5, 8 8", form)
    other.edit("hands/3", bid0=4)
    assert user.enter("5 5, 8 8", form).totals == [151, 230]
    deletion = user.get(f"{user.table}/hands/1")
    assert [user.submit(deletion, delete=1).totals for _ in range(2)] == [[81, 170]] * 2


def test_the_same_hand_from_two_phones_counts_once(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/sheet")
    other.play("5 5, 8 8")
    assert user.enter("5 5, 8 8", form).totals == [160, 230]


def test_a_hand_that_another_phone_has_entered_otherwise_comes_back_as_typed(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/sheet")
    other.play("5 5, 8 8")
    page = user.enter("5 6, 8 7", form)
    assert (page.status, page.values["won0"], page.totals) == (409, "6", [160, 230])
    assert "to “5”" in page.errors["won0"]
    assert user.submit(page).totals == [161, 70]


def test_a_correction_follows_its_hand_and_keeps_another_phones_ruling(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/hands/2")
    other.edit("hands/2", adjust1=5)
    other.edit("hands/1", delete=1)
    assert user.submit(form, bid0=3).totals == [31, 95]


def test_a_correction_to_a_hand_that_has_gone_comes_back_as_typed(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/hands/1")
    other.edit("hands/1", delete=1)
    page = user.submit(form, bid0=6)
    assert (page.status, page.values["bid0"], page.totals) == (409, "6", [40, 90])
    assert "another phone has taken a hand out" in page.text


def test_a_hand_that_has_changed_is_not_deleted_unseen(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/hands/1")
    other.edit("hands/1", bid0=6)
    page = user.submit(form, delete=1)
    assert (page.status, page.values["bid0"], len(user.card.game.hands)) == (409, "6", 2)


def test_a_game_that_has_ended_meanwhile_takes_no_more_hands(two_phones):
    user, other = two_phones
    form = user.get(f"{user.table}/sheet")
    other.stop()
    page = user.enter("5 5, 8 8", form)
    assert (page.status, page.values["bid0"], len(user.card.game.hands)) == (409, "5", 2)
    assert "Nothing was saved: the game has ended." in page.text


def test_tricks_are_awarded_on_the_plain_form(user):
    user.start("6 5, 5 8")
    assert user.edit("hands/1", struck1=3, given0=3).totals == [60, 50]
    assert user.edit("hands/1", bid0=7).totals == [70, 50]


def test_tricks_are_not_scored_against_bids_that_their_form_never_showed(two_phones):
    user, other = two_phones
    form = user.play("3+3 -, 3+3 -")
    other.play("2+5 -, 2+5 -")
    page = user.submit(form, "hand-form", won0=7)
    assert (page.status, page.values["bid0"], page.totals) == (409, "3", [110, 150])
