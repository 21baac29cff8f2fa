"""Serving the app with waitress, and telling people where to find it."""

import errno
import io
import logging
import socket
import sys
from argparse import Namespace
from typing import Any

import segno
import waitress
from flask import Flask

from spades_score import settings
from spades_score.settings import SetupError
from spades_score.storage import database, scorebooks
from spades_score.web.factory import create_app
from spades_score.web.support import addresses
from spades_score.web.support.protection import MAX_UPLOAD

CONNECTIONS = 1000  # Phones hold idle ones, which would fill waitress's default of 100.
_OTHER_FILES = 100  # The database's, and uploads on their way in.
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def run(args: Namespace) -> int:
    with _listen(args.host, settings.port() if args.port is None else args.port) as listener:
        app = create_app(database.configured_url(args.data_dir), host=args.host)
        with app.app_context():
            announce(app, listener.getsockname()[1])
        serve(app, listener)
    return 0


def serve(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Polls queue all the time.
    options: dict[str, Any] = {
        "connection_limit": _connection_limit(),
        "asyncore_use_poll": True,
        "channel_timeout": 10,
        "cleanup_interval": 2,
        "ident": None,  # No Server header, which each of a page's modules would pay for.
        # With room to spare, so that the app's own message refuses a file a little too large.
        "max_request_body_size": 2 * MAX_UPLOAD,
    }
    waitress.serve(app, sockets=[listener], **options)


def _connection_limit() -> int:
    """As many as the system will let this process open. macOS begins with 256 files."""
    if sys.platform == "win32":
        return 500  # It has no poll(), and its select() takes 512 sockets.
    import resource

    wanted = CONNECTIONS + _OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in limits)
    if soft < hard:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, limits[1]))
    return max(hard - _OTHER_FILES, hard // 2)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = f"stop what is using it, or add --port {port + 1}"
            raise SetupError(f"Port {port} is in use: {advice}.") from error
        where = f"{host} port {port}"
        raise SetupError(f"Cannot listen on {where}: try another --host or --port.") from error


def announce(app: Flask, port: int) -> None:
    if public_url := app.config["PUBLIC_URL"]:
        # A hosted server's output is a log, and a link is a key.
        print(f"Spades Score is serving {public_url} from port {port}.", flush=True)
        return
    here, *network = addresses.origins(app.config["LISTEN_HOST"], port)
    path = f"/scorebook/{scorebooks.oldest_first(limit=1)[0].key}"
    print(f"Spades Score is running. Ctrl+C stops it.\n\nOn this computer:  {here}{path}")
    if network:
        print(f"On a phone on the same Wi-Fi:  {network[0]}{path}\n")
        print(_qr_code(network[0] + path))
        for other in network[1:]:
            print(f"If that does not open, try:  {other}{path}")
    else:
        print("Phones cannot connect: this server is not listening on a network.")
    sys.stdout.flush()


def _qr_code(url: str) -> str:
    """segno draws the light squares, so in a terminal's own colours it could be inverted."""
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    return "\n".join(_WHITE_ON_BLACK + line + _PLAIN for line in drawn.getvalue().splitlines())
