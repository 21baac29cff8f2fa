import re
from datetime import timedelta

import pytest
from sqlalchemy import update

from spades_score.scoring.game import Side
from spades_score.scoring.presets import PRESETS
from spades_score.storage import models
from spades_score.web.scorebook import last_time
from tests.builders import NINE_HANDS, game, rules
from tests.scorebooks import in_scorebook
from tests.visitor import Visitor


def test_one_tap_starts_a_classic_game_of_us_against_them(user):
    assert "Us partners" in user.get("/").text
    user.start(players=[])
    begun = user.card.game
    assert (begun.side_names, begun.rules, begun.dealer) == (["Us", "Them"], rules(), 3)


def test_the_screen_says_spades_and_has_two_headed_parts_and_empty_boxes(user):
    page = user.get("/")
    assert "Spades" in re.search("<h1>(.*?)<", page.html)[1]
    assert re.findall(r"<h2>\s*(\w+)", page.html) == ["Players", "Rules"]
    assert 'placeholder="South"' not in page.html


def test_team_names_that_will_be_used_are_shown_with_the_players(user):
    def place_of_the_box():
        html = user.get("/").html
        return "above" if html.index('name="team0"') < html.index('name="name0"') else "below"

    assert place_of_the_box() == "below"
    user.start(team0="Aces", team1="Sharks")
    assert (place_of_the_box(), "Us partners" in user.get("/").text) == ("above", False)
    assert [user.get("/").values[f"team{side}"] for side in range(3)] == ["Aces", "Sharks", ""]


@pytest.mark.parametrize(
    ("teams", "field"),
    [({"team0": "Aces", "team1": "aces "}, "team1"), ({"team0": "Them"}, "team0")],
)
def test_two_teams_cannot_share_a_name(user, teams, field):
    page = user.submit("/", **teams)
    assert page.errors == {field: "Two teams have this name: change one."}
    assert teams.items() <= page.values.items()


def test_the_screen_says_who_deals(user):
    user.start(dealer=1)
    assert user.card.game.dealer == 1
    assert "Ana deals Ben deals Cy deals Di deals" in user.get("/").text


def test_the_heading_names_the_scorebook_or_says_how_to_join_one(user):
    assert user.get("/").text.endswith("open their invite or scan its QR code. Start game")
    user.start()
    assert "Our scorebook · Invite" in user.get("/").text


@pytest.mark.parametrize("preset", PRESETS)
def test_untouched_switches_keep_the_presets_own_values(user, preset):
    user.start(rules=preset)
    assert user.card.game.rules == PRESETS[preset]


def test_a_switch_says_the_presets_own_value(user):
    assert "10 for 150" in user.get("/").text


def test_the_switches_change_the_rules_and_come_back_for_the_next_game(user):
    switches = {"books-win_score": 500, "books-ten_bid_win": None}
    user.start(rules="books", **switches)
    assert user.card.game.rules == rules("books", win_score=500, ten_bid_win=None)
    user.start(players=[])
    assert user.card.game.rules == rules("books", win_score=500, ten_bid_win=None)
    assert user.card.game.side_names == ["Ana & Cy", "Ben & Di"]


def test_switching_on_blind_nil_and_the_ten_bid(user):
    user.start(**{"classic-blind_nil_win": "on", "classic-ten_bid_win": "on"})
    assert user.card.game.rules == rules(blind_nil_win=200, ten_bid_win=200)


@pytest.mark.parametrize(("table", "dealer"), [("two", 1), ("three", 2), ("four", 3)])
def test_solo_tables(user, table, dealer):
    user.start(table=table)
    assert (len(user.card.totals), user.card.game.dealer) == (dealer + 1, dealer)


def test_six_players_are_three_teams_of_two(user):
    user.submit("/", table="six", team2="Aces", **{f"name{i}": n for i, n in enumerate("ABCDEF")})
    page = user.get("/")
    user.table = next(link for link in page.links if link.startswith("/score/"))
    assert (user.card.game.side_names, user.card.game.dealer) == (["A & D", "B & E", "Aces"], 5)
    assert (page.values["table"], page.values["name5"]) == ("six", "F")


def test_the_line_and_the_links_follow_the_switches(user):
    user.start(**{"classic-win_score": 300, "classic-ten_bid_win": "on"})
    page = user.get("/")
    assert "Classic To 300 · out at −200" in page.text
    assert (
        "/rules/classic/copy?table=teams&win_score=300&blind_nil_win=&ten_bid_win=200" in page.links
    )


def test_an_address_chooses_the_rules_and_their_switches(user):
    user.table = user.submit("/?rules=cookout&win_score=500&blind_nil_win=200&ten_bid_win=").path
    assert user.card.game.rules == rules(
        "cookout", win_score=500, blind_nil_win=200, ten_bid_win=None
    )
    refused = user.get("/?rules=classic&win_score=0")
    assert (refused.status, "Play to: use a number from 1" in refused.text) == (400, True)


@pytest.mark.parametrize(
    ("preset", "sets", "hands"),
    [("classic", 0, 2), ("cookout", 1, 2), ("new-york", 1, 2), ("tournament", 0, 2)],
)
def test_hands_from_paper_are_kept_and_sets_where_the_rules_count_them(user, preset, sets, hands):
    user.start(rules=preset, sets1=1, start_hands=2)
    assert (user.card.game.sides[1].start_sets, user.card.game.start_hands) == (sets, hands)


def test_a_hidden_field_cannot_block_the_start(user):
    user.start(sets0="x", score3="x", name5="x" * 41, team2="x" * 41)
    assert user.card.totals == [0, 0]


def test_starting_sets_that_put_a_side_out_are_refused(user):
    page = user.submit("/", rules="cookout", sets1=2)
    assert page.errors == {"sets1": "That many sets would put this side out already."}
    assert re.search(r"<details open>\s*<summary>Team names", page.html)


@pytest.mark.parametrize(
    ("paper", "winner"),
    [
        ({"score0": 320, "score1": 280, "classic-win_score": 300}, 0),
        ({"score0": 90, "score1": 140, "rules": "tournament", "start_hands": 4}, 1),
        ({"score0": 510, "score1": 510}, None),
    ],
)
def test_scores_from_paper_that_decide_the_game_are_its_result(user, paper, winner):
    page = user.start(**paper)
    is_over = winner is not None
    assert (user.card.winner, user.card.game.stopped) == (winner, "leader" if is_over else None)
    assert ("saved as a finished game" in page.text) == is_over


def test_rules_that_cannot_work_at_this_table_are_refused(user):
    page = user.submit("/", rules="books", table="four")
    assert page.errors["rules"].endswith(
        "4 sides cannot each make 4, since a hand has only 13 books."
    )
    user.submit(
        "/rules/classic/copy", name="Jokers", tricks_per_hand=18, **{"tricks_per_hand-on": "yes"}
    )
    assert user.submit("/").errors["rules"].endswith("18 tricks for 4 players take 72 cards.")
    user.start(table="three")
    assert user.card.game.tricks == 18


def test_a_game_is_picked_up_from_paper_with_no_minus_key(user):
    user.start(team0="Aces", score0=210, bags0=7, score1=40, **{"score1-sign": "-"})
    assert user.card.totals == [210, -40]
    assert user.card.game.sides[0] == Side(("Ana", "Cy"), "Aces", 210, 7)


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name1", "x" * 41, "A name can have 40 characters, and this has 41."),
        ("name2", "ANA ", "Two players have this name: add an initial."),
        ("name3", "D\0i", "A name cannot hold line breaks or control characters."),
        ("score0", "lots", "Use a whole number."),
        ("start_hands", "x", "Use a whole number."),
        ("bags1", "10", "Count only the bags since the last penalty: fewer than 10."),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_kept(user, field, typed, message):
    page = user.submit("/", name0="Ana", **{field: typed})
    assert (page.status, page.errors) == (422, {field: message})
    assert (page.values[field], page.values["name0"]) == (typed, "Ana")
    assert "No games yet" in user.get("/games").text


def test_a_game_in_progress_can_be_resumed(user):
    assert "Resume" not in user.get("/").text
    user.start(*NINE_HANDS[:8])
    page = user.get("/")
    assert "Resume Hand 9: Ana & Cy 441, Ben & Di 474" in page.text
    assert user.table in page.links
    user.play(NINE_HANDS[8])
    assert "Resume" not in user.get("/").text


def test_the_copy_for_use_with_no_network_holds_no_games_link(user):
    user.start()
    page = user.get("/?offline")
    assert ("/score/" in page.html, "data-offline" in page.html) == (False, True)
    assert (page.values["name0"], "data-offline" in user.get("/").html) == ("Ana", False)


def test_the_same_form_sent_twice_starts_one_game_until_it_is_played(user):
    form = user.get("/")
    user.table = user.submit(form).path
    assert user.submit(form).path == user.table
    user.play("7 7, 6 6")
    assert user.submit(form).totals == [0, 0]


def test_players_are_offered_once_each(user):
    user.start()
    user.start(players=["ana ", "Ed", "", ""])
    offered = user.get("/").html.partition("<datalist")[2].partition("</datalist>")[0]
    assert offered.count("<option") == 5
    assert '"Ana"' in offered


def test_the_form_marks_its_scorebook_in_a_way_that_opens_nothing_and_lasts(user, stranger):
    def mark(visitor):
        return visitor.get("/?offline").values["scorebook"]

    assert mark(user) == ""
    for each in (user, stranger):
        each.start()
    before = mark(user)
    assert user.scorebook_link().rpartition("/")[2] not in user.get("/?offline").html
    user.submit("/scorebook", "/invite")
    assert "" != before == mark(user) != mark(stranger)
    assert stranger.get(f"/scorebook/{before}").status == 404


def without_the_bag_penalty(user):
    user.edit("rules/change", confirm=1, **{"bag_limit-on": "no"})
    user.stop()
    return user.get("/")


def test_new_game_has_the_rules_that_the_last_game_ended_with_and_one_tap_saves_them(user):
    rules_id = user.submit("/rules/classic/copy").values["rules"]
    user.start("7 7, 6 6")
    page, played = without_the_bag_penalty(user), rules(name="Our rules", bag_limit=None)
    assert "Bags that bring a penalty: No penalty (was 10) Save to “Our rules”" in page.text
    assert f"/rules/{rules_id}/edit" in page.links
    user.table = user.submit(page).path
    assert user.card.game.rules == played
    assert "Reaching 10 bags" in user.get(f"/rules/{rules_id}").text

    save = re.search(r'formaction="(.*?)"\s+name="from"\s+value="(.*?)"', user.get("/").html)
    for _ in range(2):
        page = user.post(save[1], user.token() | {"from": save[2]})
        assert (page.values["rules"], "Last game" in page.text) == (rules_id, False)
    assert "Reaching 10 bags" not in user.get(f"/rules/{rules_id}").text


def test_a_presets_changes_are_kept_too_and_its_links_follow_them(user):
    user.start(rules="books")
    page = without_the_bag_penalty(user)
    assert ("differed from “ Books ”" in page.text, "Save to" in page.text) == (True, False)
    editor, card = [link for link in page.links if link.startswith("/rules/game-")][:2]
    assert user.get(editor).values["bag_limit-on"] == "no"
    assert "sandbag" not in user.get(card).text
    user.start(rules="books")
    assert user.card.game.rules == rules("books")
    user.table = user.submit(page).path  # The page that was left open starts what it showed.
    assert user.card.game.rules == rules("books", bag_limit=None)


def test_the_rules_of_a_deleted_set_are_still_the_last_games(user):
    rules_id = user.submit("/rules/books/copy", name="Ours").values["rules"]
    user.start()
    user.post(f"/rules/{rules_id}/delete", user.token())
    user.start()
    assert user.card.game.rules == rules("books", name="Ours")


def test_a_games_rules_are_offered_only_in_its_own_scorebook(user, stranger):
    user.start(), stranger.start()
    rules_id = without_the_bag_penalty(user).values["rules"]
    assert stranger.get(f"/rules/{rules_id}").status == 404
    assert stranger.submit("/", rules=rules_id).errors == {
        "rules": "Those rules are gone. Choose others."
    }


def preselected(visitor):
    page = visitor.get("/")
    rules_id, resume = page.values["rules"], [each for each in page.links if "/score/" in each]
    return page.values["name0"], rules_id, page.values[f"{rules_id}-win_score"], resume


@pytest.fixture
def second_table(user, stranger):
    """Two phones of one group, each with a game. The stranger's began later."""
    user.start(**{"classic-win_score": 300})
    stranger.get(user.scorebook_link())
    stranger.start(players=["Eli", "Flo", "Gus", "Hal"], rules="books")


def test_each_tables_phone_has_its_own_last_game_first(app, user, stranger, second_table):
    assert preselected(user) == ("Ana", "classic", "300", [user.table])
    assert preselected(stranger) == ("Eli", "books", "300", [stranger.table])
    third = Visitor(app)
    third.get(user.scorebook_link()), third.get(user.table)
    assert preselected(third) == preselected(stranger)
    third.table = user.table
    third.play("7 7, 6 6")
    assert preselected(third) == preselected(user)


def test_another_tables_game_is_not_offered_until_this_phones_night_is_over(
    user, stranger, second_table, monkeypatch
):
    user.play(*NINE_HANDS[:5])
    user.stop()
    assert preselected(user) == ("Ana", "classic", "300", [])
    monkeypatch.setattr(last_time, "now", lambda: models.now() + timedelta(hours=13))
    assert preselected(user) == ("Ana", "classic", "300", [stranger.table])


def test_a_phone_follows_its_table_to_a_rematch_that_another_began(app, user, second_table):
    guest = Visitor(app)
    guest.table = user.table
    guest.stop()
    rematch = guest.rematch(sides=game(players=["Ivy", "", "", ""]).sides)
    assert preselected(user) == ("Ivy", "classic", "300", [rematch])


def test_rules_saved_at_another_table_come_first_only_there(user, stranger, second_table):
    rules_id = stranger.submit("/rules/classic/copy", name="Theirs").values["rules"]
    assert (preselected(user)[1], preselected(stranger)[1]) == ("classic", rules_id)
    stranger.start(rules="cookout")
    assert preselected(stranger)[1] == "cookout"


def test_an_edit_of_saved_rules_outranks_the_last_games_target(user, stranger):
    rules_id = user.submit("/rules/classic/copy", name="Ours").values["rules"]
    user.start()
    earlier = update(models.StoredGame).values(touched=models.now() - timedelta(minutes=5))
    in_scorebook(user, lambda id: earlier.filter_by(scorebook_id=id))
    stranger.get(user.scorebook_link())
    stranger.submit(f"/rules/{rules_id}/edit", win_score=400)
    assert preselected(user)[1:3] == (rules_id, "400")


def test_the_page_names_every_file_that_the_table_loads(user):
    named = set(re.findall(r'/assets/[^"]+', user.get("/").html))
    assert set(re.findall(r'/assets/[^"]+', user.start().html)) <= named
