"""The Python that goes on the drive: found, slimmed, and compiled if there is a compiler."""

import importlib.metadata
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import fuss_engine
import fuss_firmware
from fuss_tools.build import slimming
from fuss_tools.build.inlining import Program
from fuss_tools.build.names import Names, UnknownNameError
from fuss_tools.devices import Screen
from fuss_tools.errors import FussError

LIBRARIES = {
    "adafruit_display_text/__init__.py": "adafruit-circuitpython-display-text",
    "adafruit_display_text/label.py": "adafruit-circuitpython-display-text",
    "adafruit_ticks.py": "adafruit-circuitpython-ticks",
    "neopixel.py": "adafruit-circuitpython-neopixel",
}
_MPY_MAGIC = b"C\x06"  # CircuitPython 9 and 10 share this format


def own_sources() -> dict[str, Path]:
    """Each module's place under lib/, and its source."""
    sources = {}
    for package in (fuss_engine, fuss_firmware):
        folder = Path(str(package.__file__)).parent
        for path in sorted(folder.rglob("*.py")):
            if path.parent.name != "devices" and not path.name.startswith("."):
                sources[path.relative_to(folder.parent).as_posix()] = path
    return sources


def _module_name(place: str) -> str:
    return place.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@cache
def own_modules(screen: Screen) -> dict[str, str]:
    """As they run on a device with this screen. One that held only numbers is gone."""
    trees = {
        place: slimming.stripped(path.read_text(encoding="utf-8"))
        for place, path in own_sources().items()
    }
    modules = {_module_name(place): tree for place, tree in trees.items()}
    try:
        Program(modules, Names(screen, modules)).inline()
    except UnknownNameError as error:
        raise FussError(str(error)) from error
    slimming.shorten_private_names(trees.values())
    keywords = set().union(*map(slimming.keywords_in, trees.values()))
    for place, tree in trees.items():
        slimming.shorten_locals(tree, None if place.startswith("fuss_engine/") else keywords)
    return {
        place: slimming.source_of(tree)
        for place, tree in trees.items()
        if tree.body or place.endswith("__init__.py")
    }


@cache
def _library(place: str) -> str:
    """It keeps its notice of copyright, which stands in its first lines."""
    path = importlib.metadata.distribution(LIBRARIES[place]).locate_file(place)
    source = Path(str(path)).read_text(encoding="utf-8")
    tree = slimming.stripped(source)
    slimming.shorten_locals(tree, None)
    notice = [line for line in source.split("\n") if line.startswith("# SPDX")]
    return "\n".join([*notice, *slimming.source_of(tree).split("\n")[len(notice) :]])


def library_licences() -> dict[str, str]:
    return {
        name: importlib.metadata.distribution(name).read_text("licenses/LICENSE") or ""
        for name in LIBRARIES.values()
    }


def library_files(
    screen: Screen, mpy_cross: Path | None, fitted: dict[str, str] | None = None
) -> dict[str, bytes]:
    """The `fitted` modules are one device's own, and replace those of the same place."""
    files, libraries = {}, {place: _library(place) for place in LIBRARIES}
    for name, source in (own_modules(screen) | (fitted or {}) | libraries).items():
        if mpy_cross:
            files[f"lib/{name[:-3]}.mpy"] = _compiled(mpy_cross, name, source)
        else:
            files[f"lib/{name}"] = source.encode()
    return files


def _compiled(mpy_cross: Path, name: str, source: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        given.write_text(source, encoding="utf-8")
        source_name = name.removeprefix("fuss_firmware/")  # the chip keeps it for good
        command = [str(mpy_cross.absolute()), "-s", source_name, "-o", str(made), str(given)]
        try:
            run = subprocess.run(command, capture_output=True, timeout=60, check=False)
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = getattr(error, "strerror", None) or "it does not finish"
            raise FussError(f"{mpy_cross}: this mpy-cross cannot be run: {cause}") from error
        if run.returncode or not made.exists():
            said = run.stderr.decode(errors="replace").strip() or "it wrote no file"
            raise FussError(f"{mpy_cross}: this mpy-cross could not compile {name}: {said}")
        compiled = made.read_bytes()
    if not compiled.startswith(_MPY_MAGIC):
        maker = "MicroPython" if compiled[:1] == b"M" else "another CircuitPython generation"
        raise FussError(
            f"{mpy_cross}: this mpy-cross is for {maker}, and the device would refuse its files. "
            "Use the one for CircuitPython 9 or 10 (mpy v6), or leave --mpy-cross out."
        )
    return compiled
