"""A list of keys in a cookie."""

import re

from flask import Response, after_this_request, current_app, request

from spades_score.web.support.protection import COOKIE_LIFE

KEY_PATTERN = "[A-Za-z0-9_-]+"


def read(name: str) -> list[str]:
    return re.findall(KEY_PATTERN, request.cookies.get(name, ""))


def write(name: str, keys: list[str]) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        if response.status_code < 400:  # A refused write has stored no new scorebook.
            secure = current_app.config["SESSION_COOKIE_SECURE"]
            response.set_cookie(
                name, ".".join(keys), COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
            )
        return response
