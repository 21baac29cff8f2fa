import json
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_score import gamefile
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import OPTIONS
from tests.builders import game, rules
from tests.documents import DOCUMENT, TEXT


def changed(**fields):
    return json.dumps(DOCUMENT | fields)


def refusal(data):
    with pytest.raises(GameError) as caught:
        list(gamefile.read_file(data.encode() if isinstance(data, str) else data).cards)
    return str(caught.value)


def test_a_file_is_scored_by_its_preset_and_its_own_options():
    card = gamefile.read_game(TEXT)
    assert (card.totals, card.game.rules) == ([214, 101], rules("pagat", win_score=300))


def test_rules_with_an_empty_name_take_their_presets():
    assert gamefile.read_game(changed(rules={"name": ""})).game.rules.name == "Classic"


@pytest.mark.parametrize(
    ("given_rules", "released_id"),
    [
        ({"preset": "classic"}, "55caa35e92f89e6cf12155"),
        ({"preset": "books"}, "ec3775ac7de642b71ca282"),
        ({"preset": "pagat"}, "bdabdfe3878abc005453d2"),
        ({"preset": "beginner"}, "e6a6cc622a2430b56381c9"),
        ({"preset": "new-york"}, "973f752efda20cf2050976"),
        ({"preset": "blind-seven"}, "9e893ea4918b2a1d38b818"),
        ({"preset": "cookout"}, "37d88ce45f33962cdbf4e0"),
        ({"preset": "tournament"}, "ce976c570a7c0f12a41c9c"),
        ({"preset": "books", "name": "Ours", "win_score": None}, "2e05498f9d4314622835b8"),
    ],
)
def test_a_file_with_no_id_gets_the_one_that_the_first_release_gave_it(given_rules, released_id):
    """The ids were computed by c37e72a itself."""
    file = changed(rules=given_rules, hands=DOCUMENT["hands"][:1])
    assert next(gamefile.read_file(file.encode()).cards).game.id == released_id


def test_the_end_of_the_clock_is_read_like_any_other_time():
    ends_at = gamefile.read_game(changed(ends_at="2026-12-18T16:00:00-05:00")).game.ends_at
    assert ends_at.isoformat() == "2026-12-18T21:00:00+00:00"
    assert "ends_at: the time needs its zone" in refusal(changed(ends_at="2026-12-18T16:00:00"))


def test_an_export_spells_out_every_option_and_every_list():
    written = json.loads(gamefile.write_game(game("- 8, - 5")))
    assert set(written["rules"]) == {*OPTIONS, "preset", "name", "notes"}
    assert written["hands"] == [[{"bids": [], "tricks": [8]}, {"bids": [], "tricks": [5]}]]
    assert json.loads(gamefile.write_game(game()))["hands"] == []


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        f"\n\n{TEXT}\n\n".encode(),
        TEXT.replace('"nil"', '" NIL"').replace("pagat", "Pagat").encode(),
        TEXT.replace("20:15:00Z", "15:15:00-05:00").encode(),
    ],
    ids=["byte-order mark", "UTF-16", "Windows line ends", "empty lines", "case", "time zone"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert gamefile.read_game(saved) == gamefile.read_game(TEXT)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "the file is empty"),
        ("[]", "this is not a game file"),
        ("{}", 'it needs "format": 1'),
        ('{"format": 1,}', "not valid JSON"),
        (TEXT.encode("cp1252"), "save the file as UTF-8"),
        ('{"hands":' + "[" * 100_000, "nested too deeply"),
        ('{"format": 1' + "0" * 5000 + "}", "out of range"),
        ('{"format": 1, "hands": [], "hands": []}', "the key 'hands' is given twice"),
        (TEXT.replace('"tricks"', '"bids": [1], "tricks"', 1), "the key 'bids' is given twice"),
        (
            '{"rules": {"name": "A"}, "sides": [{"name": "B"}], "sides": []}',
            "the key 'sides' is given twice",
        ),
        (changed(format=2, novelty=1), "format 2 is from a newer Spades Score"),
        (changed(format=True), "format: expected a whole number, got true or false"),
        (changed(colour="red"), "unknown key `colour`"),
        (changed(rules={"win_scor": 1}), "rules: unknown option 'win_scor'"),
        (changed(rules={"preset": "texas"}), "rules: unknown preset 'texas': use classic, books"),
        (changed(rules={"win_score": "300"}), "rules, win_score: expected a whole number or null"),
        (changed(rules={"bag_points": 5}), "rules: bag_points: use a number from −10 to 1"),
        (changed(sides=[{"players": "Ana"}]), "side 1, players: expected a list, got text"),
        (changed(sides=[{"players": ["\ud800"]}] * 2), "not valid JSON"),
        (changed(hands=[[{}, {"trick": [1]}]]), "hand 1, side 2: unknown key `trick`"),
        (changed(hands=[[{"bids": [True]}]]), "hand 1, side 1, bids: expected a whole number or a"),
        (changed(started="12/11/2026"), "started: write a time as 2026-12-18T20:15:00Z"),
        (changed(started="2026-12-18T20:15:00"), "started: the time needs its zone"),
        (changed(started="0001-01-01T00:00:00+05:00"), "started: use a year from 1900"),
        (changed(started="1900-01-01T00:00:00+14:00"), "started: use a year from 1900"),
        (changed(id="a b"), "id: use up to 64 letters"),
        (TEXT[:200], "not valid JSON: the file is cut short"),
        (
            TEXT.replace('"pagat"', "pagat"),
            "not valid JSON: invalid character (line 4, near column 15)",
        ),
        (f"```json\n{TEXT}\n```", "JSON and begins with {, not '```json"),
        ("game,rules\r\n1,Classic".encode("utf-8-sig"), "CSV, which cannot be imported: use a"),
        ("game;règles\r\n1;Classic".encode("cp1252"), "CSV, which cannot be imported"),
        ("game\trules".encode("utf-16"), "CSV, which cannot be imported"),
        ('{"format": 1, "games": [{}], "games": []}', "the key 'games' is given twice"),
        ('{"format": 1, "games": {}}', "games: expected a list, got an object"),
        ('{"format": 1, "games": [7]}', "games: expected an object, got a whole number"),
        (b" " * (50 * 2**20 + 1), "a file can be 50 MB at most"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_file_gets_a_message_that_names_the_cause(data, message):
    assert message in refusal(data)


def test_a_bad_scorebook_names_the_game_the_hand_and_the_cause():
    bad = DOCUMENT | {"hands": [[{"bids": [4], "tricks": [9]}, {"bids": [5], "tricks": [5]}]]}
    message = refusal(json.dumps({"format": 1, "games": [DOCUMENT, bad]}))
    assert message.startswith("game 2, hand 1: the tricks add up to 14, not 13")
    house_rules = json.dumps({"format": 1, "games": [], "house_rules": [{"nil": 1}]})
    assert refusal(house_rules).startswith("rule set 1, rules: unknown option")


def test_a_broken_escape_in_one_game_is_named():
    for fields in [{"sides": [{"players": ["\ud800"]}] * 2}, {"\ud800 in a key": 1}]:
        with pytest.raises(GameError, match=r"not valid JSON: .* \(line 1, near column"):
            gamefile.read_game(changed(**fields))


def test_a_note_that_looks_like_a_key_is_no_repeat():
    note = '"hands": [], "notes":'
    assert gamefile.read_game(changed(rules={"notes": note})).game.rules.notes == note


@pytest.mark.parametrize(("key", "limit"), [("games", 10_000), ("house_rules", 50)])
def test_a_file_may_hold_exactly_as_many_as_a_scorebook(key, limit):
    assert gamefile.read_file(json.dumps({"format": 1, "games": [], key: [{}] * limit}).encode())
    too_many = json.dumps({"format": 1, "games": [], key: [{}] * (limit + 1)})
    assert f"a scorebook holds {limit:,}" in refusal(too_many)


@pytest.mark.parametrize(
    ("opening", "item", "closing", "message"),
    [
        ('"games": [', "{}", "]", "games: a scorebook holds 10,000 games, and this has more"),
        ('"hands": [', "[]", "]", "a game can have 200 hands and take 5 MB at most"),
        ('"games": [{"hands": [', "[]", "]}]", "game 1, a game can have 200 hands and take 5 MB"),
    ],
)
def test_millions_of_items_are_refused_without_being_built(opening, item, closing, message):
    data = f'{{"format": 1, {opening}{",".join([item] * 2_000_000)}{closing}}}'.encode()
    tracemalloc.start()
    try:
        assert refusal(data).startswith(message)
        assert tracemalloc.get_traced_memory()[1] < 5 * len(data)  # Built, they take 20 times.
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hands": DOCUMENT["hands"] * 101}, "game 2, a game can have 200 hands"),
        ({"sides": [{"players": ["x" * 41]}] * 2}, "game 2, side 1: a name can have 40"),
        ({"rules": {"notes": "x" * 501}}, "game 2, rules: notes: a note can have 500"),
    ],
)
def test_a_limit_is_checked_before_any_game_is_asked_for(fields, message):
    data = json.dumps({"format": 1, "games": [DOCUMENT, DOCUMENT | fields]})
    with pytest.raises(GameError, match=message):
        gamefile.read_file(data.encode())


def test_the_largest_game_is_within_the_limit_however_it_is_escaped():
    for letter in "[🂡":
        entry = {"bids": [3], "tricks": [3], "note": letter * 500}
        hands = [[entry, entry, entry, entry | {"tricks": [4]}]] * 200
        file = changed(sides=[{"players": [name]} for name in "ABCD"], hands=hands)
        [card] = gamefile.read_file(file.encode()).cards
        assert card.game.hands[-1][-1].note == letter * 500


def test_blank_space_does_not_count_against_a_game():
    padded = TEXT.replace("{", "{" + " " * gamefile.MAX_GAME_BYTES, 1)
    assert gamefile.read_game(padded) == gamefile.read_game(TEXT)


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@st.composite
def damaged_values(draw):
    document = json.loads(gamefile.write_scorebook([gamefile.read_game(TEXT).game], [rules()]))
    parent, key = draw(st.sampled_from(list(_places(document))))
    parent[key] = draw(any_json | st.integers(0, 13))
    return json.dumps(document).encode()


@st.composite
def damaged_bytes(draw):
    data, at = TEXT.encode(), draw(st.integers(0, len(TEXT)))
    return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 4)) :]


def _lost(given, kept):
    """Whether anything in a file is missing from its export, which leaves out what is empty."""
    if isinstance(given, dict):
        return any(_lost(part, kept[key]) if key in kept else part for key, part in given.items())
    if isinstance(given, list):
        return len(given) != len(kept) or any(map(_lost, given, kept))
    # Words are put in lower case and times in UTC.
    return type(given) is not type(kept) or (not isinstance(given, str) and given != kept)


@pytest.mark.parametrize("files", [damaged_bytes(), damaged_values()], ids=["bytes", "values"])
def test_a_damaged_file_is_read_whole_or_refused_in_plain_words(files):
    read, messages = [], []

    @given(files)
    def check(data):
        try:
            read.append(list(gamefile.read_file(data).cards))
        except GameError as error:
            messages.append(str(error))
            return
        document = json.loads(data)
        for given_game, card in zip(document.get("games", [document]), read[-1], strict=True):
            assert not _lost(given_game, json.loads(gamefile.write_game(card.game)))
            assert gamefile.read_game(gamefile.write_game(card.game)) == card

    check()
    assert min(len(read), len(messages)) > 0
    jargon = r"`\$|`(int|str|array|object)\b|\(byte "
    assert [text for text in messages if len(text) > 300 or re.search(jargon, text)] == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"played_on": "20/11/2026"}, "played_on: write a date as 2026-11-20"),
        ({"played_on": "0026-11-20"}, "played_on: use a year from 1900 to 2999"),
        ({"played_on": 2026}, "played_on: expected a date such as 2026-11-20, got a whole number"),
        ({"clockwise": 1}, "clockwise: expected a list, got a whole number"),
    ],
)
def test_a_bad_date_or_order_of_seats_is_named(keys, message):
    with pytest.raises(GameError, match=message):
        gamefile.read_game(json.dumps(DOCUMENT | keys))


def test_a_file_that_names_only_whiz_keeps_the_id_that_the_fourth_release_gave_it():
    document = {"format": 1, "rules": {"preset": "whiz"}, "sides": [{"players": [n]} for n in "AB"]}
    [card] = gamefile.read_file(json.dumps(document).encode()).cards
    assert card.game.id == "cea37f27f62137900343d9"
