"""Deciding what a device in its bootloader is. All that it can tell is its chip."""

from pathlib import Path

from fuss_tools.devices import Device, shipped_devices
from fuss_tools.errors import FussError, say
from fuss_tools.flashing.circuitpython import CHIPS_THAT_WORK
from fuss_tools.flashing.dialogue import Dialogue
from fuss_tools.flashing.drives import BootloaderDrive
from fuss_tools.flashing.uf2 import board_ids_in, read_uf2
from fuss_tools.hardware.products import PICOS, find_product


def device_for_blank(
    blank: BootloaderDrive,
    given: Device | None,
    model: str | None,
    uf2: Path | None,
    dialogue: Dialogue,
) -> Device:
    """With the one board id whose CircuitPython it is to get."""
    if blank.chip is None:
        raise FussError(
            f"{blank.root} is the bootloader of {blank.model}, and the game needs {CHIPS_THAT_WORK}"
        )
    device = given or dialogue.choose(
        "A device without CircuitPython cannot say what it is. Which is it?",
        {f"{one.name}: {one.title}": one for one in shipped_devices() if _board_ids(one, blank)},
        "--device NAME (or `make flash DEVICE=NAME`)",
    )
    fitting = _board_ids(device, blank)
    if not fitting:
        raise FussError(
            f"{blank.root} is the bootloader of an {blank.chip.name}, which is not the chip of "
            f"{device.name} ({device.board_id})"
        )
    if model:
        if PICOS[model].board_id not in fitting:
            raise FussError(
                f"--model {model} does not suit {device.name} on the {blank.chip.name} of "
                f"{blank.root}, which takes CircuitPython for {' or '.join(fitting)}"
            )
        return device.built_on(PICOS[model].board_id)
    if len(fitting) > 1 and uf2:
        inside = board_ids_in(read_uf2(uf2))
        fitting = [board_id for board_id in fitting if board_id in inside] or fitting[:1]
    return device.built_on(fitting[0] if len(fitting) == 1 else _which_pico(fitting, dialogue))


def _board_ids(device: Device, blank: BootloaderDrive) -> list[str]:
    return [one for one in device.board_ids if find_product(one).chip in (None, blank.chip)]


def _which_pico(board_ids: list[str], dialogue: Dialogue) -> str:
    """The game leaves the radio alone, so the plain build is safe when nobody answers."""
    models = {name: pico for name, pico in PICOS.items() if pico.board_id in board_ids}
    choices = {
        f"{name}: {'with' if pico.has_radio else 'without'} the radio's metal can": pico.board_id
        for name, pico in models.items()
    }
    if answer := dialogue.offer("A blank Pico cannot say whether it is a W. Which is it?", choices):
        return answer
    plain, wireless = models
    say(f"Taking it for a {plain}, whose CircuitPython runs the game on a W too.")
    say(f"For the W's own, pass --model {wireless}.")
    return models[plain].board_id
