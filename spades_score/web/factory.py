"""Putting the app together."""

from pathlib import Path

from flask import Flask, Response, request
from flask_compress import Compress
from sqlalchemy import URL

from spades_score import settings
from spades_score.scoring import text
from spades_score.storage import database
from spades_score.storage.models import db
from spades_score.web import game, scorebook
from spades_score.web.support import assets, errors, protection
from spades_score.web.support.access import game_links
from spades_score.words import needs, rulebook, wording

# A wheel has templates/ and static/ inside the package, a checkout has them beside it.
_PACKAGE = Path(__file__).parent.parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_COMPRESSED = ["text/html", "text/plain", "text/csv", "application/json", *assets.TYPES.values()]


class _App(Flask):
    def dispatch_request(self) -> Response:
        """The view, then the request's one commit, whose failure is handled like the view's own.

        Whatever a refused request wrote is rolled back with its session.
        """
        response = self.make_response(super().dispatch_request())
        if request.method == "POST" and response.status_code < 400:
            db.session.commit()
        return response

    def process_response(self, response: Response) -> Response:
        """Back brings the same new-game form, which starts no second game, if a browser kept it.

        So it must not vary with the cookies that its post sets. That post has another address,
        since a post also empties the cache for its own.
        """
        response = super().process_response(response)
        if request.endpoint == "new_game.show":
            response.headers.update(
                {"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
            )
        return response


def create_app(
    url: URL | None = None, *, public_url: str | None = None, host: str | None = None
) -> Flask:
    """With no arguments it follows the environment, and asks its server where that listens."""
    app = _App("spades_score", root_path=str(_ASSETS))
    app.config.update(
        PUBLIC_URL=settings.public_url() if public_url is None else public_url,
        LISTEN_HOST=host or (url and "0.0.0.0"),
        MAX_DATABASE_MB=settings.max_database_mb(),
        SEND_FILE_MAX_AGE_DEFAULT=86_400,
        COMPRESS_MIMETYPES=_COMPRESSED,
    )
    app.secret_key = database.connect(app, url or database.configured_url(settings.data_dir()))

    Compress(app)
    protection.install(app)
    game_links.install(app)
    errors.install(app)
    app.register_blueprint(assets.blueprint)
    scorebook.install(app)
    game.install(app)
    app.add_url_rule("/healthz", view_func=healthz)

    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        wording=wording,
        needs=needs,
        rulebook=rulebook,
    )
    for spelling in (text.figure, text.signed, text.sentence, text.capital, text.isolated):
        app.add_template_filter(spelling)
    app.add_template_filter(text.quantity)
    return app


def healthz() -> str:
    database.require_writable()
    return "ok"
