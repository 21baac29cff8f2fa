from datetime import UTC, datetime

from msgspec.structs import replace

from spades_score.records.records import Records
from spades_score.scoring.scorecard import comeback, score
from tests.builders import card, game

WHEN = datetime(2026, 12, 18, tzinfo=UTC)
SCOREBOOK = [
    # Ana & Cy −50 then 151: 101. Ben & Di 72 then −80: −8. A comeback from 122.
    score(replace(game("3+2 4, 4+3 9", "nil+5 0+6, 4+4 7", win_score=100), started=WHEN)),
    # The same partners, spelt and seated otherwise: Di & Ben −130, Cy & Ana 91.
    card("3+nil 2+1, 9 10", players=["Di", "cy", "Ben", "ANA "], win_score=90, bag_points=1),
    # New partners: Ana & Ben −60, Cy & Di 80.
    card("6 5, 8 8", players=["Ana", "Cy", "Ben", "Di"], win_score=80),
    # Solo and unfinished: Ana 61, Ben −200, the unnamed seat 81.
    card(
        "6 7, blind nil 1, 8 9",
        players=["Ana", "Ben", ""],
        sides=3,
        blind_nil_win=200,
        lose_score=None,
    ),
]


def table(records, size):
    return {
        records.name(who): (str(r.wins), r.streak, r.longest_streak, str(r.bids), str(r.bags))
        for who, r in records.ranked(size)
    }


def rivalries(records, size):
    rows = records.head_to_head(size)
    return [f"{records.name(a)} {wins}–{losses} {records.name(b)}" for a, wins, losses, b in rows]


def test_players_have_only_the_figures_that_were_recorded_for_them():
    assert list(table(Records(SCOREBOOK), 1).items()) == [
        ("Cy", ("3 of 3", 3, 3, "1 of 1", "—")),
        ("Ana", ("2 of 3", 0, 2, "1 of 1", "1 of 1")),
        ("Di", ("1 of 3", 1, 1, "0 of 1", "—")),
        ("Ben", ("0 of 3", 0, 0, "—", "1 of 1")),
    ]


def test_partnerships_have_the_sides_figures():
    assert list(table(Records(SCOREBOOK), 2).items()) == [
        ("Ana & Cy", ("2 of 2", 2, 2, "2 of 3", "2 of 3")),
        ("Cy & Di", ("1 of 1", 1, 1, "1 of 1", "0 of 1")),
        ("Ana & Ben", ("0 of 1", 0, 0, "0 of 1", "0 of 1")),
        ("Ben & Di", ("0 of 2", 0, 0, "1 of 3", "3 of 3")),
    ]


def test_a_nil_belongs_to_its_bidder():
    records = Records(SCOREBOOK).of
    assert (str(records["ana",].nils), str(records["cy",].nils)) == ("1 of 1", "—")
    assert (str(records["ben",].nils), str(records["ben",].blind_nils)) == ("0 of 1", "0 of 1")


def test_a_partners_bid_is_made_by_exactly_their_own_tricks():
    records = Records([card("4+0 4+3, 6 6")]).of
    assert (str(records["ana",].bids), str(records["cy",].bids)) == ("1 of 1", "—")


def test_head_to_head():
    records = Records(SCOREBOOK)
    assert rivalries(records, 2) == ["Ana & Cy 2–0 Ben & Di", "Cy & Di 1–0 Ana & Ben"]
    assert rivalries(records, 1) == [
        "Ana 2–1 Di",
        "Cy 3–0 Ben",
        "Ana 2–0 Ben",
        "Cy 2–0 Di",
        "Cy 1–0 Ana",
        "Di 1–0 Ben",
    ]


def test_a_level_rivalry_is_listed_once():
    games = [card(each, players="ab", win_score=70) for each in ("7 7, 6 6", "6 6, 7 7")]
    assert rivalries(Records(games), 1) == ["a 1–1 b"]


def test_the_best_hand_and_the_biggest_comeback_stay_with_who_did_it_first():
    records = Records([*SCOREBOOK, score(replace(SCOREBOOK[0].game, started=None))])
    assert records.best_hand == (151, "Ana & Cy", WHEN)
    assert records.biggest_comeback == (122, "Ana & Cy", WHEN)


def test_unnamed_seats_and_namesakes_count_for_nobody():
    records = Records([card("5 4, 7 9", "13 13, 1 0", players=["", "Al", "", "al"], win_score=80)])
    assert (records.of, records.best_hand, records.biggest_comeback) == ({}, None, None)


def test_a_named_player_counts_beside_an_unnamed_partner():
    records = Records([card("7 7, 6 6", players=["Ana", "", "", ""], win_score=70)])
    assert table(records, 1) == {"Ana": ("1 of 1", 1, 1, "—", "—")}
    assert (table(records, 2), records.biggest_comeback) == ({}, None)


def test_a_draw_is_played_and_not_won():
    records = Records([SCOREBOOK[0], score(replace(game(), stopped="draw"))])
    assert table(records, 1)["Ana"][:3] == ("1 of 2", 0, 1)


def test_one_point_behind_is_a_comeback_and_no_hand_played_is_none():
    assert Records([card("7 7, 6 6", start=[0, 1], win_score=70)]).biggest_comeback.points == 1
    unplayed = score(replace(game(start=[10]), stopped="leader"))
    assert (unplayed.winner, comeback(unplayed)) == (0, 0)
