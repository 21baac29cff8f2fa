import logging
import re
from datetime import timedelta

from spades_score import gamefile
from spades_score.storage import games, models, revisions
from spades_score.storage.models import now
from spades_score.web.support import addresses
from tests.builders import NINE_HANDS, game
from tests.conftest import running_app
from tests.visitor import Visitor, key_of


def test_pages_forbid_inline_script_referrers_and_search_engines(user):
    for page in (user.get("/"), user.start(), user.get("/no-such-page")):
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert page.headers["Referrer-Policy"] == "same-origin"
        assert page.headers["X-Robots-Tag"] == "noindex"
        assert not re.search(r"<script(?![^>]* src=)| on\w+=| style=", page.html)


def test_a_crash_logs_no_link_and_keeps_the_entry(user, monkeypatch, caplog):
    user.start()
    form = user.get(f"{user.table}/sheet")
    with monkeypatch.context() as patch, caplog.at_level(logging.DEBUG, "spades_score"):
        patch.setattr(revisions, "save", lambda *_: 1 / 0)
        page = user.enter("7 7, 6 6", form)
    assert (page.status, "ZeroDivisionError" in caplog.text) == (500, True)
    assert key_of(user.table) not in caplog.text
    assert user.submit(page).totals == [70, 60]


def test_scoring_through_a_link_makes_no_scorebook(user, stranger):
    user.start()
    stranger.table = user.table
    assert stranger.play("7 7, 6 6").totals == [70, 60]
    assert stranger.client.get_cookie("spades_scorebooks") is None


def test_opening_another_scorebook_keeps_the_first(user, stranger):
    user.start()
    stranger.start(players=["Ed", "Flo", "Gus", "Hal"])
    own = stranger.scorebook_link()
    assert "Switch scorebook" in stranger.get(user.scorebook_link()).text
    assert "Ana & Cy" in stranger.get("/games").text
    assert own in stranger.get("/scorebook").links


def test_a_deleted_rematch_gives_way_to_another_unless_it_is_brought_back(user):
    user.start(*NINE_HANDS)
    first = user.ask_for_rematch().json["snapshot"]["key"]
    user.submit(user.submit("/games", "delete"), "restore")
    assert user.ask_for_rematch().json["snapshot"]["key"] == first
    user.submit("/games", "delete")
    assert user.ask_for_rematch().json["snapshot"]["key"] != first


def test_a_link_shared_from_localhost_has_a_network_address(user, monkeypatch):
    class Adapter:
        def __init__(self, ip):
            self.ip, self.ips = ip, [self]

    found = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.20"]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: map(Adapter, found))
    user.start()
    assert f"http://192.168.1.20:80{user.table}" in user.get(f"{user.table}/share").links
    assert "http://192.168.1.20:80/scorebook/" in user.get("/scorebook").text
    found.clear()
    assert "Phones cannot reach this server" in user.get(f"{user.table}/share").text


def test_links_and_cookies_follow_the_public_address(sqlite_url):
    with running_app(sqlite_url, public_url="https://spades.example.org") as app:
        user = Visitor(app)
        user.start()
        assert f"https://spades.example.org{user.table}" in user.get(f"{user.table}/share").links
        for name in ("spades_session", "spades_scorebooks"):
            cookie = user.client.get_cookie(name)
            assert (cookie.secure, cookie.http_only, cookie.same_site) == (True, True, "Lax")
            assert cookie.expires > now() + timedelta(days=365)


def test_markup_quotes_emoji_and_right_to_left_text_stay_text(user):
    names = ["<b id=x>", "\"';--%_", "🂡 {{7*7}}", "שרה"]
    user.submit("/rules/classic/copy", name=names[0], notes=names[0])
    user.start("7 7, 6 6", players=names, team0=names[0])
    user.edit("hands/1", adjust0=5, note0=names[0])
    of_game = ["", "/summary", "/rules", "/corrections", "/players", "/sheet", "/hands/1"]
    for path in ["/", "/games", "/records", "/rules", *(user.table + page for page in of_game)]:
        page = user.get(path)
        assert "&lt;b id=x&gt;" in page.html, path
        assert names[0] not in page.html
    assert user.card.game.players == names
    assert "1 hand" in user.get("/games", query_string={"player": names[1]}).text
    assert "No games here" in user.get("/games", query_string={"player": "%"}).text


def test_a_form_past_64_kb_is_refused(user):
    page = user.submit("/", name0="x" * 2**16)
    assert (page.status, "64 KB" in page.text) == (413, True)


def test_a_file_past_50_mb_is_refused_unread(user):
    page = user.post("/games/files", b"", environ_overrides={
        "CONTENT_LENGTH": str(51 * 2**20), "CONTENT_TYPE": "multipart/form-data; boundary=x"
    })  # fmt: skip
    assert (page.status, "50 MB" in page.text) == (413, True)


def test_hand_201_is_refused(user):
    user.bring_in(game(*["7 7, 6 6"] * 200, win_score=None))
    page = user.enter("7 7, 6 6")
    assert (page.status, "a game can have 200 hands" in page.text) == (422, True)
    assert user.card.game.in_play == ()


def test_a_change_past_the_limit_is_refused(user, monkeypatch):
    user.start("7 7, 6 6")
    monkeypatch.setattr(revisions, "MAX_CHANGES", 1)
    assert "a game can take 1 changes" in user.enter("7 7, 6 6").text


def test_a_full_scorebook_takes_no_more_games_by_any_door(user, monkeypatch):
    user.start()
    deleted = f"/games/{key_of(user.table)}"
    user.post(f"{deleted}/delete", user.token())
    user.start(*NINE_HANDS)
    monkeypatch.setattr(gamefile, "MAX_GAMES", 1)
    for page in (
        user.submit("/"),
        user.ask_for_rematch(),
        user.upload(gamefile.write_game(game())),
        user.post(f"{deleted}/restore", user.token()),
    ):
        assert "scorebook holds 1 games" in page.text
    with user.client.application.app_context():
        assert games.count(games.by_key("score", key_of(user.table)).scorebook_id) == 1


def test_a_rule_set_past_the_limit_is_refused(user, monkeypatch):
    monkeypatch.setattr(gamefile, "MAX_HOUSE_RULES", 1)
    user.submit("/rules/classic/copy", name="One")
    assert "holds 1 rule sets" in user.submit("/rules/classic/copy", name="Two").errors["name"]


def test_after_seven_days_rest_only_the_holder_changes_a_finished_game(user, stranger, monkeypatch):
    user.start(*NINE_HANDS[:2])
    unfinished = user.table
    user.start(*NINE_HANDS)
    stranger.table, form = user.table, stranger.get(f"{user.table}/hands/1")
    monkeypatch.setattr(models, "now", lambda: now() + timedelta(days=6, hours=23))
    assert stranger.get(f"{user.table}/players").status == 200

    for module in (models, revisions):
        monkeypatch.setattr(module, "now", lambda: now() + timedelta(days=7, minutes=1))
    for page in (stranger.get(user.table), stranger.get(f"{user.table}/sheet")):
        assert (page.totals, "seven days" in page.text) == ([522, 424], True)
        assert ("data-key" in page.html, "/hands/" in page.html) == (False, False)
    assert user.edit("hands/1", won0=10).totals == [523, 424]
    for refused in (stranger.submit(form, won0=1), stranger.get(f"{user.table}/rules/change")):
        assert (refused.status, "seven days" in refused.text) == (403, True)
    assert stranger.save(game(*NINE_HANDS)).status_code == 403
    stranger.table = unfinished
    assert stranger.play("7 7, 6 6").status == 200
