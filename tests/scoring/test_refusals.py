import pytest
from msgspec.structs import replace

from spades_score.scoring.bidding import limits
from spades_score.scoring.game import Entry, Side
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from tests.builders import card, entry, game, hand

FAIR = entry("6 6")


def refusal(broken):
    with pytest.raises(GameError) as caught:
        score(broken)
    return str(caught.value)


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        (entry("14 7"), "a bid is from 0 to 13, not 14"),
        (Entry((-1,), (7,)), "a bid is from 0 to 13, not -1"),
        (entry("7+7 7"), "the bids add up to 14, and a hand has 13 tricks"),
        (entry("1+2+3 7"), "3 bids from 2 players"),
        (entry("seven 7"), '\'seven\' is not a bid: use a number, "nil", "blind nil" or "blind 7"'),
        (entry("nil+4 7"), "a nil needs each partner’s own tricks"),
        (entry("nil 0+7"), "a nil needs a bid from each partner"),
        (entry("blind nil+4 0+7"), "these rules have no blind nil"),
        (entry("blind 7 7"), "these rules have no blind bids"),
        (entry("- 7"), "no bid, though another side has one"),
        (entry("7 -"), "tricks needs one count for the side, or one for each player"),
        (entry("7 1+2+4"), "tricks needs one count for the side, or one for each player"),
        (entry("7 14"), "tricks are from 0 to 13, not 14"),
        (Entry((7,), (8, -1)), "tricks are from 0 to 13, not -1"),
        (entry("7 7", penalty_tricks=-1), "penalty_tricks must be from 0 to 26"),
        (entry("7 7", penalty_tricks=27), "penalty_tricks must be from 0 to 26"),
        (entry("7 7", adjust=-1_000_001), "an adjustment must be within 1,000,000 of 0"),
        (entry("7 7", note="x" * 501), "a note can have 500 characters, and this has 501"),
        (entry("7 7", note="\0"), "a note cannot hold control characters"),
    ],
)
def test_a_refusal_names_the_hand_the_side_and_the_cause(first, cause):
    assert refusal(game("7 7, 6 6", (first, FAIR))) == f"hand 2, Ana & Cy: {cause}"


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (game("7 7, 6 7"), "hand 1: the tricks add up to 14, not 13 (Ana & Cy 7, Ben & Di 7)"),
        (game("7 13"), "hand 1: it needs one entry for each of the 2 sides"),
        (game("7 7, nil+4 0+6", nil_win=None), "hand 1, Ben & Di: these rules have no nil"),
        (
            game("blind 6+1 7, 6 6", blind_min_bid=6),
            "hand 1, Ana & Cy: a blind bid is one bid for both partners",
        ),
        (game(*["7 7, 6 6"] * 201), "a game can have 200 hands, and this would have 201"),
        (
            game(players="abcdef", sides=2),
            "sides: a table is two or three teams of two, or two, three or four solo players",
        ),
        (replace(game(), dealer=4), "dealer: use a seat from 0 to 3"),
        (replace(game(), dealer=-1), "dealer: use a seat from 0 to 3"),
        (game(players=["a", "b" * 41]), "side 2: a name can have 40 characters, and this has 41"),
        (
            game(players=["a\nb", ""]),
            "side 1: a name cannot hold line breaks or control characters",
        ),
        (game(start=[-1_000_001]), "side 1: start_score must be within 1,000,000 of 0"),
        (game(bags=[-1]), "side 1: start_bags must be from 0 to 999"),
        (game(bags=[1000]), "side 1: start_bags must be from 0 to 999"),
        (
            replace(game(), in_play=hand("7 7, 6 6")),
            "the hand in play, Ana & Cy: a hand that has its tricks belongs in hands",
        ),
        (
            replace(game(), in_play=hand("7 -, 14 -")),
            "the hand in play, Ben & Di: a bid is from 0 to 13, not 14",
        ),
        (
            replace(game(), in_play=(Entry(note="\0"), Entry())),
            "the hand in play, Ana & Cy: a note cannot hold control characters",
        ),
    ],
)
def test_a_game_that_cannot_be_scored_is_refused(broken, message):
    assert refusal(broken) == message


def test_everything_at_its_limit_is_scored():
    most = entry("13 13", penalty_tricks=26, adjust=1_000_000, note="x" * 500)
    full = game(*[(most, entry("0 0"))] * 200, win_score=None)
    sides = (Side(("a" * 40, ""), "b" * 40, 1_000_000, 999), full.sides[1])
    assert score(replace(full, sides=sides, dealer=0)).played == 200


@pytest.mark.parametrize(
    ("played", "options", "flag"),
    [
        ("3 7", {"min_team_bid": 4}, "the lowest bid for a side is 4"),
        ("nil+3 0+7", {"min_team_bid": 4}, "the lowest bid for a side is 4"),
        ("nil+4 0+7", {"min_team_bid": 4}, None),
        ("11 7", {"max_team_bid": 10}, "the highest bid for a side is 10"),
        ("10 7", {"max_team_bid": 10}, None),
        ("0+4 7", {}, "these rules have no plain 0 bid"),
        ("0+4 7", {"zero_bid": True}, None),
        ("blind 6 7", {"blind_min_bid": 7}, "the lowest blind bid is 7"),
        ("blind 7 7", {"blind_min_bid": 7}, None),
        ("blind 4 7", {"blind_min_bid": 3, "min_team_bid": 5}, "the lowest blind bid is 5"),
        ("6 7", {"blind_min_bid": 7}, None),
        (
            "blind 7 7",
            {"preset": "new-york", "start": [0, 99]},
            "a side must be 100 behind to bid blind",
        ),
        ("blind 7 7", {"preset": "new-york", "start": [10, 110]}, None),
        ("blind nil+4 0+7", {"preset": "pagat"}, "a side must be 100 behind to bid blind"),
        ("blind nil+4 0+7", {"preset": "pagat", "start": [0, 100]}, None),
        ("7 7", {"preset": "books"}, "the first hand is played without bids"),
        ("7 7", {"preset": "books", "start": [0, 10]}, None),
    ],
)
def test_a_bid_past_a_limit_is_scored_and_flagged(played, options, flag):
    scored = card(f"{played}, 6 6", **options)
    assert (scored.played, scored.flags(1)[0]) == (1, flag)


def test_only_the_first_hand_may_be_unbid():
    scored = card("- 7, - 6", "- 7, - 6", preset="books")
    assert scored.flags(1) == [None, None]
    assert scored.flags(2) == ["these rules call for bids in this hand"] * 2


def test_a_solo_player_may_go_nil_whatever_the_minimum():
    scored = card("nil 0, 3 13", players="ab", min_team_bid=4)
    assert scored.flags(1) == [None, "the lowest bid for a side is 4"]


def test_the_deficit_is_the_one_before_the_hand():
    scored = card("4 0, 9 13", "blind nil+7 0+7, 6 6", preset="pagat")
    assert scored.flags(2) == [None, None]


def test_nil_is_offered_where_the_rules_have_it():
    assert [limits(game(nil_win=win), behind=0).nil for win in (100, None)] == [True, False]


def test_a_long_word_for_a_bid_is_quoted_in_part():
    assert f"'{'x' * 20}' is not a bid" in refusal(game(f"{'x' * 999} 7, 6 6"))


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"start_hands": -1}, "start_hands"),
        ({"start_hands": 201}, "start_hands"),
        ({"last_hand": 0}, "last_hand"),
        ({"last_hand": 201}, "last_hand"),
        ({"deals": (1,)}, "deals"),
        ({"deals": (1, 2, 3)}, "deals"),
        ({"deals": (0, 1)}, "deals"),
        ({"deals": (2, 2)}, "deals"),
        ({"deals": (1, 2**53)}, "deals"),
        ({"misdeals": (3,)}, "misdeals"),
        ({"times": (None, None)}, "times"),
        ({"deals": (2, 5), "misdeals": (0,)}, "misdeals"),
        ({"deals": (2, 5), "misdeals": (6,)}, "misdeals"),
        ({"sides": (Side(("",), start_sets=-1), Side(("",)))}, "side 1: start_sets"),
        ({"sides": (Side(("",)), Side(("",), start_sets=201))}, "side 2: start_sets"),
        ({"sides": (Side(("",)),) * 5}, "sides: a table is"),
    ],
)
def test_a_counter_out_of_range_is_named(fields, key):
    assert refusal(replace(game("7 7, 6 6"), **fields)).startswith(key)


def test_counters_may_reach_their_limits():
    edges = {"start_hands": 200, "last_hand": 200, "deals": (2**53 - 1, 2), "misdeals": (1, 2, 2)}
    assert score(replace(game("7 7, 6 6"), **edges)).totals == [70, 60]


def test_a_books_table_is_refused_and_flagged_in_its_own_words():
    assert "the books add up to 14" in refusal(game("7 7, 6 7", preset="books"))
    assert card("- 7, - 6", "3 7, 6 6", preset="books").flags(2) == ["board is 4", None]


@pytest.mark.parametrize(
    ("bids", "is_flagged"),
    [
        ("nil+4 0+7", False),
        ("4+blind nil 7+0", False),
        ("3+4 7", True),
        ("nil+nil 0+7", True),
        ("blind 7 7", True),
    ],
)
def test_suicide_flags_a_side_without_exactly_one_nil(bids, is_flagged):
    scored = card(f"{bids}, nil+6 0+6", preset="suicide", blind_nil_win=200, blind_min_bid=6)
    flag = "one partner on each side must bid nil, and only one"
    assert scored.flags(1) == [flag if is_flagged else None, None]


@pytest.mark.parametrize(
    ("details", "required", "blind_low"),
    [({}, True, None), ({"nil_win": None}, False, 6), ({"players": "ab"}, False, 6)],
)
def test_a_nil_is_required_only_of_partners_who_have_nil(details, required, blind_low):
    allowed = limits(game(nil_required=True, blind_min_bid=6, **details), behind=0)
    assert (allowed.nil_required, allowed.blind_low) == (required, blind_low)
