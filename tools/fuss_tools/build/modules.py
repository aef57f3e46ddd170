"""The Python that goes on the drive: as it is or shrunk, and compiled if there is a compiler."""

import operator
import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from itertools import accumulate
from pathlib import Path

import fuss_engine
from fuss_tools.build.names import FIRMWARE, run_built
from fuss_tools.build.shrinker import shrink
from fuss_tools.build.shrinker.syntax import module_name
from fuss_tools.devices import Device, Screen
from fuss_tools.errors import FussError

LIBRARIES = {
    "adafruit_display_text/__init__.py": "adafruit-circuitpython-display-text",
    "adafruit_display_text/label.py": "adafruit-circuitpython-display-text",
    "adafruit_ticks.py": "adafruit-circuitpython-ticks",
    "neopixel.py": "adafruit-circuitpython-neopixel",
}
MPY_MAGIC = b"C\x06"  # CircuitPython 9 and 10 share this format
# Other programs on the device may use these (docs/formats.md).
_PUBLIC = [
    f"fuss_engine/{name}.py"
    for name in ("board", "rules", "house_rules", "odds", "die", "coach/__init__")
]
_FOR_TOUCH = ("fuss_firmware/touch/",)
_FOR_THE_PAGE = (
    "fuss_firmware/web/",
    "fuss_firmware/screens/challenge.py",
    "fuss_firmware/screens/tonight.py",
)
_MADE_BY_THE_BUILD = "# Made by `fuss build`"
_NOTICE = """\
The files in this folder and in fuss_engine are made by `fuss build`, which shrinks the
game's source to save memory. They are not meant to be read or edited.

To have the source itself on this drive, run: fuss flash --readable
"""


def own_sources() -> dict[str, Path]:
    """Each module of the engine and the firmware: its path under lib/, and its file."""
    return {
        file.relative_to(folder.parent).as_posix(): file
        for folder in (Path(fuss_engine.__file__).parent, FIRMWARE)
        for file in sorted(folder.rglob("[!.]*.py"))
    }


def library_files(screen: Screen, mpy_cross: Path | None) -> dict[str, bytes]:
    """The usual content of lib/."""
    files = {"lib/fuss_firmware/README.txt": _NOTICE.encode()}
    for path, source in (shrunk_modules(screen) | _libraries()).items():
        if mpy_cross:
            files[f"lib/{path.removesuffix('.py')}.mpy"] = _compiled(mpy_cross, path, source)
        else:
            files[f"lib/{path}"] = source.encode()
    return files


def readable_library_files() -> dict[str, bytes]:
    """Our own modules byte for byte."""
    files = {f"lib/{path}": file.read_bytes() for path, file in own_sources().items()}
    return files | {f"lib/{path}": source.encode() for path, source in _libraries().items()}


@cache
def shrunk_modules(screen: Screen) -> dict[str, str]:
    """Our own, by their paths under lib/. What this screen has no use for stays behind."""
    unused: tuple[str, ...] = ("fuss_firmware/devices/",)
    unused += (() if screen.touch else _FOR_TOUCH) + (() if screen.web else _FOR_THE_PAGE)
    sources = {
        path: file.read_text(encoding="utf-8")
        for path, file in own_sources().items()
        if not path.startswith(unused)
    }
    shrunk = shrink(sources, _PUBLIC, run_built(screen))
    if not looks_up_names(shrunk):
        del shrunk["fuss_firmware/built.py"]
    for players in ("solo", "duo"):  # the drive has them as a file of rows, and no room for both
        del shrunk[f"fuss_engine/coach/weights/racer_{players}.py"]
    return {
        path: _with_heading([_MADE_BY_THE_BUILD], source)
        for path, source in shrunk.items()
        if source or not path.endswith("__init__.py")  # the chip would keep even its path
    }


def looks_up_names(modules: Mapping[str, str]) -> bool:
    """Whether any still imports `built`, for a name that the build could not know."""
    return any(
        re.search(r"(?m)^\t*(from|import) .*\bbuilt\b", source) for source in modules.values()
    )


def panel_module(device: Device) -> str:
    """A program that defines `Panel` and this device's `ROW`, and imports none of ours."""
    source = shrunk_modules(device.screen)["fuss_firmware/hardware/panel.py"]
    return f"{source}ROW = {panel_row(device)!r}\n"


def panel_row(device: Device) -> dict[str, object]:
    """The device's row of panels.toml, as `fuss_firmware.hardware.panel` takes it."""
    row = device.panel
    all_off = dict.fromkeys(off for off, _ in row.switches.values())
    places = dict(zip(all_off, accumulate(map(len, all_off), initial=len(row.start)), strict=False))
    return {
        "memory": row.memory,
        "start": list(row.start + b"".join(all_off)),
        # The bits of `start` that each one flips: a place, and the bits for each byte from there.
        "switches": {
            name: [places[off], list(map(operator.xor, off, on))]
            for name, (off, on) in row.switches.items()
        },
        "options": row.defaults | row.busdisplay,
    }


@cache
def _libraries() -> dict[str, str]:
    """Adafruit's, shrunk. Each keeps its notice of copyright."""
    libraries = {}
    for path, name in LIBRARIES.items():
        source = Path(str(distribution(name).locate_file(path))).read_text(encoding="utf-8")
        notice = [line for line in source.split("\n") if line.startswith("# SPDX")]
        libraries[path] = _with_heading(notice, shrink({path: source}, public=[path])[path])
    return libraries


def _with_heading(comments: list[str], source: str) -> str:
    """The comments take the place of blank lines at the top, so that no statement moves."""
    return "".join(f"{line}\n" for line in comments) + source.removeprefix("\n" * len(comments))


def _compiled(mpy_cross: Path, name: str, source: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        given.write_text(source, encoding="utf-8")
        # The chip keeps the -s name for good. It keeps the module's anyway, so that one is free.
        command = [str(mpy_cross.absolute()), "-s", module_name(name), "-o", str(made), str(given)]
        try:
            run = subprocess.run(command, capture_output=True, timeout=60, check=False)
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = getattr(error, "strerror", None) or "it does not finish"
            raise FussError(f"{mpy_cross}: this mpy-cross cannot be run: {cause}") from error
        if run.returncode or not made.exists():
            said = run.stderr.decode(errors="replace").strip() or "it wrote no file"
            raise FussError(f"{mpy_cross}: this mpy-cross could not compile {name}: {said}")
        compiled = made.read_bytes()
    if not compiled.startswith(MPY_MAGIC):
        maker = "MicroPython" if compiled[:1] == b"M" else "another CircuitPython generation"
        raise FussError(
            f"{mpy_cross}: this mpy-cross is for {maker}, and the device would refuse its files. "
            "Use the one for CircuitPython 9 or 10 (mpy v6), or leave --mpy-cross out."
        )
    return compiled
