"""Who sits where, who deals, and what each side starts from."""

from collections.abc import Sequence
from typing import Any

from wtforms import RadioField

from spades_score.scoring.game import Game, Side
from spades_score.scoring.refusals import MAX_START_BAGS
from spades_score.scoring.rules import MAX_SCORE, Rules
from spades_score.scoring.text import name_key
from spades_score.web.support.fields import Name, Number, PageForm, refuse

TABLE_NAMES = {
    "teams": "Two teams",
    "two": "Two solo",
    "three": "Three solo",
    "four": "Four solo",
}


class PlayersForm(PageForm):
    """`name0` is a seat's; `team0`, `score0` and `bags0` are a side's."""

    dealer = RadioField("Dealer", choices={seat: seat for seat in "0123"}, coerce=int, default=3)
    name0, name1, name2, name3 = (Name("Name") for _ in range(4))
    team0, team1 = (Name("Team name") for _ in range(2))
    score0, score1, score2, score3 = (Number("Score", (-MAX_SCORE, MAX_SCORE)) for _ in range(4))
    bags0, bags1, bags2, bags3 = (Number("Bags", (0, MAX_START_BAGS)) for _ in range(4))

    def dealer_among(self, seats: int) -> int:
        return int(min(self.dealer.data, seats - 1))

    def read_sides(
        self, table: tuple[int, ...], rules: Rules, current: Sequence[Side] = ()
    ) -> tuple[Side, ...] | None:
        names = [self[f"name{seat}"].text for seat in range(sum(table))]  # type: ignore[attr-defined]
        keys = [name_key(name) for name in names]
        for seat, key in enumerate(keys):
            if key and key in keys[:seat]:
                refuse(self[f"name{seat}"], "two players have this name: add an initial")
        sides = []
        for side, size in enumerate(table):
            score, bags = self[f"score{side}"].data or 0, self[f"bags{side}"].data or 0
            is_new = not current or bags != current[side].start_bags
            if is_new and rules.bag_limit and bags >= rules.bag_limit:
                cause = f"count only the bags since the last penalty: fewer than {rules.bag_limit}"
                refuse(self[f"bags{side}"], cause)
            team = (self.team0, self.team1)[side].text if size == 2 else ""
            sides.append(Side(tuple(names[side :: len(table)]), team, score, bags))
        return None if self.errors else tuple(sides)


def player_values(game: Game) -> dict[str, Any]:
    values: dict[str, Any] = {f"name{seat}": name for seat, name in enumerate(game.players)}
    for i, side in enumerate(game.sides):
        values[f"team{i}"] = side.name
        values[f"score{i}"], values[f"bags{i}"] = side.start_score or None, side.start_bags or None
    return values | {"dealer": game.dealer_seat}
