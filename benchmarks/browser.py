"""What the phone sees: taps, bytes, and the wait for a new total."""

import socket
import threading
from contextlib import contextmanager, suppress
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.tools import fresh_server
from tests.browser.phone import HOST, Phone, launch
from tests.builders import NINE_HANDS, game

# From the finger lifting to the end of the frame that paints the totals, the sheet and the pad.
# The urgent task runs as soon as that frame is done, ahead of any work that the page has queued.
TIME_THE_NEXT_TAP = """() => {
  const lifted = new Promise((done) => addEventListener("pointerup", done, { once: true }));
  const painted = (id) => new Promise((done) => new MutationObserver((_, watch) => {
    watch.disconnect();
    const urgent = { priority: "user-blocking" };
    requestAnimationFrame(() => scheduler.postTask(() => done(performance.now()), urgent));
  }).observe(document.getElementById(id), { childList: true, subtree: true }));
  window.timed = Promise.all([lifted, ...["tally", "sheet", "pad"].map(painted)])
    .then(([tap, ...times]) => Math.max(...times) - tap.timeStamp);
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


@contextmanager
def _counted(port):
    """A port that leads to the server, and a list of how many bytes each read brought back.

    Counting on the wire takes in the headers, and whatever the service worker fetches.
    """
    sizes = []

    def pass_on(source, target, record):
        with suppress(OSError), source:
            while data := source.recv(2**16):
                record(len(data))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def accept(listener):
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for way in ((near, far, int), (far, near, sizes.append)):
                    threading.Thread(target=pass_on, args=way, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=[listener], daemon=True).start()
        yield listener.getsockname()[1], sizes


def first_visit():
    for where, host in [("plain HTTP", HOST), ("with the service worker", "127.0.0.1")]:
        with _browser() as (browser, port), _counted(port) as (counted_port, sizes):
            phone = Phone(browser, counted_port, host).open("/")
            phone.page.wait_for_timeout(1500)
            phone.choose("Start game").tap("4").page.wait_for_timeout(1000)
            total = sum(sizes)
        yield f"Bytes to the first bid, {where}", f"{total:,}", "60,000", total <= 60_000


def last_tap():
    networks = {"": {}, "500 ms of latency": {"latency": 500}, "no network": {"offline": True}}
    usual = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
    times = {name: [] for name in networks}
    with _browser() as (browser, port):
        phone = Phone(browser, port).load(game(*NINE_HANDS[:4], win_score=9000, lose_score=None))
        devtools = phone.context.new_cdp_session(phone.page)
        devtools.send("Network.enable")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        key = phone.key(7).bounding_box()
        # In turn, so that each network meets the same lengths of game.
        for name in [*networks] * 11:
            devtools.send("Network.emulateNetworkConditions", usual | networks[name])
            phone.tap("3 3 3 3").page.evaluate(TIME_THE_NEXT_TAP)
            phone.page.wait_for_timeout(1200)
            # A bare touch: Playwright's own checks around a tap would be timed with it.
            phone.page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
            phone.page.wait_for_timeout(700)
            times[name].append(phone.page.evaluate("window.timed"))
    plain = median(times.pop(""))
    yield "Last tap to all drawn, at 4 × slowdown", f"{plain:.0f} ms", "under 60", plain < 60
    for name, each in times.items():
        is_alike = abs(median(each) / plain - 1) <= 0.2
        yield f"The same, with {name}", f"{median(each):.0f} ms", "within 20%", is_alike
