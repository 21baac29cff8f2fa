"""Requests that no browser sends, refused here so that no view has to think of them."""

import re
from urllib.parse import urlsplit

from flask import abort, request

_HOST = re.compile(r"(?:[\w.-]{1,253}|\[[\w:.]{2,45}\])(?::\d{1,5})?", re.ASCII)


def refuse() -> None:
    # Links and QR codes are made from it. A health check may send none.
    if not _is_host(request.headers.get("Host") or "localhost"):
        abort(400, "The host name in this address is not valid. Check the link.")
    try:
        request.query_string.decode()
    except UnicodeError:
        abort(400, "This address is not valid text. Check the link.")
    if request.mimetype == "multipart/form-data" and not all([*request.form, *request.files]):
        abort(400, "A part of this form has no name, so nothing was saved.")


def _is_host(host: str) -> bool:
    try:
        return bool(_HOST.fullmatch(host)) and urlsplit(f"//{host}").port != 0
    except ValueError:
        return False
