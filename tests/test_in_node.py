"""The phone's code that needs no browser, tested by the `*.test.js` files in these folders."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from spades_score.scoring.presets import PRESETS
from spades_score.web.game.table import option_words
from tests.twins import needs_node

TESTS = Path(__file__).parent


@needs_node
@pytest.mark.parametrize(
    ("file", "seeds"),
    [
        *(
            (path.relative_to(TESTS).as_posix(), "1 8")
            for path in sorted(TESTS.glob("*/*.test.js"))
        ),
        pytest.param(
            "sync/simulation.test.js",
            os.environ.get("SIMULATIONS", "9 120"),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_in_node(file, seeds):
    presets = json.dumps({name: vars(rules) for name, rules in PRESETS.items()})
    done = subprocess.run(
        ["node", "--test", file],
        cwd=TESTS,
        env=os.environ
        | {
            "PRESETS": presets,
            "OPTION_WORDS": json.dumps(option_words()),
            "SEEDS": seeds,
            "TZ": "UTC",
        },
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
