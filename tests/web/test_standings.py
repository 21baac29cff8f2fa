import re
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import event

from spades_score.storage.models import db, now
from spades_score.web.scorebook import standings
from tests.builders import NINE_HANDS, game
from tests.web.test_scorebook import OTHERS, board_link

WON = "1 Ana & Cy 1 1 0 522 424 2 Ben & Di 1 0 1 424 522"


def finished(when, **details):
    return replace(game(*NINE_HANDS, **details), id=f"{when:%Y%m%d%H%M}", started=when)


def poll(visitor, link, page):
    results = re.search(r'data-results="(\w+)"', page.html)[1]
    return visitor.get(link, headers={"If-None-Match": page.headers["ETag"], "X-Results": results})


@pytest.fixture
def set_clock(monkeypatch):
    return lambda time: monkeypatch.setattr(standings, "now", lambda: time)


def test_standings_open_on_the_pairs_and_a_row_leads_to_its_record(user):
    user.bring_in(game(*NINE_HANDS))
    page = user.get("/records")
    assert WON in page.text
    text = user.get(next(link for link in page.links if "who=" in link)).text
    assert "Games won 1 of 1 Points 522 for, 424 against Bids made 9 of 9" in text
    assert "Against Won Lost Ben & Di 1 0" in text
    page = user.get(next(link for link in page.links if link.endswith("of=players")))
    assert "1 Ana 1 1 0 522 424 1 Cy 1 1 0 522 424 3 Ben" in page.text


def test_a_correction_to_an_old_game_shows_in_the_standings_and_not_tonight(user):
    old = finished(datetime(2020, 5, 1, tzinfo=UTC))
    user.bring_in(replace(old, last_played=old.started))
    user.edit("hands/9", won0=7, won1=6)
    assert "1 Ben & Di 1 1 0" in user.get("/records").text
    assert "No game has finished tonight" in user.get("/records?period=tonight").text


def test_a_game_begun_long_ago_counts_on_the_night_that_it_ends(user):
    user.bring_in(replace(game(*NINE_HANDS[:-1]), started=now() - timedelta(days=7)))
    assert "Hand 9" not in user.get("/records").text
    user.play(NINE_HANDS[-1])
    assert WON in user.get("/records?period=tonight").text


@pytest.mark.parametrize(
    ("zone", "tonight", "year"),
    [("-480", 2, 3), ("0", 1, 1), ("540", 2, 2)],
    ids=["01:00 in Los Angeles", "09:00 in London", "18:00 in Tokyo"],
)
def test_the_periods_follow_the_readers_zone(user, set_clock, zone, tonight, year):
    new_year = datetime(2026, 1, 1, 9, tzinfo=UTC)
    user.bring_in(*(finished(new_year - timedelta(hours=ago)) for ago in (1, 5, 100, 9000)))
    set_clock(new_year)
    user.client.set_cookie(standings.ZONE_COOKIE, zone)
    for period, games in {"": tonight, "tonight": tonight, "year": year, "all": 4}.items():
        assert f"From {games} finished game" in user.get(f"/records?period={period}").text


@pytest.mark.parametrize("zone", ["x", "1440", "9" * 99])
def test_nonsense_in_the_address_or_the_zone_does_no_harm(user, zone):
    user.bring_in(game(*NINE_HANDS))
    user.client.set_cookie(standings.ZONE_COOKIE, zone)
    assert WON in user.get("/records?period=x&of=y").text
    assert "No games under this name" in user.get("/records?period=x&of=y&who=%00").text


def test_the_board_shows_the_games_in_play_with_their_clocks(user, stranger, set_clock):
    start = now()
    timed = replace(game("7 7, 6 6", players=OTHERS), ends_at=start + timedelta(minutes=11.5))
    user.bring_in(replace(timed, started=start, start_hands=2), finished(start))
    set_clock(start)
    page = stranger.get(board_link(user))
    assert re.search("Hand 4 · 12 min left .*Ed & Gus 70 Flo & Hal 60", page.text)
    assert (WON in page.text, page.forms) == (True, [])
    assert "Set-Cookie" not in page.headers
    assert "Games won 1 of 1" in stranger.get(next(a for a in page.links if "who=" in a)).text


def test_an_unchanged_poll_is_one_query(app, user, stranger, set_clock):
    user.start()
    set_clock(now())
    link = board_link(user)
    page, queries = stranger.get(link), []
    with app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", note := lambda *call: queries.append(call[2]))
    status = poll(stranger, link, page).status
    event.remove(engine, "before_cursor_execute", note)
    # On PostgreSQL every transaction begins by setting how long it may wait.
    queries = [query for query in queries if not query.startswith("SET LOCAL lock_timeout")]
    assert (status, len(queries)) == (304, 1)


def test_a_poll_gets_the_standings_again_only_when_they_may_differ(user, stranger, set_clock):
    user.bring_in(replace(game(*NINE_HANDS[:-2]), started=now()))
    set_clock(now())
    link = board_link(user)
    page = stranger.get(link)
    user.play(NINE_HANDS[-2])
    page = poll(stranger, link, page)
    assert ("Hand 9" in page.text, 'id="results"' in page.html) == (True, False)
    user.play(NINE_HANDS[-1])
    page = poll(stranger, link, page)
    assert ("Hand" in page.text, WON in page.text) == (False, True)
    set_clock(now() + timedelta(days=1))
    assert "No game has finished tonight" in poll(stranger, f"{link}?period=tonight", page).text
