"""Any rules and any game, from a seeded random.Random, and the way to hand them to Node."""

import json
import shutil
import subprocess
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from spades_score.scoring.game import TABLES, Entry, Game, Side
from spades_score.scoring.play import orders
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import OPTIONS, Rules, RulesError

SCRIPTS = Path(__file__).parent.parent / "static" / "js"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")

NAMES = [
    *[
        "",
        "",
        " ",
        "Ana",
        "Ben ",
        "Zoë",
        "D’Arcy",
        "d'arcy",
        "Us",
        "שרה",
        "🂡" * 17,
        "W" * 39,
        "W" * 40,
    ],
    *["Christopher", "Christophe", "The Mighty Spades A", "The Mighty Spades B", "محمد " * 5],
]
NOTES = ["", "", "table talk", "שלום"]
EVENING = datetime(2026, 12, 18, 20, tzinfo=UTC)


def _any_value(chance, option):
    """Mostly as small as games reach: a few tricks, or a few hundred points."""
    if not isinstance(option.allows, tuple):
        return chance.choice(list(option.allows))
    if option.off and chance.random() < 0.4:
        return None
    low, high = option.allows
    reach = 400 if high > 1000 else chance.choice([4, 13])
    number = chance.randint(max(low, -reach), min(high, reach))
    return chance.choice([number, number, max(low, round(number, -1)), max(low, 0)])


def any_rules(chance):
    """A preset with some or all of the declared options drawn afresh."""
    while True:
        base, share = chance.choice(list(PRESETS.values())), chance.choice([0, 0.15, 0.4, 1])
        changes = {
            name: _any_value(chance, option)
            for name, option in OPTIONS.items()
            if chance.random() < share
        }
        with suppress(RulesError):
            return Rules(**vars(base) | changes)


def any_bids(chance, game, won):
    """Bids that the rules can score, often close to what each player won."""
    rules, kind = game.rules, chance.random()
    near = min(max(sum(won) + chance.randint(-3, 1), 0), game.tricks)
    if kind < 0.1 and rules.blind_min_bid:
        return (f"blind {max(near, 1)}",)
    if kind < 0.5:
        return (chance.choice([near, near, sum(won), chance.randint(0, game.tricks)]),)
    nils = ["nil"] * (rules.nil_win is not None) + ["blind nil"] * (rules.blind_nil_win is not None)
    return tuple(
        chance.choice(nils) if nils and chance.random() < 0.35 else chance.randint(own // 2, own)
        for own in won
    )


def any_hand(chance, game, is_bid=True):
    seats, sides = len(game.players), len(game.sides)
    sweep = chance.random() < 0.1
    cuts = sorted(
        chance.choice([0, game.tricks]) if sweep else chance.randint(0, game.tricks)
        for _ in range(seats - 1)
    )
    won = [high - low for low, high in pairwise([0, *cuts, game.tricks])]
    entries = []
    for side in range(sides):
        own = tuple(won[side::sides])
        bids = any_bids(chance, game, own) if is_bid else ()
        entry = Entry(bids, own if Entry(bids).has_nil or chance.random() < 0.3 else (sum(own),))
        if chance.random() < 0.15:
            struck, agreed = chance.choice([0, 1, 3, 13]), chance.choice([0, -30, 25])
            entry = replace(entry, penalty_tricks=struck, adjust=agreed, note=chance.choice(NOTES))
        if chance.random() < 0.1:
            entry = replace(entry, awarded_tricks=chance.choice([1, 3, 13]))
        entries.append(entry)
    return tuple(entries)


def _any_side(chance, size, from_paper):
    side = Side(tuple(chance.choices(NAMES, k=size)), chance.choice(["", "", "", *NAMES[-4:]]))
    if not from_paper:
        return replace(side, players=("",) * size, name="") if chance.random() < 0.2 else side
    return replace(
        side,
        start_score=chance.choice([0, 100, chance.randint(-250, 520)]),
        start_bags=chance.choice([0, 0, 3, 9, 600]),
        start_sets=chance.choice([0, 0, 1, 2]),
    )


def any_game(chance):
    """At any table, begun afresh or on paper, with misdeals, deleted hands and a last hand."""

    def sometimes(value, otherwise=None, share=0.2):
        return value if chance.random() < share else otherwise

    table, from_paper = chance.choice([(2, 2), *TABLES.values()]), chance.random() < 0.3
    game = Game(
        any_rules(chance),
        tuple(_any_side(chance, size, from_paper) for size in table),
        dealer=sometimes(chance.randrange(sum(table))),
        stopped=sometimes(chance.choice(["leader", "draw"])),
        played_on=sometimes(EVENING.date(), share=0.1),
        forfeit=sometimes(chance.randrange(len(table)), share=0.1),
        last_played=sometimes(EVENING + timedelta(minutes=chance.randint(-1, 1)), share=0.8),
        start_hands=chance.randint(0, 3) if from_paper else 0,
        last_hand=sometimes(chance.randint(1, 4)),
        ends_at=sometimes(EVENING, share=0.5),
    )
    game = replace(game, clockwise=sometimes(chance.choice(orders(game))))
    hands = tuple(
        any_hand(chance, game, is_bid=game.is_unbid(number) != (chance.random() > 0.05))
        for number in range(1, chance.randint(1, 7))
    )
    unfinished = any_hand(chance, game, is_bid=chance.random() < 0.5)
    in_play = sometimes(tuple(replace(entry, tricks=()) for entry in unfinished), (), share=0.4)
    deals = sometimes(tuple(sorted(chance.sample(range(1, 12), len(hands) + 1))), ())
    skipped = sorted(set(range(1, max(deals, default=0))) - set(deals))
    misdeals = tuple(deal for deal in skipped if chance.random() < 0.5)
    return replace(game, hands=hands, in_play=in_play, deals=deals, misdeals=misdeals)


def plain(value):
    """A value as the scripts hold it: every key is present."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(each) for each in value]
    return msgspec.to_builtins(value)


def ask_node(script, question):
    """Run a script once, with JSON in and out."""
    command = ["node", str(script)]
    done = subprocess.run(
        command, input=json.dumps(question).encode(), capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
