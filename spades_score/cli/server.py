"""Serving the app with waitress, and telling people where to find it."""

import logging
import socket
import sys
from typing import Any

import segno
import waitress
from flask import Flask

from spades_score.storage import scorebooks
from spades_score.storage.models import Scorebook
from spades_score.web.support import addresses
from spades_score.web.support.protection import MAX_UPLOAD

WAITRESS: dict[str, Any] = {
    # Phones hold idle connections, which would fill the default of 100.
    # Windows has no poll(), and its select() takes 512 sockets.
    "connection_limit": 500 if sys.platform == "win32" else 1000,
    "asyncore_use_poll": True,
    "channel_timeout": 10,
    "cleanup_interval": 2,
    # With room to spare, so that the app's own message refuses a file a little too large.
    "max_request_body_size": 2 * MAX_UPLOAD,
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def serve(app: Flask, listener: socket.socket) -> None:
    with app.app_context():
        announce(app, listener.getsockname()[1])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Polls queue all the time.
    waitress.serve(app, sockets=[listener], **WAITRESS)


def origins(app: Flask, port: int) -> list[str]:
    """Where this computer finds the server, then where phones do."""
    if public_url := app.config["PUBLIC_URL"]:
        return [public_url]
    host = app.config["LISTEN_HOST"]
    here = addresses.origin("localhost" if host in ("0.0.0.0", "::") else host, port)
    return [here, *addresses.network_origins(host, port)]


def scorebook_path(app: Flask, book: Scorebook) -> str:
    return app.url_map.bind("").build("history.open_scorebook", {"book_key": book.key})


def announce(app: Flask, port: int) -> None:
    here, *network = origins(app, port)
    if app.config["PUBLIC_URL"]:
        # A hosted server's output is a log, and a link is a key.
        print(f"Spades Score is serving {here} from port {port}.", flush=True)
        return
    path = scorebook_path(app, scorebooks.oldest_first(limit=1)[0])
    print(f"Spades Score is running. Ctrl+C stops it.\n\nOn this computer:  {here}{path}")
    if network:
        print(f"On a phone on the same Wi-Fi:  {network[0]}{path}\n")
        segno.make_qr(network[0] + path).terminal(compact=True, border=2)
        for other in network[1:]:
            print(f"If that does not open, try:  {other}{path}")
    else:
        print("Phones cannot connect: this server is not listening on a network.")
    sys.stdout.flush()
