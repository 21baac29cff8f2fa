"""What whoever runs the server can set, and the defaults."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

DEFAULT_PORT = 8000


class SetupError(Exception):
    """Why a command or the app cannot go on, and what to do about it, in one line."""


def data_dir() -> Path:
    return user_data_path("spades-score", appauthor=False)


def port() -> int:
    text = os.environ.get("PORT") or DEFAULT_PORT
    try:
        return int(text)
    except ValueError as error:
        raise SetupError(f"Set PORT to a number, not {text!a}.") from error


def public_url() -> str:
    url = os.environ.get("PUBLIC_URL", "").rstrip("/")
    advice = SetupError("Set PUBLIC_URL to an address with no path: https://spades.example.org")
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise advice from error
    if url and (parts.scheme not in ("http", "https") or url != f"{parts.scheme}://{parts.netloc}"):
        raise advice
    return url
