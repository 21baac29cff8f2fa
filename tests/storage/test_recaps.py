"""What is stored beside each game is what the scorer says of its hands, after every write."""

import random
from datetime import date

from msgspec.structs import asdict, replace
from sqlalchemy import select

from spades_score import gamefile
from spades_score.records.figures import game_figures
from spades_score.records.recap import recap_of
from spades_score.storage.models import StoredGame, read_recap
from spades_score.words import tonight, wording
from tests.builders import NINE_HANDS, game
from tests.random_games import random_game
from tests.scorebooks import in_scorebook, send


def stored_games(user):
    return in_scorebook(user, lambda id: select(StoredGame).filter_by(scorebook_id=id))


def test_a_stored_recap_agrees_with_the_scorer(user):
    chance = random.Random(2)
    endings = [{}, {"forfeit": 0}, {"stopped": "draw"}, {"stopped": "leader"}]
    played = [replace(random_game(chance, n), **chance.choice(endings)) for n in range(120)]
    paper = replace(game(start=[410, 380], players=[""] * 4), played_on=date(2026, 1, 2))
    send(user, *played, replace(paper, stopped="leader"))
    found = stored_games(user)
    assert len(found) == 121
    for stored in found:
        card, recap = gamefile.read_game(stored.document), read_recap(stored.recap)
        assert (*recap.totals, recap.winner, recap.hands) == (
            *card.totals,
            card.winner,
            card.played,
        )
        assert wording.headline(recap.final_score) == wording.headline(card)
        assert asdict(tonight.result_of(card)).items() <= asdict(stored.progress).items()
        for everyone, figures in zip(recap.members, game_figures(card), strict=True):
            assert [each.figures for each in everyone if not each.is_partner] in ([], [figures])


def test_every_kind_of_write_works_the_recap_out_again(user):
    user.start()
    writes = [
        lambda: user.play(*NINE_HANDS),
        lambda: user.edit("hands/9", won0=7, won1=6),
        user.go_back,
        lambda: user.edit("players", name1="Bo"),
        lambda: user.submit("/records?who=ana", "rename-form", name="Anya"),
        lambda: user.edit("hands/9", delete=1),
        lambda: user.change(forfeit=0),
    ]
    seen = []
    for write in writes:
        write()
        [stored] = stored_games(user)
        recap = read_recap(stored.recap)
        assert recap == recap_of(gamefile.read_game(stored.document))
        assert recap not in seen[-1:]
        seen.append(recap)


def test_a_phone_is_told_its_nights_results_and_none_of_the_standings_figures(user):
    user.start(*NINE_HANDS)
    [told] = user.state["night"]["games"]
    assert (told["totals"], told["winner"], told["hands"]) == ([522, 424], 0, 9)
    assert told.keys().isdisjoint(["members", "best_hands", "comeback", "has_bags", "ending"])
