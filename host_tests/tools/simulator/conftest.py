from textwrap import dedent

import pytest

from fuss_tools.devices import find_device
from fuss_tools.simulator.machine import Machine

_IMPORTS = (
    "import board, busdisplay, busio, digitalio, displayio, fourwire, keypad, microcontroller\n"
    "import neopixel_write, os, pwmio, rotaryio, storage, struct, supervisor, time\n"
)


@pytest.fixture
def program():
    """A machine that has not yet been switched on, with this code.py."""

    def load(code, device="picosystem", files=None):
        source = (_IMPORTS + dedent(code)).encode()
        return Machine(find_device(device), {"code.py": source, **(files or {})})

    return load


@pytest.fixture
def printed(program):
    def run(*code_and_place):
        machine = program(*code_and_place)
        machine.run(1000)
        return machine.serial.strip()

    return run
