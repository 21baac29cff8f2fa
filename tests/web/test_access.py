"""Every route, tried with every kind of link, and with a link that is replaced meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from msgspec.structs import replace
from sqlalchemy import select
from werkzeug.test import Client

from spades_score import gamefile
from spades_score.storage import games, saved_rules, scorebooks
from spades_score.storage.models import HouseRules, Scorebook, StoredGame, db, new_key, now
from spades_score.web.support import assets
from spades_score.web.support.access import holding
from tests.builders import card, game, rules
from tests.visitor import Visitor, as_file

# What each kind of link may open, which is also the links that it may be shown.
OPENS = {
    "none": set(),
    "board": {"board"},
    "watch": {"watch"},
    "score": {"watch", "score"},
    "scorebook": {"board", "watch", "score", "scorebook"},
}
# "own" routes serve each visitor's own scorebook, and never another's.
ROUTES = {
    "static": "own",
    "assets.send": "own",
    "healthz": "own",
    "new_game.show": "own",
    "rules.listing": "own",
    "rules.compare": "own",
    "rules.how_to_play": "own",
    "history.listing": "own",
    "result.add": "own",
    "standings.show": "own",
    "renaming.rename": "own",
    "renaming.undo": "own",
    "scorebook.show": "own",
    "scorebook.create": "own",
    "scorebook.forget": "own",
    "scorebook.share_board": "own",
    "files.bring_in": "own",
    "offline.worker": "own",
    "offline.empty_table": "own",
    "offline.token": "own",
    "offline.start": "own",
    "standings.board": "board",
    "table.show": "watch",
    "plain.show": "watch",
    "sync.state": "watch",
    "table.manifest": "watch",
    "changes.listing": "watch",
    "game_rules.card": "watch",
    "game_rules.blank_sheet": "watch",
    "share.show": "watch",
    "summary.show": "watch",
    "summary.export_json": "watch",
    "summary.export_csv": "watch",
    "plain.correct": "score",
    "plain.save": "score",
    "changes.go_back": "score",
    "players.change": "score",
    "sync.save": "score",
    "sync.rematch": "score",
    "sync.withdraw": "score",
    "sync.names": "score",
    "game_rules.change": "score",
    "share.replace": "scorebook",
    "scorebook.join": "scorebook",
    "scorebook.rename": "scorebook",
    "scorebook.move": "scorebook",
    "scorebook.replace_invite": "scorebook",
    "scorebook.replace_board": "scorebook",
    "history.text": "scorebook",
    "history.delete": "scorebook",
    "result.undo": "scorebook",
    "history.restore": "scorebook",
    "files.export_json": "scorebook",
    "files.export_csv": "scorebook",
    "rules.card": "scorebook",
    "rules.blank_sheet": "scorebook",
    "rules.copy": "scorebook",
    "rules.edit": "scorebook",
    "rules.update": "scorebook",
    "rules.delete": "scorebook",
    "rules.restore": "scorebook",
}


def a_start(_group):
    return {"key": new_key(), "game": as_file(replace(game(), id=new_key()))}


def a_save(group):
    return {"id": new_key(), "revision": group.revision, "game": as_file(game())}


JSON_BODIES = {"sync.save": a_save, "sync.rematch": a_start, "offline.start": a_start}


class Group:
    """A scorebook with saved rules, a game in play and another that only the group may see."""

    def __init__(self, app):
        self.app = app
        with app.app_context():
            book, other = scorebooks.create(new_key()), scorebooks.create(new_key())
            book.name, book.shared = "Private club", True
            saved = saved_rules.put_house_rules(book, rules(name="Private rules"))
            hidden = card(players=["Hidden", "", "", ""])
            games.add(book.id, hidden._replace(game=replace(hidden.game, started=now())))
            stored = games.add(book.id, card("7 7, 6 6"))
            games.add(other.id, card())
            db.session.commit()
            self.release, self.revision = assets.release(), stored.revision
        self.id, self.game_id, self.rules_id, self.other = book.id, stored.id, saved.id, other.key
        self.keys = {"board": book.board_key, "watch": stored.watch_key, "score": stored.score_key}
        self.keys |= {"scorebook": book.key, "none": new_key()}

    def path(self, rule, right, role):
        """Whoever does not hold the scorebook tries the one key they have, wherever a key goes."""
        kinds = {"key": "score", "game_key": "score", "board_key": "board", "book_key": "scorebook"}
        values = {
            name: self.keys[kind if right == "scorebook" else right] for name, kind in kinds.items()
        }
        values |= {"role": role, "rules_id": self.rules_id, "from_key": self.other}
        values |= {"number": 1, "link": "score", "filename": "manifest.json"}
        values |= {"version": self.release, "name": "css/base.css"}
        return rule.build({name: values[name] for name in rule.arguments})[1]

    def cookie(self, rule, right):
        """Games move only out of the browser's own scorebook."""
        return (
            f"{self.keys[right]}.{self.other}" if "from_key" in rule.arguments else self.keys[right]
        )

    def ask(self, rule, method, right, role="score", **fields):
        """As a new browser that has that one key in its cookie too."""
        client = Client(self.app)
        client.set_cookie(holding.COOKIE, self.cookie(rule, right))
        live = {"X-Live": self.release}
        body = {"headers": live} if rule.endpoint.startswith("sync.") else {}
        if method == "POST":
            fields = {"csrf_token": client.get("/token").json} | fields
            if rule.endpoint in JSON_BODIES:
                headers = live | {"X-CSRFToken": fields["csrf_token"]}
                body = {"json": JSON_BODIES[rule.endpoint](self), "headers": headers}
            else:
                body["data"] = fields
        path = self.path(rule, right, role)
        reply = client.open(path, method=method, follow_redirects=True, buffered=True, **body)
        reply.request.environ["wsgi.input"].close()
        reply.everything = reply.text + str([each.headers for each in (*reply.history, reply)])
        return reply

    def stored(self):
        """All that is kept of it, but for the count of its locks."""
        book = [column for column in Scorebook.__table__.c if column.name != "version"]
        queries = [select(*book).filter_by(id=self.id)]
        for table in (StoredGame.__table__, HouseRules.__table__):
            queries.append(select(table).filter_by(scorebook_id=self.id).order_by("id"))
        with self.app.app_context():
            return [db.session.execute(query).all() for query in queries]

    def replace(self, right):
        with self.app.app_context():
            if right == "score":
                db.session.get(StoredGame, self.game_id).score_key = key = new_key()
            else:
                db.session.get(Scorebook, self.id).key = key = new_key()
            db.session.commit()
        return key, self.stored()


def posts(app):
    return [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]


def test_every_route_is_in_the_table(app):
    assert {rule.endpoint for rule in app.url_map.iter_rules()} == set(ROUTES)


@pytest.mark.parametrize("endpoint", ROUTES)
def test_every_route_with_every_kind_of_link(app, endpoint):
    for rule in app.url_map.iter_rules(endpoint):
        try_every_link(Group(app), rule)


def try_every_link(group, rule):
    needs, before = ROUTES[rule.endpoint], group.stored()
    for right, opens in OPENS.items():
        is_holder, has_role = right == "scorebook", "role" in rule.arguments
        secrets = [group.keys[kind] for kind in OPENS["scorebook"] - opens]
        secrets += [] if "board" in opens else ["Hidden", "Private club"]
        secrets += [] if is_holder else ["Private rules"]
        for method in sorted(rule.methods & {"GET", "POST"}):
            # A key is tried under the other role's address too.
            for role in ["watch", "score"] if has_role and not is_holder else ["score"]:
                reply = group.ask(rule, method, right, role)
                may = needs == "own" or (
                    needs in opens and (is_holder or not has_role or role == right)
                )
                assert reply.status_code < 500
                assert (reply.status_code not in (403, 404)) == may, (method, right, role)
                assert [secret for secret in secrets if secret in reply.everything] == []
        if "score" not in opens:
            assert group.stored() == before, right


def test_every_post_needs_its_csrf_token(app):
    group = Group(app)
    replies = [group.ask(rule, "POST", "scorebook", csrf_token="forged") for rule in posts(app)]
    assert {reply.status_code for reply in replies} == {400}


def test_every_write_checks_its_key_after_waiting_for_the_lock(app, monkeypatch):
    lock, race = scorebooks.lock, {}

    def lose_the_race(scorebook_id):
        if "key" not in race:
            with ThreadPoolExecutor() as other_phone:
                race["key"], race["stored"] = other_phone.submit(group.replace, right).result()
        lock(scorebook_id)

    monkeypatch.setattr(scorebooks, "lock", lose_the_race)
    for rule in posts(app):
        group, needs = Group(app), ROUTES[rule.endpoint]
        right = "score" if needs == "score" else "scorebook"
        fields = good_form(group, rule)
        race.clear()
        reply = group.ask(rule, "POST", right, **fields)
        assert race, f"{rule.endpoint} took no lock"
        lands_in_own = needs == "own" or rule.endpoint in ("rules.copy", "rules.edit")
        assert lands_in_own or reply.status_code in (403, 404), rule.endpoint
        assert group.stored() == race["stored"], rule.endpoint
        assert race["key"] not in reply.everything, rule.endpoint
        assert "Hidden" not in reply.everything, rule.endpoint


def good_form(group, rule):
    """What a scorebook's own form posts, since a faulty one may be refused before the lock."""
    if rule.endpoint == "files.bring_in":
        return {"file": (BytesIO(gamefile.write_game(game()).encode()), "game.json")}
    if rule.endpoint == "result.add":
        return {"score0": "410", "score1": "380", "played_on": "2020-11-20"}
    if "GET" not in rule.methods or "role" in rule.arguments:
        return {}
    visitor = Visitor(group.app)
    visitor.client.set_cookie(holding.COOKIE, group.cookie(rule, "scorebook"))
    form = visitor.get(group.path(rule, "scorebook", "score")).values
    del form["csrf_token"]
    return {
        name: "" if "Hidden" in (value or "") else value or "" for name, value in form.items()
    } | {"name": "Other"}
