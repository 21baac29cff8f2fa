"""The script seats the next game, and tells of the night, as Python does."""

import random
import shutil
from pathlib import Path

import pytest
from msgspec.structs import asdict

from spades_score.scoring import play
from spades_score.scoring.scorecard import score
from spades_score.words import tonight
from tests.twins import SCRIPTS, any_game, ask_node, needs_node, plain

pytestmark = needs_node
SCRIPT = Path(__file__).with_name("twin_night.js")
BEGUN_WITH = ("rules", "sides", "dealer", "clockwise")


def any_night(chance):
    """A game, and a night in which some of its sides come round again."""
    cards = [score(any_game(chance)) for _ in range(3)]
    night, place = [], chance.choice([0, 0, 1])
    for number, card in enumerate(chance.choices(cards, k=chance.randint(1, 5))):
        result = asdict(tonight.result_of(card))
        result["winner"] = chance.choice([None, *range(len(card.totals))])
        state = {"hands": chance.randrange(5), "is_over": chance.random() < 0.6}
        state |= {"is_dated": chance.random() < 0.1, "place": place}
        night.append(tonight.Played(**result, **state, uid=f"{number}", key="", version=0))
        place += chance.random() < 0.3
    return cards[0], night, chance.choice([None, chance.choice(night).uid])


def truth(card, night, latest):
    def begun(games):
        return [{name: getattr(game, name) for name in BEGUN_WITH} for game in games]

    game = card.game
    return {
        "seats": begun([play.rematch(game), *(play.winners_stay(game, s) for s in (0, 1, None))]),
        "swaps": begun(play.swaps(game)),
        "result": tonight.result_of(card),
        "summaries": [tonight.summary(night, this) for this in night],
        "elsewhere": [tonight.elsewhere(night, this, latest) for this in night],
    }


def check_twins(scripts=SCRIPTS):
    chance = random.Random(1)
    cases = [any_night(chance) for _ in range(300)]
    asked = [{"game": card.game, "night": night, "latest": uid} for card, night, uid in cases]
    for case, answer in zip(cases, ask_node(SCRIPT, plain(asked), scripts), strict=True):
        assert answer == plain(truth(*case)), "the twins differ"


def test_the_twins_agree():
    check_twins()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("scoring/play.js", "clockwise: game.clockwise", "clockwise: null"),
        ("scoring/play.js", "[names, ...ways.slice(0, i)]", "[names]"),
        ("words/tonight.js", " && !game.is_dated", ""),
        ("words/tonight.js", "isWhole && !others.length", "isWhole"),
        ("words/tonight.js", "WELL_AHEAD = 3", "WELL_AHEAD = 2"),
    ],
)
def test_a_twin_that_drifts_is_caught(tmp_path, file, old, new):
    scripts = shutil.copytree(SCRIPTS, tmp_path / "js")
    source = (scripts / file).read_text(encoding="utf-8")
    assert old in source
    (scripts / file).write_text(source.replace(old, new), encoding="utf-8")
    with pytest.raises(AssertionError, match="the twins differ"):
        check_twins(scripts)
