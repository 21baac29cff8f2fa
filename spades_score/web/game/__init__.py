"""The screens of one game, each beside its form."""

from flask import Flask

from spades_score.web.game import (
    corrections,
    game_rules,
    home_screen,
    incidents,
    next_game,
    offline,
    players,
    share,
    summary,
    sync,
    table,
)
from spades_score.web.support import access


def install(app: Flask) -> None:
    for screen in (
        table,
        sync,
        corrections,
        players,
        incidents,
        next_game,
        game_rules,
        share,
        summary,
    ):
        app.register_blueprint(screen.blueprint, url_prefix=access.GAME_PREFIX)
    app.register_blueprint(home_screen.blueprint, url_prefix=access.GAME_PREFIX)
    app.register_blueprint(offline.blueprint)
