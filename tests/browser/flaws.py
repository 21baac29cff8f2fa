"""What is inaccessible or clipped on a screen, at any size."""

from tests.browser.phone import SIZE

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SIZES = [(320, 568, 100), (360, 600, 100), (390, 664, 200), (664, 340, 100), (1280, 720, 100)]

# Text that runs off the screen, or out of a card or a button; parts of the table that overlap;
# keys that are off the screen; text on the table under 12 px.
CLIPPED = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility());
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  for (const box of shown(".card, button, .button, .cell, .note, .scroll, .columns"))
    if (box.scrollWidth > box.clientWidth + 2) found.push(box.outerHTML.slice(0, 90));
  const parts = shown(".table :is(.bar, #tally, .scroll, .note, #trouble, .dock)");
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
    && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  for (const a of parts) for (const b of parts)
    if (a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect()))
      found.push(`${a.id || a.className} is over ${b.id || b.className}`);
  const mayScroll = innerWidth < 360 || matchMedia("(max-width: 18em)").matches;
  const isBelow = (key) => key.getBoundingClientRect().bottom > innerHeight;
  if (!mayScroll && shown("#keys button").some(isBelow))
    found.push("a key is off the screen");
  for (const each of shown(".table *"))
    if (parseFloat(getComputedStyle(each).fontSize) < 12)
      found.push(`small: ${each.outerHTML.slice(0, 60)}`);
  return found;
}"""


def flaws_on(phone, tour):
    from axe_playwright_python.sync_playwright import Axe

    axe, page, found = Axe(), phone.page, []
    for name, _ in tour(phone):
        page.wait_for_load_state()
        phone.rest()
        # Only the colours differ in the dark.
        light = axe.run(page, options={"runOnly": WCAG_22_AA}).response["violations"]
        page.emulate_media(color_scheme="dark")
        dark = page.evaluate(
            "async () => (await axe.run({runOnly: ['color-contrast']})).violations"
        )
        found += [(name, v["id"], node["target"]) for v in light + dark for node in v["nodes"]]
        for width, height, text in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            phone.set_text_size(text)
            found += [(name, width, box) for box in page.evaluate(CLIPPED)]
        page.set_viewport_size(SIZE)
        page.emulate_media(color_scheme="light")
    return found
