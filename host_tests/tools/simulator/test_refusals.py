"""The simulator refuses what the chip would refuse."""

import pytest

from fuss_tools.devices import find_device
from fuss_tools.simulator.flash import Nvm
from fuss_tools.simulator.machine import Machine

DISPLAY = (
    "import board, busio, fourwire, busdisplay, supervisor\n"
    "bus = fourwire.FourWire(busio.SPI(board.GP10), command=board.GP8, baudrate=1)\n"
    "busdisplay.BusDisplay(bus, b'', width=240, height=240)\nsupervisor.reload()"
)


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import typing", "no module named 'typing'"),
        ("from displayio import FourWire", "ImportError"),
        ("import board; board.DISPLAY", "AttributeError"),
        ("import storage; storage.remount('/')", "Cannot remount path when visible via USB"),
        ("open('code.py', 'r+b')", "Errno 30"),
        ("import board, pwmio; pwmio.PWMOut(board.GP26); pwmio.PWMOut(board.A0)", "in use"),
        ("import microcontroller; microcontroller.nvm[4095:4097] = b'ab'", "different lengths"),
        (DISPLAY, "GP10 in use"),
    ],
)
def test_it_refuses(code, error):
    machine = Machine(find_device("pico-lcd13"), {"code.py": code.encode()})
    machine.run(1000)
    assert (machine.is_running, error in machine.serial) == (False, True), machine.serial


def test_only_a_write_onto_used_bytes_erases_the_sector():
    nvm = Nvm(b"\xff" * 4096)
    nvm[0:2], nvm[2:3] = b"ab", b"c"
    assert nvm.erases == 0
    nvm[2:4] = b"de"
    assert (nvm.erases, nvm[0:5]) == (1, b"abde\xff")
