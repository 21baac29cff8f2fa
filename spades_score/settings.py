"""What whoever runs the server can set, and the defaults."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

DEFAULT_PORT = 8000
DEFAULT_DATABASE_MB = 500
DEFAULT_KEEP_ALIVE = 10  # Seconds. Any longer, and idle phones could take every connection.


class SetupError(Exception):
    """Why a command or the app cannot go on, and what to do about it, in one line."""


def data_dir() -> Path:
    return user_data_path("spades-score", appauthor=False)


def port() -> int:
    return _whole_number("PORT", DEFAULT_PORT)


def max_database_mb() -> int:
    return _whole_number("MAX_DATABASE_MB", DEFAULT_DATABASE_MB)


def _whole_number(name: str, default: int) -> int:
    text = os.environ.get(name) or default
    try:
        return int(text)
    except ValueError as error:
        raise SetupError(f"Set {name} to a whole number, not {text!a}.") from error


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
