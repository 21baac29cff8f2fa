"""Waitress, set up for hundreds of phones that each poll and hold idle connections."""

import gc
import logging
import socket
import sys
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from spades_score.settings import DEFAULT_KEEP_ALIVE
from spades_score.web.support.protection import MAX_UPLOAD

CONNECTIONS = 1000
_OTHER_FILES = 100  # The database's, and uploads on their way in.
_FEW = 50
_REST_SECONDS = 30e-6  # Between two turns of the loop, for each connection past a few.


def serve(app: Flask, listener: socket.socket, keep_alive: int = DEFAULT_KEEP_ALIVE) -> None:
    """Until Ctrl+C.

    Waitress's own loop looks at every connection on each turn, and lets in only one new one. It
    closes a connection after a 304, so a crowd needs more turns than there is time for. This loop
    lets in all who wait, and rests so that one turn serves several phones.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Polls queue all the time.
    connections: dict[int, Any] = {}
    server = create(app, listener, connections, keep_alive)
    gc.freeze()  # What is loaded by now stays, so no collection need stop to look at it.
    try:
        while True:
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            before = 0
            while len(connections) > before and server.readable():
                before = len(connections)
                server.handle_accept()
            time.sleep(max(0, len(connections) - _FEW) * _REST_SECONDS)
    except KeyboardInterrupt:
        server.task_dispatcher.shutdown()


def create(
    app: Flask, listener: socket.socket, connections: dict[int, Any], keep_alive: int
) -> Any:
    server: Any = create_server(
        app,
        connections,
        sockets=[listener],
        connection_limit=connection_limit(),
        channel_timeout=keep_alive,
        cleanup_interval=2,
        recv_bytes=2**18,  # An upload moves this much a turn.
        ident=None,  # No Server header, which each of a page's modules would pay for.
        # With room to spare, so that the app's own message refuses a file a little too large.
        max_request_body_size=2 * MAX_UPLOAD,
    )
    close_idle = server.maintenance

    def spare_downloads(now: float) -> None:
        """A slow phone can take minutes to drain the system's buffer, which looks like idling."""
        for channel in server.active_channels.values():
            if channel.total_outbufs_len:
                channel.last_activity = now
        close_idle(now)

    server.maintenance = spare_downloads
    return server


def connection_limit() -> int:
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
