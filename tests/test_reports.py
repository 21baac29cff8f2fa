import csv
import io
from datetime import date

import pytest
from msgspec.structs import replace

from spades_score import reports
from spades_score.scoring.scorecard import score
from tests.builders import NINE_HANDS, card, entry, game


def rows(*cards):
    data = reports.as_csv(cards)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_spreadsheet_has_a_row_a_side_a_hand():
    table = rows(card(*NINE_HANDS, players=["Zoë", "Ben", "Cy", "Di"]), card("- 8, - 5"))
    assert len(table) == 20
    assert table[0]["side"] == "Zoë & Cy"
    assert list(table[1].values())[3:-2] == (
        ["1", "Ben & Di", "Ben & Di", "2+3", "5", "4", "0", "0", "-50", "-50", "0", "set", "lost"]
    )
    assert (table[-1]["game"], table[-1]["result"]) == ("2", "unfinished")


def test_a_result_from_paper_has_a_row_a_side_under_its_date():
    result = replace(game(start=[510, -30]), stopped="leader", played_on=date(2026, 11, 20))
    told = [
        [row[key] for key in ("started_utc", "hand", "total", "why", "result")]
        for row in rows(score(result), card(start=[30]))
    ]
    assert told == [
        ["2026-11-20", "", "510", "from paper", "won"],
        ["2026-11-20", "", "-30", "from paper", "lost"],
    ]


def test_a_continued_games_hands_have_the_sheets_numbers():
    continued = score(replace(game("7 7, 6 6", start=[100, 50]), start_hands=5))
    assert [(row["hand"], row["total"]) for row in rows(continued)] == [("6", "170"), ("6", "110")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_name_never_becomes_a_formula(name):
    first = rows(card("7 7, 6 6", players=[name, 'Ben "B", Jr'], name=name))
    assert first[0]["side"] == first[0]["players"] == first[0]["rules"] == f"'{name}"
    assert first[1]["side"] == 'Ben "B", Jr'


def test_the_sheet_shows_flags_and_hands_past_the_end():
    sheet = reports.as_sheet(card("0+7 7, 6 6", "4 4, 9 9", win_score=70))
    assert "[flagged: These rules have no plain 0 bid.]" in sheet
    assert "After the end: not counted" in sheet.partition("Hand 2")[2]


@pytest.mark.parametrize("control", ["\n", "\t", "\u2028", "\u202e", "\u2066"])
def test_a_note_cannot_forge_a_line_of_the_sheet(control):
    plain, forged = (
        reports.as_sheet(card((entry("7 7", note=f"late{gap}Hand 2"), entry("6 6"))))
        for gap in (" ", control)
    )
    assert forged == plain.replace("late Hand 2", f"late{ascii(control)[1:-1]}Hand 2")


def test_a_name_cannot_turn_the_sheet_around():
    sheet = reports.as_sheet(card("7 7, 6 6", players=["\u202eAna", "שרה"], name="a\u2029b"))
    assert all(line.isprintable() for line in sheet.split("\n"))
    assert "\\u202eAna leads שרה, 70 to 60" in sheet


def test_a_name_lines_up_however_its_accent_was_saved():
    sheets = [reports.as_sheet(card("7 7, 6 6", players=[n, "B"])) for n in ("Zoë", "Zoe\u0308")]
    assert sheets[0].partition("Hand 1")[2] == sheets[1].partition("Hand 1")[2]


def test_the_result_for_a_chat():
    assert reports.as_chat(card(*NINE_HANDS)).splitlines() == [
        "♠ Ana & Cy beat Ben & Di, 522 to 424",
        "From 122 behind, in 9 hands",
        "Classic",
    ]
