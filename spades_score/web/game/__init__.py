"""The screens of one game, each beside its form."""

from flask import Flask

from spades_score.web.game import (
    changes,
    game_rules,
    offline,
    plain,
    players,
    share,
    summary,
    sync,
    table,
)
from spades_score.web.support.access import game_links


def install(app: Flask) -> None:
    for screen in (table, sync, plain, changes, players, game_rules, share, summary):
        app.register_blueprint(screen.blueprint, url_prefix=game_links.GAME_PREFIX)
    app.register_blueprint(offline.blueprint)
