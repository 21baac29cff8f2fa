"""The script's commands do what Python's do, to any game."""

import random
import shutil
from collections import Counter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from spades_score.scoring.commands import Amend, Edit, Misdeal, Stop, Undo
from spades_score.scoring.facts import facts_of, game_of
from spades_score.scoring.ledger import Ledger, apply, stacks
from spades_score.scoring.scorecard import score
from spades_score.words import rulings
from tests.twins import EVENING, SCRIPTS, any_game, any_hand, ask_node, needs_node, plain

pytestmark = needs_node
SCRIPT = Path(__file__).with_name("twin_commands.js")


def any_edit(chance, game):
    number = chance.choice([game.next_number, chance.randint(1, game.next_number)])
    was, fresh = game.hand(number), any_hand(chance, game)
    side = chance.randrange(len(was))
    ruled = replace(
        was[side],
        **chance.choice([{"adjust": 0, "note": ""}, {"adjust": -25}, {"penalty_tricks": 2}]),
    )
    now = chance.choice(
        [
            (),
            fresh,
            tuple(replace(old, bids=new.bids) for old, new in zip(was, fresh, strict=True)),
            tuple(replace(old, tricks=new.tricks) for old, new in zip(was, fresh, strict=True)),
            (*was[:side], ruled, *was[side + 1 :]),
        ]
    )
    return Edit(game.deal_numbers[number - 1] + (chance.random() < 0.05), was, now)


def any_command(chance, ledger, earlier):
    """Made on what some phone saw, which may be out of date."""
    game, deal = game_of(ledger.facts), ledger.facts["deal"]
    name, value = chance.choice([("dealer", 1), ("last_hand", 2), ("ends_at", None)])
    command = chance.choice(
        [
            *[any_edit(chance, game)] * 5,
            *[Undo(str(chance.randint(max(len(earlier) - 3, 0), len(earlier))))] * 3,
            *earlier[-2:],
            Misdeal(deal, chance.random() < 0.5),
            Stop(deal, game.stopped, chance.choice(["leader", "draw", None])),
            Amend({name: ledger.facts.get(name)}, {name: value}),
        ]
    )
    at = EVENING.replace(second=chance.randrange(2))
    return replace(
        command, id=str(len(earlier)), by=chance.choice("ab"), seen=ledger.version, at=at
    )


def play(chance):
    """A game with its commands for the script, and what Python makes of them."""
    first = score(any_game(chance))
    history, commands, answers = [Ledger(facts_of(first.game), [], 0)], [], []
    for _ in range(5):
        command = any_command(chance, chance.choice([*history[-3:], history[-1]]), commands)
        status, ledger, cause, _ = apply(history[-1], command)
        # The script leaves it to the server to refuse a hand that cannot be scored.
        if status != "refused" or (isinstance(command, Undo) and "Undo" in cause):
            history.append(ledger)
            commands.append(command)
            answers.append([status, cause])
    last = score(game_of(history[-1].facts))
    sent = [plain(each) | {"type": type(each).__name__.lower()} for each in commands]
    return {"facts": history[0].facts, "commands": sent}, {
        "answers": answers,
        "ledger": msgspec.json.decode(msgspec.json.encode(history[-1])),
        "game": plain(last.game),
        "stacks": [[step.id for step in stack] for stack in stacks(history[-1].steps)],
        "offers": plain([rulings.open_hands(last), rulings.stop_offer(first, last)]),
    }


def compared(games, scripts=SCRIPTS):
    chance = random.Random(7)
    asked, expected = zip(*(play(chance) for _ in range(games)), strict=True)
    return list(zip(ask_node(SCRIPT, asked, scripts), expected, strict=True))


def test_each_command_does_the_same_in_both_languages():
    pairs = compared(2000)
    for script, python in pairs:
        assert script == python
    answers = Counter(tuple(answer) for _, python in pairs for answer in python["answers"])
    assert answers["disputed", "another phone had the same, and took it back"] > 0
    assert min(answers["applied", ""], answers["already", ""]) > 500


def test_a_change_to_one_side_is_noticed(tmp_path):
    scripts = Path(shutil.copytree(SCRIPTS, tmp_path / "js"))
    (scripts / "package.json").write_text('{"type": "module"}')
    twin = scripts / "scoring" / "ledger.js"
    twin.write_text(twin.read_text("utf-8").replace("command.pass_deal", "false"), "utf-8")
    assert any(script != python for script, python in compared(100, scripts))
