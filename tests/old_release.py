"""The first release itself, taken from git, for the tests of what an upgrade must keep."""

import importlib.util
import io
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.servers import ROOT

COMMIT = "c37e72a"


@pytest.fixture(scope="session")
def old_release(tmp_path_factory):
    """Its command, as in `Server(url, old_release)`.

    To upgrade a server in place, set its `command` to `servers.APP` and restart it.
    """
    if not all(map(importlib.util.find_spec, ("rjsmin", "rcssmin"))):
        pytest.skip('The first release needs rjsmin and rcssmin: pip install -e ".[dev]"')
    command = ["git", "archive", "--format=zip", COMMIT]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip(f"The first release needs git, and a clone whose history has {COMMIT}")
    folder = tmp_path_factory.mktemp("old-release")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return [sys.executable, str(folder / "app.py")]
