"""The screens of one game, each beside its form."""

from flask import Flask

from spades_score.web.game import chart, corrections, game_rules, incidents, share, summary, table
from spades_score.web.support import access


def install(app: Flask) -> None:
    for screen in (table, corrections, incidents, game_rules, share, summary):
        app.register_blueprint(screen.blueprint, url_prefix=access.GAME_PREFIX)
    app.add_template_global(chart.plot)
