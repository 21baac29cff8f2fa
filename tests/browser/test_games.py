"""Whole games, played as people play them."""

import pytest

from spades_score import gamefile
from tests.browser.phone import expect
from tests.builders import NINE_HANDS, NINE_HANDS_TAPS, game


def test_nine_hands_by_the_pad_and_a_one_page_summary(phone):
    phone.start()
    assert phone.page.evaluate("isSecureContext") is False
    for taps in NINE_HANDS_TAPS:
        phone.tap(taps)
    phone.shows(522, 424)
    phone.says("Ana & Cy win")
    assert phone.taps == 9 * 5 + 2  # Each nil costs one more.
    phone.follow("Print summary")
    [page] = phone.printed()
    assert "Ana & Cy beat Ben & Di, 522 to 424" in page
    assert "table.test" not in page


def test_books_through_the_unbid_hand_a_blind_nil_a_bag_penalty_and_a_ten_bid(phone):
    phone.start("books").tap("8").shows(80, 50)
    phone.asks("Ben & Di bid")
    expect(phone.key(3)).to_be_disabled()
    expect(phone.key(10)).to_contain_text("200")
    phone.tap("blind nil Di 4 4")
    phone.asks("Books for Di")
    phone.tap("0 9").shows(20, 290)
    phone.says("Sandbag penalty for Ana & Cy: −100. Di made blind nil.", "#say")
    phone.tap("10 4 10").shows(220, 250)
    assert phone.taps == 1 + 7 + 3


@pytest.mark.slow
def test_a_game_to_its_end_with_javascript_off(new_phone):
    phone = new_phone(java_script_enabled=False).start()
    phone.follow("Open the plain score sheet")
    for hand in game(*NINE_HANDS).hands:
        for players, entry in zip([("Ana", "Cy"), ("Ben", "Di")], hand, strict=True):
            for place, player in enumerate(players):
                phone.page.get_by_label(f"{player} bids").select_option(str(entry.bids[place]))
                if entry.bids[place] == "nil":
                    phone.page.get_by_label(f"{player}’s").fill(str(entry.tricks[place]))
        phone.page.get_by_label("Tricks taken").first.fill(str(hand[0].won))
        phone.page.get_by_role("button", name="Save hand").click()
    phone.shows(522, 424)
    phone.says("100 nil + 50 = +150").follow("Correct hand 1")
    phone.page.get_by_label("Tricks taken").first.fill("10")
    phone.choose("Save hand 1").shows(523, 424).follow("Summary")
    phone.says("Ana & Cy beat Ben & Di")


@pytest.mark.slow
def test_friday_night_is_made_played_preselected_and_printed(phone):
    phone.open("/").follow("Make your own")
    field = phone.page.get_by_label
    phone.press(phone.page.get_by_text("More rules"))
    expect(field("Points behind to bid blind")).to_be_hidden()
    for question in ("Blind nil?", "Must a side be behind"):
        phone.press(phone.page.get_by_role("group", name=question).get_by_label("Yes").first)
    for label, value in {
        "Name": "Friday night",
        "Play to": "350",
        "A made blind nil scores": "200",
        "Points behind to bid blind": "100",
        "Bags that bring a penalty": "5",
        "The bag penalty costs": "50",
    }.items():
        field(label).fill(value)
    phone.button("Save rules").click()

    phone.start().tap("2 4 2 4 9").shows(-5, -80)
    phone.says("Bag penalty for Ana & Cy: −50.")
    expect(phone.key("blind")).to_be_hidden()
    phone.tap("2 4 2 4 8").shows(75, -39)
    expect(phone.key("blind")).to_be_hidden()
    phone.tap("4 blind nil 4 4 0 8").shows(155, 202)

    phone.follow("Friday night")
    [card] = phone.printed()
    assert "Reaching 5 bags costs 50" in card
    assert "Only a side 100 or more behind may bid blind." in card
    phone.open("/")
    expect(phone.page.get_by_role("radio", name="Friday night")).to_be_checked()


@pytest.mark.slow
def test_three_players_to_their_printed_summary(phone):
    phone.start(players=["Ana", "Ben", "Cy"], table="three")
    phone.tap("6 nil 8 0 7").shows(61, 100, 82)
    phone.tap("1 1 15")
    phone.asks("Tricks for Ana")
    phone.tap("15")
    phone.asks("Tricks for Ben")
    expect(phone.key(3)).to_be_disabled()
    phone.tap("1").shows(211, 110, 92)
    phone.tap("1 17 1 17").shows(381, 100, 82)  # With none left, nobody else is asked.
    phone.tap("12 2 3 12 2").shows(501, 120, 112)
    phone.follow("Print summary")
    [page] = phone.printed()
    assert "Ana beat Ben and Cy, 501 to 120 and 112" in page


@pytest.mark.slow
def test_a_whole_game_by_keyboard_with_each_question_and_result_announced(new_phone):
    phone = new_phone(has_touch=False, viewport={"width": 1280, "height": 720}).open("/")
    keyboard, announced = phone.page.keyboard, phone.page.get_by_role("status")

    def tab_to(target):
        for _ in range(60):
            keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {target}")

    tab_to(phone.button("Start game"))
    phone.asks("South bids")
    for key, then in [(6, "West bids"), (2, "North bids"), (7, "East bids"), (2, "Tricks for")]:
        tab_to(phone.key(key))
        expect(announced).to_contain_text(then)
    tab_to(phone.key(13))
    expect(announced).to_contain_text("Us 130, Them −40.")
    for typed, total in [("2 6 2 7 13", 260), ("6 2 7 2 13", 390)]:
        keyboard.type(typed, delay=30)
        expect(announced).to_contain_text(f"Us {total}")
    keyboard.type("1\n6 n 7 0 13", delay=30)
    expect(announced).to_contain_text("A win for Us.")
    phone.shows(520, -30)
    tab_to(phone.button("Rematch"))
    phone.shows(0, 0)


def test_two_phones_and_a_dropped_line_end_on_one_sheet(phone, second):
    second.cut().tap("4 2 3 3 9 4 2 2 3 6")
    phone.tap("4 2 3 3 9").settled()
    second.mend().poll().settled()
    phone.poll().shows(123, 11)


@pytest.mark.slow
def test_a_phone_keeps_its_hands_while_the_database_is_at_its_limit(new_phone, own_server):
    phone = new_phone(on=own_server).start().settled()
    own_server.environment["MAX_DATABASE_MB"] = "0"
    own_server.restart()
    phone.tap("4 2 3 3 9").shows(72, -50).says("reached its limit of 0 MB")
    del own_server.environment["MAX_DATABASE_MB"]
    own_server.restart()
    assert phone.poll().settled().recorded().totals == [72, -50]


@pytest.mark.slow
def test_a_file_that_is_too_large_is_refused_on_the_page_and_never_sent(phone, tmp_path):
    with (file := tmp_path / "large.json").open("wb") as large:
        large.truncate(101 * 2**20)
    page, sent = phone.open("/games/files").page, []
    page.on("request", lambda request: sent.append(request.method))
    page.locator("#file").set_input_files(file)
    phone.choose("Import").says("A file can be 50 MB at most")
    assert "POST" not in sent
    (file := tmp_path / "small.json").write_text(gamefile.write_game(game()))
    page.locator("#file").set_input_files(file)
    expect(page.get_by_text("50 MB at most")).to_be_hidden()
    phone.choose("Import").says("Added 1 game")
