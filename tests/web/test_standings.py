import re
from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import event

from spades_score import gamefile
from spades_score.storage.models import db, now
from spades_score.web.scorebook import standings
from spades_score.web.scorebook.asked_period import ZONE_COOKIE
from tests.builders import NINE_HANDS, OTHERS, game
from tests.scorebooks import board_link

WON = "1 Ana & Cy 1 1 100% +98 522 2 Ben & Di 1 0 0% −98 424"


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
    assert "1 Ana 1 1 100% +98 522 1 Cy 1 1 100% +98 522 3 Ben" in page.text


def test_a_correction_to_an_old_game_shows_in_the_standings_and_not_tonight(user):
    old = finished(datetime(2020, 5, 1, tzinfo=UTC))
    user.bring_in(replace(old, last_played=old.started))
    user.edit("hands/9", won0=7, won1=6)
    assert "1 Ben & Di 1 1 100%" in user.get("/records").text
    assert "No game has finished tonight" in user.get("/records?period=tonight").text


def test_a_game_begun_long_ago_counts_on_the_night_that_it_ends(user):
    user.bring_in(replace(game(*NINE_HANDS[:-1]), started=now() - timedelta(days=7)))
    assert "Hand 9" not in user.get("/records").text
    user.play(NINE_HANDS[-1])
    assert WON in user.get("/records?period=tonight").text


@pytest.mark.parametrize(
    ("zone", "tonight", "year"),
    [("America/Los_Angeles", 2, 3), ("Europe/London", 1, 1), ("Asia/Tokyo", 2, 2)],
    ids=["01:00 in Los Angeles", "09:00 in London", "18:00 in Tokyo"],
)
def test_the_periods_follow_the_readers_zone(user, set_clock, zone, tonight, year):
    new_year = datetime(2026, 1, 1, 9, tzinfo=UTC)
    user.bring_in(*(finished(new_year - timedelta(hours=ago)) for ago in (1, 5, 100, 9000)))
    set_clock(new_year)
    user.client.set_cookie(ZONE_COOKIE, zone)
    for period, games in {"": tonight, "tonight": tonight, "year": year, "all": 4}.items():
        assert f"From {games} finished game" in user.get(f"/records?period={period}").text


@pytest.mark.parametrize("zone", ["x", "-420", "../zoneinfo/UTC", "Europe"])
def test_nonsense_in_the_address_or_the_zone_does_no_harm(user, zone):
    user.bring_in(game(*NINE_HANDS))
    user.client.set_cookie(ZONE_COOKIE, zone)
    assert WON in user.get("/records?period=x&of=y").text
    assert "No games under this name" in user.get("/records?period=x&of=y&who=%00").text


def test_the_board_shows_the_games_in_play_with_their_clocks(user, stranger, set_clock):
    start = now()
    timed = replace(game("7 7, 6 6", players=OTHERS), ends_at=start + timedelta(minutes=11.5))
    user.bring_in(replace(timed, started=start, start_hands=2), finished(start))
    set_clock(start)
    page = stranger.get(board_link(user))
    assert re.search("Hand 4 · 12 min left .*Ed & Gus 430 to go 70 Flo", page.text)
    assert "Flo & Hal 440 to go 60" in page.text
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


def test_a_season_has_both_of_its_days_on_the_board_and_on_a_record_too(user, stranger):
    ends = [datetime(2026, 9, day, 5, minute, tzinfo=UTC) for day in (1, 9) for minute in (0, 59)]
    games = [replace(finished(end - timedelta(days=30)), last_played=end) for end in ends]
    user.bring_in(*games[:2], games[2], game(*NINE_HANDS))
    season = "of=players&from=2026-09-01&to=2026-09-08"
    page = user.get(next(a for a in user.get(f"/records?{season}").links if "share" in a))
    link = re.search(r'class="copyable" href="http://[^/]+(.*?)"', page.html)[1].replace("amp;", "")
    assert link == f"{board_link(user)}?{season}&sort=wins"
    for zone, played in [("UTC", 1), ("Europe/London", 2)]:
        stranger.client.set_cookie(ZONE_COOKIE, zone)
        page = stranger.get(link)
        assert f"1 Ana {played} {played} 100%" in page.text
        record = stranger.get(next(a for a in page.links if "who=ana" in a))
        assert f"Games won {played} of {played}" in record.text
    assert "From 3 finished" in user.get("/records?from=2026-01-01&to=").text
    assert "No game has finished up to 2 Jan 2026" in user.get("/records?to=2026-01-02").text


@pytest.mark.parametrize("path", ["/records?", "/records?who=ana&"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [("from=1/9/2026", "“From” is not a date"), ("from=2026-09-02&to=2026-09-01", "is after “To”")],
)
def test_dates_that_make_no_period_are_named_and_count_nothing(user, path, query, cause):
    user.bring_in(finished(datetime(2026, 9, 1, 20, tzinfo=UTC)))
    text = user.get(path + query).text
    assert (cause in text, "Ana" in text.partition(cause)[2]) == (True, False)


@pytest.mark.parametrize("zone", ["Etc/GMT+12", "Pacific/Kiritimati"])
def test_a_dated_result_counts_on_its_day_in_every_zone_and_is_listed_there(user, zone):
    result = replace(game(start=[522, 424]), started=now(), played_on=date(2020, 5, 1))
    user.bring_in(result, finished(datetime(2020, 5, 9, tzinfo=UTC), players=OTHERS))
    user.client.set_cookie(ZONE_COOKIE, zone)
    assert WON in user.get("/records?from=2020-05-01&to=2020-05-01").text
    assert "No game has finished this year" in user.get("/records?period=year").text
    assert re.search("9 May 2020.* 1 May 2020 · Classic · from paper", user.get("/games").text)
    table = [link for link in user.get("/games").links if "/score/" in link][-1]
    assert "Spades · 1 May 2020" in user.get(f"{table}/summary").text


def test_a_result_dated_today_is_not_tonights_nor_ever_in_play(user, set_clock):
    set_clock(noon := now().replace(hour=12))
    result = replace(game(start=[522, 424]), started=noon, played_on=noon.date())
    user.bring_in(result, replace(result, sides=game(start=[10, 20]).sides))
    user.client.set_cookie(ZONE_COOKIE, "0")
    text = user.get("/records?period=tonight").text
    assert ("No game has finished tonight" in text, "Ana" in text) == (True, False)
    assert WON in user.get("/records?period=year").text
    assert "Resume" not in user.get("/").text


def test_a_heading_sorts_the_table_and_keeps_the_rest_of_the_address(user):
    day = datetime(2020, 5, 1, 20, tzinfo=UTC)
    seats = [["Al", "Bo"]] * 3 + [["Bo", "Al"]] * 4 + [["Cy", "Al"]]
    user.bring_in(
        *(
            finished(day + timedelta(minutes=n), players=[*each, "", ""])
            for n, each in enumerate(seats)
        )
    )
    page = user.get("/records?to=2020-05-01")
    assert re.search("1 Bo .* 2 Al .* 3 Cy", page.text)
    page = user.get(next(a for a in page.links if "sort=margin" in a))
    assert "1 Bo 7 4 57% +14 3,360 2 Al 8 3 38% −25 3,686 Cy 1 1 100% +98 522" in page.text
    assert "to=2020-05-01" in page.path
    page = user.get(next(a for a in page.links if "sort=points" in a))
    assert re.search("1 Al .* 2 Bo .* 3 Cy", page.text)


def test_tonights_games_are_listed_as_they_ended_and_the_group_can_copy_them(user, set_clock):
    set_clock(late := datetime(2026, 5, 1, 23, tzinfo=UTC))
    first = finished(late - timedelta(hours=1), players=OTHERS)
    slow = replace(finished(late - timedelta(hours=2)), last_played=late)
    user.bring_in(slow, first, finished(late - timedelta(days=2), players="wxyz"))
    user.client.set_cookie(ZONE_COOKIE, "0")
    one, two = "Ed & Gus beat Flo & Hal, 522 to 424", "Ana & Cy beat Ben & Di, 522 to 424"
    assert f"Tonight, 2 games {two} {one}" in user.get(f"{board_link(user)}?to=2020-01-01").text
    assert f"1. {one} 2. {two} Ed & Gus: 1 win" in user.get("/records?period=all").text


@pytest.mark.parametrize(("hour", "day"), [(9, "2026-07-03"), (10, "2026-07-04")])
def test_in_winter_a_summer_day_still_turns_at_six(user, set_clock, hour, day):
    user.bring_in(finished(datetime(2026, 7, 4, hour, 30, tzinfo=UTC)))
    set_clock(datetime(2026, 12, 31, tzinfo=UTC))
    user.client.set_cookie(ZONE_COOKIE, "America/New_York")
    assert WON in user.get(f"/records?from={day}&to={day}").text


def test_either_apostrophe_is_one_player_and_a_pair_is_written_one_way(user):
    seats = [["Marcus", "D’Arcy", "Christopher", "Di"], ["Christopher", "D'Arcy", "Marcus", "Di"]]
    user.bring_in(*(finished(now() - timedelta(minutes=n), players=seats[n]) for n in (0, 1)))
    user.start("7 7, 6 6", players=seats[0])
    text = user.get("/records").text
    assert ("1 Marcus & Christopher 2 2" in text, "Christopher & Marcus" in text) == (True, False)
    assert "Games won 0 of 2" in user.get("/records?who=d'arcy").text


def test_a_forfeit_is_a_win_and_a_loss_in_no_margin(user):
    walked_out = replace(game(start=[150, 90]), forfeit=0, started=now())
    user.bring_in(walked_out)
    text = user.get("/records").text
    assert "1 Ben & Di 1 1 100% — 90 2 Ana & Cy 1 0 0% — 150" in text
    assert "1. Ben & Di beat Ana & Cy by forfeit" in text
    user.bring_in(finished(now()))
    assert "Ana & Cy 2 1 50% +98 672" in user.get("/records").text


def test_the_latest_night_is_offered_by_its_day_until_the_next_game_finishes(user, set_clock):
    friday = datetime(2026, 12, 18, 20, tzinfo=UTC)
    user.client.set_cookie(ZONE_COOKIE, "UTC")
    user.bring_in(*(finished(friday + timedelta(hours=hours)) for hours in (-24, 0, 5)))
    set_clock(friday + timedelta(hours=13))
    page = user.get("/records")
    assert "♠ Friday 18 Dec 2026, 2 games" in page.text
    assert "Copy Friday’s results" in page.html
    user.bring_in(finished(friday + timedelta(hours=12)))
    assert "♠ Tonight, 1 game" in user.get("/records").text


def test_the_boards_link_carries_what_was_on_the_screen_even_once_replaced(user):
    user.bring_in(finished(now()))
    standings = user.get("/records?period=year&sort=rate")
    share = user.get(next(link for link in standings.links if "/share" in link))
    for page in (share, user.submit(share)):
        link = next(link for link in page.links if "/board/" in link)
        assert link.partition("?")[2] == "of=pairs&period=year&sort=rate"


def test_a_tie_goes_to_the_points_column_and_not_to_the_margin(user):
    def result(names, *totals, **ending):
        return replace(game(players=names, start=totals), stopped="leader", **ending)

    user.bring_in(
        result(["Al", "Bo"], 505, 100),
        result(["Cy", "Di"], 540, 530),
        result(["Ed", "Flo"], 0, 20, forfeit=1),
    )
    for order in ("wins", "points"):
        names = re.findall(r"who=(\w+)", user.get(f"/records?sort={order}").html)
        by_wins, by_points = "cy al ed di bo flo", "cy di al bo flo ed"
        assert " ".join(names) == (by_wins if order == "wins" else by_points)


def test_the_standings_the_board_and_a_record_score_no_finished_game(user, monkeypatch):
    user.bring_in(finished(now()))
    board = board_link(user)
    monkeypatch.delattr(gamefile, "read_game")
    assert WON in user.get("/records?period=all").text
    assert "Ana & Cy beat Ben & Di, 522 to 424" in user.get(board).text
    assert "Games won 1 of 1" in user.get("/records?who=ana").text


def test_a_rematch_in_play_does_not_send_the_standings_again(user, stranger):
    user.start(*NINE_HANDS)
    user.rematch()
    link = board_link(user)
    page = stranger.get(link)
    user.play("7 7, 6 6")
    page = poll(stranger, link, page)
    assert ("Hand 2" in page.text, 'id="results"' in page.html) == (True, False)


@pytest.mark.parametrize("path", ["/games", "/records"])
def test_add_a_result_is_offered_with_or_without_games_and_never_on_the_board(user, path):
    for step in (lambda: None, user.start, lambda: user.play(*NINE_HANDS)):
        step()
        page = user.get(path)
        assert (page.links.count("/games/result"), "Add a result" in page.text) == (1, True)
    assert "/games/result" not in user.get(board_link(user)).links


def test_the_text_for_a_chat_follows_the_order_and_the_period_on_the_screen(user):
    user.bring_in(finished(datetime(2020, 5, 1, 20, tzinfo=UTC)))
    text = user.get("/records?of=players&to=2020-06-01&sort=margin").text
    assert "standings, up to 1 Jun 2020 Ana: won 1 of 1 (100%), 522 points, margin +98 Cy:" in text
