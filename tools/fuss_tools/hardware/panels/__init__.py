"""Models of display controllers.

Each controller has a file here, and in it a class, both named as in a device file's PANEL. Its
facts come from the outside sources that the file names, and never from the firmware's table.
"""

import importlib

from fuss_tools.hardware.panels.controller import Controller


def find_controller(name: str) -> type[Controller]:
    model: type[Controller] = getattr(
        importlib.import_module(f"{__name__}.{name}"), name.capitalize()
    )
    return model
