"""The screens of a scorebook."""

from flask import Flask

from spades_score.web.book import files, history, house_rules, new_game, scorebook, standings


def install(app: Flask) -> None:
    for screen in (new_game, house_rules, history, standings, scorebook, files):
        app.register_blueprint(screen.blueprint)
