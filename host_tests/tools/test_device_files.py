from pathlib import Path

import pytest

from fuss_tools.devices import find_device, known_pins, parse_device
from fuss_tools.errors import FussError
from support.handheld import DEVICES


@pytest.mark.parametrize("name", DEVICES)
def test_pin_names_are_those_in_circuitpythons_board_definition(name):
    import board_definitions

    device = find_device(name)
    stub = Path(board_definitions.__path__[0], device.board_id, "__init__.pyi").read_text()
    for pin in device.pins:
        assert f"\n{pin}: microcontroller.Pin  # GPIO{known_pins()[device.board_id][pin]}\n" in stub
    assert ("DISPLAY:" in stub) == ("ST7789_PINS" not in device.values)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"GP22"', '"GP99"', 'raspberry_pi_pico has no pin "GP99"'),
        ('"GP22"', '"GP2"', 'pin "GP2" is already used'),
        ('"GP22"', "board.GP22", "line 28: a device file holds only NAME = value"),
        ('"GP21": "y",', "", "BUTTONS lacks y"),
        ("(240, 240)", "(160, 80)", "SCREEN must be"),
        ('"GRB"', '"GRR"', "LED_ORDER"),
    ],
)
def test_a_wrong_device_file_is_refused_with_the_cause(old, new, message):
    with pytest.raises(FussError, match=f"mine.py: {message}"):
        parse_device("mine", find_device("pico-lcd13").source.replace(old, new), "mine.py")
