"""What can be counted without the chip: bytes on the drive, pixels redrawn, and modules used."""

import ast
import itertools

import pytest

from fuss_tools.build.modules import shrunk_modules
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device
from fuss_tools.flashing.fat import drive_image
from support.handheld import DEVICES, Handheld

# Built into CircuitPython 9.2 and 10.x on the RP2040, under these names in both.
_MODULES = """binascii board busdisplay busio digitalio displayio fontio fourwire gc i2cdisplaybus
json keypad microcontroller os pwmio rotaryio storage struct supervisor sys time traceback
zlib"""
BUILT_IN = set(_MODULES.split())
SHIPPED_LIBRARIES = {"adafruit_display_text", "adafruit_ticks", "neopixel"}
LACKING = {
    "ljust",
    "rjust",
    "zfill",
    "title",
    "capitalize",
    "removeprefix",
    "bit_length",
    "FourWire",
}
OURS = shrunk_modules(find_device("pico-lcd13").screen)


@pytest.mark.parametrize("name", OURS)
def test_device_code_uses_only_what_circuitpython_9_and_10_both_have(name):
    source = OURS[name]
    ours = {"fuss_engine"} | ({"fuss_firmware", "fuss_device"} if "firmware" in name else set())
    allowed = ours | (BUILT_IN | SHIPPED_LIBRARIES if "firmware" in name else set())
    for node in ast.walk(ast.parse(source)):
        assert not isinstance(node, ast.Match)
        if isinstance(node, ast.Tuple | ast.List) and isinstance(node.ctx, ast.Load):
            assert not any(isinstance(item, ast.Starred) for item in node.elts)
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert (getattr(node, "module", None) or node.names[0].name).split(".")[0] in allowed
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            assert node.func.attr not in LACKING
    assert source.count("\n") < 300  # a long module cannot be compiled in what heap is left


@pytest.mark.parametrize("device", DEVICES)
def test_the_release_fits_the_smallest_drive(device):
    """A Pico W's, as CircuitPython formats it, with room for the save's copy and added boards."""
    image = drive_image(build_release(find_device(device)), 508 * 1024, spare=0)
    assert 200_000 < len(image) <= 468 * 1024


def pixels_for(handheld, button):
    before = handheld.chip.display.pixels_sent
    handheld.press(button)
    return handheld.chip.display.pixels_sent - before


def test_a_press_in_a_menu_redraws_little():
    handheld = Handheld(eager=True)
    assert 0 < pixels_for(handheld, "down") <= 600
    handheld.choose("Settings")
    assert 0 < pixels_for(handheld, "down") <= 4000


@pytest.mark.parametrize("players", [1, 2])
def test_play_never_redraws_the_screen_and_leaves_nothing_stale(players):
    handheld, frames = Handheld(eager=True), []
    handheld.start_main_board(players)
    handheld.take_tip()  # the first one asks, in a panel
    handheld.press("b")
    display = handheld.chip.display
    handheld.machine.watchers.append(lambda: frames.append(display.pixels_sent))
    for _ in range(15):
        action = handheld.game.position.legal_actions()[0]
        before = display.pixels_sent
        handheld.aim(action)
        assert 0 < display.pixels_sent - before <= 10_900  # 60 ms on the chip, hints and all
        handheld.press("b")
        handheld.follow_coach()
    assert max(b - a for a, b in itertools.pairwise(frames)) <= 240 * 240 // 3
    patched, group = handheld.machine.screen(), display.root_group
    display.root_group = type(group)()
    display.root_group = group
    display.refresh()
    assert handheld.machine.screen() == patched
