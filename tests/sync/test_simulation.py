"""The server's end of simulation.js: three phones, random taps, and a network that fails."""

import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.builders import game
from tests.conftest import running_app
from tests.twins import needs_node
from tests.visitor import Visitor

# The first seed and the last. SIMULATIONS="1 500" runs those instead of the slow ones.
QUICK, SLOW = "1 2", os.environ.get("SIMULATIONS", "3 40")


class Server:
    def __init__(self, url, stack):
        self.url, self.stack, self.phones = url, stack, []
        self.file = Path(make_url(url).database)
        self.restart()

    def restart(self):
        self.stack.close()
        self.app = self.stack.enter_context(running_app(self.url))
        for phone in self.phones:
            phone.client.application = self.app

    def begin(self):
        self.phones = [Visitor(self.app) for _ in range(3)]
        self.phones[0].bring_in(game(win_score=None, lose_score=None))
        return self.phones[0].state

    def back_up(self):
        self.stack.close()
        self.copy = self.file.read_bytes()
        self.restart()

    def restore(self):
        self.stack.close()
        self.file.write_bytes(self.copy)
        self.restart()

    def request(self, phone, url, method, headers, body=None):
        user = self.phones[phone]
        response = user.client.open(url, method=method, headers=headers | user.live, data=body)
        assert response.status_code in (200, 304, 400), response.text
        return {"status": response.status_code, "body": response.text}

    def finish(self, tally):
        self.tally = tally


@needs_node
@pytest.mark.parametrize("seeds", [QUICK, pytest.param(SLOW, marks=pytest.mark.slow)])
def test_no_hand_is_lost_doubled_or_moved(sqlite_url, seeds):
    command = ["node", str(Path(__file__).with_name("on-the-server.js")), *seeds.split()]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with ExitStack() as stack, subprocess.Popen(command, encoding="utf-8", **pipes) as node:
        server = Server(sqlite_url, stack)
        for line in node.stdout:
            asked = json.loads(line)
            action = getattr(server, asked.pop("action"))
            print(json.dumps(action(**asked)), file=node.stdin, flush=True)
        assert node.wait() == 0, node.stderr.read()
    assert {"hand", "rematch", "chose both"} <= server.tally.keys()
