import sys
import unicodedata

from spades_score.scoring import text


def test_signs():
    assert [text.signed(points) for points in (-1, 0, 1)] == ["−1", "0", "+1"]


def test_a_cause_becomes_a_sentence_and_keeps_its_names():
    assert text.sentence("ask McCoy") == "Ask McCoy."


def test_one_name_however_it_is_typed():
    assert text.name_key(" ZOE\u0308  B") == text.name_key("Zoë b")


def test_whatever_could_move_a_terminal_is_spelled_out():
    assert text.printable("\x1b[2J\r\n\x9b\ud800 Zoë 🂡") == r"\x1b[2J\r\n\x9b\ud800 Zoë 🂡"


def test_every_right_to_left_letter_is_fenced():
    letters = map(chr, range(sys.maxunicode))
    turning = [each for each in letters if unicodedata.bidirectional(each) in ("R", "AL", "AN")]
    assert [each for each in turning if text.isolated(each) == each] == []
    assert text.isolated("Zoë") == "Zoë"
