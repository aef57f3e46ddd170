import base64
import gzip
import html
import json
import re
import sys
from pathlib import Path

import pytest

from fuss_tools.build.release import build_release
from fuss_tools.web import runtime
from fuss_tools.web.page import browser as browser_device
from fuss_tools.web.page import licence_notices

LOCK_FILES = (
    Path(runtime.__file__).with_name("package-lock.json"),
    Path(__file__).parents[3] / ".ci/js/package-lock.json",
)


def test_the_page_is_small_holds_the_unchanged_release_and_can_be_made_again(fuss, tmp_path):
    out = tmp_path / "fuss.html"
    assert fuss("web", "--out", out)[0] == 0
    page = out.read_bytes()
    assert len(page) <= 1_000_000
    packed = re.search(rb'id="files"[^>]*>([^<]*)', page)[1]
    files = json.loads(gzip.decompress(base64.b64decode(packed)))
    on_drive = {
        path: text.encode("latin-1")
        for path, text in files.items()
        if not path.startswith(("lib/fuss_tools/", "lib/__future__", "lib/adafruit_pixelbuf"))
    }
    assert on_drive == build_release(browser_device())
    assert html.escape(licence_notices()).encode() in page
    for name in ("MicroPython", "neopixel", "pixelbuf", "The fonts"):
        assert name in licence_notices()
    assert fuss("web", "--out", out)[0] == 0
    assert out.read_bytes() == page


@pytest.mark.skipif(sys.platform == "win32", reason="runs scripts")
@pytest.mark.parametrize(
    ("programs", "complaint"),
    [
        ({}, "needs Node.js with npm, and there is no `node`"),
        ({"node": "echo v16.20.0"}, "needs Node.js 18 or newer, and this is v16.20.0"),
        ({"node": "echo v22.0.0"}, "there is no `npm`"),
        ({"node": "echo v22.0.0", "npm": "echo offline >&2; exit 1"}, "npm said:\noffline"),
    ],
)
def test_what_is_missing_is_named(fuss, tmp_path, monkeypatch, programs, complaint):
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    status, _, said = fuss("web", "--out", tmp_path / "fuss.html")
    assert (status, complaint in said) == (1, True), said
    assert not (tmp_path / "fuss.html").exists()


@pytest.mark.parametrize("path", LOCK_FILES, ids=("runtime", "checks"))
def test_a_lock_file_pins_each_package_by_its_hash_and_names_no_private_registry(path):
    packages = [facts for name, facts in json.loads(path.read_text())["packages"].items() if name]
    assert packages and all(facts["integrity"].startswith("sha512-") for facts in packages)
    addresses = [facts["resolved"] for facts in packages if "resolved" in facts]
    assert all(address.startswith("https://registry.npmjs.org/") for address in addresses)
