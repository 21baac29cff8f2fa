"""A game in real WebKit, since an iPhone runs nothing else."""

import os
import shutil
import subprocess

import pytest

from tests.builders import NINE_HANDS_TAPS
from tests.servers import Server
from tests.visitor import Visitor, over_http

_ENABLE = 'WebKit tests: install webkit2gtk-driver and xvfb, and pip install -e ".[dev]"'
webdriver = pytest.importorskip("selenium.webdriver", reason=_ENABLE)
wait = pytest.importorskip("selenium.webdriver.support.wait", reason=_ENABLE)
errors = pytest.importorskip("selenium.common.exceptions", reason=_ENABLE)

# Selenium warns of a call that its own WebKit driver makes.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]


class WebKit:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script, *arguments):
        patience = wait.WebDriverWait(self.driver, 30, 0.02, [errors.WebDriverException])
        return patience.until(lambda _: self.driver.execute_script(script, *arguments))

    def press(self, selector):
        control = self.until(
            """const found = document.querySelector(arguments[0]);
            document.querySelector("#scored:not([hidden])")?.click();
            for (const each of document.getAnimations()) each.finish();
            return document.readyState === "complete" && found?.offsetWidth && found""",
            selector,
        )
        control.click()

    def tap(self, keys):
        for key in keys.split():
            self.press(f'[data-key="{key}"]')

    def shows(self, *totals):
        shown = "[...document.querySelectorAll('[data-total]')].map((b) => b.textContent).join()"
        self.until(f"return {shown} === arguments[0]", ",".join(map(str, totals)))


@pytest.fixture
def webkit(sqlite_url, tmp_path, monkeypatch):
    if not all(map(shutil.which, ["WebKitWebDriver", "Xvfb"])):
        pytest.skip(_ENABLE)
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with Server(sqlite_url) as server, subprocess.Popen(command, text=True, **pipes) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
                monkeypatch.setenv(name, "true")
            options = webdriver.WebKitGTKOptions()
            # The app stands in as its own proxy, which gives an insecure origin on loopback.
            proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"}
            options.set_capability("proxy", proxy | {"noProxy": ["127.0.0.1"]})
            service = webdriver.WebKitGTKService(
                shutil.which("WebKitWebDriver"), env=os.environ | settings
            )
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield WebKit(driver), server
        finally:
            screen.terminate()


def lands(webkit, server, totals):
    visitor = Visitor(over_http(server.port))
    visitor.table = webkit.until("return location.pathname")
    patience = wait.WebDriverWait(webkit.driver, 30, 0.1)
    return patience.until(lambda _: visitor.get(visitor.table).totals == totals)


def test_a_game_with_a_correction_goes_on_without_the_server(webkit):
    phone, server = webkit
    phone.driver.get("http://table.test/")
    assert phone.driver.execute_script("return isSecureContext") is False
    phone.press(".dock .primary")
    phone.tap("4 2 3 3 8")
    phone.shows(71, 50)
    server.kill()
    phone.press(".row.hand")
    phone.tap(" ".join(["9", *NINE_HANDS_TAPS[1:]]))
    phone.shows(522, 424)
    server.restart()
    assert lands(phone, server, [522, 424])

    # In a secure context it also opens with no server.
    phone.driver.get(server.url)
    phone.until("return navigator.serviceWorker.controller !== null")
    server.kill()
    phone.driver.get(server.url)
    phone.press(".dock .primary")
    phone.tap("4 2 3 3 8")
    server.restart()
    assert lands(phone, server, [71, 50])
