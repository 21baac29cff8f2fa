import pytest

from tests.builders import NINE_HANDS, game, hand
from tests.visitor import hand_fields


def test_a_whole_game_with_its_reasons_and_its_winner(user):
    page = user.start(*NINE_HANDS)
    assert page.totals == [522, 424]
    assert "Nil+5, took 6 100 nil + 50 + 1 bag = +151 162" in page.text
    assert "Ana & Cy win 522" in page.text
    assert user.card.game.hands == game(*NINE_HANDS).hands


def test_bids_are_saved_before_the_tricks(user):
    user.start("4+3 -, nil+5 -")
    page = user.submit(user.table, "hand-form", won0=7, own1=0)
    assert page.totals == [70, 151]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"won0": "14"}, "won0", "Use a number from 0 to 13."),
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
    page = user.submit(user.table, "hand-form", **hand_fields("4+3 7, 2+4 6") | typed)
    assert (page.status, page.errors) == (422, {field: message})
    assert typed.items() - {("bid0", "blind nil"), ("bid0", "blind 7")} <= page.values.items()
    assert (user.card.game.hands, user.card.game.in_play) == ((), ())


@pytest.mark.parametrize("bid", ["seven", "-1", "9" * 5000, "blind x", "²"])
def test_a_made_up_bid_is_refused(user, bid):
    user.start()
    page = user.submit(user.table, "hand-form", **hand_fields("4+3 7, 2+4 6") | {"bid0": bid})
    assert "is not a bid" in page.errors["bid2"]


def test_books_has_no_bids_in_hand_one_and_a_minimum_after(user):
    assert "bid0" not in user.start(rules="books").values
    assert user.play("- 8, - 5").totals == [80, 50]
    assert user.enter("3 7, 6 6").errors == {"bid0": "Board is 4."}


def test_undo_takes_back_the_tricks_then_the_bids_and_says_so(user):
    user.start("7 7, 6 6", "4+3 9, 2+3 4")
    page = user.undo()
    assert (page.totals, page.values["bid0"]) == ([70, 60], "4")
    assert "Took back hand 2’s tricks." in page.text
    assert "Took back hand 2’s bids." in user.undo().text
    assert user.undo().totals == [0, 0]
    assert user.redo().totals == [70, 60]
    assert "There is nothing to redo." in [user.redo() for _ in range(3)][-1].text
    for _ in range(4):
        user.undo()
    assert "There is nothing to undo." in user.undo().text


def test_undo_reopens_a_finished_game(user):
    user.start(*NINE_HANDS)
    assert "Hand 9" in user.undo().text
    assert user.card.ending is None


def test_a_finished_game_takes_no_more_hands(user):
    stale = user.start(*NINE_HANDS[:8])
    user.play(NINE_HANDS[8])
    page = user.submit(stale, "hand-form", number=10, **hand_fields("7 7, 6 6"))
    assert (page.status, len(user.card.game.hands)) == (409, 9)
    assert "Nothing was saved: the game has ended. Yours: Ana & Cy: Bid 7, took 7" in page.text


def test_correcting_a_hand_rescores_the_rest_and_can_reopen_the_game(user):
    user.start(*NINE_HANDS)
    dealer = user.card.game.dealer
    page = user.edit("hands/1", bid0=6, won0=8, won1="")
    assert (page.totals, user.card.winner) == ([309, 514], 1)
    page = user.edit("hands/1", bid3=4)
    assert (page.totals, user.card.ending, user.card.game.dealer) == ([360, 414], None, dealer)


def test_deleting_a_hand_can_be_undone(user):
    user.start(*NINE_HANDS[:3])
    assert user.edit("hands/2", delete=1).totals == [115, 101]
    assert user.undo().totals == [166, 162]
    assert user.get(f"{user.table}/hands/4").status == 404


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
    page = user.edit("players", name0="Ann", team1="Sharks", dealer=2)
    assert user.card.game.side_names == ["Ann & Cy", "Sharks"]
    assert "Cy deals. Di bids first" in page.text


def test_anyone_can_see_the_corrections(user, stranger):
    user.start("7 7, 6 6")
    watch = user.link("watch")
    assert "Nothing has been changed" in stranger.get(f"{watch}/corrections").text
    user.edit("hands/1", bid0=6)
    user.undo()
    text = stranger.get(f"{watch}/corrections").text
    assert "UTC The correction to hand 1 Hand 1, Ana & Cy: Bid 7, took 7 → Bid 6, took 7" in text
    assert text.index("Took back the correction to hand 1") < text.index("The correction to")


@pytest.mark.parametrize("number", ["-1", "", "x", "999"])
def test_a_form_with_a_bad_hand_number_is_refused(user, number):
    user.start()
    page = user.submit(user.table, "hand-form", number=number, **hand_fields("7 7, 6 6"))
    assert (page.status, "Reload the page." in page.text) == (422, True)


def test_a_nil_that_moves_to_the_partner_needs_their_own_tricks(user):
    user.start("5+nil 6+0, 4+3 7")
    page = user.edit("hands/1", bid0="nil", bid2=5)
    assert page.errors == {"own0": "A nil needs this player’s own tricks."}
    assert user.submit(page, own0=0, own2="").totals == [151, 70]


def test_deleting_a_hand_that_was_entered_twice_can_move_the_deal_back(user):
    user.start("7 7, 6 6", "7 7, 6 6")
    assert "Ana deals" in user.edit("hands/2", delete="twice").text


def test_six_players_enter_a_hand(user):
    user.start(table="six", players=["Ana", "Ben", "Cy", "Di", "Ed", "Flo"])
    fields = hand_fields("2+3 5, 4+nil 6+0, 3+3 6", partners=True)
    assert user.submit(user.table, "hand-form", **fields).totals == [50, 142, 60]


def test_a_books_table_reads_books(user):
    pages = [user.start("- 8, - 5", rules="books"), user.get(f"{user.table}/renege"), user.undo()]
    assert ["trick" in page.text.lower() for page in pages] == [False] * 3
