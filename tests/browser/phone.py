"""Chromium at a phone's size, on an insecure origin like a home network's."""

import io
import os
import shutil
from urllib.request import ProxyHandler, build_opener

import pytest

from spades_score import gamefile
from tests.builders import NAMES

_ENABLE = 'Browser tests: pip install -e ".[dev]" enables them'
expect = pytest.importorskip("playwright.sync_api", reason=_ENABLE).expect
pypdf = pytest.importorskip("pypdf", reason=_ENABLE)

HOST = "table.test"
SIZE = {"width": 390, "height": 664}


def find_chromium():
    """The headless shell first, since it opens a window in a quarter of the time."""
    names = [os.environ.get("CHROMIUM", ""), "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    rules = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]
    # Full Chromium would spend a second of each new window on its address bar's own pages.
    arguments.append("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding")
    return playwright.chromium.launch(executable_path=find_chromium(), args=arguments)


class Phone:
    def __init__(self, browser, port, host=HOST, **options):
        self.origin, self.has_script = (
            f"http://{host}:{port}",
            options.get("java_script_enabled", True),
        )
        defaults = {"viewport": SIZE, "has_touch": True, "locale": "en-GB", "timezone_id": "UTC"}
        self.context = browser.new_context(base_url=self.origin, **defaults | options)
        self.context.set_default_timeout(10_000)
        self.faults, self.taps = [], 0
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_policy_violation)
        return self.page

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def set_text_size(self, percent):
        """As the browser's own setting does."""
        self._devtools = getattr(self, "_devtools", None) or self.context.new_cdp_session(self.page)
        self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})

    def open(self, url):
        self.page.goto(url)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def follow(self, name):
        with self.page.expect_navigation():
            self.press(self.page.get_by_role("link", name=name).first)

    def menu(self, name):
        self.press(self.page.get_by_label("Menu"))
        entry = self.page.locator(".menu").get_by_text(name, exact=True)
        if entry.locator("xpath=ancestor::details[@id='more'][not(@open)]").count():
            self.press(self.page.locator("#more summary"))
        return self.press(entry)

    def start(self, rules=None, players=NAMES, table=None):
        self.open("/")
        if table:
            self.page.get_by_label("Table", exact=True).select_option(table)
        for seat, name in enumerate(players):
            self.page.locator(f"[name=name{seat}]").fill(name)
        if rules:
            if not self.page.locator(f"[name=rules][value={rules}]").is_visible():
                self.page.get_by_text("More rule sets").click()
            self.page.locator(f"[name=rules][value={rules}]").check()
        return self.choose("Start game").at_table()

    def at_table(self):
        self.page.wait_for_url("**/score/*")
        return self

    def load(self, *games, house_rules=()):
        """Import games, and open the first that the history lists."""
        self.upload(gamefile.write_scorebook(games, house_rules).encode())
        return self.open(self.page.locator('a[href^="/score/"]').first.get_attribute("href"))

    def upload(self, data):
        self.open("/games/files")
        file = {"name": "games.json", "mimeType": "application/json", "buffer": data}
        self.page.locator("#file").set_input_files(file)
        with self.page.expect_navigation():
            self.choose("Import")
        return self

    def saved_file(self):
        with self.page.expect_download() as download:
            self.choose("Save the game as a file")
        return download.value.path().read_bytes()

    def key(self, key):
        return self.page.locator(f'[data-key="{key}"]')

    def tap(self, keys):
        """Keys such as "4 2 nil 3 9", or a button's one-word name, at a person's pace."""
        for key in str(keys).split():
            self.press(self.button(key)) if key[0].isupper() else self.lift().press(self.key(key))
            self.taps += 1
        return self

    def lift(self):
        """Spare the four seconds after which a hand's card lifts by itself."""
        self.page.evaluate("document.querySelector('#scored:not([hidden])')?.click()")
        return self

    def press(self, control):
        self.rest()
        control.click()
        return self

    def choose(self, name):
        return self.press(self.button(name))

    def rest(self):
        """Let the moment pass in which a tap would be taken for the second half of a double one."""
        if self.has_script:
            self.page.evaluate("for (const each of document.getAnimations()) each.finish()")

    def row(self, number):
        return self.page.locator(".row.hand").nth(number - 1)

    def rule(self, incident, side, **typed):
        """Open a renege or an adjustment, and record it."""
        self.menu(incident).press(self.page.get_by_role("radio", name=side))
        for name, value in typed.items():
            self.page.locator(f"#panel [name={name}]").fill(str(value))
        return self.press(self.page.locator("#panel .primary"))

    def cut(self):
        self.context.set_offline(True)
        return self

    def mend(self):
        self.context.set_offline(False)
        return self

    def lose_a_reply(self, url="**/save"):
        """The server acts on the next such post, and the phone never hears."""
        self.lost = lost = []

        def lose(route):
            if lost or route.request.method != "POST":
                return route.fallback()
            lost.append(route)
            direct = route.request.url.replace(HOST, "127.0.0.1")
            self.context.request.fetch(
                direct,
                method="POST",
                headers=route.request.all_headers(),
                data=route.request.post_data,
                max_redirects=0,
            )
            return route.abort()

        self.context.route(url, lose)
        return self

    def settled(self):
        """Wait until the server has all that this phone has."""
        self.page.evaluate(
            """async () => {
              const folder = document.querySelector("script[src]").src.split("/js/")[0];
              const { hasUnsent } = await import(`${folder}/js/game/copy.js`);
              const games = () => Object.entries(localStorage)
                .filter(([key]) => key.startsWith("spades.copy."))
                .map(([, text]) => JSON.parse(text));
              const isOld = (key) => /^spades.(table|game)/.test(key);
              const waits = () => Object.keys(localStorage).some(isOld) || games().some(hasUnsent);
              for (let tries = 0; waits(); tries += 1) {
                if (tries > 1000) throw new Error("Something is never sent");
                await new Promise((go) => setTimeout(go, 20));
              }
              return true;
            }"""
        )
        return self

    def poll(self):
        """Ask now, and not at the next two-second tick."""
        self.page.evaluate("setTimeout(() => dispatchEvent(new Event('online')))")
        return self

    def recorded(self, url=None):
        """The game as the server has it."""
        url = f"{url or self.page.url}/export.json".replace(HOST, "127.0.0.1")
        with build_opener(ProxyHandler({})).open(url) as response:
            return gamefile.read_game(response.read())

    def undo(self):
        return self.tap("Undo")

    def shows(self, *totals):
        figures = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("[data-total]")).to_have_text(figures)
        return self

    def asks(self, question):
        expect(self.page.locator("#question")).to_have_text(question)
        return self

    def says(self, text, part="main"):
        expect(self.page.locator(part)).to_contain_text(text, use_inner_text=True)
        return self

    def link(self, role):
        tab = self.context.new_page()
        tab.goto(f"{self.page.url}/share")
        link = tab.locator(f"#{role} .copyable").get_attribute("href")
        tab.close()
        return link

    def printed(self, paper="Letter"):
        """Each page's text, with the header and footer that a browser adds by default."""
        pdf = self.page.pdf(format=paper, display_header_footer=True)
        return [" ".join(p.extract_text().split()) for p in pypdf.PdfReader(io.BytesIO(pdf)).pages]
