"""Scoring game files, with no server or database."""

import sys
from argparse import Namespace

from spades_score import gamefile, reports
from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import printable


def run(args: Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            with path.open("rb") as file:
                card = gamefile.read_game(file.read(gamefile.MAX_FILE_BYTES + 1))
        except (OSError, GameError) as error:
            print(printable(f"{path}: {getattr(error, 'strerror', error)}"), file=sys.stderr)
            status = 1
        else:
            heading = f"{printable(str(path))}\n" if len(args.files) > 1 else ""
            print(reports.as_json(card) if args.json else heading + reports.as_sheet(card))
    return status
