"""The manual's examples and tables agree with the code."""

import json
import re

from spades_score import gamefile, reports
from spades_score.scoring.rules import OPTIONS, Rules
from tests.servers import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_example_game_file_scores_as_shown():
    file, output = re.findall(r"```json\n(.*?)```", page("game-file.md"), re.DOTALL)
    assert json.loads(reports.as_json(gamefile.read_game(file))) == json.loads(output)


def test_every_option_is_listed_with_its_label_and_default():
    rows = re.findall(r"^\| (.*?) \|.*\| `(\w+): (.*?)` \|$", page("rules.md"), re.MULTILINE)
    listed = {name: (label, json.loads(default)) for label, name, default in rows}
    assert listed == {name: (each.label, getattr(Rules, name)) for name, each in OPTIONS.items()}


def test_the_reading_order_is_as_short_as_it_says():
    files = re.findall(r"^\| \d+ \| `(.*?)`", page("architecture.md"), re.MULTILINE)
    lines = [len((ROOT / file).read_text("utf-8").splitlines()) for file in files]
    assert (len(files), sum(lines) < 1200) == (8, True)
