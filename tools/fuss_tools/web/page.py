"""Puts the runtime, the drive and the shell into one file."""

import base64
import gzip
import hashlib
import html
import importlib.metadata
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Template

import adafruit_pixelbuf

from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release, drive_licences
from fuss_tools.devices import Device
from fuss_tools.devices.reading import parse_device
from fuss_tools.web import facts, runtime

_HERE = Path(__file__).parent
_SHELL = _HERE / "shell"
_PIXELBUF = "adafruit-circuitpython-pixelbuf"  # CircuitPython has it built in
# Those of our own files that run in the browser.
_CHIP_SOURCES = (
    "web/chip/*.py",
    "simulator/arguments.py",
    "simulator/key_events.py",
    "simulator/displayio/*.py",
)


@cache
def browser() -> Device:
    return parse_device("browser", _text(_HERE / "device.py"), "device.py")


def build_page(added: Sequence[Plan] = ()) -> bytes:
    script = runtime.bundle(_SHELL / "main.js")
    files = build_release(browser(), added) | _chip_files()
    as_text = {path: content.decode("latin-1") for path, content in files.items()}
    shell_facts = facts.for_shell(browser(), [*shipped_boards(), *added])
    page = Template(_text(_SHELL / "page.html")).substitute(
        style=_text(_SHELL / "page.css"),
        licences=html.escape(licence_notices()),
        facts=json.dumps(shell_facts).replace("<", "\\u003c"),
        wasm=_packed(runtime.wasm()),
        files=_packed(json.dumps(as_text, ensure_ascii=False).encode()),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def licence_notices() -> str:
    """For all the third-party work in the page."""
    pixelbuf = importlib.metadata.distribution(_PIXELBUF).read_text("licenses/LICENSE")
    return f"{runtime.licences()}\n== {_PIXELBUF} ==\n\n{pixelbuf}\n{drive_licences().decode()}"


def _chip_files() -> dict[str, bytes]:
    """MicroPython needs no __init__.py. It lacks `__future__`, and positional-only parameters."""
    files = {
        "lib/__future__.py": b"annotations = None",
        "lib/adafruit_pixelbuf.py": _text(Path(adafruit_pixelbuf.__file__)).encode(),
    }
    for pattern in _CHIP_SOURCES:
        for path in sorted(_HERE.parent.glob(pattern)):
            name = path.relative_to(_HERE.parents[1]).as_posix()
            files[f"lib/{name}"] = _text(path).replace(", /)", ")").encode()
    return files


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
