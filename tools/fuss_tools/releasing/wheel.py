"""The wheel, from a copy of the sources, so that no leftover of an earlier build gets in."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from fuss_firmware import VERSION
from fuss_tools.errors import FussError

WHEEL = f"fuss-{VERSION}-py3-none-any.whl"

_CHECKOUT = Path(__file__).parents[3]
_FILES = ("pyproject.toml", "README.md")
_FOLDERS = ("boards", "engine", "firmware", "tools")
_LEFTOVERS = shutil.ignore_patterns("__pycache__", "*.egg-info", "node_modules")


def build_wheel() -> bytes:
    if not all((_CHECKOUT / name).exists() for name in (*_FILES, *_FOLDERS)):
        raise FussError("a wheel can be built only in a checkout")
    with tempfile.TemporaryDirectory() as scratch:
        for name in _FILES:
            shutil.copy(_CHECKOUT / name, scratch)
        for name in _FOLDERS:
            shutil.copytree(_CHECKOUT / name, Path(scratch, name), ignore=_LEFTOVERS)
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", scratch]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if run.returncode:
            raise FussError(f"the wheel could not be built:\n{(run.stdout + run.stderr)[-1000:]}")
        return Path(scratch, "dist", WHEEL).read_bytes()
