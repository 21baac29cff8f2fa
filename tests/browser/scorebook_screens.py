"""A tour of a scorebook's screens, empty and then full. It yields a name at each stop."""

from msgspec.structs import replace

from tests.browser.table_screens import FULL, LONG
from tests.builders import rules


def scorebook(phone):
    for path in ("/", "/games", "/records", "/scorebook", "/games/files", "/no-such-page"):
        yield f"empty {path}", phone.open(path)
    phone.open("/").page.locator("[name=name1]").fill("Ana")
    phone.page.locator("[name=name2]").fill("Ana")
    yield "new game refused", phone.choose("Start game").says("add an initial")
    own = [rules(name=LONG[1], notes="Jokers are high. " * 29)]
    phone.load(replace(FULL, stopped="leader"), FULL, house_rules=own)
    for path in ("/", "/games", "/records?period=all", "/rules", "/scorebook", "/how-to-play"):
        yield f"full {path}", phone.open(path)
    yield (
        "a player",
        phone.open("/records?period=all")
        .press(phone.page.locator("tbody a").first)
        .says("Games won"),
    )
    yield "a season, and Rename", phone.open(f"/records?from=2020-01-01&who={LONG[3]}")
    yield "share the board", phone.open("/records/share")
    yield "board", phone.open(phone.page.locator(".copyable").get_attribute("href"))
    for page in ("compare", "books", "books/sheet", "new-york/copy"):
        yield f"/rules/{page}", phone.open(f"/rules/{page}")
    yield "more rules", phone.press(phone.page.get_by_text("More rules"))
    phone.choose("Save rules").says("Our rules")
    table = phone.start(table="teams").page.url
    phone.open(f"{table}/rules/change?bag_limit=7").choose("Change the rules").at_table()
    yield "the last game's rules", phone.open("/").says("Save to")
    yield "add a result", phone.open("/games/result")
    for name, typed in {"team0": LONG[0], "score0": "410", "score1": "380"}.items():
        phone.page.locator(f"[name={name}]").fill(typed)
    yield "a result added", phone.choose("Add result").says("Added")
