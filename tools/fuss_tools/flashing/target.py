"""Choosing the drive to work on, and the one port that belongs to it."""

import contextlib
from pathlib import Path

from fuss_tools.devices import Device
from fuss_tools.errors import FussError
from fuss_tools.flashing import drives, serial_link
from fuss_tools.flashing.bootloader import bootloader_advice
from fuss_tools.flashing.circuitpython import Identity
from fuss_tools.flashing.drives import CircuitPythonDrive, Drive
from fuss_tools.flashing.prompts import Prompter
from fuss_tools.flashing.serial_link import Link, NotCircuitPythonError, PortError

AUTO = Path("auto")  # as --drive: look for it


class WrongPortError(FussError):
    pass


def find_drive(named: Path | None, port: str | None, prompter: Prompter) -> Drive | None:
    if named and named != AUTO:
        return drives.named_drive(named)
    found = drives.find_drives()
    if uid := serial_link.circuitpython_ports().get(port or ""):
        found = [d for d in found if isinstance(d, CircuitPythonDrive) and d.identity.uid == uid]
    return choose_drive(found, prompter) if found else None


def running_drive(named: Path | None, port: str | None, prompter: Prompter) -> CircuitPythonDrive:
    drive = find_drive(named, port, prompter)
    if not isinstance(drive, CircuitPythonDrive):
        raise FussError(
            f"{drive}, so the game is not on it" if drive else no_drive_advice(port, None)
        )
    return drive


def choose_drive(found: list[Drive], prompter: Prompter) -> Drive:
    if len(found) == 1:
        return found[0]
    choices = {str(drive): drive for drive in found}
    return prompter.choose("Several devices are plugged in. Which one?", choices, "--drive DIR")


def no_drive_advice(port: str | None, device: Device | None) -> str:
    for problem in filter(None, map(drives.boot_out_problem, drives.mounted_roots())):
        return problem
    if pythons := serial_link.micropython_ports() or _micropython_on(port):
        return (
            f"the device on {pythons[0]} runs MicroPython, and the game needs CircuitPython, which "
            f"will erase it and its files. {bootloader_advice(device)}"
        )
    if consoles := serial_link.circuitpython_ports():
        return (
            f"CircuitPython is on {', '.join(consoles)}, but its drive is not mounted. "
            f"{drives.mounting_advice()}"
        )
    return (
        "no device was found. Plug it in with a USB cable that carries data, and switch it on.\n"
        f"{drives.mounting_advice()}\n"
        f"A new device may run some other program. {bootloader_advice(device)}"
    )


def _micropython_on(port: str | None) -> list[str]:
    if port and port not in serial_link.circuitpython_ports():
        with contextlib.suppress(PortError), Link(port) as link:
            try:
                link.identify()
            except NotCircuitPythonError:
                return [port]
    return []


def open_link(drive: CircuitPythonDrive, named_port: str | None) -> Link | None:
    """None if no port belongs to the drive. A port that nobody named is opened only if it does."""
    port = named_port or serial_link.port_of(drive.identity.uid)
    if port is None:
        return None
    wrong = WrongPortError(
        f"{port} belongs to another device than {drive.root}; leave --port out, or correct it"
    )
    listed = Identity(version="", board_id="", uid=serial_link.circuitpython_ports().get(port, ""))
    if _differ(listed, drive.identity):
        raise wrong
    with contextlib.ExitStack() as on_failure:
        link = on_failure.enter_context(Link(port))
        try:
            if _differ(link.identify(), drive.identity):
                raise wrong
        except NotCircuitPythonError as error:
            raise wrong from error
        on_failure.pop_all()
    return link


def _differ(first: Identity, second: Identity) -> bool:
    pairs = (first.uid, second.uid), (first.board_id, second.board_id)
    return any(one and other and one != other for one, other in pairs)
