"""fuss doctor: its checks change no file, and each failure comes with its fix."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fuss_firmware import VERSION
from fuss_firmware.drive import DEVICE_FILE, RELEASE_FILE
from fuss_tools.boards.added import BoardChange
from fuss_tools.build.modules import MPY_MAGIC
from fuss_tools.build.release import build_release
from fuss_tools.commands.options import add_drive, add_port
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, counted, say, some_of
from fuss_tools.flashing import detection, drives
from fuss_tools.flashing.bootloader import bootloader_advice
from fuss_tools.flashing.circuitpython import version_problem
from fuss_tools.flashing.drives import BootloaderDrive, CircuitPythonDrive
from fuss_tools.flashing.installation import Installation
from fuss_tools.flashing.prompts import Prompter
from fuss_tools.flashing.repair import describe_damage
from fuss_tools.flashing.serial_link import start_game
from fuss_tools.flashing.steps import READ_ONLY_ADVICE, PlannedTree, kilobytes
from fuss_tools.flashing.update import plan_update

_FLASH = "Run `fuss flash`."
_NEEDED_TO_PLAY = ("CircuitPython", "device", "files")
_MARGIN = " " * 20


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str
    fix: str = ""


def configure_doctor(parser: ArgumentParser) -> None:
    add_drive(parser)
    add_port(parser)


def run_doctor(arguments: Namespace) -> int:
    failures = 0
    for finding in _examine(arguments.drive, arguments.port):
        if finding.verdict == "FAIL":
            failures += 1
        text = finding.text + (f"\nFix: {finding.fix}" if finding.fix else "")
        say(f"{finding.verdict:5}{finding.subject:15}" + text.replace("\n", "\n" + _MARGIN))
    say(f"{counted(failures, 'problem')} found." if failures else "All is well.")
    return 1 if failures else 0


def _examine(named: Path | None, port: str | None) -> Iterator[Finding]:
    try:
        drive = detection.find_drive(named, port, Prompter(yes=True))
    except FussError as error:
        yield Finding("FAIL", "drive", "none to examine", str(error))
        return
    if drive is None:
        cause, _, fix = detection.no_drive_advice(port, None).partition(". ")
        yield Finding("FAIL", "drive", cause, fix)
    elif isinstance(drive, BootloaderDrive):
        yield Finding("FAIL", "drive", str(drive), _FLASH)
    else:
        yield Finding("ok", "drive", str(drive.root))
        with drives.lock_drive(drive, "fuss doctor") as drive:
            findings = list(_examine_drive(drive))
            yield from findings
            failed = {finding.subject for finding in findings if finding.verdict == "FAIL"}
            playable = failed.isdisjoint(_NEEDED_TO_PLAY)
            yield from _examine_port(drive, port, playable, expected=named is None)


def _examine_drive(drive: CircuitPythonDrive) -> Iterator[Finding]:
    installed, identity = Installation(drive.root), drive.identity
    if installed.volume.unreadable:
        yield Finding("FAIL", "files", describe_damage(installed.volume), "`fuss flash` mends it.")
        return
    if installed.volume.is_read_only():
        yield Finding("FAIL", "permissions", "the drive is read-only", READ_ONLY_ADVICE)
    else:
        yield Finding("ok", "permissions", "the drive can be written")
    try:
        detection.check_chip(installed, identity, None)
    except FussError as error:
        fix = "See docs/devices.md for the devices that work."
        yield Finding("FAIL", "device", str(error), fix)
        return
    if installed.manifest_damage:
        yield Finding("FAIL", "manifest", installed.manifest_damage, "`fuss flash` writes it anew.")
    if problem := version_problem(identity.version):
        advice = bootloader_advice(detection.shipped_device_for(identity.board_id))
        yield Finding("FAIL", "CircuitPython", problem, f"{advice}\nThen run `fuss flash`.")
    else:
        yield Finding("ok", "CircuitPython", identity.version)
    try:
        device = detection.device_on(installed, identity.board_id, None)
    except FussError as error:
        yield Finding("FAIL", "device", identity.board_id or "no board id", str(error))
        return
    yield Finding("ok", "device", f"{device.name} ({device.title})")
    boards = BoardChange(installed.added_boards).plans_for(device)
    release = build_release(device, boards, readable=installed.is_readable)
    yield _examine_files(installed, release)
    yield _examine_space(installed, device, release)


def _examine_files(installed: Installation, release: dict[str, bytes]) -> Finding:
    volume = installed.volume
    flash = "`fuss flash --readable`" if installed.is_readable else "`fuss flash`"
    if installed.is_unfinished:
        return Finding("FAIL", "files", "an update is unfinished", f"Run {flash} again.")
    if not installed.release and not installed.has_manifest:
        return Finding("FAIL", "files", "the game is not installed", _FLASH)
    expected, changed = _expected_files(installed, release)
    edited = [path for path in changed if installed.is_readable and path.endswith(".py")]
    compiled = [path for path in expected if path.endswith(".mpy") and path in volume]
    faults = {
        "missing": [path for path in expected if path not in volume],
        "compiled for another CircuitPython": [
            path for path in compiled if not volume.read(path).startswith(MPY_MAGIC)
        ],
        "changed": [path for path in changed if path not in edited],
        "in the game's way": sorted(installed.conflicting_files(expected) - set(expected)),
    }
    if any(faults.values()):
        text = "; ".join(f"{fault}: {some_of(paths)}" for fault, paths in faults.items() if paths)
        return Finding("FAIL", "files", text, f"Run {flash}, which saves your own files first.")
    text = f"{installed.release[0]}, {counted(len(expected), 'file')}"
    if installed.is_readable:
        text += ", readable"
    if installed.is_hand_copied:
        text += ", copied by hand"
    if edited:
        note = f"{flash} would save your edits on this computer, and then undo them."
        return Finding("note", "files", f"{text}; edited: {some_of(edited)}\n{note}")
    if installed.release[0] != f"FUSS {VERSION}":
        return Finding("note", "files", text, f"{flash} installs FUSS {VERSION}.")
    return Finding("ok", "files", text)


def _expected_files(
    installed: Installation, release: dict[str, bytes]
) -> tuple[list[str], list[str]]:
    """What should be on the drive, and which of that has been changed."""
    volume = installed.volume
    if not installed.is_hand_copied:
        expected = sorted(installed.manifest.files)
        intact = installed.game_files | {DEVICE_FILE}  # a maker may rewire on the drive
        return expected, [path for path in expected if path in volume and path not in intact]
    if "lib/fuss_firmware/__init__.mpy" in volume:
        return [re.sub(r"^(lib/.*)\.py$", r"\1.mpy", path) for path in release], []
    same_release = volume.holds(RELEASE_FILE, release[RELEASE_FILE])
    changed = [path for path in release if path in volume and not volume.holds(path, release[path])]
    return list(release), changed if same_release else []


def _examine_space(installed: Installation, device: Device, release: dict[str, bytes]) -> Finding:
    volume = installed.volume
    free = volume.free_bytes()
    steps = plan_update(installed, device, release, BoardChange(()), installed.is_readable).steps
    needed = PlannedTree(volume, steps).space_needed
    if needed <= free:
        return Finding("ok", "free space", f"{free // 1024} KB")
    return Finding(
        "FAIL",
        "free space",
        f"{free // 1024} KB, and the game as .py files needs {kilobytes(needed)}",
        "Move other files off the drive, then empty the trash while it is plugged in.",
    )


def _examine_port(
    drive: CircuitPythonDrive, port: str | None, playable: bool, expected: bool
) -> Iterator[Finding]:
    try:
        link = detection.open_link(drive, port)
    except FussError as error:
        yield Finding("FAIL", "port", "it cannot be used", str(error))
        return
    if link is None:
        yield Finding(
            "FAIL" if expected and not drives.in_wsl() else "note",
            "port",
            "no serial port belongs to this drive",
            "Plug the device in again, or name its port with --port. Flashing works without one.",
        )
        return
    with link:
        yield Finding("ok", "port", link.port)
        if playable:
            try:
                yield Finding("ok", "game", start_game(link))
            except FussError as error:
                fix = "If the message names a pin, correct the device file; then run `fuss flash`."
                yield Finding("FAIL", "game", str(error), fix)
