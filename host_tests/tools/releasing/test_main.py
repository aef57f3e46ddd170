"""`make release`, with stand-ins for the page, the wheel and the PDFs, which have their tests."""

import hashlib
import os
import re

import pytest

from fuss_firmware import VERSION
from fuss_tools.devices import shipped_devices
from fuss_tools.errors import FussError
from fuss_tools.flashing import downloads
from fuss_tools.releasing import contents
from fuss_tools.releasing.__main__ import main
from fuss_tools.web import page
from support.drives import MACROPAD, RP2040, files_in, make_uf2, put
from tools.flashing.boot_rom import RP2350, drop, mounted

PICO_FILES = {"fuss-pico-lcd13-for-pico.uf2", "fuss-pico-oled-for-pico.uf2"}
PAGES = {"fuss.html", "web/index.html", "web/manifest.json", "web/service-worker.js"}
PAGES |= {f"web/icon-{size}.png" for size in (180, 192, 512)}
ALWAYS = {
    *("SHA256SUMS", "README.txt", "LICENCES.txt", f"fuss-{VERSION}-py3-none-any.whl"),
    *(f"fuss-paper-{code}-{size}.pdf" for code in ("en", "hu") for size in ("a4", "letter")),
    *(f"fuss-puzzles-{code}-{size}.pdf" for code in ("en", "hu") for size in ("a4", "letter")),
}


@pytest.fixture
def dist(tmp_path):
    return tmp_path / "dist"


@pytest.fixture
def release(tmp_path, dist, capsys, monkeypatch):
    def run(*words):
        return main([str(word) for word in ("--out", dist, *words)]), "".join(capsys.readouterr())

    patch = monkeypatch.setattr
    patch(os, "environ", os.environ.copy())
    patch(page, "build_page", lambda head_tags="": b"page")
    patch(contents, "build_wheel", lambda: b"wheel")
    patch(contents, "lay_out", lambda plan: None)
    patch(contents, "make_kit", lambda boards, *edition: repr((len(boards), *edition)).encode())
    patch(contents, "make_booklet", lambda *edition: repr(edition).encode())
    monkeypatch.chdir(put(tmp_path, {"pico.uf2": make_uf2()}))
    return run


def no_page():
    raise FussError("making the page needs Node.js")


def test_a_whole_release_has_a_file_for_each_device_and_accounts_for_all(release, dist, server):
    board_ids = [board_id for device in shipped_devices() for board_id in device.board_ids[:4]]
    for board_id in board_ids:
        family = RP2350 if re.search("pico2|thumby", board_id) else RP2040
        place = "/bin/" + downloads.uf2_address(board_id).partition("/bin/")[2]
        server.pages[place] = make_uf2(board_id, family=family)
    status, said = release()
    assert (status, "lacks" in said) == (0, False), said
    files = files_in(dist)
    images = {name for name in files if name.endswith(".uf2")}
    assert (files.keys() - images, len(images)) == (ALWAYS | PAGES, len(board_ids))
    assert files["fuss-paper-hu-letter.pdf"] == b"(2, 'letter', 'hu')"
    rows = [row.split("  ") for row in files.pop("SHA256SUMS").decode().splitlines()]
    assert rows == [[hashlib.sha256(files[name]).hexdigest(), name] for name in sorted(files)]
    described = files.keys() - PAGES - {"README.txt"} | {"fuss.html", "web/index.html"}
    assert all(name.encode() in files["README.txt"] for name in described)
    flash = bytearray(4 << 20)
    drop(files["fuss-pico-oled-for-pico2-w.uf2"], flash, RP2350)
    drive = mounted(flash[1540 << 10 :], dist.with_name("drive"))
    assert b"\npico-oled\n" in (drive / "fuss/release.txt").read_bytes()
    notices = files["LICENCES.txt"].decode()
    for owner in ("Damien P. George", "Raspberry Pi", "ChaN", "Bitstream", "Emscripten"):
        assert owner in notices
    assert notices.count("== adafruit-circuitpython-neopixel ==") == 1


def test_offline_it_names_the_rest_and_keeps_nothing_stale(release, dist, monkeypatch):
    assert release("--offline", "--uf2", "pico.uf2")[0] == 0
    assert files_in(dist).keys() == ALWAYS | PICO_FILES | PAGES
    put(dist, {"notes.txt": b"mine"})
    monkeypatch.setattr(page, "build_page", no_page)
    status, said = release("--offline")
    assert (status, files_in(dist).keys()) == (0, ALWAYS | {"notes.txt"})
    assert "fuss.html: making the page needs Node.js" in said
    assert f"fuss-macropad.uf2: it needs {downloads.uf2_address(MACROPAD)}" in said
    assert f"left in {dist}: notes.txt" in said
    assert b"fuss.html" not in files_in(dist)["README.txt"] + files_in(dist)["SHA256SUMS"]


@pytest.mark.parametrize(
    ("theirs", "words", "cause"),
    [
        ({"dist/README.txt": b"edited"}, (), "README.txt already exists"),
        ({"dist/web/index.html": b"mine"}, (), "index.html already exists"),
        ({"dist/fuss-picopad.uf2": b"mine"}, (), "fuss-picopad.uf2 already exists"),
        ({"dist/SHA256SUMS": b"0" * 64 + b"  thesis.pdf\n"}, (), "already exists"),
        ({"x.uf2": b"text"}, ("--uf2", "x.uf2"), "x.uf2 is not CircuitPython"),
        ({"x.uf2": make_uf2(drive_kb=512)}, ("--uf2", "x.uf2"), "starts at 512 KB"),
        ({}, ("--uf2", "pico.uf2") * 2, "another --uf2 file is for raspberry_pi_pico"),
    ],
)
def test_a_refusal_changes_nothing(release, dist, theirs, words, cause):
    release("--offline")
    before = files_in(put(dist.parent, theirs))
    status, said = release("--offline", *words)
    assert (status, cause in said, files_in(dist.parent)) == (1, True, before), said
