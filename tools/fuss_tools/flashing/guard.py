"""The update guard: a program that runs in place of the game while its files are changing.

CircuitPython runs code.txt in preference to code.py, so one rename switches the game off and one
removal switches it on. The program imports nothing from the drive.
"""

import textwrap

from fuss_firmware import drive
from fuss_tools.build.modules import panel_module
from fuss_tools.devices import Device

GUARD = drive.UPDATE_GUARD

_FIRST_LINE = "# FUSS update guard: `fuss flash` removes this file when it has finished.\n"
_PROGRAM = """\
import board, os, supervisor, time

supervisor.runtime.autoreload = False
try:
{open_display}
except Exception as error:
    print(error)  # the serial console still gets the message
print({message!r})
while "code.txt" in os.listdir("/"):
    time.sleep(0.5)
supervisor.runtime.autoreload = True
supervisor.reload()
"""
_BUILT_IN_DISPLAY = "    board.DISPLAY.brightness = 1  # the game may have been asleep"
_OWN_PANEL = "{module}\nopen_panel(ROW, {values!r}.get, lambda name: getattr(board, name), True)"

# Three rows of 20 letters fit the smallest screen's console.
_UPDATE = "Update unfinished.\nIf this stays, run\nfuss flash again."
_UNDO = "Undo unfinished. Run\nfuss flash --undo\nagain."


def guard_program(device: Device | None, undoing: bool = False) -> bytes:
    open_display = _BUILT_IN_DISPLAY
    if device and device.panel_pins:
        keys = ("SCREEN", device.pins_key, device.options_key)
        values = {key: value for key, value in device.values.items() if key in keys}
        module = "\n".join(filter(None, panel_module(device).split("\n")))
        open_display = textwrap.indent(_OWN_PANEL.format(module=module, values=values), "\t")
    message = _UNDO if undoing else _UPDATE
    return (_FIRST_LINE + _PROGRAM.format(open_display=open_display, message=message)).encode()


def is_guard(content: bytes) -> bool:
    return content.startswith(b"# FUSS update guard")
