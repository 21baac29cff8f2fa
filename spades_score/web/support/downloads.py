"""A file for the browser to save."""

from datetime import datetime

from flask import Response

_TYPES = {"json": "application/json", "csv": "text/csv"}


def download(data: bytes, what: str, day: datetime, extension: str) -> Response:
    disposition = f'attachment; filename="spades-{what}-{day:%Y-%m-%d}.{extension}"'
    return Response(data, mimetype=_TYPES[extension], headers={"Content-Disposition": disposition})
