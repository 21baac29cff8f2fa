"""A link to hand to another phone, with its QR code."""

from typing import NamedTuple

import segno
from flask import request
from markupsafe import Markup

from spades_score.web.support import addresses


class Shared(NamedTuple):
    url: str
    qr: Markup
    is_reachable: bool


def shared(path: str) -> Shared:
    origin = addresses.shared_origin()
    url = (origin or request.host_url.rstrip("/")) + path
    # Not `make`, which may choose a Micro QR code that phones cannot read.
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff")
    return Shared(url, Markup(svg), origin is not None)
