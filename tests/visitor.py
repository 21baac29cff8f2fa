"""Someone using the app with no browser: they send its forms, and what its script would send."""

import html
import io
import json
import re
import secrets
from functools import cached_property
from html.parser import HTMLParser
from http.client import HTTPConnection
from urllib.parse import urljoin

import msgspec
from msgspec.structs import replace
from werkzeug.test import Client

from spades_score import gamefile
from spades_score.scoring.game import Game, Side
from tests.builders import NAMES, hand


class _Markup(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.forms, self.links, self.words = [], [], []
        self._select = self._textarea = None
        self._form = {}
        self._unseen = []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        at = dict(attributes)
        if tag not in ("input", "meta", "link", "hr", "br") and (self._unseen or "hidden" in at):
            self._unseen.append(tag)
        if tag == "a" and "href" in at and not self._unseen:
            self.links.append(at["href"])
        elif tag == "form":
            self._form = {}
            self.forms.append((at, self._form))
        elif tag == "input" and (at.get("type") not in ("radio", "checkbox") or "checked" in at):
            self._form[at.get("name")] = at.get("value", "on")
        elif tag == "select":
            self._select = at["name"]
        elif tag == "option" and self._select:
            if "selected" in at or self._select not in self._form:
                self._form[self._select] = at.get("value")
        elif tag == "textarea":
            self._textarea = at.get("name")

    def handle_endtag(self, tag):
        del self._unseen[-1:]
        if tag in ("select", "textarea"):
            self._select = self._textarea = None

    def handle_data(self, data):
        self.words += [] if self._unseen else [data]
        if self._textarea:
            self._form[self._textarea] = data.strip()


class Page:
    """Parsed only as far as it is read, since parsing takes as long as serving."""

    def __init__(self, response):
        self.status, self.headers = response.status_code, response.headers
        self.path, self.html = response.request.full_path.rstrip("?"), response.text
        self._without_templates = re.sub(r"(?s)<template.*</template>", "", self.html)

    @cached_property
    def _markup(self):
        return _Markup(self._without_templates)

    @cached_property
    def forms(self):
        tags = r"(?s)<textarea.*?</textarea>|</?(?:form|input|select|option)\b[^>]*>"
        return _Markup("".join(re.findall(tags, self._without_templates))).forms

    @property
    def links(self):
        return self._markup.links

    @cached_property
    def text(self):
        return " ".join(" ".join(self._markup.words).split())

    def form(self, which=None):
        """The action and values of the form with this id or action, or of the last that posts."""
        forms = [(at, values) for at, values in self.forms if at.get("method") == "post"]
        if which:
            forms = [f for f in forms if which in f[0].get("id", "") + f[0].get("action", "")][:1]
        attributes, values = forms[-1]
        return urljoin(self.path, attributes.get("action", "")), values

    @property
    def values(self):
        return self.form()[1]

    @property
    def errors(self):
        found = re.findall(r'<p class="error" id="(\w+)-error">(.*?)</p>', self.html)
        return {field: html.unescape(message) for field, message in found}

    @property
    def start(self):
        """What a table's page gives its script."""
        found = re.search(r'data-start="(.*?)"', self.html)
        return found and json.loads(html.unescape(found[1]))

    @property
    def totals(self):
        if self.start:
            return card_of(self.start["snapshot"]).totals
        return [int(t.replace("−", "-")) for t in re.findall(r"data-total>(.*?)<", self.html)]


def card_of(snapshot):
    return gamefile.read_game(json.dumps({"format": 1} | snapshot["game"]))


def key_of(link):
    return link.rpartition("/")[2]


def as_file(game):
    return game if isinstance(game, dict) else {"format": 1} | msgspec.to_builtins(game)


def over_http(port):
    """A WSGI app that hands each request to a real server."""

    def forward(environ, start_response):
        headers = {k[5:].replace("_", "-"): v for k, v in environ.items() if k.startswith("HTTP_")}
        headers["Content-Type"] = environ.get("CONTENT_TYPE", "")
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            body = environ["wsgi.input"].read()
            connection.request(environ["REQUEST_METHOD"], environ["REQUEST_URI"], body, headers)
            reply = connection.getresponse()
            start_response(f"{reply.status} {reply.reason}", reply.getheaders())
            return [reply.read()]
        finally:
            connection.close()

    return forward


def hand_fields(text, partners=False):
    """The hand form's fields for a hand such as "4+3 9, nil+5 0+6"."""
    entries, fields = hand(text), {}
    for side, entry in enumerate(entries):
        bids = [*entry.bids, "team"] if entry.bids else []
        for place in range(2 if len(entries) == 2 or partners else 1):
            seat = side + place * len(entries)
            fields[f"bid{seat}"] = bids[place] if bids else ""
            fields[f"own{seat}"] = entry.tricks[place] if len(entry.tricks) == 2 else ""
        fields[f"won{side}"] = entry.won if entry.tricks else ""
    return fields


class Visitor:
    def __init__(self, app):
        self.client = Client(app)
        self.table = None

    def get(self, path, **options):
        return Page(self.client.get(path, follow_redirects=True, buffered=True, **options))

    def post(self, path, values, **options):
        response = self.client.post(
            path, data=values, follow_redirects=True, buffered=True, **options
        )
        response.request.environ["wsgi.input"].close()
        return Page(response)

    def submit(self, page, which=None, **changes):
        """Send a page's form with some values changed. None leaves a field out."""
        action, values = (self.get(page) if isinstance(page, str) else page).form(which)
        return self.post(action, {k: v for k, v in (values | changes).items() if v is not None})

    def token(self):
        return {"csrf_token": self.get("/").values["csrf_token"]}

    def start(self, *hands, players=NAMES, **fields):
        names = {f"name{seat}": name for seat, name in enumerate(players)}
        page = self.submit("/", **names, **fields)
        assert page.status == 200, page.text
        self.table = page.path
        return self.play(*hands) if hands else page

    def enter(self, text, page=None):
        return self.submit(page or f"{self.table}/sheet", "hand-form", **hand_fields(text))

    def play(self, *hands):
        page = None
        for text in hands:
            page = self.enter(text, page)
            assert page.status == 200, page.errors or page.text
        return page

    def edit(self, path, **changes):
        return self.submit(f"{self.table}/{path}", **changes)

    def go_back(self):
        """To the game as it was before its latest listed change."""
        page = self.get(f"{self.table}/corrections")
        return self.post(page.path, page.forms[0][1])

    @cached_property
    def live(self):
        """The header by which a script names its release."""
        return {"X-Live": re.search(r"/assets/(\w+)/", self.client.get("/table").text)[1]}

    def ask(self, path, body=None, **headers):
        """As the script does."""
        if body is None:
            return self.client.get(path, headers=self.live | headers)
        headers = self.live | {"X-CSRFToken": self.client.get("/token").json} | headers
        data = msgspec.json.encode(body)
        return self.client.post(path, data=data, headers=headers, content_type="application/json")

    @property
    def state(self):
        return self.ask(f"{self.table}/state").json["snapshot"]

    def poll(self, tag):
        return self.ask(f"{self.table}/state", **{"If-None-Match": f'W/"{tag}"'})

    def is_woken_by(self, change):
        tag = self.state["tag"]
        change()
        return self.poll(tag).status_code == 200

    def save(self, game, revision=None, save_id=None):
        body = {"id": save_id or secrets.token_hex(8), "game": as_file(game)}
        return self.ask(
            f"{self.table}/save", body | {"revision": revision or self.state["revision"]}
        )

    def change(self, **fields):
        """Save the game with these keys changed."""
        response = self.save(replace(self.card.game, **fields))
        assert response.json["landed"], response.text
        return self.get(self.table)

    def stop(self, how="leader"):
        return self.change(stopped=how)

    def ask_for_rematch(self, key=None, so_far=None, **fields):
        last = self.card.game
        sides = tuple(Side(side.players, side.name) for side in last.sides)
        game = Game(last.rules, sides, dealer=last.dealer_seat, id=secrets.token_hex(11))
        body = {"key": key or secrets.token_hex(11), "game": as_file(replace(game, **fields))}
        return self.ask(f"{self.table}/rematch", body | {"so_far": so_far or {}})

    def rematch(self, *hands, **fields):
        """Go on to the next game, and give its link."""
        response = self.ask_for_rematch(**fields)
        assert response.status_code == 200, response.text
        self.table = f"/score/{response.json['snapshot']['key']}"
        self.play(*hands)
        return self.table

    @property
    def card(self):
        return gamefile.read_game(self.get(f"{self.table}/export.json").html)

    def link(self, role):
        return re.search(rf"http://[^/]+(/{role}/[\w-]+)", self.get(f"{self.table}/share").html)[1]

    def scorebook_link(self):
        return re.search(r"/scorebook/[\w-]+", self.get("/scorebook").html)[0]

    def upload(self, data, name="games.json"):
        data = json.dumps(data) if isinstance(data, dict) else data
        file = io.BytesIO(data.encode() if isinstance(data, str) else data)
        return self.submit("/games/files", file=(file, name))

    def bring_in(self, *games):
        page = self.upload(gamefile.write_scorebook(games, []))
        assert page.status == 200, page.text
        self.table = next(link for link in page.links if link.startswith("/score/"))
        return page
