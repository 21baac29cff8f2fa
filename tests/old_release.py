"""The earlier releases themselves, taken from git, for the tests of what an upgrade must keep."""

import io
import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.servers import ROOT

SAVED = ROOT / "tests" / "fixtures" / "bac1e8a"
SHOWN = json.loads((SAVED / "shown.json").read_bytes())


def _from_git(commit, folder):
    """Its command, as in `Server(url, command)`.

    To upgrade a server in place, set its `command` to `servers.APP` and restart it.
    """
    command = ["git", "archive", "--format=zip", commit]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip(f"An earlier release needs git, and a clone whose history has {commit}")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return [sys.executable, str(folder / "app.py")]


@pytest.fixture(scope="session")
def old_release(tmp_path_factory):
    """The first."""
    return _from_git("c37e72a", tmp_path_factory.mktemp("first-release"))


@pytest.fixture(scope="session")
def second_release(tmp_path_factory):
    return _from_git("bac1e8a", tmp_path_factory.mktemp("second-release"))


def saved_database(folder):
    """The URL of a copy of the second release's database."""
    return f"sqlite:///{shutil.copy(SAVED / 'spades.db', folder)}"


def saved_phone(name):
    """What the second release left in a phone's storage."""
    return json.loads((SAVED / "phones" / f"{name}.json").read_bytes())
