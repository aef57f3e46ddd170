"""fuss device list"""

from argparse import ArgumentParser, Namespace

from fuss_tools.devices import shipped_devices
from fuss_tools.devices.device import panel_rows
from fuss_tools.devices.writing import describe
from fuss_tools.errors import say


def configure(_: ArgumentParser) -> None:
    """It has no options."""


def run(_: Namespace) -> int:
    for device in shipped_devices():
        say(f"{describe(device)}\n")
    say(f"For other wiring, `fuss device new FILE` knows these panels: {', '.join(panel_rows())}.")
    return 0
