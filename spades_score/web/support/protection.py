"""What every request passes through: size limits, CSRF tokens and security headers."""

from datetime import timedelta

from flask import Flask, Response, request, session
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import Conflict

from spades_score.gamefile import MAX_FILE_BYTES, MAX_GAME_BYTES
from spades_score.web.support import assets, malformed

MAX_FORM_KB = 64
MAX_UPLOAD = MAX_FILE_BYTES + MAX_FORM_KB * 2**10
COOKIE_LIFE = timedelta(days=400)  # The longest that Chromium keeps one.

_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


class OutdatedPage(Conflict):
    kind = "outdated"
    description = "Spades Score has been updated. Reload this page."


def is_upload() -> bool:
    return request.endpoint == "files.bring_in"


def is_from_script() -> bool:
    return "X-Live" in request.headers or request.blueprint == "sync" or request.is_json


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_FORM_KB * 2**10,
        # The session holds the CSRF token, which must outlast a night and a closed browser.
        WTF_CSRF_TIME_LIMIT=None,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_COOKIE_NAME="spades_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=app.config["PUBLIC_URL"].startswith("https:"),
    )
    # In this order: the third reads the body, and the last fails on a part with no name.
    app.before_request(_require_this_release)
    app.before_request(_allow_upload)
    app.before_request(malformed.refuse)
    CSRFProtect(app)
    app.after_request(_finish)


def _require_this_release() -> None:
    """An old page could drop keys that it does not know, or think its game gone."""
    if is_from_script() and request.headers.get("X-Live") != assets.release():
        raise OutdatedPage


def _allow_upload() -> None:
    if is_upload():
        request.max_content_length = MAX_UPLOAD
    elif request.endpoint == "sync.save":
        request.max_content_length = MAX_GAME_BYTES


def _finish(response: Response) -> Response:
    if response.status_code == 304 or "Cache-Control" in response.headers:
        return response  # No page: an unchanged poll, or one of the app's own files.
    if session.modified:
        session.permanent = True
    if response.location:
        response.set_data(b"")  # No browser shows a redirect's page.
    else:
        response.headers.update(_PAGE_HEADERS)
    return response
