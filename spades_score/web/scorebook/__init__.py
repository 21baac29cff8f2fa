"""The screens of a scorebook."""

from flask import Flask

from spades_score.web.scorebook import (
    files,
    history,
    house_rules,
    invite,
    new_game,
    renaming,
    result,
    standings,
)


def install(app: Flask) -> None:
    for screen in (new_game, house_rules, history, result, standings, renaming, invite, files):
        app.register_blueprint(screen.blueprint)
