"""`make screenshots`: retakes the manual's pictures from the running app."""

import base64
import os
import random
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.phone import SIZE, Phone, launch
from tests.builders import NAMES, NINE_HANDS, NINE_HANDS_TAPS, game
from tests.random_games import random_game
from tests.servers import Server

IMAGES = Path(__file__).parent / "images"
# Chromium on Linux would fall back on a face that no phone has.
FONTS = """<fontconfig><include>/etc/fonts/fonts.conf</include><match>
<edit name="family" mode="prepend" binding="strong"><string>Inter</string></edit>
</match></fontconfig>"""
FRAME = "display: flex; gap: 16px; width: max-content; padding: 16px; background: #8a8d96"


def one_hand(light, _dark):
    light.open("/")
    for seat, name in enumerate(NAMES):
        light.page.locator(f"[name=name{seat}]").fill(name)
    light.page.evaluate("document.activeElement.blur()")
    yield light
    yield light.choose("Start game").at_table().tap("4 2")
    yield light.tap("3 3")
    yield light.tap("9").shows(72, -50)


def the_end(light, _dark):
    """It goes on with the game of `one_hand`."""
    yield light.tap(NINE_HANDS_TAPS[1]).lift().press(light.row(1))
    yield light.choose("Cancel").tap(" ".join(NINE_HANDS_TAPS[2:])).settled()
    light.follow("Print summary")
    yield light


def phone(light, dark):
    yield light.load(game(*NINE_HANDS[:8])).tap("5 2")
    yield dark.load(game(*NINE_HANDS[:2])).tap(NINE_HANDS_TAPS[2]).shows(166, 162)
    yield light.tap("3 3 9").settled()
    chance = random.Random(4)
    teams = (each for each in map(partial(random_game, chance), range(40)) if each.table == (2, 2))
    yield dark.load(*teams).open("/records?period=all")


def photograph(each):
    each.page.wait_for_timeout(200)  # The sheet follows a frame after the pad.
    return base64.b64encode(each.page.screenshot()).decode()


with (
    tempfile.TemporaryDirectory() as folder,
    Server(f"sqlite:///{folder}/spades.db") as server,
    ExitStack() as stack,
):
    (fonts := Path(folder, "fonts.conf")).write_text(FONTS)
    os.environ["FONTCONFIG_FILE"] = str(fonts)
    playwright = stack.enter_context(sync_playwright())
    browser = launch(playwright)
    phones = [
        Phone(browser, server.port, color_scheme=theme, device_scale_factor=2)
        for theme in ("light", "dark")
    ]
    for screens in (one_hand, the_end, phone):
        shots = [photograph(each) for each in screens(*phones)]
        style = f"width: {SIZE['width']}px; border-radius: 20px"
        images = "".join(f'<img style="{style}" src="data:image/png;base64,{s}">' for s in shots)
        page = browser.new_page()
        page.set_content(f'<div style="{FRAME}">{images}</div>')
        page.locator("div").screenshot(path=IMAGES / f"{screens.__name__.replace('_', '-')}.png")
