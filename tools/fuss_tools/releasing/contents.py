"""What a release has, and how each file is made."""

import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path

from fuss_firmware import VERSION
from fuss_tools import paper as paper_package
from fuss_tools.boards.files import find_board
from fuss_tools.build.release import drive_licences
from fuss_tools.devices import Device, shipped_devices
from fuss_tools.errors import FussError
from fuss_tools.flashing import downloads
from fuss_tools.flashing.builder import Builder
from fuss_tools.flashing.uf2 import board_ids_in, read_uf2
from fuss_tools.flashing.uf2_image import build_image, checked_program, circuitpython_licences
from fuss_tools.hardware.products import LOOK_ALIKES, PICOS, find_product
from fuss_tools.paper.board_layout import lay_out
from fuss_tools.paper.booklet import make_booklet
from fuss_tools.paper.kit import USUAL_BOARDS, make_kit
from fuss_tools.paper.sizes import PAPERS
from fuss_tools.paper.texts import LANGUAGES
from fuss_tools.web import hosted, page

PAGE = "fuss.html"
HOSTED = "web"
GUIDE = "README.txt"
NOTICES = "LICENCES.txt"

Program = Mapping[int, bytes]

_INTRODUCTION = f"""\
FUSS {VERSION}

A .uf2 file holds CircuitPython and the game. Make the device's bootloader drive appear, as told
below, and drag the file onto it. It replaces the whole CIRCUITPY drive, so copy your own files
off first. Scores stay, as long as a Pico gets the file for the same kind of Pico as before.
{NOTICES} has the notices for other people's work in these files."""

_NOTICES_INTRODUCTION = """\
FUSS's files hold other people's work, under the terms below. Pass this file on with any of them.
The UF2 files, the page and the wheel hold the screen's fonts; the PDFs and the wheel hold the
paper game's. Adafruit's libraries are in the UF2 files and the page."""

_ONE_FILE = (
    "The game in a browser. Open it; it needs no network. An iPhone cannot open it as a file."
)
_FOR_A_HOST = (
    f"The same game, for any phone. Put the whole of {HOSTED}/ on a static host with https, and "
    "send its link. From there it goes on the home screen, and works offline."
)

WHEEL = f"fuss-{VERSION}-py3-none-any.whl"

_CHECKOUT = Path(__file__).parents[3]
_FILES = ("pyproject.toml", "README.md")
_FOLDERS = ("boards", "engine", "firmware", "tools")
_LEFTOVERS = shutil.ignore_patterns("__pycache__", "*.egg-info", "node_modules")


class UnavailableError(FussError):
    """It needs a download or a program that is not at hand. The release goes on without it."""


@dataclass(frozen=True)
class Item:
    name: str
    description: str
    make: Callable[[], bytes]


def given_programs(paths: Sequence[Path]) -> dict[str, Program]:
    """By the board id that each file is for."""
    wanted = {board_id for device in shipped_devices() for board_id in device.board_ids}
    programs: dict[str, Program] = {}
    for path in paths:
        uf2 = read_uf2(path)
        board_id = next((one for one in board_ids_in(uf2) if one in wanted), None)
        if board_id is None:
            raise FussError(f"{path} is not CircuitPython for any device that the game knows")
        if board_id in programs:
            raise FussError(f"{path}: another --uf2 file is for {board_id} too")
        programs[board_id] = checked_program(uf2, find_product(board_id), str(path))
    return programs


def items(builder: Builder, programs: Mapping[str, Program]) -> Iterator[Item]:
    yield from _pages()
    yield from _images(builder, programs)
    yield Item(WHEEL, "The `fuss` command, for Python 3.11 or newer: pip install it.", build_wheel)
    for language, paper in product(LANGUAGES, PAPERS):
        ending = f"{language}-{paper}.pdf"
        edition = f"({language}, {paper.title()})"
        kit, booklet = partial(_kit, paper, language), partial(make_booklet, paper, language)
        yield Item(f"fuss-paper-{ending}", f"The game to print and cut out {edition}.", kit)
        yield Item(f"fuss-puzzles-{ending}", f"The puzzle booklet {edition}.", booklet)


def guide(made: Sequence[Item]) -> bytes:
    wrap = partial(textwrap.fill, width=96, initial_indent="  ", subsequent_indent="  ")
    entries = (f"{item.name}\n{wrap(item.description)}" for item in made if item.description)
    return "\n\n".join([_INTRODUCTION, *entries]).encode() + b"\n"


def _pages() -> Iterator[Item]:
    @cache
    def build() -> dict[str, bytes]:
        try:
            return {PAGE: page.build_page()} | hosted.hosted_files()
        except FussError as error:
            raise UnavailableError(str(error)) from error

    def content(name: str) -> bytes:
        return build()[name]

    yield Item(PAGE, _ONE_FILE, partial(content, PAGE))
    for name in hosted.NAMES:
        description = _FOR_A_HOST if name == hosted.PAGE else ""
        yield Item(f"{HOSTED}/{name}", description, partial(content, name))


def _images(builder: Builder, programs: Mapping[str, Program]) -> Iterator[Item]:
    """A look-alike of the Pico gets one only if its CircuitPython is given."""
    models = {pico.board_id: f"-for-{name}" for name, pico in PICOS.items()}
    left_out = {pico.board_id for pico in LOOK_ALIKES.values()} - programs.keys()
    build = cache(builder.build)  # it is the same on each kind of Pico

    def image(device: Device) -> bytes:
        program = programs.get(device.board_id) or _downloaded(device, builder.offline)
        return build_image(program, device, build(device))

    for device in shipped_devices():
        for board_id in (one for one in device.board_ids if one not in left_out):
            yield Item(
                f"fuss-{device.name}{models.get(board_id, '')}.uf2",
                f"{device.title}, with CircuitPython for {board_id}. {device.bootloader}",
                partial(image, device.built_on(board_id)),
            )


def _downloaded(device: Device, offline: bool) -> Program:
    try:
        uf2 = downloads.pinned_uf2(device.board_id, offline)
    except FussError as error:
        cause = error.__cause__ or "--offline is set"
        raise UnavailableError(
            f"it needs {downloads.uf2_address(device.board_id)} ({cause})"
        ) from error
    return checked_program(uf2, device.product, "the download")


def _kit(paper: str, language: str) -> bytes:
    plans = map(find_board, USUAL_BOARDS)
    return make_kit([(plan, lay_out(plan)) for plan in plans], paper, language)


def licence_notices(with_page: bool) -> bytes:
    """Each section once, though the page and the handhelds have some in common."""
    paper_fonts = Path(paper_package.__file__).with_name("fonts") / "LICENSE.txt"
    texts = (
        drive_licences().decode(),
        f"== The paper game's fonts ==\n\n{paper_fonts.read_text(encoding='utf-8')}",
        page.licence_notices() if with_page else "",
        circuitpython_licences().decode(),
    )
    sections = (part.strip() for text in texts for part in re.split(r"(?m)^(?=== .+ ==$)", text))
    unique = filter(None, dict.fromkeys(sections))
    return "\n\n".join([_NOTICES_INTRODUCTION, *unique]).encode() + b"\n"


def build_wheel() -> bytes:
    """From a copy of the sources, so that no leftover of an earlier build gets in."""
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
