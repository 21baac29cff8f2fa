from datetime import UTC, datetime

from msgspec.structs import replace

from spades_score.scoring.game import Side
from spades_score.storage import games, scorebooks
from tests.builders import game
from tests.visitor import key_of


def between(day, *teams):
    sides = tuple(Side(("", ""), name) for name in teams)
    return replace(game(), sides=sides, started=datetime(2026, 1, day, tzinfo=UTC))


def test_each_team_is_known_once_as_first_spelt_unless_its_games_are_deleted(app, user):
    user.bring_in(between(2, "ACES", "Kings"), between(1, "jokers ", "Aces"), between(3, "", ""))
    user.bring_in(between(4, "Gone", "Aces"))
    user.submit("/games", "delete")
    with app.app_context():
        [book] = scorebooks.with_keys([key_of(user.scorebook_link())])
        assert games.known_teams(book) == ["Aces", "jokers", "Kings"]
