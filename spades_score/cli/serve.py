"""Serving the app, and telling people where to find it."""

import errno
import io
import os
import socket
import sys
from argparse import Namespace

import segno
from flask import Flask

from spades_score import settings
from spades_score.cli.server import serve
from spades_score.settings import SetupError
from spades_score.storage import database, scorebooks
from spades_score.web.factory import create_app
from spades_score.web.support import addresses

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def run(args: Namespace) -> int:
    if args.require_database_url and not os.environ.get("DATABASE_URL"):
        raise SetupError(
            "Set DATABASE_URL, like postgresql://user:password@host/name. "
            "Without it the games would be on this host's disk, which a restart may wipe."
        )
    with _listen(args.host, settings.port() if args.port is None else args.port) as listener:
        app = create_app(database.configured_url(args.data_dir), host=args.host)
        with app.app_context():
            announce(app, listener.getsockname()[1])
        serve(app, listener, args.keep_alive)
    return 0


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
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or its own console prints the colours' codes.
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    return "\n".join(_WHITE_ON_BLACK + line + _PLAIN for line in drawn.getvalue().splitlines())
