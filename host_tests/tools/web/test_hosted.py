"""The folder for a static host."""

import io
import json
import os

from PIL import Image

from fuss_tools.web import hosted
from support.browser import PHONE, QUICK, static_host
from support.drives import put


def test_it_installs_updates_between_visits_and_works_offline(open_tab, tmp_path):
    files = hosted.hosted_files()
    assert sorted(files) == sorted(hosted.NAMES)
    assert len(files["index.html"]) <= 1_000_000
    for icon in json.loads(files["manifest.json"])["icons"]:
        assert "{}x{}".format(*Image.open(io.BytesIO(files[icon["src"]])).size) == icon["sizes"]
    folder = put(tmp_path / "games/fuss", files)

    def upload(page):
        later = (folder / "index.html").stat().st_mtime + 10
        (folder / "index.html").write_bytes(page)
        os.utime(folder / "index.html", (later, later))

    with static_host(tmp_path) as (address, _):
        tab = open_tab("#night=12", QUICK, url=f"{address}games/fuss/", **PHONE)
        page = tab.page
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "FUSS")
        assert [sent.url for sent in tab.faults] == [f"{address}games/fuss/manifest.json"]
        tab.faults.clear()  # that one request is expected
        tab.fingers.choose("challenge.answer_play")

        newer = files["index.html"].replace(b"<title>FUSS", b"<title>Newer")
        upload(newer)
        tab.fingers.follow_coach()
        assert page.title() == "FUSS"
        for uploaded in (newer, newer[:-5000]):
            upload(uploaded)
            tab.reload()
            assert page.title() == "Newer"

    page.goto(f"{address}games/fuss/index.html?from=home")  # with the host gone
    page.evaluate("test.started")
    tab.settle()
    tab.fingers.choose("title.continue")
    tab.fingers.follow_coach()
    assert (page.title(), tab.fingers.game.turns) == ("Newer", 2)
