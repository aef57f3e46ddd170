"""Deciding which device, and so which wiring, a drive belongs to."""

from fuss_firmware.drive import DEVICE_FILE
from fuss_tools.devices import DEFAULT_DEVICE, Device, parse_device, shipped_devices
from fuss_tools.errors import FussError
from fuss_tools.files.reading import read_text
from fuss_tools.flashing.bootloader import bootloader_advice
from fuss_tools.flashing.circuitpython import Identity, chip_problem
from fuss_tools.flashing.installation import Installation

_ERASED_FLASH = b"\xff" * 8  # what a power cut leaves of a file, and no editor does


def stored_device(installed: Installation) -> Device | None:
    """The device that the drive was flashed as, or a maker's own wiring. Updates keep it."""
    volume, manifest = installed.volume, installed.manifest
    path = volume.root / volume.real_name(DEVICE_FILE)
    if DEVICE_FILE in installed.edited_files and _ERASED_FLASH not in volume.read(DEVICE_FILE):
        name = installed.release[1] if installed.release else manifest.device
        source = read_text(path)
    else:
        name, source = manifest.device, manifest.own_device_source
    for device in shipped_devices():
        if source == device.source or (not source and name == device.name):
            return device
    if not source:
        return None
    try:
        return parse_device(name, source, str(path))
    except FussError as error:
        raise FussError(f"{error}\nCorrect that file, or replace it with --device.") from error


def shipped_device_for(board_id: str) -> Device | None:
    fitting = [device for device in shipped_devices() if board_id in device.board_ids]
    return min(fitting, key=lambda device: device.name != DEFAULT_DEVICE, default=None)


def check_chip(installed: Installation, identity: Identity, given: Device | None) -> None:
    """An unsupported chip is allowed only with the user's own device file for its board id."""
    if problem := chip_problem(identity):
        device = given or stored_device(installed)
        if device is None or device.board_id != identity.board_id:
            raise FussError(f"{installed.volume.root} cannot run the game: {problem}")


def device_on(installed: Installation, board_id: str, given: Device | None) -> Device:
    device = given or stored_device(installed)
    if device is None or (not given and device.is_shipped and board_id not in device.board_ids):
        device = shipped_device_for(board_id)
    root = installed.volume.root
    if device is None:
        known = ", ".join(dict.fromkeys(i for one in shipped_devices() for i in one.board_ids))
        raise FussError(
            f"{root} has the board id {board_id or '(none)'}, and the game knows only {known}.\n"
            "To add it, describe its screen and buttons in a small device file, as "
            "docs/devices.md shows, and run `fuss flash --device FILE`."
        )
    if board_id not in device.board_ids:
        match = shipped_device_for(board_id)
        instead = f"use --device {match.name}" if match else "give a device file with that BOARD_ID"
        raise FussError(
            f"the device {device.name} needs the board id {' or '.join(device.board_ids)}, but "
            f"{root} says {board_id}, so nothing was changed. If the drive is right, "
            f"{instead}.\n"
            f"Otherwise it has the wrong CircuitPython. {bootloader_advice(device)}\n"
            "Then run the same command again."
        )
    return device


def wiring_note(device: Device) -> str:
    if device not in shipped_devices():
        return f"Wiring: your own device file ({device.name}), which updates will keep."
    if device.panel_pins:
        return (
            f"A bare Pico could be wired any way. Assuming {device.name}: {device.title}.\n"
            "For other wiring, pass --device with a file, or a name from `fuss device list`."
        )
    return f"Device: {device.title}."
