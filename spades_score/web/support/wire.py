"""JSON to and from a script."""

from typing import Any, TypeVar

import msgspec
from flask import Response, abort, request

T = TypeVar("T")


def posted(kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (ValueError, RecursionError) as error:
        abort(422, f"This is not the JSON that was expected: {str(error)[:200]}.")


def as_json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
