"""A real server on loopback, started as a user starts one."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
APP = [sys.executable, str(ROOT / "app.py")]
SETTINGS = ("DATABASE_URL", "PUBLIC_URL", "PORT", "MAX_DATABASE_MB")


def environment(**settings):
    """Never the developer's own database."""
    return {k: v for k, v in os.environ.items() if k not in SETTINGS} | settings


def patched(code):
    """The command, in a process that has first run some Python."""
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}\n"
    return [sys.executable, "-c", start + "from spades_score.cli import main; sys.exit(main())"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def listening(port, command, **settings):
    """Any program, once it has opened a port on loopback. Yields a reader of its output."""
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            command, env=environment(**settings), cwd=ROOT, stdout=log, stderr=log
        )
        output, deadline = Path(log.name).read_text, time.monotonic() + 60
        try:
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None, output()
                assert time.monotonic() < deadline, output()
                time.sleep(0.05)
            yield output
        finally:
            process.terminate()
            process.wait()


class Server:
    def __init__(self, database_url, command=APP, **settings):
        self.command, self.port, self.process = command, 0, None
        self.environment = environment(DATABASE_URL=str(database_url), **settings)

    def __enter__(self):
        return self.launch().wait()

    def __exit__(self, *_):
        self.kill()

    def launch(self):
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 - kill() closes it
        self.process = subprocess.Popen(
            [*self.command, "--host", "127.0.0.1", "--port", str(self.port)],
            env=self.environment,
            cwd=tempfile.gettempdir(),
            stdout=subprocess.PIPE,
            stderr=self.errors,
            encoding="utf-8",
        )
        return self

    def wait(self):
        for line in self.process.stdout:
            if found := re.search(r"(?:127\.0\.0\.1:|from port )(\d+)(/\S+)?", line):
                self.port, self.home = int(found[1]), found[2]
                self.url = f"http://127.0.0.1:{self.port}"
                return self
        raise AssertionError(f"The server did not start: {self.kill()}")

    def kill(self):
        """Returns all that it printed after its address."""
        if self.errors.closed:
            return ""
        self.process.kill()
        output, _ = self.process.communicate()
        with self.errors:
            self.errors.seek(0)
            return output + self.errors.read()

    def restart(self):
        self.kill()
        return self.launch().wait()
