"""Puts the runtime, the drive, the shell and what they must know of the game into one file."""

import base64
import gzip
import hashlib
import html
import importlib.metadata
import io
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

import adafruit_pixelbuf

from fuss_engine import rules
from fuss_firmware.assets import puzzle_tables
from fuss_firmware.saves import log, losses, scores
from fuss_tools.boards.files import MOST_REDS, shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release, drive_licences
from fuss_tools.devices import Device
from fuss_tools.devices.device import Host
from fuss_tools.devices.reading import parse_device
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings, settings_record
from fuss_tools.puzzles.shipped import TABLES
from fuss_tools.records.tour import tour
from fuss_tools.simulator.machine import font_facts
from fuss_tools.web import runtime

_HERE = Path(__file__).parent
_SHELL = _HERE / "shell"
_PIXELBUF = "adafruit-circuitpython-pixelbuf"  # CircuitPython has it built in
# Those of our own files that run in the browser.
_CHIP_SOURCES = (
    "web/chip/*.py",
    "simulator/arguments.py",
    "simulator/key_events.py",
    "simulator/touchscreen.py",
    "simulator/displayio/*.py",
)

_STYLES = ("page.css", "buttons.css", "dialogs.css", "layout.css")
# It hides the words for a viewer that runs no scripts, before the rest of the file has loaded.
_FIRST_SCRIPT = 'document.documentElement.className="scripted"'
# In the order in which they are listed, each with its text under [web].
_LOSS_TEXTS = (
    (losses.SCORES, "lost.scores"),
    (losses.MEDALS, "lost.medals"),
    (losses.ESTATES, "lost.estates"),
    (losses.NIGHT_BESTS, "lost.nights"),
    (losses.PUZZLES, "lost.puzzles"),
    (losses.LESSONS, "lost.lessons"),
    (losses.GAMES_PLAYED, "lost.played"),
    (losses.WAITING_GAME, "lost.game"),
    (losses.INITIALS, "lost.initials"),
    (losses.SETTINGS, "lost.settings"),
    (losses.LATER_FACTS, "lost.later"),
)


@cache
def browser() -> Device:
    return parse_device("browser", _text(_HERE / "device.py"), "device.py").with_host(Host.PAGE)


def build_page(added: Sequence[Plan] = (), head_tags: str = "") -> bytes:
    """With `head_tags`, a hosted page names its other files."""
    script = runtime.bundle(_SHELL / "main.js")
    files = build_release(browser(), added) | _chip_files()
    as_text = {path: content.decode("latin-1") for path, content in files.items()}
    page = Template(_text(_SHELL / "page.html")).substitute(
        policy=_policy([_FIRST_SCRIPT, script], "'self'" if head_tags else "'none'"),
        head_tags=head_tags,
        first_script=_FIRST_SCRIPT,
        style="".join(_text(_SHELL / name) for name in _STYLES),
        no_scripts="".join(
            f'<p lang="{each.code}">{html.escape(each.web["no_scripts"])}</p>'
            for each in languages()
        ),
        licences=html.escape(licence_notices()),
        facts=json.dumps(_shell_facts(browser(), added), ensure_ascii=False).replace(
            "<", "\\u003c"
        ),
        wasm=_packed(runtime.wasm()),
        files=_packed(json.dumps(as_text, ensure_ascii=False).encode()),
        script=script,
    )
    return page.encode()


def _policy(scripts: Sequence[str], other_files: str) -> str:
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in scripts)
    hashes = " ".join(f"'sha256-{digest.decode()}'" for digest in digests)
    return (
        f"default-src {other_files}; script-src {hashes} 'wasm-unsafe-eval'; "
        f"worker-src {other_files}; style-src 'unsafe-inline'; img-src data: 'self'"
    )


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


def _chip_facts(device: Device, added: Sequence[Plan]) -> dict[str, Any]:
    boards = [_board_facts(plan) for plan in (*shipped_boards(), *added)]
    estates = [_board_facts(estate.plan, f"{at}. ") for at, estate in enumerate(tour(), 1)]
    return {
        "screen": (device.screen.width, device.screen.height),
        "pins": device.pins,
        "font": font_facts(device),
        "save_size": log.SIZE,
        "save_format": log.FORMAT,
        "settings_tag": log.SETTINGS,
        "puzzles_tag": log.PUZZLES,
        "language_byte": settings()["language"].byte,
        # For each language: the usual ones, and those for less motion.
        "first_settings": [
            [list(settings_record(language=each.code, **more)) for more in ({}, {"speed": "none"})]
            for each in languages()
        ],
        "last_night": scores.NIGHTS - 1,
        "top_score": rules.WIN_BONUS + MOST_REDS * rules.TOP_LEVEL,
        "most_panic": rules.MOST_PANIC,
        "puzzles": list(puzzle_tables.listing(io.BytesIO(TABLES.read_bytes()))[0]),
        "boards": boards + estates,
    }


def _board_facts(plan: Plan, number: str = "") -> dict[str, Any]:
    return {
        "key": plan.key,
        "id": plan.identity.hex(),
        "estate": plan.estate,
        "names": [number + plan.title(each.code) for each in languages()],
    }


def _shell_facts(device: Device, added: Sequence[Plan]) -> dict[str, Any]:
    """`Facts` in shell/types.d.ts."""
    return {
        "chip": _chip_facts(device, added),
        "ledCount": device.values["LED_COUNT"],
        "saveSize": log.SIZE,
        "languages": [{"code": each.code, "words": each.web} for each in languages()],
        "lossTexts": _LOSS_TEXTS,
    }
