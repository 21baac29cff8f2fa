from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from spades_score.records import periods
from spades_score.records.figures import Rate
from spades_score.records.people import PAIRS, PLAYERS, Spellings, Who
from spades_score.records.recap import recap_of
from spades_score.records.record import Record
from spades_score.records.standings import Results, Standings
from spades_score.scoring.game import Side
from spades_score.scoring.scorecard import comeback, score
from tests.builders import card, game

FINISHED = [
    # Ana & Cy −50 then 151: 101. Ben & Di 72 then −80: −8. A comeback from 122.
    card("3+2 4, 4+3 9", "nil+5 0+6, 4+4 7", win_score=100),
    # The same partners, spelt and seated otherwise: Di & Ben −129, Cy & Ana 91.
    card("3+nil 2+1, 9 10", players=["Di", "cy", "Ben", "ANA "], win_score=90, bag_points=1),
    # New partners: Ana & Ben −60, Cy & Di 80.
    card("6 5, 8 8", players=["Ana", "Cy", "Ben", "Di"], win_score=80),
]
# Solo and unfinished: Ana 61, Ben −200, the unnamed seat 81.
SOLO = card(
    "6 7, blind nil 1, 8 9", players=["Ana", "Ben", ""], sides=3, blind_nil_win=200, lose_score=None
)


def standings_of(cards):
    return Standings(map(recap_of, cards), Spellings())


def table(cards, kind):
    return [
        (rank, r.name, r.played, r.won, r.lost, r.points_for, r.points_against)
        for rank, _, r in standings_of(cards).ranked(kind)
    ]


def record(*keys, cards=(*FINISHED, SOLO)):
    return Record(Who(PAIRS if keys[1:] else PLAYERS, keys), map(recap_of, cards))


def company(record):
    return {
        heading: [f"{each.name} {each.won}–{each.lost}" for _, each in others]
        for heading, others in record.company.items()
    }


def begun(time):
    return recap_of(score(replace(game(), started=time)))


def between(*sides):
    return score(replace(game("7 7, 6 6", win_score=70), sides=sides))


def test_the_table_ranks_by_wins_then_losses_then_points():
    assert table(FINISHED, PAIRS) == [
        (1, "Ana & Cy", 2, 2, 0, 192, -137),
        (2, "Cy & Di", 1, 1, 0, 80, -60),
        (3, "Ana & Ben", 1, 0, 1, -60, 80),
        (4, "Ben & Di", 2, 0, 2, -137, 192),
    ]
    games = [
        card("7 7, 6 6", players="ab", win_score=70),
        card("9 9, 4 4", players="cd", win_score=70),
    ]
    assert [row[1] for row in table(games, PLAYERS)] == ["c", "a", "b", "d"]


def test_those_who_are_level_share_a_rank():
    ranks = [row[:2] for row in table(FINISHED[:1], PLAYERS)]
    assert ranks == [(1, "Ana"), (1, "Cy"), (3, "Ben"), (3, "Di")]


def test_a_named_team_counts_under_its_name_whoever_played():
    games = [
        between(Side(("", ""), "Aces"), Side(("", ""), "Jokers")),
        between(Side(("Ana", "Cy"), "ACES"), Side(("Aces", "Di"))),
    ]
    assert [row[1:4] for row in table(games, PAIRS)] == [
        ("Aces", 2, 2),
        ("Aces & Di", 1, 0),
        ("Jokers", 1, 0),
    ]
    assert [row[1] for row in table(games, PLAYERS)] == ["Ana", "Cy", "Aces", "Di"]


def test_among_three_teams_the_best_opponent_counts_against():
    six = [card("5 5, 8 8, 4 4", players="abcdef", sides=3, win_score=80)]
    assert table(six, PAIRS) == [
        (1, "b & e", 1, 1, 0, 80, 50),
        (2, "a & d", 1, 0, 1, 50, 80),
        (3, "c & f", 1, 0, 1, 40, 80),
    ]
    assert company(record("a", cards=six)) == {"With": ["d 0–1"], "Against": ["b 0–1", "e 0–1"]}


def test_unnamed_seats_and_namesakes_count_for_nobody():
    standings = standings_of([between(Side(("", "Al"), "Us"), Side(("", "al"), "us"))])
    assert (standings.games, standings.of, standings.best_hand.points) == (1, {}, 0)


def test_a_named_player_counts_beside_an_unnamed_partner():
    games = [between(Side(("Ana", "")), Side(("", "")))]
    assert (table(games, PLAYERS), table(games, PAIRS)) == ([(1, "Ana", 1, 1, 0, 70, 60)], [])


def test_a_draw_is_neither_won_nor_lost_and_ends_a_streak():
    ana = record("ana", cards=[FINISHED[0], score(replace(game(), stopped="draw"))])
    assert (ana.results.played, ana.results.won, ana.results.lost) == (2, 1, 0)
    assert (ana.streak, ana.longest_streak) == (0, 1)


def test_the_best_hand_and_the_biggest_comeback_stay_with_who_did_it_first():
    again = card("3+2 4, 4+3 9", "nil+5 0+6, 4+4 7", win_score=100, players="abcd")
    standings = standings_of([*FINISHED, again])
    assert standings.best_hand == (151, "Ana & Cy")
    assert standings.biggest_comeback == (122, "Ana & Cy")


def test_one_point_behind_is_a_comeback_and_no_hand_played_is_none():
    assert record("ana", cards=[card("7 7, 6 6", start=[0, 1], win_score=70)]).biggest_comeback == 1
    unplayed = score(replace(game(start=[10]), stopped="leader"))
    assert (unplayed.winner, comeback(unplayed)) == (0, 0)


@pytest.mark.parametrize(
    ("keys", "streaks", "bids", "nils", "blind_nils", "bags"),
    [
        (["cy"], (3, 3), "1 of 1", "—", "—", "—"),
        (["ana"], (0, 2), "1 of 1", "1 of 1", "—", "1 of 1"),
        (["di"], (1, 1), "0 of 1", "—", "—", "—"),
        (["ben"], (0, 0), "—", "0 of 1", "0 of 1", "1 of 1"),
        (["ana", "cy"], (2, 2), "2 of 3", "1 of 1", "—", "2 of 3"),
        (["ben", "di"], (0, 0), "1 of 3", "0 of 1", "—", "3 of 3"),
    ],
)
def test_each_has_the_figures_that_were_recorded_for_them(
    keys, streaks, bids, nils, blind_nils, bags
):
    found = record(*keys)
    rates = found.figures.bids, found.figures.nils, found.figures.blind_nils, found.bags
    assert (found.streak, found.longest_streak) == streaks
    assert [str(rate) for rate in rates] == [bids, nils, blind_nils, bags]


def test_a_partners_bid_is_made_by_exactly_their_own_tricks():
    games = [card("4+0 4+3, 6 6")]
    assert [str(record(key, cards=games).figures.bids) for key in ("ana", "cy")] == ["1 of 1", "—"]


def test_bags_count_only_where_they_can_move_the_score():
    games = [card("4 7, 6 6"), card("1 7, 6 6", bag_points=0, bag_limit=None)]
    assert record("ana", "cy", cards=games).bags == Rate(3, 1)


def test_partners_and_opponents():
    assert company(record("ana")) == {
        "With": ["Cy 2–0", "Ben 0–1"],
        "Against": ["Di 2–1", "Ben 2–0", "Cy 0–1"],
    }
    assert company(record("ben", "di")) == {"Against": ["Ana & Cy 0–2"]}


@pytest.mark.parametrize(
    ("hits", "tries", "average"), [(1, 4, "0.3"), (7, 20, "0.4"), (11, 9, "1.2"), (39, 20, "2.0")]
)
def test_halves_round_up(hits, tries, average):
    assert Rate(hits, tries).average == average


@pytest.mark.parametrize(
    ("now", "tonight", "year"),
    [
        ("2026-03-07 23:59", "2026-03-07 06", "2026-01-01 06"),
        ("2026-03-08 05:59", "2026-03-07 06", "2026-01-01 06"),
        ("2026-03-08 06:00", "2026-03-08 06", "2026-01-01 06"),
        ("2027-01-01 01:00", "2026-12-31 06", "2026-01-01 06"),
    ],
)
def test_midnight_splits_no_evening(now, tonight, year):
    now, tonight, year = (datetime.fromisoformat(f"{time}-05:00") for time in (now, tonight, year))
    usual, before = periods.at(now, now.tzinfo), timedelta(seconds=1)
    for period, began in (usual["tonight"], tonight), (usual["year"], year):
        times = began - before, began, now, None
        assert [period.holds(begun(time)) for time in times] == [0, 1, 1, 0]
    assert usual["all"].holds(begun(None))


def test_a_rate_ranks_by_its_exact_value_and_only_from_five_games():
    standings = standings_of([])
    for name, won, played in [("Ben", 11, 40), ("Flo", 10, 11), ("Gus", 4, 4), ("Di", 0, 5)]:
        standings.of[Who(PLAYERS, (name,))] = Results(name, played, won, played - won)
    standings.of[Who(PLAYERS, ("Cy",))] = Results("Cy", 1000, 909, 91)
    ranked = [
        (rank, each.name, each.percent) for rank, _, each in standings.ranked(PLAYERS, "rate")
    ]
    assert ranked == [
        (1, "Flo", 91),
        (2, "Cy", 91),
        (3, "Ben", 28),
        (4, "Di", 0),
        (None, "Gus", 100),
    ]


def test_the_standings_open_on_players_once_someone_has_changed_partners():
    assert [standings_of(games).usual_kind for games in (FINISHED[:2], FINISHED)] == [
        PAIRS,
        PLAYERS,
    ]
