"""A game file as a user would write one."""

import json

DOCUMENT = {
    "format": 1,
    "rules": {"preset": "pagat", "win_score": 300},
    "sides": [
        {"players": ["Zoë", "Cy"], "start_score": 120, "start_bags": 2},
        {"players": ["Ben", "Di"]},
    ],
    "hands": [
        [{"bids": [4, 3], "tricks": [9]}, {"bids": [5], "tricks": [4]}],
        [{"bids": [3, 2], "tricks": [7], "adjust": -30}, {"bids": ["nil", 5], "tricks": [0, 6]}],
    ],
    "started": "2026-12-18T20:15:00Z",
}
TEXT = json.dumps(DOCUMENT, indent=2, ensure_ascii=False)
