"""A rule set in words: one line, plain sentences, and worked examples."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spades_score.scoring.bidding import BOARD, breach
from spades_score.scoring.game import BLIND_NIL, NIL, Bid, Entry, Game
from spades_score.scoring.in_force import in_force
from spades_score.scoring.presets import NOTE_NEEDS, PRESETS
from spades_score.scoring.rules import (
    BAGS,
    BIDS,
    BIG_BIDS,
    NILS,
    OPTIONS,
    SETS,
    WINNING,
    Rules,
    differences,
)
from spades_score.scoring.scorer import TEN_BID, Standing, score_side
from spades_score.scoring.text import capital, figure, listed, quantity

_IN_BOOKS = {"trick": "book", "Trick": "Book", "bag": "sandbag", "Bag": "Sandbag"}
_TRICK_OR_BAG = re.compile(r"\b(?:[Tt]rick|[Bb]ag)(?=s?\b)")


def spoken(rules: Rules, text: str) -> str:
    """The app's own text, never a user's, in the words of this table."""
    if rules.trick_word != "books":
        return text
    return _TRICK_OR_BAG.sub(lambda word: _IN_BOOKS[word[0]], text)


def title(rules: Rules) -> str:
    """The name, which owns up to it when a preset's name covers other rules."""
    preset = PRESETS[rules.preset]
    changed = rules.name == preset.name and rules != preset and differences(rules, preset)
    return f"{rules.name}, with changes" if changed else rules.name


def notes(rules: Rules) -> str:
    """A preset's own notes follow the table's words. What a user typed stays as typed."""
    text = spoken(rules, rules.notes) if rules.notes == PRESETS[rules.preset].notes else rules.notes
    for sentence in idle_notes(rules):
        text = re.sub(f"{re.escape(sentence)} ?", "", text)
    return text.strip()


def idle_notes(rules: Rules) -> list[str]:
    """The sentences from a preset's notes that are about a rule which has been turned off."""
    noted = [sentence for sentence in NOTE_NEEDS if sentence in rules.notes]
    return [sentence for sentence in noted if getattr(rules, NOTE_NEEDS[sentence]) is None]


def setting(rules: Rules, name: str) -> str:
    """One option with its value, such as "Play to: 500"."""
    option = OPTIONS[name]
    value = option.show(getattr(rules, name))
    return spoken(rules, f"{option.label}: {value}")


def changes(before: Rules, after: Rules) -> list[str]:
    """Such as "Play to: 300 (was 500)". A figure that came or went with its rule is left out."""
    said = [
        spoken(after, f"{label}: {new} (was {old})")
        for label, (old, new) in differences(before, after).items()
        if "—" not in (old, new)
    ]
    return said if before.notes == after.notes else [*said, "Other table notes"]


def contrast(*rule_sets: Rules) -> dict[str, list[str]]:
    """Where rule sets differ, their notes too. It says books only if they all do."""
    words = next((rules for rules in rule_sets if rules.trick_word != "books"), rule_sets[0])
    rows = {
        spoken(words, label): [spoken(words, value) for value in values]
        for label, values in differences(*rule_sets).items()
    }
    noted = [notes(rules) or "—" for rules in rule_sets]
    return rows | {"Table notes": noted} if len(set(noted)) > 1 else rows


def is_only_notes(rules: Rules) -> bool:
    """Whether only its table notes tell a rule set's one line from Classic's."""
    return bool(notes(rules)) and one_line(rules) == one_line(Rules())


def goal(rules: Rules) -> str:
    if rules.win_score is not None:
        return f"to {rules.win_score}"
    if rules.hand_limit:
        return quantity(rules.hand_limit, "hand")
    return quantity(rules.minutes, "minute") if rules.minutes else "no target"


def one_line(rules: Rules) -> str:
    return " · ".join([length(rules), *highlights(rules)])


def length(r: Rules) -> str:
    """How the one line starts: the only part of it that the target changes."""
    parts = [
        capital(goal(r)),
        r.win_score and r.hand_limit and f"at most {quantity(r.hand_limit, 'hand')}",
        (r.win_score or r.hand_limit) and r.minutes and f"at most {quantity(r.minutes, 'minute')}",
    ]
    return " · ".join(str(part) for part in parts if part)


def highlights(rules: Rules) -> list[str]:
    """The rest of the one line."""
    r = in_force(rules)
    blind_nil = "except blind nil" if r.nil_win is None else "blind nil"
    parts = [
        r.lose_score is not None and f"out at {figure(r.lose_score)}",
        _sets(r) and f"out on {_sets(r)}",
        r.bidding == "team" and "team bids",
        r.min_team_bid and (f"board is {BOARD}" if _has_board(r) else f"minimum {r.min_team_bid}"),
        r.max_team_bid and f"maximum {r.max_team_bid}",
        {"short": "sets cost 10 a trick short", "none": "sets cost nothing"}.get(r.set_cost),
        r.set_at_bags and f"{r.set_at_bags} over is a set",
        r.set_at_double and "twice the bid is a set",
        r.bag_limit == 1 and f"every bag costs {r.bag_penalty}",
        r.bag_limit and r.bag_limit > 1 and f"{r.bag_limit} bags cost {r.bag_penalty}",
        r.bag_points < 0 and f"{figure(r.bag_points)} a bag",
        "no nil" if r.nil_win is None else f"nil {r.nil_win}",
        r.blind_nil_win is not None and f"{blind_nil} {r.blind_nil_win}",
        r.nil_required and "one partner bids nil",
        r.double_nil_win is not None and f"double nil {r.double_nil_win}",
        r.blind_min_bid and f"blind {r.blind_min_bid}",
        r.blind_deficit and f"blind when {r.blind_deficit} behind",
        r.ten_bid_win and f"10 for {r.ten_bid_win}{' and up' if r.ten_bid_grows else ''}",
        r.boston_bid_win and f"a bid Boston {r.boston_bid_win}",
        r.first_hand_unbid and "no bids in hand 1",
        r.first_hand_min and f"out under {r.first_hand_min} in hand 1",
        r.boston_wins != "never" and f"a {'bid ' if r.boston_wins == 'bid' else ''}Boston wins",
        r.tricks_per_hand and f"{r.tricks_per_hand} tricks",
    ]
    return [spoken(r, str(part)) for part in parts if part]


def _has_board(r: Rules) -> bool:
    return r.min_team_bid == BOARD and r.trick_word == "books"


def _sets(r: Rules) -> str:
    """Such as "2 sets in a row or 3 in all". Empty where sets put nobody out."""
    limits = [limit for limit in (r.sets_to_lose, r.sets_in_all) if limit]
    if not (r.sets_to_lose and r.sets_in_a_row and 1 < r.sets_to_lose <= min(limits)):
        return quantity(min(limits), "set") if limits else ""
    in_all = f" or {r.sets_in_all} in all" if r.sets_in_all else ""
    return f"{r.sets_to_lose} sets in a row{in_all}"


def rules_of(game: Game) -> dict[str, list[str]]:
    """The sentences that are true of one game, at its table and from its start, by topic."""
    rules, partners, sides = in_force(game.rules, game.table), game.has_partners, len(game.sides)
    is_unbid = game.is_unbid(1)
    topics = {
        WINNING: _winning(rules, partners, sides, is_unbid),
        BIDS: _bidding(rules, partners, sides, is_unbid),
        BAGS: _bags(rules),
        SETS: _set_rules(rules),
        NILS: _nils(rules, partners),
        "Blind bids": _blind(rules),
        BIG_BIDS: _big_bids(rules),
    }
    said = {spoken(rules, topic): [spoken(rules, s) for s in topics[topic]] for topic in topics}
    return {topic: each for topic, each in said.items() if each}


def _winning(r: Rules, partners: bool, sides: int, is_unbid: bool) -> Iterator[str]:
    if r.win_score is not None:
        yield f"First to {r.win_score} wins."
    if r.hand_limit:
        yield f"The leader wins after {quantity(r.hand_limit, 'hand')}."
    if r.minutes:
        yield f"After {quantity(r.minutes, 'minute')}, the hand in play is the last."
    if not (r.win_score or r.hand_limit or r.minutes):
        yield "There is no target: stop when you like."
    if r.lose_score is not None:
        yield f"A side at {figure(r.lose_score)} is out."
    if sides > 2 and (r.lose_score is not None or _sets(r) or (is_unbid and r.first_hand_min)):
        one = "team" if partners else "player"
        yield f"One {one} going out ends the game for all: the highest of the rest wins."
        yield "If they are level, play goes on."


def _bidding(r: Rules, partners: bool, sides: int, is_unbid: bool) -> Iterator[str]:
    if r.tricks_per_hand or sides == 3:
        yield f"A hand has {r.tricks_per_hand or 17} tricks."
    if partners and not r.nil_required:
        yield "Each team makes one bid." if r.bidding == "team" else "Partners’ bids are added."
    if r.min_team_bid:
        yield f"A side bids at least {r.min_team_bid}{', which is board' if _has_board(r) else ''}."
    if r.max_team_bid:
        yield f"A side bids at most {r.max_team_bid}."
    if r.zero_bid and not r.min_team_bid:
        yield "A plain 0, which is not nil, may be bid."
    elif r.zero_bid:
        least = r.min_team_bid
        yield f"A player may bid 0, which is not nil, only if their partner bids at least {least}."
    yield "A made bid scores 10 a trick."
    if not r.has_bags and r.set_at_bags != 1:
        yield "Tricks over the bid score nothing."
    if is_unbid:
        yield "Hand 1 has no bids, and each trick scores 10."
    if is_unbid and r.first_hand_min:
        yield f"A side that takes fewer than {r.first_hand_min} in it is out."


def _bags(r: Rules) -> Iterator[str]:
    if not r.has_bags:
        return
    worth = f"costs {-r.bag_points}" if r.bag_points < 0 else f"scores {r.bag_points or 'nothing'}"
    yield f"A trick over the bid is a bag, and {worth}."
    if r.bag_limit:
        rest = "any more carry over" if r.bags_carry else "the count starts again at 0"
        yield f"Reaching {quantity(r.bag_limit, 'bag')} costs {r.bag_penalty}, and {rest}."


def _set_rules(r: Rules) -> Iterator[str]:
    cost = {"bid": "10 a trick bid", "short": "10 a trick short", "none": "nothing"}[r.set_cost]
    yield f"A missed bid is a set, and costs {cost}."
    if r.set_at_bags:
        yield f"Going {r.set_at_bags} or more over the bid is a set{_spared(r)}."
    if r.set_at_double:
        yield f"Taking twice the bid, or more, is a set{_spared(r)}."
    if _sets(r):
        yield f"A side is out after {_sets(r)}."


def _spared(r: Rules) -> str:
    """The bids that are never set for taking too many tricks."""
    is_played = {"a blind bid": r.blind_min_bid, "a bid of 10 or more": r.ten_bid_win is not None}
    bids = [bid for bid in is_played if is_played[bid]]
    return f", except on {listed(bids, 'or')}" if bids else ""


def _nils(r: Rules, partners: bool) -> Iterator[str]:
    if r.nil_win is not None:
        yield f"Nil {_wins_or_loses(r.nil_win, r.nil_loss)}."
    if r.nil_required:
        yield "One partner on each side must bid nil, and only one."
    if r.double_nil_win is not None:
        loss = r.double_nil_loss or "nothing"
        yield f"Two partners’ nils win {r.double_nil_win} together, or lose {loss} if either fails."
    if r.blind_nil_win is not None:
        yield f"Blind nil {_wins_or_loses(r.blind_nil_win, r.blind_nil_loss)}."
    if not r.has_nil:
        yield "There is no nil."
    else:
        yield f"A failed nil’s tricks {_failed_nil(r, partners)}."


def _wins_or_loses(win: int, loss: int) -> str:
    return f"wins or loses {win}" if win == loss else f"wins {win} or loses {loss}"


def _failed_nil(r: Rules, partners: bool) -> str:
    if partners and r.failed_nil_tricks == "help":
        return "count toward the partner’s bid"
    if r.failed_nil_tricks == "ignored" or not r.has_bags:
        return "count for nothing"
    bags = "bags that score nothing" if r.failed_nil_tricks == "unscored bags" else "bags"
    return f"are {bags}, and do not help the partner" if partners else f"are {bags}"


def _blind(r: Rules) -> Iterator[str]:
    if r.blind_min_bid:
        yield f"A blind bid of {max(r.blind_min_bid, r.min_team_bid)} or more scores double."
    if r.blind_min_bid and r.set_cost != "none":
        yield f"Missing it costs {'double' if r.blind_loss_doubled else 'the same as any set'}."
    if r.blind_deficit:
        yield f"Only a side {r.blind_deficit} or more behind may bid blind."


def _big_bids(r: Rules) -> Iterator[str]:
    if r.ten_bid_win is not None:
        more = ", and 10 more for each trick bid past ten" if r.ten_bid_grows else ""
        loss = "" if r.ten_bid_loss is None else f"; missing it costs {r.ten_bid_loss}"
        yield f"A made bid of 10 or more scores at least {r.ten_bid_win}{more}{loss}."
    if r.boston_bid_win is not None:
        yield f"A made bid of every trick scores at least {r.boston_bid_win}."
    if r.boston_wins == "bid":
        yield "Bidding and taking every trick wins the game."
    elif r.boston_wins != "never":
        condition = " on a bid of 10 or more" if r.boston_wins == "ten_bid" else ""
        yield f"Taking every trick{condition} wins the game."


class Example(NamedTuple):
    story: str
    entry: Entry
    result: Standing


class _Story(NamedTuple):
    text: str
    entry: Entry
    bags: int = 0  # Held before the hand.


def examples(game: Game) -> list[Example]:
    """A hand for each rule that scores, if it could be entered, as the scorer scores it."""
    rules, tricks, partners = game.rules, game.tricks, game.has_partners
    playable = in_force(rules, game.table)
    bid = max(rules.min_team_bid, min(5, rules.max_team_bid or tricks, tricks - 1))
    stories = [
        _Story(f"Take {bid} in the first hand", Entry((), (bid,))),
        *_bid_stories(playable, bid, tricks),
        *_nil_stories(playable, bid, partners),
    ]
    return [
        Example(spoken(rules, text), entry, score_side(rules, entry, Standing(bags=bags), tricks))
        for text, entry, bags in dict.fromkeys(stories)
        if entry.won <= tricks
        and not breach(game, 2 if entry.bids else 1, entry, behind=rules.blind_deficit)
    ]


def _alone(bid: Bid, won: int) -> _Story:
    took = "none" if bid in (NIL, BLIND_NIL) and not won else won
    return _Story(f"Bid {bid}, take {took}", Entry((bid,), (won,)))


def _beside_nil(nil: Bid, nil_won: int, bid: int, won: int) -> _Story:
    text = f"{_alone(nil, nil_won).text}; partner bids {bid}, takes {won}"
    return _Story(text, Entry((nil, bid), (nil_won, won)))


def _bid_stories(r: Rules, bid: int, tricks: int) -> Iterator[_Story]:
    def plain(bid: int, won: int) -> _Story:
        return _beside_nil(NIL, 0, bid, won) if r.nil_required else _alone(bid, won)

    too_many = {bid + (r.set_at_bags or 0), 2 * bid if r.set_at_double else bid}
    for won in sorted({bid, bid + 2, max(bid - 2, 0), *too_many}):
        yield plain(bid, won)
    if r.bag_limit and r.bag_limit > 1:
        text, entry, _ = plain(bid, bid + 1)
        yield _Story(f"{text}, holding {quantity(r.bag_limit - 1, 'bag')}", entry, r.bag_limit - 1)
    if r.ten_bid_win is not None:
        yield from (plain(TEN_BID, won) for won in (TEN_BID, TEN_BID - 1))
        if r.ten_bid_grows:
            yield plain(TEN_BID + 1, TEN_BID + 1)
    if r.boston_bid_win is not None:
        yield plain(tricks, tricks)
    if r.blind_min_bid:
        blind = max(r.blind_min_bid, r.min_team_bid)
        yield from (_alone(f"blind {blind}", won) for won in (blind, blind - 1))


def _nil_stories(r: Rules, bid: int, partners: bool) -> Iterator[_Story]:
    for nil in [NIL] * (r.nil_win is not None) + [BLIND_NIL] * (r.blind_nil_win is not None):
        for won in (0, 1):
            yield _beside_nil(nil, won, bid, bid - won) if partners else _alone(nil, won)
    if r.double_nil_win is not None:
        yield _Story("Both partners bid nil, and take none", Entry((NIL, NIL), (0, 0)))
        yield _Story("Both partners bid nil, and one takes 1", Entry((NIL, NIL), (0, 1)))


def sheet_columns(rules: Rules) -> dict[str, str]:
    """Each side's columns on paper, with their headings."""
    bags = {"bags": spoken(rules, "Bags")} if rules.has_bags else {}
    named = {"bids": "Bid", "took": "Took", "why": "Why", "points": "Points"}
    return named | bags | {"total": "Total"}
