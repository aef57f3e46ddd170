"""Puts the runtime, the drive and the shell into one file."""

import base64
import gzip
import hashlib
import html
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Template

from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.build import slimming
from fuss_tools.build.release import build_release, drive_licences
from fuss_tools.devices import Device
from fuss_tools.devices.reading import parse_device
from fuss_tools.web import facts, runtime

_HERE = Path(__file__).parent
_SHELL = _HERE / "shell"
_CHIP_PACKAGE = "lib/fuss_tools/web/chip"


@cache
def browser() -> Device:
    return parse_device("browser", _text(_HERE / "device.py"), "device.py")


def build_page(added: Sequence[Plan] = ()) -> bytes:
    script = runtime.bundle(_SHELL / "main.js")
    files = build_release(browser(), added) | _chip_files()
    as_text = {path: content.decode("latin-1") for path, content in files.items()}
    told = facts.for_shell(browser(), [*shipped_boards(), *added])
    page = Template(_text(_SHELL / "page.html")).substitute(
        style=_text(_SHELL / "page.css"),
        licences=html.escape(licence_notices()),
        facts=json.dumps(told).replace("<", "\\u003c"),
        wasm=_packed(runtime.wasm()),
        files=_packed(json.dumps(as_text, ensure_ascii=False).encode()),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def licence_notices() -> str:
    """For all that the page holds of other people's work."""
    return f"{runtime.licences()}\n{drive_licences().decode()}"


def _chip_files() -> dict[str, bytes]:
    """MicroPython needs no __init__.py for the packages above this one."""
    return {
        f"{_CHIP_PACKAGE}/{path.name}": slimming.source_of(slimming.stripped(_text(path))).encode()
        for path in sorted((_HERE / "chip").glob("*.py"))
    }


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
