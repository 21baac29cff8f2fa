"""A first visit on a slow line: the new-game screen, and the wait from Start game to the pad."""

from statistics import median

from benchmarks.browser import _browser
from benchmarks.tools import at_most
from tests.browser.phone import Phone

ROUNDS = 5
TYPING_MS = 3000
SLOW_LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}

# Times by the page's own clock. A form's navigation starts it at the tap.
NOTE_THE_PAD = """new MutationObserver((_, watch) => {
  const asks = document.querySelector("#question")?.textContent;
  if (!asks || document.readyState === "loading") return;
  watch.disconnect();
  requestAnimationFrame(() => setTimeout(() => { window.padAt = performance.now(); }));
}).observe(document, { childList: true, subtree: true })"""
LOADED_AT = "performance.getEntriesByType('navigation')[0].loadEventStart"


def _visit(phone):
    """Milliseconds to the new-game screen, and from Start game to the pad."""
    screen = phone.open("/").page.evaluate(LOADED_AT)
    phone.page.wait_for_timeout(TYPING_MS)
    page = phone.choose("Start game").at_table().page
    return screen, page.wait_for_function("() => window.padAt", polling=100).json_value()


def _two_visits(browser, port):
    phone = Phone(browser, port)
    phone.context.add_init_script(NOTE_THE_PAD)
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_LINE)
    screen, first = _visit(phone)
    _, second = _visit(phone)
    phone.context.close()
    return screen, first, second


def start():
    """On plain HTTP, since a service worker's requests would escape the slow line."""
    with _browser() as (browser, port):
        # In the first round, which is left out, the server compresses each file.
        runs = [_two_visits(browser, port) for _ in range(ROUNDS + 1)][1:]
    screen, first, second = map(median, zip(*runs, strict=True))
    yield at_most("Start game to the pad, a first visit against a second", 1.25, first, second)
    yield "The new-game screen, on a first visit", f"{screen:.0f} ms", "at most 550", screen <= 550
