from tests.builders import NINE_HANDS


def test_a_renege_in_the_hand_in_play_strikes_three_tricks(user):
    user.start("6 -, 5 -")
    assert "renege costs 3 tricks" in user.edit("renege", side=0).text
    assert user.play("6 8, 5 5").totals == [-60, 50]
    assert "renege costs 3 tricks" in user.get(f"{user.table}/summary").text


def test_a_renege_found_after_the_hand_can_be_any_number_or_a_set(user):
    user.start("6 8, 5 5")
    assert user.edit("renege", side=0, tricks=1).totals == [61, 50]
    assert user.edit("renege", side=1, penalty="set").totals == [61, -50]
    assert user.edit("hands/1", drop=1).totals == [61, 50]


def test_an_adjustment_needs_no_minus_key_and_shows_with_its_note(user):
    user.start("7 7, 6 6")
    page = user.edit("adjustment", side=1, points=30, note="table talk", **{"points-sign": "-"})
    assert page.totals == [70, 30]
    assert "60 − 30 agreed: table talk" in user.get(f"{user.table}/summary").text
    assert user.edit("adjustment", side=1, points="−5").totals == [70, 25]
    assert user.edit("hands/1", bid0=6).totals == [61, 25]


def test_a_bad_adjustment_is_refused_and_kept(user):
    user.start("7 7, 6 6")
    page = user.edit("adjustment", points=0, note="n" * 501, **{"points-sign": "-"})
    assert page.errors == {
        "side": "Choose a side.",
        "points": "An adjustment of 0 changes nothing.",
        "note": "A note can have 500 characters, and this has 501.",
    }
    assert (page.values["note"], page.values["points-sign"]) == ("n" * 501, "-")


def test_a_misdeal_keeps_or_passes_the_deal(user):
    user.start("6 -, 5 -")
    user.edit("misdeal")
    assert (user.card.game.in_play, user.card.game.dealer) == ((), 3)
    assert user.edit("misdeal", choice="pass").text.count("Hand Misdeal") == 2
    assert user.card.game.dealer == 0


def test_stopping_early_and_playing_on(user):
    user.start("7 7, 6 6")
    assert "Ana & Cy win 70" in user.edit("stop").text
    assert "A draw" in user.edit("stop", choice="draw").text
    assert "Hand 2" in user.edit("stop").text


def test_a_finished_game_has_no_misdeal_and_no_stop(user):
    user.start(*NINE_HANDS)
    assert [user.get(f"{user.table}/{page}").status for page in ("misdeal", "stop")] == [409, 409]


def test_one_side_may_give_one_bid(user):
    assert user.start("7 7, 2+4 6").totals == [70, 60]


def test_an_adjustment_after_the_bids_belongs_to_the_hand_in_play(user):
    user.start("7 7, 6 6", "4 -, 9 -")
    assert user.edit("adjustment", side=1, points="+450").totals == [70, 60]
    assert user.play("4 4, 9 9").totals == [110, 600]


def test_an_automatic_set_needs_no_number_of_tricks(user):
    user.start("7 7, 6 6")
    assert user.edit("renege", side=1, penalty="set", tricks=0).totals == [70, -60]


def test_the_form_of_a_stopped_game_is_titled_play_on(user):
    user.start("7 7, 6 6")
    user.edit("stop")
    assert "<h1>Play on</h1>" in user.get(f"{user.table}/stop").html


def test_a_renege_and_an_adjustment_are_each_removed_alone(user):
    user.start("6 8, 5 5")
    user.edit("renege", side=0)
    user.edit("adjustment", side=0, points=5)
    assert user.edit("hands/1", **{"drop-renege": 0}).totals == [67, 50]
    user.undo()
    assert user.edit("hands/1", **{"drop-adjustment": 0}).totals == [-60, 50]


def test_stop_shows_what_will_be_recorded(user):
    user.start("6 7, 6 6")
    user.edit("adjustment", side=0, hand=2, points="-50")
    page = user.get(f"{user.table}/stop")
    assert "Ana & Cy 11, Ben & Di 60. That counts the −50 agreed for Ana & Cy." in page.text
    assert "Ben & Di win" in page.text
    assert "To come" not in user.submit(page).text
    assert user.card.winner == 1


def test_an_adjustment_before_hand_one_keeps_its_note_when_the_game_stops(user):
    user.start()
    user.edit("adjustment", side=0, points=50, note="late")
    assert "That leaves out the +50" in user.get(f"{user.table}/stop").text
    assert "Left out of the score +50 agreed: late" in user.edit("stop").text


def test_last_hand_ends_any_game_unless_the_scores_are_level(user):
    user.start()
    user.edit("last")
    user.play("6 6, 6 7")
    assert user.card.winner == 1


def test_adding_minutes_clears_the_last_hand(user):
    user.submit("/rules/classic/copy", name="Timed", minutes=40)
    assert "40 min" in user.start().text
    user.edit("last")
    assert "50 min" in user.edit("clock", minutes=50).text
    assert user.card.game.last_hand is None
