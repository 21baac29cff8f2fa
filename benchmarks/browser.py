"""What the phone sees: taps, and the wait for a new total."""

from contextlib import contextmanager
from itertools import chain, permutations
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.tools import at_most, fresh_server
from tests.browser.phone import Phone, launch
from tests.builders import NINE_HANDS, game

SHEET_MS = 200
ONLINE = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
NETWORKS = {"": {}, "500 ms of latency": {"latency": 500}, "no network": {"offline": True}}

BARE_PAGE = """<!DOCTYPE html><meta name="viewport" content="width=device-width, initial-scale=1">
<h1>0</h1><button style="width: 70px; height: 54px">7</button>
<script>
  const [total, key] = document.querySelectorAll("h1, button");
  key.onclick = () => { total.textContent = +total.textContent + 70; };
</script>"""

# Event Timing runs from an input to the frame that shows its result. It rounds to 8 ms, and leaves
# out what took under 16. A tap is several events, and takes as long as the slowest.
TIME_TAPS = """() => new PerformanceObserver((list) => {
  for (const { interactionId, duration } of list.getEntries())
    if (interactionId) window.tapMs = Math.max(window.tapMs, duration);
}).observe({ type: "event", durationThreshold: 16 })"""

# From the finger lifting to the end of the frame that paints the new row. The urgent task runs as
# soon as that frame is done, ahead of any work that the page has queued.
TIME_THE_SHEET = """() => {
  const lifted = new Promise((done) => addEventListener("pointerup", done, { once: true }));
  const painted = new Promise((done) => new MutationObserver((_, watch) => {
    watch.disconnect();
    const urgent = { priority: "user-blocking" };
    requestAnimationFrame(() => scheduler.postTask(() => done(performance.now()), urgent));
  }).observe(document.getElementById("sheet"), { childList: true }));
  window.sheetMs = Promise.all([lifted, painted]).then(([tap, time]) => time - tap.timeStamp);
}"""


@contextmanager
def _browser():
    with fresh_server() as server, sync_playwright() as playwright:
        yield launch(playwright), server.port


def taps():
    with _browser() as (browser, port):
        phone = Phone(browser, port).open("/").choose("Start game").asks("South bids")
        yield "Taps to start a game", 1, 1, True  # Or the line above would have raised.
        for what, preset, keys, target in [
            ("four bids", "classic", "3 3 3 4 7", 5),
            ("team bids", "cookout", "6 7 7", 3),
        ]:
            phone.start(preset).taps = 0
            phone.tap(keys).shows(61 if preset == "classic" else 60, -70)
            yield f"Taps a hand, {what}", phone.taps, target, phone.taps <= target


def _watched(phone):
    phone.devtools = phone.context.new_cdp_session(phone.page)
    phone.devtools.send("Network.enable")
    phone.page.evaluate(TIME_TAPS)


def _time_a_tap(phone, key):
    """A bare touch on a page at rest: Playwright's own checks around a tap would be timed too.

    A slowed page keeps a core busy even when idle, so each is slowed only for its own turn.
    """
    page, box = phone.page, key.bounding_box()
    page.wait_for_timeout(1000)
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate("window.tapMs = 16")
    page.wait_for_timeout(200)
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.wait_for_timeout(700)
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return page.evaluate("tapMs")


def last_tap():
    times, bare_times, sheet_times = {name: [] for name in NETWORKS}, [], []
    with _browser() as (browser, port):
        phone = Phone(browser, port).load(game(*NINE_HANDS[:4], win_score=9000, lose_score=None))
        bare = Phone(browser, port)
        bare.page.set_content(BARE_PAGE)
        _watched(phone)
        _watched(bare)
        # In every order, so that each meets the same lengths of game and the same noise.
        for name in chain(*[*permutations(NETWORKS)] * 2):
            phone.devtools.send("Network.emulateNetworkConditions", ONLINE | NETWORKS[name])
            phone.tap("3 3 3 3").page.evaluate(TIME_THE_SHEET)
            times[name].append(_time_a_tap(phone, phone.key(7)))
            sheet_times.append(phone.page.evaluate("sheetMs"))
            bare_times.append(_time_a_tap(bare, bare.button("7")))
    plain, sheet = median(times.pop("")), median(sheet_times)
    yield at_most("The last tap at 4 × slowdown, against a bare page", 2, plain, median(bare_times))
    for name, each in times.items():
        is_alike = abs(median(each) / plain - 1) <= 0.2
        yield f"The same, with {name}", f"{median(each):.0f} ms", "within 20%", is_alike
    figure = f"{sheet:.0f} ms, and {max(sheet_times):.0f} at worst"
    yield "The last tap to its row on the sheet", figure, f"within {SHEET_MS}", sheet <= SHEET_MS
