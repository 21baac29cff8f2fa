"""What each command does to a game, and how two phones' commands meet."""

from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from msgspec.structs import replace

from spades_score.scoring import commands
from spades_score.scoring.commands import GameCommand
from spades_score.scoring.facts import facts_of, game_of
from spades_score.scoring.ledger import RECENT, Ledger, apply, stacks
from spades_score.scoring.scorecard import score
from spades_score.words import causes
from tests.builders import command, entry, game, hand, rules

EIGHT = datetime(2026, 12, 18, 20, tzinfo=UTC)
THREE_HANDS = ("7 7, 6 6", "4 4, 9 9", "5 5, 8 8")


class Table:
    def __init__(self, played):
        self.ledger = Ledger(facts_of(played), [], 0)

    def do(self, kind, **fields):
        given = msgspec.convert(command(kind, **fields), GameCommand)
        status, self.ledger, cause, _ = apply(self.ledger, given)
        self.cause = causes.said(cause, self.game)
        return status

    def undo(self, stack=0, **fields):
        return self.do("undo", of=stacks(self.ledger.steps)[stack][-1].id, **fields)

    @property
    def game(self):
        return game_of(self.ledger.facts)

    @property
    def label(self):
        return self.ledger.steps[-1].label


def test_tricks_finish_the_hand_and_pass_the_deal():
    table = Table(game())
    assert (table.do("edit", deal=1, now="7 -, 6 -"), table.label) == ("applied", "hand 1’s bids")
    table.do("edit", deal=1, was="7 -, 6 -", now="7 8, 6 5", at="2026-12-18T20:00:00Z")
    assert table.game == replace(game("7 8, 6 5"), dealer=0, last_played=EIGHT)


def test_a_deletion_gives_no_number_back_and_never_moves_the_deal():
    table = Table(game(*THREE_HANDS))
    table.do("edit", deal=3, was="5 5, 8 8")
    assert (table.game.deal_numbers, table.game.dealer_seat) == ((1, 2, 4), 2)
    assert table.do("edit", deal=3, now="5 5, 8 8") == "disputed"
    assert table.cause == "another phone has deleted that hand, or thrown it in"


def test_undoing_the_tricks_reopens_the_same_deal():
    table = Table(replace(game(), in_play=hand("7 -, 6 -")))
    before = table.game
    table.do("edit", deal=1, was="7 -, 6 -", now="7 7, 6 6")
    assert (table.undo(), table.game) == ("applied", before)
    assert (table.undo(stack=1), len(table.game.hands)) == ("applied", 1)


def test_changes_to_different_fields_of_one_hand_both_land():
    table = Table(game("7 7, 6 6"))
    table.do("edit", deal=1, was="7 7, 6 6", now="6 7, 6 6")
    assert table.do("edit", deal=1, was="7 7, 6 6", now="7 8, 6 5", by="other") == "applied"
    assert table.game.hands == (hand("6 8, 6 5"),)


@pytest.mark.parametrize("first", [0, 1])
def test_tricks_are_never_joined_to_a_nil_that_they_were_not_counted_for(first):
    table, edits = Table(game("4+3 7, 6 6")), ["nil+3 7+0, 6 6", "4+3 8, 6 5"]
    table.do("edit", deal=1, was="4+3 7, 6 6", now=edits[first])
    assert table.do("edit", deal=1, was="4+3 7, 6 6", now=edits[1 - first]) == "disputed"


def test_tricks_do_not_land_on_bids_that_were_taken_back():
    table = Table(game())
    table.do("edit", deal=1, now="7 -, 6 -")
    table.undo()
    assert table.do("edit", deal=1, was="7 -, 6 -", now="7 7, 6 6", by="other") == "disputed"


def test_a_value_that_another_phone_took_back_is_a_dispute_until_that_is_heard_of():
    table = Table(game())
    table.do("edit", deal=1, now="7 7, 6 6")
    table.undo()
    assert table.do("edit", deal=1, now="7 7, 6 6", by="other") == "disputed"
    assert table.do("edit", deal=1, now="7 7, 6 6", by="other", seen=2) == "applied"


def test_already_so_is_journalled_so_that_its_retry_undoes_no_undo():
    table = Table(game())
    table.do("edit", deal=1, now="7 7, 6 6")
    again = {"deal": 1, "now": "7 7, 6 6", "id": "again", "by": "other", "seen": 9}
    assert table.do("edit", **again) == "already"
    table.undo()
    assert (table.do("edit", **again), table.game.hands) == ("already", ())


def test_a_hand_waits_until_the_one_before_is_complete():
    table = Table(game())
    assert table.do("edit", deal=2, now="7 7, 6 6") == "disputed"
    assert table.cause == "hand 1 is not complete"


def test_a_hand_after_the_end_is_a_dispute_unless_the_writer_insists():
    table = Table(game("7 7, 6 6", win_score=70))
    assert table.do("edit", deal=2, now="4 4, 9 9") == "disputed"
    assert table.do("edit", deal=2, now="4 4, 9 9", after_the_end=True) == "applied"
    assert score(table.game).totals == [70, 60]


def test_a_deletion_does_not_take_a_ruling_that_its_writer_never_saw():
    table = Table(game((entry("7 7", adjust=5), entry("6 6"))))
    assert table.do("edit", deal=1, was="7 7, 6 6") == "disputed"


def test_a_misdeal_throws_in_bids_and_reneges_but_not_agreed_points():
    bids = (entry("7 -", penalty_tricks=3), entry("6 -", adjust=-10))
    table = Table(replace(game(), in_play=bids))
    table.do("misdeal", deal=1)
    assert table.game.in_play == (entry("- -"), entry("- -", adjust=-10))
    assert (table.game.misdeals, table.game.dealer_seat) == ((1,), 3)
    assert table.do("misdeal", deal=1, pass_deal=True, by="other") == "already"
    table.do("misdeal", deal=2, pass_deal=True)
    assert (table.game.deal_numbers, table.game.dealer_seat) == ((3,), 0)


@pytest.mark.parametrize(
    ("hands", "agreed", "how", "totals", "winner"),
    [
        (["6 7, 6 6"], -50, "leader", [11, 60], 1),
        (["6 7, 6 6"], 450, "draw", [61, 60], None),
        ([], 50, "leader", [0, 0], None),
    ],
)
def test_a_stop_counts_agreed_points_unless_that_would_change_the_choice(
    hands, agreed, how, totals, winner
):
    pending = (entry("- -", adjust=agreed, note="talk"), entry("- -"))
    table = Table(replace(game(*hands), in_play=pending))
    table.do("stop", deal=len(hands) + 1, was=None, now=how)
    card = score(table.game)
    assert (card.totals, card.winner, card.ending.reason) == (totals, winner, "stopped")
    assert "talk" in [hand[0].note for hand in (*table.game.hands, table.game.in_play) if hand]


def test_the_first_hand_tapped_after_the_clock_is_the_last_until_it_is_undone():
    table = Table(commands.begun(game(minutes=40), EIGHT))
    table.do("edit", deal=1, now="7 7, 6 6", at="2026-12-18T20:40:00Z")
    table.do("edit", deal=2, now="7 7, 6 6", at="2026-12-18T20:40:01Z")
    assert (table.game.last_hand, score(table.game).winner) == (2, 0)
    table.undo()
    assert table.game.last_hand is None


@pytest.mark.parametrize(("deal", "last_hand"), [(1, 1), (2, 2), (3, 2)])
def test_deleting_an_earlier_hand_moves_the_last_hand_down(deal, last_hand):
    table = Table(replace(game(*THREE_HANDS), last_hand=2))
    table.do("edit", deal=deal, was=THREE_HANDS[deal - 1])
    assert table.game.last_hand == last_hand


@pytest.mark.parametrize(("minutes", "last_hand"), [(60, None), (30, 1), (None, None)])
def test_another_time_limit_moves_the_end_by_the_difference(minutes, last_hand):
    timed = replace(commands.begun(game(minutes=40), EIGHT), last_hand=1)
    change = commands.new_rules(timed, rules(minutes=minutes), EIGHT + timedelta(minutes=25))
    after = game_of(apply(Table(timed).ledger, change).ledger.facts)
    assert after.ends_at == (minutes and EIGHT + timedelta(minutes=minutes))
    assert after.last_hand == last_hand


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("edit", {"deal": 1, "now": "7 7, 6 7"}, "the tricks add up to 14"),
        ("edit", {"deal": 1, "now": "7 13"}, "one entry for each side"),
        ("amend", {"was": {"deal": 1}, "now": {"deal": 5}}, "only these can be amended"),
        ("amend", {"was": {}, "now": {"dealer": 9}}, "use a seat from 0 to 3"),
        ("amend", {"was": {}, "now": {"dealer": "Ana"}}, "Expected `int | null`"),
        ("undo", {"of": "nothing"}, "does not reach that far"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_its_cause(kind, fields, cause):
    table = Table(game())
    assert (table.do(kind, **fields), table.ledger.version) == ("refused", 0)
    assert cause in table.cause


def test_undo_reaches_only_the_recent_steps():
    table = Table(replace(game(), dealer=0))
    for step in range(RECENT + 1):
        table.do("amend", id=str(step), was={"dealer": step % 2}, now={"dealer": (step + 1) % 2})
    assert [table.do("undo", of=of) for of in ("0", "2")] == ["refused", "applied"]


def test_a_clock_added_in_mid_game_counts_from_then():
    played, nine = commands.begun(game(), EIGHT), EIGHT + timedelta(hours=1)
    change = commands.new_rules(played, rules(minutes=30), nine)
    assert game_of(apply(Table(played).ledger, change).ledger.facts).ends_at == nine + timedelta(
        minutes=30
    )


@pytest.mark.parametrize(
    ("call", "status"),
    [({}, "disputed"), ({"seen": 2}, "applied"), ({"by": "phone"}, "applied")],
)
def test_a_last_hand_called_before_hands_that_it_never_saw_is_a_dispute(call, status):
    table = Table(game())
    table.do("edit", deal=1, now="6 6, 6 7")
    table.do("edit", deal=2, now="6 7, 6 6")  # Level, so that hand 2 would end nothing.
    assert table.do("amend", was={}, now={"last_hand": 2}, **{"by": "other"} | call) == status


def tail(*hands, deals, **more):
    written = [command("edit", now=each)["now"] for each in (*hands, "")]
    settings = {"misdeals": [], "dealer": None, "last_hand": None, "stopped": None}
    return {"deals": deals, "hands": written} | settings | more


def with_a_hand_put_in(**changes):
    was, now = tail("4 4, 9 9", deals=[2, 3]), tail("5 5, 8 8", "4 4, 9 9", deals=[4, 5, 6])
    table = Table(game(*THREE_HANDS[:2]))
    return table, table.do("settle", **{"first": 2, "was": was, "now": now} | changes)


def test_a_choice_puts_a_hand_in_and_is_undone_whole():
    table, status = with_a_hand_put_in(at="2026-12-18T20:00:00Z")
    assert (status, table.label) == ("applied", "the change to the sheet from hand 2")
    assert table.game.hands == game("7 7, 6 6", "5 5, 8 8", "4 4, 9 9").hands
    assert table.game.last_played == EIGHT
    assert (table.undo(), table.game) == ("applied", game(*THREE_HANDS[:2]))


def test_a_late_command_for_a_hand_that_a_choice_moved_is_a_dispute():
    table, _ = with_a_hand_put_in()
    assert table.do("edit", deal=2, was="4 4, 9 9", by="other") == "disputed"


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"was": None}, "disputed"),
        ({"was": tail("4 5, 9 8", deals=[2, 3])}, "disputed"),
        ({"was": tail("4 4, 9 9", deals=[2, 3], dealer=0)}, "disputed"),
        ({"was": None, "now": tail("4 4, 9 9", deals=[2, 3])}, "already"),
        ({"now": tail(deals=[2])}, "refused"),
        ({"now": tail("5 5, 8 8", deals=[1, 3])}, "refused"),
        ({"now": tail("5 5, 8 8", deals=[3])}, "refused"),
        ({"now": tail("5 5, 8 9", deals=[2, 3])}, "refused"),
        ({"now": tail("5 13", deals=[2, 3])}, "refused"),
    ],
)
def test_a_choice_changes_nothing_unless_the_sheet_is_as_its_writer_saw_it(changes, status):
    table, answer = with_a_hand_put_in(**changes)
    assert (answer, table.game) == (status, game(*THREE_HANDS[:2]))


def test_a_finished_game_has_no_misdeal():
    assert Table(game("7 7, 6 6", win_score=70)).do("misdeal", deal=2) == "disputed"


def test_a_stop_belongs_to_the_deal_in_which_it_was_called():
    assert Table(game("7 7, 6 6")).do("stop", deal=1, was=None, now="leader") == "disputed"


def test_undoing_what_was_already_so_takes_nothing_of_the_other_phones():
    table = Table(game("7 7, 6 6"))
    table.do("edit", deal=1, now="7 7, 6 6", id="same")
    assert (table.do("undo", of="same"), len(table.game.hands)) == ("disputed", 1)


def test_a_later_change_of_dealer_does_not_hold_up_undoing_a_hand():
    table = Table(game())
    table.do("edit", deal=1, now="7 7, 6 6", id="hand")
    table.do("amend", was={"dealer": 0}, now={"dealer": 2})
    assert (table.do("undo", of="hand"), table.game.dealer) == ("applied", 2)


def test_a_new_change_ends_redo():
    table = Table(game())
    table.do("misdeal", deal=1)
    table.undo()
    table.do("edit", deal=1, now="7 -, 6 -")
    assert stacks(table.ledger.steps)[1] == []


def test_an_earlier_hand_that_is_put_in_leaves_the_time_of_the_last():
    table = Table(replace(game("7 7, 6 6"), last_played=EIGHT))
    now = tail("4 4, 9 9", deals=[2, 3])
    table.do("settle", first=2, was=tail(deals=[2]), now=now, at="2026-12-18T19:00:00Z")
    assert (len(table.game.hands), table.game.last_played) == (2, EIGHT)
