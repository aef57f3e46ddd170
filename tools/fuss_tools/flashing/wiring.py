"""Deciding which device a drive belongs to."""

from fuss_firmware.drive import DEVICE_FILE
from fuss_tools.devices import Device, parse_device, shipped_devices
from fuss_tools.errors import FussError
from fuss_tools.flashing.bootloader import bootloader_advice
from fuss_tools.flashing.circuitpython import Identity, chip_problem
from fuss_tools.flashing.dialogue import Dialogue
from fuss_tools.flashing.installation import Installation
from fuss_tools.typed_files import read_text


def kept_device(installed: Installation) -> Device | None:
    """A maker's own wiring, if that is what the drive holds. Updates keep it."""
    volume, manifest = installed.volume, installed.manifest
    place = volume.root / volume.spelling(DEVICE_FILE)
    if DEVICE_FILE in installed.touched_files:
        name, source = (installed.release or ["", manifest.device])[1], read_text(place)
    else:
        name, source = manifest.device, manifest.own_device_source
    if not source or source in [device.source for device in shipped_devices()]:
        return None
    try:
        return parse_device(name, source, str(place))
    except FussError as error:
        raise FussError(f"{error}\nCorrect that file, or replace it with --device.") from error


def shipped_device_for(board_id: str) -> Device | None:
    return next((device for device in shipped_devices() if device.board_id == board_id), None)


def check_chip(installed: Installation, identity: Identity, given: Device | None) -> None:
    """Whoever has written a device file for another chip may go on trying it."""
    if problem := chip_problem(identity):
        device = given or kept_device(installed)
        if device is None or device.board_id != identity.board_id:
            raise FussError(f"{installed.volume.root} cannot run the game: {problem}")


def device_on(installed: Installation, board_id: str, given: Device | None) -> Device:
    device = given or kept_device(installed) or shipped_device_for(board_id)
    root = installed.volume.root
    if device is None:
        known = ", ".join(device.board_id for device in shipped_devices())
        raise FussError(
            f"{root} has the board id {board_id or '(none)'}, and the game knows only {known}.\n"
            "To add it, describe its screen and buttons in a small device file, as "
            "docs/devices.md shows, and run `fuss flash --device FILE`."
        )
    if device.board_id != board_id:
        match = shipped_device_for(board_id)
        instead = f"use --device {match.name}" if match else "give a device file with that BOARD_ID"
        raise FussError(
            f"the device {device.name} needs the board id {device.board_id}, but {root} says "
            f"{board_id}, so nothing was changed. If the drive is right, {instead}.\n"
            f"Otherwise it has the wrong CircuitPython. {bootloader_advice(device)}\n"
            "Then run the same command again."
        )
    return device


def ask_for_device(dialogue: Dialogue) -> Device:
    return dialogue.choose(
        "A device without CircuitPython cannot say what it is. Which is it?",
        {f"{device.name}: {device.title}": device for device in shipped_devices()},
        "--device NAME (or `make flash DEVICE=NAME`)",
    )


def wiring_note(device: Device) -> str:
    if device not in shipped_devices():
        return f"Wiring: your own device file ({device.name}), which updates will keep."
    if "ST7789_PINS" in device.values:
        return (
            f"A bare Pico could be wired any way. Assuming {device.name}: {device.title}.\n"
            "For other wiring, pass --device FILE (see docs/devices.md)."
        )
    return f"Device: {device.title}."
