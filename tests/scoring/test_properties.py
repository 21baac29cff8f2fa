import json
import random
import re
import subprocess

import msgspec
import pytest
from msgspec.structs import replace

from spades_score import gamefile, reports
from spades_score.scoring.scorecard import score
from spades_score.scoring.scorer import LineKind
from spades_score.words.wording import why
from tests.servers import ROOT
from tests.twins import any_game


@pytest.fixture(scope="module")
def cards():
    chance = random.Random(13)
    return [score(any_game(chance)) for _ in range(600)]


def test_the_figures_in_a_reason_add_up_to_the_points(cards):
    """Read as a player reads it: "40 + 3 bags − 100 bag penalty" is −57."""
    sums = [
        (why(after.lines), after.total - before.total)
        for card in cards
        for number, row in enumerate(card.rows[1:])
        for before, after in zip(card.rows[number], row, strict=True)
        if len(after.lines) > 1
    ]
    assert len(sums) > 1000
    for reason, points in sums:
        terms = re.findall(r"(^−?| − | \+ )(\d+)(?!\d)", reason)
        assert sum(-int(size) if "−" in sign else int(size) for sign, size in terms) == points, (
            reason
        )


def test_swapping_the_sides_swaps_the_result(cards):
    for card in cards:
        game = card.game
        swapped = score(
            replace(game, sides=game.sides[::-1], hands=tuple(h[::-1] for h in game.hands))
        )
        assert [row[::-1] for row in swapped.rows] == list(card.rows)
        assert swapped.winner == (
            None if card.winner is None else len(game.sides) - 1 - card.winner
        )


def test_bags_are_conserved(cards):
    for card in cards:
        rules = card.game.rules
        if not (rules.bags_carry and rules.bag_limit and rules.bag_penalty):
            continue
        for side in zip(*card.rows, strict=True):
            lost = sum(
                x.points for after in side for x in after.lines if x.kind is LineKind.BAG_PENALTY
            )
            paid_for = -lost // rules.bag_penalty * rules.bag_limit
            assert side[0].bags + sum(after.new_bags for after in side) == paid_for + side[-1].bags


def test_a_game_survives_its_file(cards):
    for card in cards:
        assert gamefile.read_game(gamefile.write_game(card.game).encode()) == card


def test_what_the_first_release_could_hold_scores_as_it_did(cards, old_release, tmp_path):
    old = json.loads((ROOT / "tests/fixtures/format-1-game.json").read_text("utf-8"))["rules"]
    files = []
    for game in (card.game for card in cards):
        rules = {name: getattr(game.rules, name) for name in old}
        is_new = game.table_name == "six" or rules["preset"] in ("suicide", "whiz", "mirror")
        if not (
            is_new or rules["boston_wins"] == "bid" or "unscored" in rules["failed_nil_tricks"]
        ):
            sides = [replace(side, start_sets=0) for side in game.sides]
            kept = {"rules": rules, "sides": sides, "hands": game.hands, "stopped": game.stopped}
            files.append(tmp_path / f"{len(files)}.json")
            files[-1].write_bytes(msgspec.json.encode({"format": 1, **kept}))
    assert len(files) > 250
    then = subprocess.check_output([*old_release, "score", "--json", *files], text=True)
    now = [reports.as_json(gamefile.read_game(file.read_bytes())) for file in files]
    assert now == then.splitlines()
