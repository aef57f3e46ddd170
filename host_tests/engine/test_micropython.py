"""The engine under MicroPython, CircuitPython's close cousin."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fuss_tools.boards.files import find_board
from fuss_tools.build.modules import library_files, own_sources
from fuss_tools.devices import find_device

SCRIPT = Path(__file__).with_name("portable_games.py")


@pytest.fixture(scope="module")
def micropython():
    found = shutil.which("micropython")
    if not found and not os.environ.get("CI"):
        pytest.skip("micropython is not on the PATH")
    assert found, "CI must install micropython"
    return found


@pytest.fixture(scope="module")
def lib(tmp_path_factory):
    """The modules as they are shipped, and the racer's weights, which a drive has as a file."""
    drive = tmp_path_factory.mktemp("drive")
    for name, content in library_files(find_device("pico-lcd13").screen, None).items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(content)
    for path, source in own_sources().items():
        if "/weights/racer_" in path:
            shutil.copy(source, drive / "lib" / path)
    return drive / "lib"


def run(interpreter, folder, task, board, tmp_path):
    table = tmp_path / "table.bin"
    table.write_bytes(find_board(board).table)
    command = [interpreter, SCRIPT, folder, task, table]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("board", ["solo", "duo"])
def test_seeded_games_are_identical_on_both(micropython, lib, board, tmp_path):
    there = run(micropython, lib, "games", board, tmp_path)
    here = run(sys.executable, Path(__file__).parents[2] / "engine", "games", board, tmp_path)
    assert there.splitlines() == here.splitlines()
    assert len(here.splitlines()) > 500


@pytest.mark.parametrize("board", ["solo", "duo"])
def test_a_thousand_games_leave_the_heap_as_it_was(micropython, lib, board, tmp_path):
    loaded, growth, colour, everyone = map(
        int, run(micropython, lib, "heap", board, tmp_path).split()
    )
    assert growth <= 0
    # This build is 64-bit, so every object is up to twice its size on the chip.
    assert 4000 < loaded <= 22 * 1024
    assert colour <= 512
    assert everyone <= 2048


def test_every_firmware_module_compiles(micropython, lib):
    paths = [str(path) for path in lib.rglob("*.py")]
    program = f"print(len([compile(open(p).read(), p, 'exec') for p in {paths!r}]))"
    result = subprocess.run(
        [micropython, "-c", program], capture_output=True, text=True, check=False
    )
    assert result.stdout.strip() == str(len(paths)), result.stderr
