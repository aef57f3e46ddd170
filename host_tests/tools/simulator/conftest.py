from textwrap import dedent

import pytest

from fuss_tools.devices import find_device
from fuss_tools.simulator.machine import Machine


@pytest.fixture
def program():
    """A machine that has not yet been switched on, with this code.py."""

    def load(code, device="picosystem", files=None):
        return Machine(find_device(device), {"code.py": dedent(code).encode(), **(files or {})})

    return load


@pytest.fixture
def printed(program):
    def run(*code_and_place):
        machine = program(*code_and_place)
        machine.run(1000)
        return machine.serial.strip()

    return run
