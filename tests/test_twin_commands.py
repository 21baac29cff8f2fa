"""The script's commands do what Python's do, to any game."""

import random
import shutil
from collections import Counter
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from spades_score.scoring import commands, incidents
from spades_score.scoring.commands import Amend, Edit, Misdeal, Settle, Stop, Tail, Undo
from spades_score.scoring.facts import facts_of, game_of
from spades_score.scoring.ledger import Cause, Ledger, apply, stacks
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.scoring.text import name_key
from spades_score.words import causes, rulebook, rulings, screen
from tests import builders
from tests.twins import EVENING, SCRIPTS, any_game, any_hand, ask_node, needs_node, plain

pytestmark = needs_node
STAMP = ("id", "by", "seen", "at", "after_the_end")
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


def tail_of(game, first):
    deals = [deal for deal in game.deal_numbers if deal >= first]
    hands = tuple(game.hand(game.number_of(deal)) for deal in deals)
    misdeals = tuple(deal for deal in game.misdeals if deal >= first)
    return Tail(tuple(deals), hands, misdeals, game.dealer, game.last_hand, game.stopped)


def any_settle(chance, game):
    """A hand goes in, or takes another's place, and those after it are dealt anew."""
    first = chance.choice(game.deal_numbers)
    was = tail_of(game, first)
    kept = was.hands[chance.randrange(2) :] or was.hands
    hands, after = (any_hand(chance, game), *kept), was.deals[-1] + 2
    deals = tuple(range(after, after + len(hands)))
    moved = Tail(deals, hands, (after - 1,), 0, game.last_hand, None)
    return Settle(first, chance.choice([was, was, None]), chance.choice([moved, moved, was]))


def moment(card, steps, now):
    """What the screen says, and the command that each of its forms makes."""
    game, number = card.game, incidents.usual_hand(card)
    made = [
        *(incidents.renege(game, number, 1, *how) for how in [(2, 0), (None, 0), (2, True)]),
        incidents.adjustment(game, number, 0, -25, " table  talk "),
        incidents.misdeal(game, True),
        incidents.stop(game, "draw"),
        *(incidents.last_hand(game, is_last) for is_last in (True, False)),
        *(incidents.clock(game, minutes, now) for minutes in (0, 3)),
    ]
    unstamped = [{k: v for k, v in sent(each).items() if k not in STAMP} for each in made]
    return {
        "heading": screen.heading(card, now),
        "clock": screen.clock(card, now),
        "offered": [screen.offered(card, *who) for who in [(1, 0), (0, 1), (0, 0)]],
        "notices": [screen.notice(card, steps), *map(screen.change, steps)],
        "goal": rulebook.goal(game.rules),
        "stop": [*rulings.stop_offer(card, incidents.if_stopped(game)), rulings.PLAY_ON],
        "hands": rulings.open_hands(card),
        "commands": unstamped,
    }


def sent(command):
    return plain(command) | {"type": type(command).__name__.lower()}


def any_command(chance, ledger, earlier):
    """Made on what some phone saw, which may be out of date."""
    game, deal = game_of(ledger.facts), ledger.facts["deal"]
    name, value = chance.choice([("dealer", 1), ("last_hand", 2), ("ends_at", None)])
    command = chance.choice(
        [
            *[any_edit(chance, game)] * 5,
            *[Undo(str(chance.randint(max(len(earlier) - 3, 0), len(earlier))))] * 3,
            *earlier[-2:],
            any_settle(chance, game),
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
    history, made, answers = [Ledger(facts_of(first.game), [], 0)], [], []
    for _ in range(5):
        command = any_command(chance, chance.choice([*history[-3:], history[-1]]), made)
        status, ledger, code, _ = apply(history[-1], command)
        cause = causes.said(code, game_of(ledger.facts))
        # The script leaves it to the server to refuse a hand that cannot be scored.
        if not isinstance(code, GameError):
            history.append(ledger)
            made.append(command)
            answers.append([status, code, cause])
    last = score(game_of(history[-1].facts))
    now = EVENING + timedelta(seconds=chance.choice([-600, -90, 0, 1]))
    return {"facts": history[0].facts, "commands": [*map(sent, made)], "now": plain(now)}, {
        "answers": answers,
        "ledger": msgspec.json.decode(msgspec.json.encode(history[-1])),
        "game": plain(last.game),
        "stacks": [[step.id for step in stack] for stack in stacks(history[-1].steps)],
        "moment": plain(moment(last, history[-1].steps, now)),
    }


def compared(games, scripts=SCRIPTS):
    chance = random.Random(7)
    asked, expected = zip(*(play(chance) for _ in range(games)), strict=True)
    return list(zip(ask_node(SCRIPT, asked, scripts), expected, strict=True))


@pytest.mark.parametrize("games", [400, pytest.param(2000, marks=pytest.mark.slow)])
def test_each_command_does_the_same_in_both_languages(games):
    pairs = compared(games)
    for script, python in pairs:
        assert script == python
    answers = Counter(tuple(answer[:2]) for _, python in pairs for answer in python["answers"])
    assert min(answers["applied", None], answers["already", None]) > games / 4
    assert {code for _, code in answers} == {None, *Cause}


def test_both_languages_take_the_same_names_for_one():
    names = [" Ana  B ", "ana b", "STRASSE", "Straße", "STRAẞE", "ΟΔΟΣ", "οδοσ", "Sıla", "Sila"]  # noqa: RUF001
    names += ["İpek", "ipek", "Ｅｌｉ", "eli", "Zoe\u0308", "ZOË", "Zoe", "ᏣᎳᎩ", "ꮳꮃꭹ"]  # noqa: RUF001
    [keys] = ask_node(SCRIPT, [{"names": names}])
    truth = [name_key(name) for name in names]
    assert [keys.index(key) for key in keys] == [truth.index(key) for key in truth]


def test_both_languages_say_whose_bids_are_now_whose():
    played = builders.game("4+nil 4+0, 4+3 9")
    swapped = commands.amend(played, sides=builders.game(players=["cy", "Ben", "Ana", "Dee"]).sides)
    steps = apply(Ledger(facts_of(played), [], 0), swapped).ledger.steps
    said = "Saved the change to the players. Ana’s bids are now cy’s. Cy’s bids are now Ana’s."
    assert [screen.change(steps[0])] == ask_node(SCRIPT, [{"step": plain(steps[0])}]) == [said]


def test_a_change_to_one_side_is_noticed(tmp_path):
    scripts = Path(shutil.copytree(SCRIPTS, tmp_path / "js"))
    (scripts / "package.json").write_text('{"type": "module"}')
    twin = scripts / "scoring" / "ledger.js"
    twin.write_text(twin.read_text("utf-8").replace("command.pass_deal", "false"), "utf-8")
    assert any(script != python for script, python in compared(100, scripts))
