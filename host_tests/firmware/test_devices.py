"""The game suits the hardware as its makers describe it."""

import pytest

from fuss_firmware.saves.store import RESERVE
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device, parse_device, shipped_devices
from fuss_tools.devices.wired_parts import described_parts, parts_of
from fuss_tools.hardware.products import PICO_LCD_13_JOYSTICK
from fuss_tools.simulator.machine import Machine
from support.handheld import DEVICES, Handheld, release

PICO = find_device("pico-lcd13").source


def switched_on(device, holding=None):
    files = release(device.name) if device.is_shipped else build_release(device)
    machine = Machine(device, files)
    if holding:
        machine.set_button(holding, True)
    machine.settle()
    return machine


@pytest.fixture(scope="module")
def upright():
    """The first screen on a display of the same size that CircuitPython itself sets up."""
    picture = switched_on(find_device("picosystem")).screen()
    assert len(picture.getcolors()) > 2
    return picture


def test_the_pico_is_upright_against_its_joystick(upright):
    device = find_device("pico-lcd13")
    assert switched_on(device).screen() == upright
    assert device.buttons.items() >= {(f"GP{n}", way) for n, way in PICO_LCD_13_JOYSTICK.items()}


def test_a_copy_of_the_picos_file_with_rotation_90_is_upside_down(upright):
    device = parse_device("mine", PICO.replace("270", "90"), "mine.py")
    assert switched_on(device).screen() == upright.rotate(180)


@pytest.mark.parametrize(
    "source",
    [
        PICO.replace('"GP10"', '"GP14"').replace('80, "rotation": 270', '20, "rotation": 180'),
        'BOARD_ID = "maker_badge"\nSCREEN = (240, 240)\nBUTTONS ='
        + PICO.split("BUTTONS =")[1].replace('"GP', '"D'),
    ],
    ids=["wired by hand", "built in"],
)
def test_a_makers_file_is_believed_about_glass_that_we_do_not_know(upright, source):
    machine = switched_on(parse_device("mine", source, "mine.py"))
    assert machine.screen() == upright
    machine.tap("down")
    machine.settle()
    assert machine.screen() != upright


def test_a_panel_needs_no_backlight_pin(upright):
    machine = switched_on(parse_device("mine", PICO.replace('"backlight"', "#"), "mine.py"))
    assert ("Traceback" in machine.serial, machine.screen()) == (False, upright)


@pytest.mark.parametrize("device", shipped_devices(), ids=lambda device: device.name)
def test_a_shipped_file_describes_the_parts_that_its_device_has(device):
    said, real = vars(described_parts(device)), vars(parts_of(device))
    assert {**said, "panel": None} == {**real, "panel": None}


@pytest.mark.parametrize("name", DEVICES)
def test_only_a_button_held_at_power_on_starts_the_self_test(name):
    device = find_device(name)
    assert "Self-test" in switched_on(device, holding="y").text()
    assert "Language" in switched_on(device).text()


@pytest.mark.parametrize(("device", "bootsel"), [("macropad", "BUTTON"), ("picosystem", "SW_X")])
def test_a_restart_waits_until_bootsel_is_let_go(device, bootsel):
    handheld = Handheld(device)
    handheld.restart_with_room(RESERVE + 4)
    machine = handheld.machine
    handheld.choose("Settings")
    machine.tap("right")  # the change leaves the save nearly full
    machine.run(100)
    machine.set_pin(bootsel, True)
    machine.run(5000)
    assert (machine.is_running, machine.resets) == (True, 1), machine.serial
    machine.set_pin(bootsel, False)
    machine.run(3000)
    assert (machine.is_running, machine.resets) == (True, 3), machine.serial


@pytest.mark.parametrize(
    ("name", "red", "dark"),
    [("thumby-color", [(127, 0, 0)], [(0, 0, 0)]), ("sprig", [(127,) * 3] * 2, [(0, 0, 0)] * 2)],
)
def test_a_device_without_neopixels_uses_the_lights_that_it_has(name, red, dark):
    device = find_device(name)
    assert switched_on(device, holding="a").chip.leds() == red
    assert switched_on(device).chip.leds() == dark
