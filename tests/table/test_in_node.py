"""The table's pure state, tested by the `*.test.js` files beside this one."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from spades_score.scoring.presets import PRESETS
from tests.twins import needs_node


@needs_node
@pytest.mark.parametrize(
    ("file", "seeds"),
    [
        *((path.name, "1 6") for path in sorted(Path(__file__).parent.glob("*.test.js"))),
        pytest.param(
            "simulation.test.js", os.environ.get("SIMULATIONS", "7 200"), marks=pytest.mark.slow
        ),
    ],
)
def test_in_node(file, seeds):
    presets = json.dumps({name: vars(rules) for name, rules in PRESETS.items()})
    done = subprocess.run(
        ["node", "--test", file],
        cwd=Path(__file__).parent,
        env=os.environ | {"PRESETS": presets, "SEEDS": seeds},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
