import pytest

from spades_score.scoring.scorer import LineKind, Standing, score_side
from spades_score.words.wording import why
from tests.builders import entry, rules

BOOKS = {"preset": "books"}
NEW_YORK = {"preset": "new-york"}
DOUBLE = {"set_at_double": True}
GROWS = {"ten_bid_win": 200, "ten_bid_grows": True}
TWO_NILS = {"double_nil_win": 400, "double_nil_loss": 150}
UNSCORED = {"failed_nil_tricks": "unscored bags"}


def scored(text, held=0, tricks=13, penalty_tricks=0, adjust=0, note="", **options):
    side = entry(text, penalty_tricks=penalty_tricks, adjust=adjust, note=note)
    return score_side(rules(**options), side, Standing(bags=held), tricks)


# Figures from the rule pages of Yuzool, pagat.com, Bicycle, Trickster, Wikipedia,
# Columbus Whist, Clarksville Juneteenth and holdingthecards.com, and from the Books guide.
@pytest.mark.parametrize(
    ("source", "hand", "options", "points", "bags"),
    [
        ("Yuzool", "7 9", {}, 72, 2),
        ("Yuzool", "5 4", {}, -50, 0),
        ("Books", "- 8", BOOKS, 80, 0),
        ("Books", "6 6", BOOKS, 60, 0),
        ("Books", "6 7", BOOKS, 60, 1),
        ("Books", "6 5", BOOKS, -60, 0),
        ("Books", "10 10", BOOKS, 200, 0),
        ("pagat", "5 7", {"held": 7}, 52, 9),
        ("pagat", "5 8", {"held": 7}, -47, 0),
        ("pagat", "5 9", {"held": 7}, -46, 1),
        ("pagat", "7 9", {"held": 9, "bag_points": 0}, -30, 1),
        ("pagat", "blind 7 7", {"blind_min_bid": 6}, 140, 0),
        ("pagat", "blind 7 6", {"blind_min_bid": 6}, -140, 0),
        ("pagat", "10 12", NEW_YORK, 200, 2),
        ("pagat", "10 9", NEW_YORK, -200, 0),
        ("pagat", "blind 10 10", NEW_YORK, 400, 0),
        ("pagat", "4 5", {"bag_points": -10, "bag_limit": None}, 30, 1),
        ("pagat", "3 7", {"bag_points": -10, "bag_limit": None}, -10, 4),
        ("Bicycle", "5 8", {"preset": "beginner"}, 53, 3),
        ("Bicycle", "4 3", {"preset": "beginner"}, 0, 0),
        ("Trickster", "3+4 8", {}, 71, 1),
        ("Wikipedia", "nil+5 0+4", {}, 50, 0),
        ("Columbus", "6 8", {"preset": "tournament"}, 60, 2),
        ("Columbus", "10 10", {"preset": "tournament"}, 200, 0),
        ("Columbus", "10 9", {"preset": "tournament"}, -100, 0),
        ("Clarksville", "5 7", {"bag_points": 0}, 50, 2),
        ("holdingthecards", "5 8", {"held": 8}, -47, 1),
    ],
)
def test_published_examples(source, hand, options, points, bags):
    after = scored(hand, **options)
    assert (after.points, after.bags) == (points, bags)


@pytest.mark.parametrize(
    ("hand", "options", "points", "reason"),
    [
        ("4+3 7", {}, 70, "made"),
        ("4+3 9", {}, 72, "70 + 2 bags"),
        ("4+3 6", {}, -70, "set"),
        ("6 7", BOOKS, 60, "60, 1 sandbag"),
        ("4 6", {"bag_points": -1}, 38, "40 − 2 for 2 bags"),
        ("- 1", {}, 10, "10 for 1 trick"),
        ("- 0", {}, 0, "0 for 0 tricks"),
        ("4 2", {"set_cost": "short"}, -20, "set, 2 short"),
        ("4 3", {"set_cost": "short"}, -10, "set, 1 short"),
        ("4 7", {"held": 8}, -57, "40 + 3 bags − 100 bag penalty"),
        ("4 11", BOOKS | {"held": 4}, -160, "40, 7 sandbags − 200 for 2 sandbag penalties"),
        ("0+0 2", {}, 2, "0 + 2 bags"),
        ("nil+5 0+6", {}, 151, "100 nil + 50 + 1 bag"),
        ("nil+5 0+4", {"set_cost": "none"}, 100, "100 nil, set"),
        ("nil+nil 0+2", {"nil_loss": 60}, 42, "100 nil − 60 failed nil + 2 bags"),
        ("nil 0", {"nil_win": 0}, 0, "nil"),
        ("blind nil+4 0+5", BOOKS, 240, "200 blind nil + 40, 1 sandbag"),
        ("4+blind nil 3+1", BOOKS | {"blind_nil_loss": 150}, -110, "−150 failed blind nil + 40"),
        ("11 11", BOOKS, 200, "ten bid"),
        ("9 9", BOOKS, 90, "made"),
        ("12 12", {"ten_bid_win": 110}, 120, "made"),
        ("10 10", {"ten_bid_win": 100}, 100, "made"),
        ("10 9", BOOKS, -100, "set"),
        ("10 9", {"ten_bid_loss": 300}, -100, "set"),
        ("10 9", NEW_YORK, -200, "set on a ten bid"),
        ("9 8", NEW_YORK, -90, "set"),
        ("blind 6 9", NEW_YORK, 120, "made blind"),
        ("blind 7 6", NEW_YORK, -70, "set"),
        ("blind 7 6", {"blind_min_bid": 7}, -140, "blind set"),
        ("4 6", NEW_YORK, 40, "made"),
        ("4 7", NEW_YORK, -40, "set, 3 over"),
        ("1 4", {"set_at_bags": 3, "set_cost": "short"}, -10, "set, 3 over"),
        ("10 13", NEW_YORK, 200, "ten bid"),
        ("0 4", {"set_at_bags": 3}, 4, "0 + 4 bags"),
        ("6 8", {"penalty_tricks": 3}, -60, "−60 set, renege costs 3 tricks"),
        ("4 8", {"penalty_tricks": 3}, 41, "40 + 1 bag, renege costs 3 tricks"),
        ("4 3", {"penalty_tricks": 3}, -40, "−40 set, renege costs every trick"),
        ("- 2", {"penalty_tricks": 3}, 0, "0 for 0 tricks, renege costs every trick"),
        ("5 5", {"adjust": -30, "note": "table talk"}, 20, "50 − 30 agreed: table talk"),
        ("- 5", {"adjust": 5}, 55, "50 for 5 tricks + 5 agreed"),
        ("5 5", {"note": "close"}, 50, "50, agreed: close"),
        ("- 2", BOOKS | {"penalty_tricks": 1}, 10, "10 for 1 book, renege costs 1 book"),
        ("4 7", DOUBLE, 43, "40 + 3 bags"),
        ("4 8", DOUBLE, -40, "set, 4 over"),
        ("4 8", DOUBLE | {"set_cost": "short"}, -40, "set, 4 over"),
        ("4 9", DOUBLE | {"penalty_tricks": 2}, 43, "40 + 3 bags, renege costs 2 tricks"),
        ("0 2", DOUBLE, 2, "0 + 2 bags"),
        ("blind 4 8", DOUBLE | {"blind_min_bid": 4}, 84, "80 made blind + 4 bags"),
        ("10 20", DOUBLE | {"ten_bid_win": 200, "bag_limit": None}, 210, "200 ten bid + 10 bags"),
        ("10 10", GROWS, 200, "ten bid"),
        ("12 12", GROWS, 220, "ten bid"),
        ("12 11", GROWS, -120, "set"),
        ("12 12", {"ten_bid_grows": True}, 120, "made"),
        ("13 13", {"boston_bid_win": 200}, 200, "Boston"),
        ("13 12", {"boston_bid_win": 200}, -130, "set"),
        ("12 13", {"boston_bid_win": 200}, 121, "120 + 1 bag"),
        ("13 13", {"boston_bid_win": 100}, 130, "made"),
        ("13 13", GROWS | {"boston_bid_win": 200}, 230, "ten bid"),
        ("13 13", {"boston_bid_win": 200, "tricks": 17}, 130, "made"),
        ("17 17", {"boston_bid_win": 200, "tricks": 17}, 200, "Boston"),
        ("blind 13 13", {"boston_bid_win": 200, "blind_min_bid": 6}, 400, "Boston blind"),
        ("nil+nil 0+0", TWO_NILS, 400, "400 double nil"),
        ("nil+nil 0+1", TWO_NILS, -149, "−150 failed double nil + 1 bag"),
        ("nil+nil 1+1", TWO_NILS, -148, "−150 failed double nil + 2 bags"),
        ("nil+4 0+4", TWO_NILS, 140, "100 nil + 40"),
        ("nil+blind nil 0+0", TWO_NILS | {"blind_nil_win": 200}, 300, "100 nil + 200 blind nil"),
        ("nil+4 2+5", UNSCORED, -59, "−100 failed nil + 40 + 1 bag, 2 unscored bags"),
        (
            "nil 2",
            UNSCORED | {"held": 8},
            -200,
            "−100 failed nil, 2 unscored bags − 100 bag penalty",
        ),
        ("nil 2", UNSCORED | {"bag_limit": None}, -100, "−100 failed nil"),
        ("nil+4 2+5", UNSCORED | {"bag_points": 0}, -60, "−100 failed nil + 40, 3 bags"),
    ],
)
def test_every_point_has_its_reason(hand, options, points, reason):
    after = scored(hand, **options)
    assert (after.points, why(after.lines)) == (points, reason)


def test_failed_nil_tricks_do_not_help_the_partner():
    after = scored("nil+4 1+3")
    assert (after.points, after.bags) == (-139, 1)


def test_failed_nil_tricks_join_the_partners_bags():
    assert scored("nil+4 2+5").bags == 3


def test_failed_nil_tricks_can_help_the_partner():
    after = scored("nil+4 2+3", failed_nil_tricks="help")
    assert (after.points, after.bags) == (-59, 1)


def test_failed_nil_tricks_can_be_ignored():
    after = scored("nil+4 2+4", failed_nil_tricks="ignored")
    assert (after.points, after.bags) == (-60, 0)


def test_a_failed_nil_is_not_a_set():
    assert scored("nil+4 1+4").sets == 0


def test_without_carrying_there_is_one_penalty_and_the_count_restarts():
    after = scored("4 11", held=4, bags_carry=False, **BOOKS)
    assert (after.points, after.bags) == (-60, 0)


def test_an_unbid_hand_leaves_the_bags_alone():
    after = scored("- 9", held=4, **BOOKS)
    assert (after.bags, after.new_bags, after.sets) == (4, 0, 0)


def test_each_line_says_what_kind_it_is():
    after = scored("nil+3 1+7", held=9, penalty_tricks=1, adjust=5)
    kinds = [
        LineKind.NIL,
        LineKind.MADE,
        LineKind.BAGS,
        LineKind.BAG_PENALTY,
        LineKind.RENEGE,
        LineKind.ADJUSTMENT,
    ]
    assert [line.kind for line in after.lines] == kinds
