"""Who sits where, who deals, and what each side starts from."""

from collections.abc import Sequence
from typing import Any

from wtforms import SelectField

from spades_score.scoring import play
from spades_score.scoring.endings import out_on_starting_sets
from spades_score.scoring.game import Game, Side
from spades_score.scoring.refusals import MAX_START_BAGS
from spades_score.scoring.rules import MAX_HANDS, MAX_SCORE, Rules
from spades_score.scoring.text import MAX_NAME, capital, isolated, name_key
from spades_score.web.support.fields import Name, Number, PageForm, refuse

TABLE_NAMES = {
    "teams": "Two teams",
    "six": "Three teams",
    "two": "Two solo",
    "three": "Three solo",
    "four": "Four solo",
}
SEATS, SIDES, TEAMS = 6, 4, 3  # The most of each that a table has.
COUNTS = ("bags", "sets")

_NAME = {"maxlength": MAX_NAME}
_SCORE = {"pattern": r" *(-|−)?\d{1,6} *|1000000", "title": "A whole number", "placeholder": "0"}
_BAGS = _SCORE | {"pattern": r" *\d{1,3} *"}
_HANDS = _SCORE | {"pattern": r" *(1?\d?\d|200) *", "title": f"A number up to {MAX_HANDS}"}


def empty_game(rules: Rules, table: tuple[int, ...]) -> Game:
    return Game(rules, play.seat([""] * sum(table), len(table)))


def counted_by(rules: Rules) -> list[str]:
    """What each side must bring from paper besides its score."""
    matters = {"bags": rules.has_bags, "sets": rules.sets_to_lose or rules.sets_in_all}
    return [name for name in COUNTS if matters[name]]


class PlayersForm(PageForm):
    """`name0` is a seat's; `team0`, `score0`, `bags0` and `sets0` are a side's."""

    dealer = SelectField("Dealer", choices=[*"012345"], coerce=int, default=SEATS - 1)
    start_hands = Number("Hands played on paper", (0, MAX_HANDS), render_kw=_HANDS)

    def __init__(self, *, played_by: Rules | None = None, **defaults: Any) -> None:
        """Where the rules are known already, the form asks only for what they count."""
        super().__init__(**defaults)
        self.counted = counted_by(played_by) if played_by else COUNTS
        self.bags_label = capital(f"{(played_by or Rules()).bag}s")

    @staticmethod
    def unnamed(table: tuple[int, ...]) -> Game:
        """It says what the seats and the sides are called while they have no names."""
        return empty_game(Rules(), table)

    def seat_names(self, table: tuple[int, ...]) -> list[str]:
        names = enumerate(self.unnamed(table).seat_names)
        return [isolated(self._text(f"name{seat}")) or name for seat, name in names]

    def dealer_among(self, seats: int) -> int:
        return int(min(self.dealer.data, seats - 1))

    def read_start_hands(self, current: int = 0) -> int:
        return self._number("start_hands", current)

    def read_sides(
        self, table: tuple[int, ...], rules: Rules, current: Sequence[Side] = ()
    ) -> tuple[Side, ...] | None:
        """The sides, or None with each fault beside its field. Validate the form first."""
        counted = counted_by(rules)
        self._forgive_hidden_fields(table, counted)
        names = [self._text(f"name{seat}") for seat in range(sum(table))]
        keys = [name_key(name) for name in names]
        for seat, key in enumerate(keys):
            if key and key in keys[:seat]:
                refuse(self[f"name{seat}"], "two players have this name: add an initial")

        before, sides = current or empty_game(rules, table).sides, []
        for i, was in enumerate(before):
            bags = self._number(f"bags{i}", was.start_bags) if "bags" in counted else was.start_bags
            sets = self._number(f"sets{i}", was.start_sets) if "sets" in counted else was.start_sets
            if bags != was.start_bags and rules.bag_limit and bags >= rules.bag_limit:
                since = f"count only the {rules.bag}s since the last penalty"
                refuse(self[f"bags{i}"], f"{since}: fewer than {rules.bag_limit}")
            team = self._text(f"team{i}") if table[i] == 2 else ""
            score = self._number(f"score{i}", was.start_score)
            sides.append(Side(tuple(names[i :: len(table)]), team, score, bags, sets))
        self._refuse_namesake_teams(Game(rules, tuple(sides)))
        for i in out_on_starting_sets(Game(rules, tuple(sides))):
            if sides[i].start_sets != before[i].start_sets:
                refuse(self[f"sets{i}"], "that many sets would put this side out already")
        return None if self.errors else tuple(sides)

    def _refuse_namesake_teams(self, game: Game) -> None:
        """Such a game would count for nobody. A team with no name goes by its players'."""
        keys = [name_key(name) for name in game.side_names]
        named = [i for i, side in enumerate(game.sides) if side.name and keys.count(keys[i]) > 1]
        if named:
            refuse(self[f"team{named[-1]}"], "two teams have this name: change one")

    def _text(self, name: str) -> str:
        return self[name].text  # type: ignore[attr-defined,no-any-return]

    def _number(self, name: str, current: int) -> int:
        """An empty box is 0. A box that the page did not have changes nothing."""
        return (self[name].data or 0) if self[name].raw_data else current

    def _forgive_hidden_fields(self, table: tuple[int, ...], counted: list[str]) -> None:
        """Nobody can mend a field that they cannot see."""
        shown = {"name": sum(table), "team": table.count(2), "score": len(table)}
        shown |= {name: len(table) if name in counted else 0 for name in COUNTS}
        for field in self:
            kind, number = field.name[:-1], field.name[-1]
            if kind in shown and int(number) >= shown[kind]:
                field.errors = []


for _i in range(SEATS):
    setattr(PlayersForm, f"name{_i}", Name(f"Player {_i + 1}", render_kw=_NAME))
for _i in range(TEAMS):
    setattr(PlayersForm, f"team{_i}", Name("Team name", render_kw=_NAME))
for _i in range(SIDES):
    setattr(PlayersForm, f"score{_i}", Number("Score", (-MAX_SCORE, MAX_SCORE), render_kw=_SCORE))
    setattr(PlayersForm, f"bags{_i}", Number("Bags", (0, MAX_START_BAGS), render_kw=_BAGS))
    setattr(PlayersForm, f"sets{_i}", Number("Times set", (0, MAX_HANDS), render_kw=_HANDS))


def player_values(game: Game) -> dict[str, Any]:
    """What a PlayersForm needs to show a game."""
    values: dict[str, Any] = {f"name{seat}": name for seat, name in enumerate(game.players)}
    for i, side in enumerate(game.sides):
        starts = {"score": side.start_score, "bags": side.start_bags, "sets": side.start_sets}
        values |= {f"{name}{i}": number or None for name, number in starts.items()}
        values[f"team{i}"] = side.name
    values["start_hands"] = game.start_hands or None
    return values | {"dealer": game.dealer_seat, "played_by": game.rules}
