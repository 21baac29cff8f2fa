import gzip
import json
import posixpath
import re
import sys
from urllib.parse import urljoin

from tests.servers import ROOT, Server
from tests.visitor import Visitor, over_http


def test_a_page_names_every_module_that_its_script_imports_and_each_is_kept(user):
    paths = set(re.findall(r'"(/assets/[^"]+)"', user.start().html))
    for path in paths:
        response = user.client.get(path, headers={"Accept-Encoding": "gzip"})
        source = (ROOT / "static" / path.split("/", 3)[3]).read_bytes()
        is_worth_compressing = len(source) >= 500
        assert (gzip.decompress(response.data) if is_worth_compressing else response.data) == source
        assert response.cache_control.max_age == 31536000
        code = re.sub(r"/\*.*?\*/", "", source.decode(), flags=re.DOTALL)
        imports = re.findall(r'(?:from|import) "(\.[^"]+)"', code)
        assert {posixpath.normpath(f"{path}/../{each}") for each in imports} <= paths
    assert any(path.endswith("/scoring/scorer.js") for path in paths)


def test_another_releases_address_gives_nothing(user):
    assert user.get("/assets/00000000/css/base.css").status == 404


def test_the_pages_that_a_phone_keeps_hold_no_link(user):
    key = user.start().path.rpartition("/")[2]
    assert [key in user.get(path).html for path in ("/", "/?offline", "/table")] == [
        True,
        False,
        False,
    ]


def test_a_manifest_names_icons_that_exist_wherever_it_is_served(user, stranger):
    user.start()
    for path in ("/static/manifest.json", f"{user.table}/manifest.json"):
        for icon in json.loads(stranger.get(path).html)["icons"]:
            with stranger.client.get(urljoin(path, icon["src"])) as response:
                assert (response.status_code, response.mimetype) == (200, icon["type"])


def test_a_clone_with_windows_line_endings_names_the_same_files(user, sqlite_url, tmp_path):
    def files(visitor):
        pages = (visitor.get(path).html for path in ("/?offline", "/table"))
        return [re.findall(r'"/assets/\w+/([^"]+)"', page) for page in pages]

    patterns = ["app.py", "spades_score/**/*.py", "templates/**/*.html", "static/**/*.*s"]
    for file in (file for pattern in patterns for file in ROOT.glob(pattern)):
        copy = tmp_path / file.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(file.read_text("utf-8"), "utf-8", newline="\r\n")
    with Server(sqlite_url, [sys.executable, tmp_path / "app.py"]) as server:
        assert files(Visitor(over_http(server.port))) == files(user)


def test_the_table_has_every_style_sheet_in_its_folder_with_the_overrides_last(user):
    *parts, sizes, watch = re.findall(r'/css/table/([\w-]+)\.css"', user.get("/table").html)
    files = {file.stem for file in (ROOT / "static/css/table").iterdir()}
    assert (parts, sizes, watch) == (sorted(files - {"sizes", "watch"}), "sizes", "watch")
