"""Any rules, and any game that they can score."""

from hypothesis import strategies as st

from spades_score.scoring import play
from spades_score.scoring.game import TABLES, Entry, Game, Side
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import OPTIONS, Rules

# Narrower than the declared ranges, so that games reach their endings and never contradict.
_RANGES = {
    "win_score": (100, 600),
    "lose_score": (-400, -1),
    "hand_limit": (1, 8),
    "sets_to_lose": (1, 4),
    "sets_in_all": (1, 4),
    "first_hand_min": (1, 5),
    "min_team_bid": (0, 4),
    "max_team_bid": (8, 13),
    "tricks_per_hand": (10, 18),
    "set_at_bags": (1, 5),
    "bag_limit": (1, 12),
    "blind_min_bid": (4, 8),
}


def _values(name, option):
    if not isinstance(option.allows, tuple):
        return st.sampled_from(list(option.allows))
    low, high = _RANGES.get(name, option.allows)
    numbers = st.integers(low, min(high, 600))
    return st.none() | numbers if option.off else numbers


rule_sets = st.sampled_from(list(PRESETS.values())) | st.builds(
    Rules, **{name: _values(name, option) for name, option in OPTIONS.items()}
)
names = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=6)


def _bids(draw, game):
    rules, size = game.rules, len(game.sides[0].players)
    numbers = st.integers(0, game.tricks // size)
    nils = ["nil"] * (rules.nil_win is not None) + ["blind nil"] * (rules.blind_nil_win is not None)
    any_bid = numbers | numbers | st.sampled_from(nils) if nils else numbers
    kinds = [st.tuples(*[any_bid] * size), st.tuples(st.integers(0, game.tricks))]
    if rules.blind_min_bid:
        kinds.append(st.integers(1, game.tricks).map(lambda number: (f"blind {number}",)))
    return draw(st.one_of(kinds))


@st.composite
def hands(draw, game):
    seats, sides = len(game.players), len(game.sides)
    cuts = sorted(draw(st.integers(0, game.tricks)) for _ in range(seats - 1))
    won = [high - low for low, high in zip([0, *cuts], [*cuts, game.tricks], strict=True)]
    is_bid = draw(st.integers(0, 9)) < 9
    entries = []
    for side in range(sides):
        bids, own = _bids(draw, game) if is_bid else (), tuple(won[side::sides])
        tricks = own if Entry(bids).has_nil or draw(st.booleans()) else (sum(own),)
        struck, adjust = (draw(st.sampled_from([0] * 6 + rare)) for rare in ([3, 13], [-30, 25]))
        entries.append(Entry(bids, tricks, struck, adjust))
    return tuple(entries)


@st.composite
def games(draw, max_hands=6):
    table = draw(st.sampled_from(list(TABLES.values())))
    seated = play.seat([draw(names) for _ in range(sum(table))], len(table))
    starts = st.just(0) | st.integers(-150, 480)
    sides = tuple(Side(side.players, "", draw(starts), 0) for side in seated)
    empty = Game(draw(rule_sets), sides)
    return Game(empty.rules, sides, tuple(draw(st.lists(hands(empty), max_size=max_hands))))
