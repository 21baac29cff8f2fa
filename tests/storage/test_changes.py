"""Nothing lost and nothing doubled, when phones repeat themselves or race."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.builders import NINE_HANDS, game
from tests.visitor import Visitor


@pytest.fixture
def other(user, stranger):
    user.start()
    stranger.table = user.table
    return stranger


def at_once(app, table, actions):
    """Each action gets a phone of its own, showing the table as it is now."""
    phones = [Visitor(app) for _ in actions]
    pages = [phone.get(table) for phone in phones]
    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(lambda act, *rest: act(*rest), actions, phones, pages))


def test_a_repeated_post_lands_once_even_after_it_was_undone(user):
    page = user.start()
    assert [user.enter("7 7, 6 6", page).totals for _ in range(2)] == [[70, 60]] * 2
    user.undo()
    assert user.enter("7 7, 6 6", page).totals == [0, 0]


def test_a_repeated_undo_or_adjustment_happens_once(user):
    page = user.start("7 7, 6 6", "7 7, 6 6")
    assert [user.undo(page).status for _ in range(2)] == [200, 200]
    assert user.card.game.in_play[0].bids == (7,)
    form = user.get(f"{user.table}/adjustment")
    assert [user.submit(form, side=0, hand=1, points=5).totals for _ in range(2)] == [[75, 60]] * 2


def test_going_back_and_sending_something_else_is_not_taken_for_a_repeat(user):
    page = user.start()
    user.enter("7 7, 6 6", page)
    assert user.enter("6 6, 7 7", page).status == 409


def test_two_phones_enter_the_same_hand(user, other):
    stale = other.get(other.table)
    user.play("7 7, 6 6")
    page = other.enter("7 7, 6 6", stale)
    assert (page.status, page.totals) == (200, [70, 60])


def test_tricks_conflict_with_other_saved_bids_but_not_with_other_changes(user, other):
    stale = other.get(other.table)
    user.play("7 -, 6 -")
    user.edit("players", name0="Ann")
    assert "Theirs: Ann & Cy: Bid 7" in other.enter("6 7, 6 6", stale).text
    assert other.enter("7 7, 6 6", stale).totals == [70, 60]


def test_a_hand_is_refused_once_the_game_has_gone_back(user, other):
    stale = other.play("7 7, 6 6")
    user.undo()
    assert "hand 1 is not complete. Yours: Ana & Cy: Bid 4" in other.enter("4 4, 9 9", stale).text


def test_an_undo_from_a_stale_screen_changes_nothing(user, other):
    stale = other.play("7 7, 6 6")
    user.play("4 4, 9 9")
    page = other.undo(stale)
    assert (page.status, page.totals) == (409, [110, 150])


def test_racing_phones_record_one_hand(app, user):
    user.start()
    for text in NINE_HANDS[:5]:
        pages = at_once(app, user.table, [lambda phone, page, t=text: phone.enter(t, page)] * 6)
        assert {page.status for page in pages} == {200}
    assert user.card.game.hands == game(*NINE_HANDS[:5]).hands


def test_of_racing_different_hands_exactly_one_lands(app, user):
    user.start()
    hands = [f"4 {won}, 4 {13 - won}" for won in range(6)]
    pages = at_once(app, user.table, [lambda p, page, t=text: p.enter(t, page) for text in hands])
    [landed] = [text for text, page in zip(hands, pages, strict=True) if page.status != 409]
    assert user.card.game.hands == game(landed).hands


def test_racing_rematches_make_one_game(app, user):
    user.start(*NINE_HANDS)
    pages = at_once(app, user.table, [lambda phone, page: phone.submit(page, "rematch")] * 6)
    assert len({(page.status, page.path) for page in pages}) == 1


def test_bids_from_before_a_misdeal_are_refused(user, other):
    stale = other.get(other.table)
    user.edit("misdeal")
    assert (other.enter("7 -, 6 -", stale).status, user.card.game.in_play) == (409, ())


def test_insisting_on_a_rename_does_not_move_the_deal_back(user, other):
    form = other.get(f"{other.table}/players")
    user.play("7 7, 6 6")
    other.submit(other.submit(form, name0="Ann"))
    assert (user.card.game.players[0], user.card.game.dealer) == ("Ann", 0)


def test_a_refused_hand_comes_back_beside_theirs_and_never_as_the_next_hand(user, other):
    stale = other.get(other.table)
    user.play("7 7, 6 6")
    page = other.enter("7 8, 6 5", stale)
    assert (page.status, page.form()[0]) == (409, f"{user.table}/hands/1")
    assert "Theirs: Ana & Cy: Bid 7, took 7;" in page.text
    assert "Mine: Ana & Cy: Bid 7, took 8;" in page.text
    assert other.submit(page).totals == [71, -60]


@pytest.mark.parametrize("incident", ["misdeal", "stop"])
def test_a_hand_for_a_deal_that_is_gone_is_quoted_and_not_filled_in(user, other, incident):
    stale = other.get(other.table)
    user.edit(incident)
    page = other.enter("7 8, 6 5", stale)
    assert (page.status, "Yours: Ana & Cy: Bid 7, took 8" in page.text) == (409, True)
    assert not page.values.get("won0")


def test_a_correction_reaches_the_deal_that_was_opened(user, other):
    user.play("4 4, 9 9", "7 7, 6 6", "7 7, 6 6")
    user.edit("hands/1", delete=1)
    form = other.get(f"{other.table}/hands/2")
    user.undo()
    assert other.submit(form, bid0=5).status == 200
    assert user.card.game.hands == game("4 4, 9 9", "7 7, 6 6", "5 7, 6 6").hands


def test_two_phones_correct_different_hands_at_once(user, other):
    user.play("7 7, 6 6", "4 4, 9 9")
    forms = [phone.get(f"{user.table}/hands/{n}") for n, phone in enumerate([user, other], 1)]
    user.submit(forms[0], bid0=6)
    assert other.submit(forms[1], bid0=3).totals == [92, 150]


def test_the_second_correction_to_one_hand_sees_both_and_can_be_saved(user, other):
    user.play("4 4, 9 9", "7 7, 6 6")
    form = other.get(f"{other.table}/hands/2")
    user.edit("hands/2", bid0=6)
    user.edit("hands/1", delete=1)
    page = other.submit(form, bid0=5)
    assert (page.status, "Theirs: Ana & Cy: Bid 6" in page.text) == (409, True)
    assert other.submit(page).totals == [52, 60]


def test_a_correction_to_a_deleted_hand_touches_no_other(user, other):
    user.play("7 7, 6 6", "7 7, 6 6")
    form = other.get(f"{other.table}/hands/1")
    user.edit("hands/1", delete=1)
    assert (other.submit(form, bid0=5).status, user.card.totals) == (409, [70, 60])


def test_a_waiting_hand_is_not_doubled_when_a_deletion_frees_its_number(user, other):
    stale = other.play("4 4, 9 9")
    user.play("7 7, 6 6")
    user.edit("hands/1", delete=1)
    assert other.enter("7 7, 6 6", stale).totals == [70, 60]
