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


def test_every_file_that_the_architecture_names_exists():
    named = set(re.findall(r"`([\w/.-]+\.(?:py|js))`", page("architecture.md")))
    folders = ("spades_score", "static", "tests")
    files = [path.as_posix() for each in folders for path in (ROOT / each).rglob("*.[pj][ys]")]
    assert len(named) > 20
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading():
    for source in [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"]\(([\w./-]*)#?([\w-]*)\)", source.read_text("utf-8")):
            target = source.parent / path if path else source
            assert target.exists(), (source.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert anchor in slugs, (source.name, path, anchor)
