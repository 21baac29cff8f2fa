"""Scripts and style sheets, under a prefix that changes with the release.

A browser may keep them for good, and a page can never meet another release's script.
"""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, current_app

blueprint = Blueprint("assets", __name__)

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# These override the table's other style sheets, so they come after them.
_LAST_STYLES = ["css/table/sizes.css", "css/table/watch.css"]
_IMPORT = re.compile(r'^(?:import|(?:import|export|}).* from) "(\.[^"]+)"', re.MULTILINE)


@cache
def sources() -> dict[str, bytes]:
    """By path within static/. They are read once: restart the server to see an edit."""
    folder = Path(current_app.root_path, "static")
    paths = sorted(path for path in folder.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def release() -> str:
    """It covers the templates too, since phones keep pages for use with no network."""
    templates = sorted(Path(current_app.root_path, "templates").rglob("*.html"))
    contents = [*sources().values(), *(path.read_bytes() for path in templates)]
    return hashlib.sha256(b"".join(contents)).hexdigest()[:8]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return f"/assets/{release()}/{name}"


@blueprint.app_template_global()
def stylesheets(names: list[str]) -> list[str]:
    """The name "table" stands for every file in that folder."""
    paths = [f"css/{name}.css" for name in names]
    if names == ["table"]:
        folder = [path for path in sources() if path.startswith("css/table/")]
        paths = [path for path in folder if path not in _LAST_STYLES] + _LAST_STYLES
    return [asset(path) for path in ["css/base.css", *paths]]


@blueprint.app_template_global()
@cache
def modules(*scripts: str) -> list[str]:
    """These scripts and all that they import, so that the browser fetches them at once."""
    names = [f"js/{script}.js" for script in scripts]
    for name in names:
        for relative in _IMPORT.findall(sources()[name].decode()):
            found = posixpath.normpath(f"{name}/../{relative}")
            if found not in names:
                names.append(found)
    return [asset(name) for name in names]


@blueprint.get("/assets/<version>/<path:name>")
def send(version: str, name: str) -> Response:
    if version != release() or name not in sources():
        abort(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(sources()[name], content_type=TYPES[Path(name).suffix], headers=headers)
