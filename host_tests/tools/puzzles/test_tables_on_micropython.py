import subprocess
import sys
from pathlib import Path

from engine.test_micropython import micropython  # noqa: F401
from fuss_engine.rules import WON
from fuss_firmware.assets.puzzle_tables import SOLVED
from fuss_tools.boards.files import shipped_boards
from fuss_tools.build.modules import library_files
from fuss_tools.devices import DEFAULT_DEVICE, find_device
from fuss_tools.puzzles.shipped import TABLES, shipped_paths
from support.drives import put

SCRIPT = Path(__file__).with_name("portable_solver.py")


def test_the_hints_solve_every_puzzle_alike_on_both(micropython, tmp_path):  # noqa: F811
    put(tmp_path, library_files(find_device(DEFAULT_DEVICE).screen, None))
    for plan in shipped_boards():
        (tmp_path / plan.identity.hex()).write_bytes(plan.table)
    words = SCRIPT, tmp_path / "lib", TABLES, tmp_path
    there, here = (
        subprocess.check_output([python, *words], text=True).splitlines()
        for python in (micropython, sys.executable)
    )
    assert there == here
    assert [line.split()[:2] for line in there] == [[str(SOLVED), str(WON)]] * len(shipped_paths())
