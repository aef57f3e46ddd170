"""Updating what releases 1.0.0 (f17e2d4) and 1.1.0 (dd05319) wrote, in their other folders.

old_releases/ lists the files that `fuss build` made in each. Their contents are made up here, but
the manifest and the checksum are written as those releases wrote them.
"""

import functools
import hashlib
import json
from pathlib import Path

import pytest

from fuss_tools.build.release import build_release
from fuss_tools.commands import build
from fuss_tools.devices import find_device
from fuss_tools.flashing import builder
from support.drives import files_in, folders_in, game_on, put

PICO = find_device("pico-lcd13")
OPTIONS = {"py": [], "mpy": ["--mpy-cross", "mpy-cross"], "readable": ["--readable"]}

pytestmark = [
    pytest.mark.parametrize("new_kind", OPTIONS),
    pytest.mark.parametrize("old_kind", ["py", "mpy"]),
    pytest.mark.parametrize("version", ["1.0.0", "1.1.0"]),
]


def digest(content):
    return hashlib.sha256(content).hexdigest()[:16]


def named_as_compiled(files):
    return {
        path.replace(".py", ".mpy") if path.startswith("lib/") else path: content
        for path, content in files.items()
    }


def old_release(version, kind):
    listing = Path(__file__).with_name("old_releases") / f"{version}.txt"
    files = {
        path: f"from fuss_firmware import {path}".encode() for path in listing.read_text().split()
    }
    files["fuss_device.py"] = PICO.source.encode()
    files["fuss_save/copy.bin"] = b"\xff" * 12288
    del files["fuss/release.txt"]
    if kind == "mpy":
        files = named_as_compiled(files)
    checksum = digest(repr(sorted(files.items())).encode())
    return files | {"fuss/release.txt": f"FUSS {version}\n{PICO.name}\n{checksum}\n".encode()}


def old_manifest(files):
    digests = {path: [digest(content)] for path, content in files.items()}
    table = {"format": 1, "device": PICO.name, "own_device_source": "", "finished": True}
    return {"fuss_manifest.json": json.dumps(table | {"files": digests, "saved": {}}).encode()}


@functools.cache
def new_release(kind):
    """The real one, built once. Only the names of its modules are compiled."""
    if kind == "mpy":
        return named_as_compiled(new_release("py"))
    return build_release(PICO, readable=kind == "readable")


@pytest.fixture
def new(real_release, new_kind, monkeypatch):
    for module in (build, builder):
        monkeypatch.setattr(module, "build_release", lambda *_, **__: new_release(new_kind))
    return new_release(new_kind)


def empty_folders(root):
    return [folder for folder in folders_in(root) if not any(folder.iterdir())]


def test_a_flashed_drive_keeps_nothing_stale(
    computer, flash, drive, new, version, old_kind, new_kind
):
    old = old_release(version, old_kind)
    put(drive, old | old_manifest(old))
    result = flash(*OPTIONS[new_kind])
    assert (result.status, result.err) == (0, "")
    assert game_on(drive) == new
    assert empty_folders(drive) == []
    assert computer.saved_files() == {}


def test_a_copy_made_by_hand_keeps_nothing_stale(flash, drive, new, version, old_kind, new_kind):
    put(drive, old_release(version, old_kind))
    assert flash(*OPTIONS[new_kind]).status == 0
    assert game_on(drive) == new
    assert empty_folders(drive) == []


def test_the_output_of_fuss_build_keeps_nothing_stale(
    computer, fuss, tmp_path, new, version, old_kind, new_kind
):
    out = put(tmp_path / "out", old_release(version, old_kind))
    assert fuss("build", "--out", out, *OPTIONS[new_kind]).status == 0
    assert files_in(out) == new
    assert empty_folders(out) == []
    assert computer.saved_files() == {}
