"""The server's end of simulation.js: three phones, random taps, and a network that fails."""

import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import select

from spades_score.scoring.facts import facts_of
from spades_score.storage.models import StoredGame, db
from tests.builders import game
from tests.conftest import running_app
from tests.twins import needs_node
from tests.visitor import Visitor

# The first seed and the last. SIMULATIONS="1 500" runs those instead of the slow ones.
QUICK, SLOW = "1 2", os.environ.get("SIMULATIONS", "3 60")


class Server:
    def __init__(self, url, stack):
        self.url, self.stack, self.phones = url, stack, []
        self.restart()

    def restart(self):
        self.stack.close()
        self.app = self.stack.enter_context(running_app(self.url))
        for phone in self.phones:
            phone.client.application = self.app

    def begin(self, target):
        self.phones = [Visitor(self.app) for _ in range(3)]
        owner = self.phones[0]
        owner.bring_in(game(win_score=target, lose_score=target and -200))
        self.uid = owner.state["uid"]
        return {"key": owner.table.rpartition("/")[2], "heard": owner.state}

    def lose_cookies(self, phone):
        self.phones[phone] = Visitor(self.app)

    def games(self):
        with self.app.app_context():
            night = select(StoredGame.night).filter_by(uid=self.uid).scalar_subquery()
            found = db.session.scalars(select(StoredGame).filter_by(night=night, deleted=False))
            return {stored.uid: facts_of(stored.card.game) for stored in found}

    def request(self, phone, url, method, headers, body=None):
        response = self.phones[phone].client.open(url, method=method, headers=headers, data=body)
        assert response.status_code < 500, response.text
        kind = {"Content-Type": response.content_type or ""}
        return {"status": response.status_code, "body": response.text, "headers": kind}

    def finish(self, tally):
        self.tally = tally


@needs_node
@pytest.mark.parametrize("seeds", [QUICK, pytest.param(SLOW, marks=pytest.mark.slow)])
def test_nothing_is_recorded_unseen_and_no_hand_is_lost_or_doubled(sqlite_url, seeds):
    command = ["node", str(Path(__file__).with_name("simulation.js")), *seeds.split()]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with ExitStack() as stack, subprocess.Popen(command, encoding="utf-8", **pipes) as node:
        server = Server(sqlite_url, stack)
        for line in node.stdout:
            asked = json.loads(line)
            action = getattr(server, asked.pop("do", "request").replace(" ", "_"))
            print(json.dumps(action(**asked)), file=node.stdin, flush=True)
        assert node.wait() == 0, node.stderr.read()
    print(server.tally)
    assert {"Keep theirs", "Use mine", "Both were played", "rematch", "told"} <= server.tally.keys()
    assert server.tally["recorded"] > 0
