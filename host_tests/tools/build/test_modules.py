"""The game's own modules, once they are shrunk."""

import ast
import random
import re

import pytest

from fuss_tools.build.modules import own_sources, shrunk_modules
from fuss_tools.build.names import run_built
from fuss_tools.build.release import build_release
from fuss_tools.build.shrinker import shrink
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from support.handheld import Handheld

SCREEN = find_device("macropad").screen
PLAYING = ["a"] * 5 + ["y a"] * 4 + ["b", "x", "info", "up up", "down down", "left left", "right"]
WANDERING = ["b up a", "down a", "down down a", "up a", "up up a", "right a", "a", "b", "b"]


def source_of(path):
    return own_sources()[path].read_text(encoding="utf-8")


def random_presses(seed, bursts):
    """Mostly play, and now and then a walk through the menus."""
    chance = random.Random(seed)
    for burst in range(bursts):
        yield from chance.choice(PLAYING if burst % 60 < 40 else WANDERING).split()


def in_a_game(device, readable):
    handheld = Handheld(device, files=build_release(find_device(device), readable=readable))
    handheld.start_main_board(1)
    return handheld.machine


@pytest.mark.parametrize("name", ["pico-lcd13", "sprig", "macropad"])
def test_random_presses_give_the_same_pixels_leds_and_save_in_both_builds(name, full, monkeypatch):
    # The readable build imports more modules, which would set its clock a few ms ahead.
    monkeypatch.setattr("fuss_tools.simulator.interpreter._IMPORT_MS", 0)
    readable, usual = machines = [in_a_game(name, readable=True), in_a_game(name, readable=False)]
    screens, saves = set(), set()
    for number, button in enumerate(random_presses(name, 2000 if full else 120)):
        for machine in machines:
            machine.tap(button)
            machine.run(600)
        pixels, save = usual.screen().tobytes(), bytes(usual.chip.nvm.content)
        same_pixels = pixels == readable.screen().tobytes()
        assert same_pixels, f"press {number}:\n{readable.text()}\n\n{usual.text()}"
        assert save == readable.chip.nvm.content, f"press {number}"
        assert usual.chip.leds() == readable.chip.leds(), f"press {number}"
        screens.add(hash(pixels))
        saves.add(save)
    assert usual.chip.led_frames == readable.chip.led_frames
    assert "Traceback" not in readable.serial + usual.serial
    assert len(screens) > 50
    assert len(saves) > 10


def test_a_constant_of_the_firmware_that_one_screen_overrides_is_refused():
    path = "fuss_firmware/runtime/console.py"
    lines = source_of(path).split("\n")
    at = next(at for at, line in enumerate(lines) if line.startswith("SLEEP_AFTER_MS: Final"))
    lines.insert(at + 1, "if SMALL: SLEEP_AFTER_MS = 60_000")
    with pytest.raises(FussError, match=f"^{path}, line {at + 2}: SLEEP_AFTER_MS is a constant"):
        shrink({path: "\n".join(lines)}, built=run_built(SCREEN))


def test_every_function_and_class_keeps_its_line_and_unless_private_its_name():
    def definitions(source):
        return {
            (re.sub("^_[a-z].*", "_", node.name), node.lineno)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }

    for path, source in shrunk_modules(SCREEN).items():
        assert definitions(source) <= definitions(source_of(path)), path


def test_no_public_attribute_is_renamed():
    def attributes(source):
        nodes = ast.walk(ast.parse(source))
        names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        return {name for name in names if not name.startswith("_")}

    for path, source in shrunk_modules(SCREEN).items():
        assert attributes(source) <= attributes(source_of(path)), path


def test_no_module_loads_built_and_parameters_are_shortened():
    """One f-string with SMALL in it, or one call with **, would silently cost heap."""
    modules = shrunk_modules(SCREEN)
    assert [path for path in modules if "\nfrom fuss_firmware.built" in modules[path]] == []
    assert len(re.findall(r"def \w+\(a[,)]", "".join(modules.values()))) > 100


def test_play_knows_no_screen_and_no_screen_knows_another():
    for path, source in shrunk_modules(SCREEN).items():
        assert not re.search(r"(from|import) fuss_firmware\.(screens|modes)", source), path
