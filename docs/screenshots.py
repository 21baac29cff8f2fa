"""`make screenshots`: retakes the README's picture from the running app."""

import base64
import os
import random
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.phone import SIZE, Phone, launch
from tests.builders import NINE_HANDS, game
from tests.random_games import random_game
from tests.servers import Server

PICTURE = Path(__file__).parent / "images" / "phone.png"
# Chromium on Linux would fall back on a face that no phone has.
FONTS = """<fontconfig><include>/etc/fonts/fonts.conf</include><match>
<edit name="family" mode="prepend" binding="strong"><string>Inter</string></edit>
</match></fontconfig>"""
FRAME = "display: flex; gap: 16px; width: max-content; padding: 16px; background: #8a8d96"


def screens(light, dark):
    yield light.load(game(*NINE_HANDS[:8])).tap("5 2")
    yield dark.load(game(*NINE_HANDS[:5])).tap("3 3 3 1").says("spare")
    yield light.tap("3 3 9").settled()
    chance = random.Random(4)
    teams = (each for each in map(partial(random_game, chance), range(40)) if each.table == (2, 2))
    yield dark.load(*teams).open("/records?period=all")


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
    shots = [base64.b64encode(phone.page.screenshot()).decode() for phone in screens(*phones)]
    style = f"width: {SIZE['width']}px; border-radius: 20px"
    images = "".join(f'<img style="{style}" src="data:image/png;base64,{s}">' for s in shots)
    page = browser.new_page()
    page.set_content(f'<div style="{FRAME}">{images}</div>')
    page.locator("div").screenshot(path=PICTURE)
