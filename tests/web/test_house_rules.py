import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from spades_score import gamefile
from spades_score.scoring.game import Entry
from spades_score.scoring.play import begun
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import OPTIONS
from spades_score.storage.models import HouseRules, now
from spades_score.words import rulebook
from tests.builders import NINE_HANDS, game, rules
from tests.scorebooks import in_scorebook

NO = object()
SAY_NO = "Give a number other than 0, or choose No for this rule."


def answers(**options):
    """The editor's fields for these values: a Yes with each figure, or a No."""
    fields = {}
    for name, value in options.items():
        if name in OPTIONS and OPTIONS[name].usual:
            fields[f"{name}-on"] = "no" if value is NO else "yes"
        if value is not NO:
            fields[name] = value
    return fields


def make(user, start="classic", name="Ours", **options):
    return user.submit(f"/rules/{start}/copy", name=name, **answers(**options))


def change(user, **options):
    return user.edit("rules/change", **answers(**options))


def outcome(user, hands):
    """What comes of these hands: a refusal, the end, or the first side's total."""
    user.start()
    for text in hands:
        if errors := user.enter(text).errors:
            return next(iter(errors.values()))
    card = user.card
    return "over" if card.ending else card.totals[0]


# Each option: its value, what it needs, some hands, and their outcome before and after.
EFFECTS = {
    "win_score": (70, {}, ["7 7, 6 6"], 70, "over"),
    "lose_score": (70, {}, ["7 6, 6 7"], -70, "over"),
    "hand_limit": (1, {}, ["7 7, 6 6"], 70, "over"),
    "sets_to_lose": (1, {}, ["7 6, 6 7"], -70, "over"),
    "sets_in_a_row": (
        False,
        {"sets_to_lose": 2},
        ["7 6, 7 7", "6 6, 7 7", "7 6, 7 7"],
        -80,
        "over",
    ),
    "boston_wins": ("always", {}, ["13 13, 1 0"], 130, "over"),
    "min_team_bid": (4, {}, ["3 3, 9 10"], 30, "The lowest bid for a side is 4."),
    "max_team_bid": (10, {}, ["11 11, 2 2"], 110, "The highest bid for a side is 10."),
    "zero_bid": (True, {}, ["0+7 7, 6 6"], "These rules have no plain 0 bid.", 70),
    "first_hand_unbid": (True, {}, ["- 8, - 5"], "Choose a bid.", 80),
    "tricks_per_hand": (12, {}, ["6 6, 6 6"], "The tricks add up to 12, not 13.", 60),
    "set_cost": ("short", {}, ["7 5, 6 8"], -70, -20),
    "first_hand_min": (6, {"first_hand_unbid": True}, ["- 8, - 5"], 80, "over"),
    "set_at_double": (True, {}, ["3 6, 7 7"], 33, -30),
    "sets_in_all": (2, {}, ["7 6, 7 7", "6 6, 7 7", "7 6, 7 7"], -80, "over"),
    "ten_bid_grows": (True, {"ten_bid_win": 200}, ["11 11, 2 2"], 200, 210),
    "boston_bid_win": (400, {}, ["13 13, 1 0"], 130, 400),
    "double_nil_win": (400, {}, ["nil+nil 0+0, 13 13"], 200, 400),
    "double_nil_loss": (50, {"double_nil_win": 400}, ["nil+nil 0+1, 12 12"], 1, -49),
    "nil_required": (
        True,
        {},
        ["7 7, 6 6"],
        70,
        "One partner on each side must bid nil, and only one.",
    ),
    "set_at_bags": (3, {}, ["4 7, 6 6"], 43, -40),
    "ten_bid_win": (200, {}, ["10 10, 3 3"], 100, 200),
    "ten_bid_loss": (150, {"ten_bid_win": 200}, ["10 9, 3 4"], -100, -150),
    "bag_points": ("-10", {}, ["4 6, 7 7"], 42, 20),
    "bag_limit": (2, {}, ["4 6, 7 7"], 42, -58),
    "bag_penalty": (50, {"bag_limit": 2}, ["4 6, 7 7"], -58, -8),
    "bags_carry": (False, {"bag_limit": 2}, ["4 8, 5 5"], -156, -56),
    "nil_win": (NO, {}, ["nil+7 0+7, 6 6"], 170, "These rules have no nil."),
    "nil_loss": (50, {}, ["nil+6 1+6, 6 6"], -39, 11),
    "blind_nil_win": (200, {}, ["blind nil+7 0+7, 6 6"], "These rules have no blind nil.", 270),
    "blind_nil_loss": (100, {"blind_nil_win": 200}, ["blind nil+6 1+6, 6 6"], -139, -39),
    "failed_nil_tricks": ("help", {}, ["nil+7 1+6, 6 6"], -169, -30),
    "blind_min_bid": (7, {}, ["blind 7 7, 6 6"], "These rules have no blind bids.", 140),
    "blind_loss_doubled": (False, {"blind_min_bid": 7}, ["blind 7 6, 6 7"], -140, -70),
    "blind_deficit": (
        100,
        {"blind_min_bid": 7},
        ["blind 7 7, 6 6"],
        140,
        "A side must be 100 behind to bid blind.",
    ),
}

# These change no score: each one's value, and what the game's card then says.
SAYINGS = {
    "bidding": ("team", "Each team makes one bid."),
    "minutes": (45, "After 45 minutes, the hand in play is the last."),
    "trick_word": ("books", "Reaching 10 sandbags costs 100"),
}


def test_every_option_is_tried():
    assert {*EFFECTS, *SAYINGS} == {*OPTIONS}


@pytest.mark.parametrize("option", SAYINGS)
def test_an_option_that_changes_no_score_reaches_the_game(user, option):
    value, sentence = SAYINGS[option]
    make(user, **{option: value})
    user.start()
    assert getattr(user.card.game.rules, option) == value
    assert sentence in user.get(f"{user.table}/rules").text


@pytest.mark.slow
@pytest.mark.parametrize("option", EFFECTS)
def test_every_option_set_through_the_form_has_its_effect(user, option):
    value, needs, hands, before, after = EFFECTS[option]
    make(user, name="Before", **needs)
    assert outcome(user, hands) == before
    make(user, name="After", **needs, **{option: value})
    assert outcome(user, hands) == after


@pytest.mark.parametrize("preset", PRESETS)
def test_a_copy_starts_as_its_preset(user, preset):
    make(user, preset)
    user.start()
    assert user.card.game.rules == rules(preset, name="Ours")


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        (
            {"min_team_bid": "8", "max_team_bid": "6"},
            "min_team_bid",
            "8 is above the highest bid, 6.",
        ),
        (
            {"lose_score": "600", "lose_score-sign": "+"},
            "lose_score",
            "It must be below the winning score, 500.",
        ),
        (
            {"lose_score": "200", "lose_score-sign": "+"},
            "lose_score",
            "Every side starts below +200, and so would be out.",
        ),
        (
            {"blind_min_bid": "14"},
            "blind_min_bid",
            "Nobody can bid a blind 14, since a hand has only 13 tricks.",
        ),
        ({"bag_limit": "101"}, "bag_limit", "Use a number from 1 to 100."),
        ({"bag_limit": "0"}, "bag_limit", SAY_NO),
        ({"nil_win": "0"}, "nil_win", SAY_NO),
        ({"nil_win": ""}, "nil_win", SAY_NO),
        ({"ten_bid_win": ""}, "ten_bid_win", SAY_NO),
        ({"nil_loss": ""}, "nil_loss", "Use a number from 0 to 10,000."),
        ({"win_score": "5OO"}, "win_score", "Use a whole number."),
        ({"name": "books"}, "name", "Another rule set has this name."),
    ],
)
def test_bad_rules_are_refused_beside_their_field_and_kept(user, typed, field, message):
    page = make(user, **typed)
    assert (page.status, page.errors) == (422, {field: message})
    assert typed.items() <= page.values.items()
    assert "Edit" not in user.get("/rules").text
    assert ('questions" open' in page.html) == (field == "blind_min_bid")


def test_a_hidden_option_cannot_block_the_form(user):
    assert make(user, nil_win=NO, nil_loss="oops").status == 200


def test_an_idle_option_that_contradicts_a_change_is_shown_with_its_fault(user):
    user.bring_in(game(preset="suicide", blind_min_bid=7))
    page = change(user, max_team_bid=6, confirm=1)
    assert page.errors == {"blind_min_bid": "7 is above the highest bid, 6."}
    assert not re.search(r'id="blind_min_bid-question"\s+data-idle', page.html)


def test_stored_rules_that_cannot_work_still_open_and_say_so_when_used(user):
    user.upload(gamefile.write_scorebook([], [rules(name="Odd", lose_score=200)]))
    edit = next(link for link in user.get("/rules").links if link.endswith("/edit"))
    assert user.get(edit).status == 200
    assert "starts below +200" in user.submit("/", rules=edit.split("/")[2]).errors["rules"]


def test_the_editor_starts_from_the_switches_and_says_which_more_rules_are_in_use(user):
    page = user.get("/rules/books/copy?win_score=350&blind_nil_win=&ten_bid_win=200")
    shown = [page.values[name] for name in ("win_score", "blind_nil_win-on", "blind_nil_win")]
    assert (page.status, shown) == (200, ["350", "no", "200"])
    assert "More rules 3 in use The table says: Books and sandbags A sandbag scores: 0" in page.text
    assert "“A blind nil trades one card.” does not apply" in page.text
    assert "More rules none in use" in user.get("/rules/classic/copy").text


def test_a_yes_alone_gives_the_usual_figures(user):
    yes = ("blind_nil_win", "min_team_bid", "lose_score", "boston_wins")
    make(user, "beginner", **{f"{name}-on": "yes" for name in ("nil_win", *yes)})
    user.start()
    usual = {"blind_nil_win": 200, "min_team_bid": 4, "lose_score": -200, "boston_wins": "always"}
    assert user.card.game.rules == rules("beginner", name="Ours", nil_win=100, **usual)


def test_a_no_turns_a_rule_off_whatever_is_in_its_box(user):
    make(user, "new-york", min_team_bid=NO, boston_wins=NO, blind_deficit=NO, win_score=NO)
    user.start()
    off = {"min_team_bid": 0, "boston_wins": "never", "blind_deficit": 0, "win_score": None}
    assert user.card.game.rules == rules("new-york", name="Ours", **off)


def test_no_to_nil_is_no_to_blind_nil_and_the_card_says_only_what_is_left(user):
    make(user, "books", name="", nil_win=NO, bag_limit=NO)
    user.start()
    off = {"nil_win": None, "blind_nil_win": None, "bag_limit": None}
    assert user.card.game.rules == rules("books", name="Our rules", **off)
    card = user.get(f"{user.table}/rules").text
    assert re.findall(r"(?i)\w+ nil|blind|sandbag|bid 0", card) == ["no nil"]


def test_rules_whose_only_nil_is_blind_keep_it_until_it_gets_its_own_no(user):
    rules_id = user.submit("/rules/cookout/copy?blind_nil_win=200").values["rules"]
    user.submit(f"/rules/{rules_id}/edit", win_score=400)
    user.start()
    user.submit(change(user, win_score=450), confirm=1)
    kept = rules("cookout", name="Our rules", win_score=450, blind_nil_win=200)
    assert user.card.game.rules == kept
    change(user, blind_nil_win=NO, confirm=1)
    assert user.card.game.rules.blind_nil_win is None


def test_rules_with_no_name_are_numbered_and_the_same_rules_are_saved_once(user):
    for target in (400, 400, 450, 350):
        make(user, name="", win_score=target)
    assert saved_names(user) == ["Our rules 3", "Our rules 2", "Our rules"]


def test_a_stored_figure_of_0_does_not_block_the_editor(user):
    user.bring_in(game(nil_win=0))
    change(user, win_score=300, confirm=1)
    assert user.card.game.rules == rules(nil_win=0, win_score=300)


def test_another_start_for_a_games_rules_keeps_what_was_typed(user):
    user.start("7 7, 6 6")
    page = user.edit("rules/change", win_score=400, start_from="cookout")
    assert user.card.game.rules == rules()
    user.submit(page, confirm=1)
    assert user.card.game.rules == rules("cookout", win_score=400)


def test_a_switch_for_one_night_does_not_reach_the_saved_rules(user):
    rules_id = make(user).values["rules"]
    user.start(**{f"{rules_id}-win_score": 300})
    page = user.get("/")
    assert "Play to: 300 (was 500)" in page.text
    user.submit(next(link for link in page.links if "/edit" in link))
    assert "First to 500 wins." in user.get(f"/rules/{rules_id}").text


def test_the_same_rules_sent_twice_at_once_are_saved_once(user):
    user.start()
    page = user.get("/rules/classic/copy")
    with ThreadPoolExecutor() as pool:
        answers = [*pool.map(lambda _: user.submit(page, name="Ours").status, range(4))]
    assert (answers, user.get("/rules").text.count("Ours")) == ([200] * 4, 1)


def test_a_deletion_can_be_sent_twice_and_undone(user):
    rules_id = make(user).values["rules"]
    for _ in range(2):
        page = user.post(f"/rules/{rules_id}/delete", user.token())
        assert ("Deleted Ours" in page.text, "Edit" in page.text) == (True, False)
    assert user.get(f"/rules/{rules_id}/edit").status == 404
    assert "Ours" not in user.get("/").text
    assert f"/rules/{rules_id}/edit" in user.submit(page, "restore").links


def test_a_save_after_a_deletion_brings_the_rules_back(user):
    rules_id = make(user).values["rules"]
    editor = user.get(f"/rules/{rules_id}/edit")
    user.post(f"/rules/{rules_id}/delete", user.token())
    assert user.submit(editor, win_score=350).values[f"{rules_id}-win_score"] == "350"


def test_undo_cannot_overfill_a_scorebook(user, monkeypatch):
    monkeypatch.setattr(gamefile, "MAX_HOUSE_RULES", 1)
    deleted = user.post(f"/rules/{make(user).values['rules']}/delete", user.token())
    make(user, name="Others")
    assert "holds 1 rule sets: delete one" in user.submit(deleted, "restore").text


def test_editing_or_deleting_rules_never_changes_a_game_that_has_begun(user):
    rules_id = make(user, win_score=350, notes="Jokers\r\nhigh").values["rules"]
    user.start()
    assert (
        user.submit(f"/rules/{rules_id}/edit", win_score=250).values[f"{rules_id}-win_score"]
        == "250"
    )
    assert make(user, rules_id, name="Copy").values["rules"] != rules_id
    assert "Deleted Ours" in user.post(f"/rules/{rules_id}/delete", user.token()).text
    assert user.card.game.rules == rules(name="Ours", win_score=350, notes="Jokers\nhigh")


def test_the_card_has_sentences_and_examples_from_the_scorer(user):
    user.start(rules="books")
    text = user.get(f"{user.table}/rules").text
    assert "Reaching 5 sandbags costs 100" in text
    assert "Bid 10, take 10 ten bid +200" in text
    assert "A blind nil trades one card." in text


@pytest.mark.parametrize("preset", PRESETS)
def test_every_example_on_a_presets_card_can_be_entered(user, preset):
    """The other side, which is far enough ahead for a blind bid, takes the rest."""
    user.start(rules=preset)
    card, examples = user.get(f"{user.table}/rules").text, rulebook.examples(user.card.game)
    for story, entry, result in examples:
        bags = re.search(r"holding (\d+)", story)
        user.start(score1=100 if entry.bids else "", bags0=bags[1] if bags else "")
        rest = 13 - entry.won
        other = Entry(("nil", 4), (0, rest)) if preset == "suicide" else Entry((4,), (rest,))
        page = user.enter((entry, other if entry.bids else Entry((), (rest,))))
        assert (story in card, page.errors, page.totals[0]) == (True, {}, result.points), story
    assert len(examples) >= 4


def test_compare_and_the_preview_show_what_a_failed_blind_nil_costs(user):
    user.start()
    for page in (
        user.get("/rules/compare?set=classic&set=books"),
        change(user, blind_nil_win=200),
    ):
        assert "A failed blind nil costs — 200" in page.text


def test_compare_shows_only_the_differences(user):
    text = user.get("/rules/compare?set=classic&set=pagat").text
    assert "Out at −200 Never" in text
    assert "Play to" not in text


def test_compare_has_the_notes_and_leads_to_a_card_and_a_game(user):
    page = user.get("/rules/compare?set=classic&set=whiz")
    assert "Table notes — Bid nil, or the number of spades" in page.text
    assert {"/rules/whiz", "/?rules=whiz"} <= {*page.links}


def test_how_to_play_agrees_with_the_classic_rules(user):
    page, classic = user.get("/how-to-play"), PRESETS["classic"]
    for words in (
        f"bag , and scores {classic.bag_points}.",
        f"{classic.bag_limit} bags cost {classic.bag_penalty}.",
        f"A nil wins {classic.nil_win} ",
        f"first side to {classic.win_score} wins.",
        f"falls to −{-classic.lose_score} loses.",
    ):
        assert words in page.text
    ana, ben, cy, di, took = map(int, re.findall(r"<kbd>(\d+)", page.html))
    totals = user.start(f"{ana}+{cy} {took}, {ben}+{di} {13 - took}").totals
    assert (totals, re.findall(r"<b>(−?\d+)</b>", page.html)) == ([72, -50], ["72", "−50"])
    assert "Who bids" in user.get(next(a for a in page.links if "compare" in a)).text


def test_the_card_and_the_blank_sheet_follow_the_switches(user):
    switches = "win_score=300&blind_nil_win=&ten_bid_win=200"
    card = user.get(f"/rules/classic?table=four&{switches}")
    sheet = user.get(next(link for link in card.links if "/sheet" in link))
    for page in (card, sheet):
        assert "Classic, with changes" in page.text
        assert "First to 300 wins. A side at −200 is out. One player going out" in page.text
    assert f"/?rules=classic&table=four&{switches}" in card.links


def test_the_blank_sheet_fits_the_game(user):
    text = user.get("/rules/tournament/sheet").text
    assert "Date: Table: Round:" in text
    assert "Points Total 1 2 3 4 Initials: Initials: Rules: Tournament" in text


def test_a_change_of_rules_is_previewed_then_made_then_undone(user):
    user.start(*NINE_HANDS[:7])
    preview = user.edit("rules/change", win_score=300, bag_points=0)
    assert "Ana & Cy 371 210 Ben & Di 414 340" in preview.text
    assert "The game would end after hand 6: Ben & Di win." in preview.text
    assert user.card.totals == [371, 414]
    user.submit(preview, confirm=1)
    assert user.card.totals == [210, 340]
    user.go_back()
    assert user.card.totals == [371, 414]


def test_a_value_typed_after_the_preview_is_the_one_applied(user):
    user.start("7 7, 6 6")
    user.submit(user.edit("rules/change", win_score=300), win_score=350, confirm=1)
    assert user.card.game.rules == rules(win_score=350)


@pytest.mark.parametrize("typed", [{}, {"bag_limit": "lots", "confirm": "1"}])
def test_a_post_that_changes_nothing_leads_to_a_page_that_can_be_reloaded(user, typed):
    user.start()
    page = user.edit("rules/change", notes="Jokers & deuces", lose_score="150", **typed)
    again = user.get(page.path)
    assert (again.text, again.status) == (page.text, 422 if typed else 200)
    kept = [again.values[name] for name in ("notes", "lose_score", "lose_score-sign")]
    assert (kept, "csrf_token" in page.path) == (["Jokers & deuces", "150", "-"], False)


def test_a_change_that_another_phone_has_overtaken_is_shown_again(user):
    user.start()
    preview = user.edit("rules/change", win_score=300)
    user.edit("rules/change", win_score=250, confirm=1)
    again = user.submit(preview, confirm=1)
    assert ("Nothing was saved" in again.text, "Play to 250 300" in again.text) == (True, True)
    user.submit(again, confirm=1)
    assert user.card.game.rules.win_score == 300


def test_a_change_that_the_starting_scores_decide_stops_a_game_with_no_hands(user):
    user.start(score0=320, score1=280)
    preview = user.edit("rules/change", win_score=300)
    assert "The game would end on its starting scores: Ana & Cy win." in preview.text
    user.submit(preview, confirm=1)
    assert (user.card.game.stopped, user.card.winner) == ("leader", 0)
    user.go_back()
    assert user.card.ending is None


def test_a_change_under_which_the_game_was_over_before_its_hands_is_refused(user):
    user.start("7 4, 9 9", score0=320, score1=280)
    page = user.edit("rules/change", win_score=300, confirm=1)
    assert (page.status, user.card.game.rules) == (422, rules())
    assert "would have been over on paper" in page.text


def test_a_change_is_refused_only_for_faults_that_it_brings(user):
    user.bring_in(game(sides=4, min_team_bid=4))
    page = change(user, tricks_per_hand=18, confirm=1)
    assert page.errors == {"tricks_per_hand": "18 tricks for 4 players take 72 cards."}
    user.edit("rules/change", win_score=300, confirm=1)
    assert user.card.game.rules.win_score == 300


def test_a_time_limit_added_in_mid_game_counts_from_then(user):
    user.bring_in(begun(game("7 7, 6 6"), datetime(2026, 1, 1, tzinfo=UTC)))
    change(user, minutes=30, confirm=1)
    assert timedelta(minutes=29) < user.card.game.ends_at - now() <= timedelta(minutes=30)


@pytest.mark.parametrize(("minutes", "last_hand"), [(45, None), (NO, None), (20, 2)])
def test_the_preview_says_when_more_time_cancels_the_last_hand(user, minutes, last_hand):
    user.bring_in(begun(game("7 7, 6 6", minutes=30), now()))
    user.change(last_hand=2)
    preview = change(user, minutes=minutes)
    is_told = "The call that made hand 2 the last hand would be cancelled." in preview.text
    user.submit(preview, confirm=1)
    assert (user.card.game.last_hand, is_told) == (last_hand, last_hand is None)


def test_a_games_own_card_fits_its_start_and_leads_to_its_blank_sheet(user):
    user.start(rules="books", table="three", score0=50, **{"books-win_score": 250})
    card = user.get(f"{user.table}/rules")
    assert ("Hand 1" in card.text, "first hand 50" in card.text) == (False, False)
    sheet = user.get(next(link for link in card.links if link.endswith("/sheet"))).text
    assert (sheet.count("Player:"), "First to 250 wins." in sheet) == (3, True)


def test_a_game_can_change_to_another_rule_set(user):
    user.start("7 7, 6 6")
    user.submit(user.edit("rules/change?from=cookout"), "preview", confirm=1)
    assert user.card.game.rules == PRESETS["cookout"]


def test_rules_that_cannot_score_the_game_so_far_are_refused(user):
    user.start(*NINE_HANDS[:3])
    page = change(user, nil_win=NO, confirm=1)
    assert (page.status, user.card.game.rules) == (422, rules())
    assert "hand 3, Ben & Di: these rules have no nil" in page.text


def test_the_blank_sheet_has_the_rules_at_its_foot(user):
    text = user.get("/rules/books/sheet?table=three").text
    assert (text.count("Player:"), "First to 300 wins." in text) == (3, True)


def test_two_phones_edit_one_rule_set_and_both_changes_hold(user):
    edit = f"/rules/{make(user).values['rules']}/edit"
    first, second, third = (user.get(edit) for _ in range(3))
    user.submit(first, nil_win=60)
    user.submit(second, win_score=400)
    assert "changed this to “60”" in user.submit(third, nil_win=70).errors["nil_win"]
    user.start()
    assert user.card.game.rules == rules(name="Ours", nil_win=60, win_score=400)


def saved_names(user):
    return re.findall(r"<h2><bdi>(.*?)</bdi>", user.get("/rules").html)[: -len(PRESETS)]


def test_names_are_told_apart_however_a_set_arrives(user):
    rules_id = make(user, name="Club").values["rules"]
    file = user.get("/games/export.json").html
    user.submit(f"/rules/{rules_id}/edit", win_score=400)
    for _ in range(2):
        user.upload(file)
        user.upload({"format": 1, "games": [], "house_rules": [{"win_score": 250}]})
    assert saved_names(user) == ["Classic (2)", "Club (2)", "Club"]
    deleted = user.post(f"/rules/{rules_id}/delete", user.token())
    make(user, name="club")
    user.submit(deleted, "restore")
    assert sorted(saved_names(user)) == ["Classic (2)", "Club (2)", "Club (3)", "club"]


def test_two_stored_sets_with_one_name_can_be_saved(user):
    first, _ = (make(user, name=name).values["rules"] for name in ("Club", "Other"))
    twin = update(HouseRules).values(document=gamefile.write_rules(rules(name="Club")))
    in_scorebook(user, lambda id: twin.filter_by(scorebook_id=id))
    assert user.submit(f"/rules/{first}/edit", win_score=400).status == 200
    assert saved_names(user) == ["Club (2)", "Club"]


def test_a_card_leads_to_the_table_that_it_shows_and_offers_none_that_cannot_work(user):
    user.start()
    card = user.get("/rules/classic?table=three")
    assert "A hand has 17 tricks." in card.text
    assert "the highest of the rest wins. If they are level, play goes on." in card.text
    assert user.get(next(a for a in card.links if "?rules=" in a)).values["table"] == "three"
    assert "Four solo" not in user.get("/rules/books?table=four").text
