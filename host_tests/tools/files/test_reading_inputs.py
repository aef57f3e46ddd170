"""Every command finds and reads a given file in the same way."""

import json

import pytest

from fuss_tools.boards.files import find_board
from fuss_tools.errors import FussError
from fuss_tools.playing import window
from support.drives import board_source, make_drive, put

TAKE_A_BOARD = [
    "board check",
    "board show --out out.png",
    "board rate --games 1",
    "build --out out --board",
    "print --out out.pdf --board",
    "play --state state --board",
    "flash --drive drive --offline --dry-run --board",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for place in ("data", "cache"):
        monkeypatch.setattr(f"platformdirs.user_{place}_path", lambda *_, **__: tmp_path / "own")
    monkeypatch.setattr(window, "can_open_window", lambda: True)
    monkeypatch.setattr(window.Window, "__init__", lambda *_: None)
    monkeypatch.setattr(window.Window, "run", lambda _: None)
    make_drive(tmp_path / "drive")
    return put(tmp_path, {"street.toml.txt": board_source().decode().encode("utf-16")})


@pytest.mark.parametrize("line", TAKE_A_BOARD)
def test_a_board_that_an_editor_renamed_is_read_and_its_plain_name_points_to_it(fuss, line):
    assert fuss(*line.split(), "~/street.toml.txt")[0] == 0
    for name in ("street.toml", "street"):
        status, _, said = fuss(*line.split(), name)
        assert (status, "did you mean street.toml.txt?" in said) == (1, True)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("replay", "game.toml"),
        ("restore --state state", "save.bin"),
        ("board check solo --device", "mine.py"),
    ],
)
def test_other_files_are_pointed_to_in_the_same_way(fuss, folder, line, name):
    put(folder, {f"{name}.txt": b""})
    assert f"did you mean {name}.txt?" in fuss(*line.split(), name)[2]
    (folder / name).mkdir()
    assert "this is not a file" in fuss(*line.split(), name)[2]


def test_a_record_finds_such_a_board_too(fuss, folder):
    for name in ("street.toml.txt", "street.toml"):
        put(folder, {f"on {name}": f'format = 1\nboard = "{name}"\nturns = []'.encode()})
    out = fuss("replay", "--json", "on street.toml.txt", "on street.toml")[1]
    found, missed = map(json.loads, out.splitlines())
    assert (found["players"], "street.toml.txt?" in missed["error"]) == (["north"], True)


def test_a_renamed_board_keeps_its_plain_name(fuss):
    fuss("play", "--state", "state", "--board", "street.toml.txt")
    assert fuss("board", "list", "--state", "state")[1].splitlines()[1].startswith("  street  ")


@pytest.mark.parametrize(
    ("line", "key"),
    [('name = "Other"', "name"), ('red = [\n"west",\n]', "red"), ('"ufo" = [1, 1]', "ufo")],
)
def test_a_key_given_twice_is_refused_by_name(folder, line, key):
    put(folder, {"twice.toml": board_source().replace(b"[spaces]", line.encode() + b"\n[spaces]")})
    with pytest.raises(FussError, match=f'"{key}" is given twice'):
        find_board("twice.toml")
