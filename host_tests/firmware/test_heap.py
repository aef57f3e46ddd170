"""The simulator has no heap, so these count what makes the chip's heap fail."""

import ast
from pathlib import Path

import pytest

from fuss_tools.boards.files import read_board
from fuss_tools.simulator import displayio
from fuss_tools.simulator.flash import OpenFile
from support.handheld import SHIPPED, Handheld, release

GRID_64 = read_board(Path(__file__).parent / "positions" / "grid64.toml")
LARGEST_LATE_OBJECT = 2100
BUILT_IN_NAMES = 300  # of those that the game uses, as counted in 10.2.1's table for the Pico
LARGEST_LATE_MODULE = 9000  # as .py, compiling takes about three times its size


@pytest.mark.parametrize("device", ["pico-lcd13", "picopad"])
def test_nothing_large_is_allocated_after_start_up(device, monkeypatch):
    handheld, sizes = Handheld(device, added=(GRID_64,)), []

    def note(owner, name, size):
        work = getattr(owner, name)

        def noted(*arguments, **options):
            result = work(*arguments, **options)
            sizes.append((size(result, *arguments), name))
            return result

        monkeypatch.setattr(owner, name, noted)

    note(displayio.Bitmap, "__init__", lambda _, bitmap, *__: len(bitmap._storage))
    note(displayio.TileGrid, "__init__", lambda _, grid, *__: grid.width * grid.height)
    note(OpenFile, "read", lambda content, *_: len(content))
    note(handheld.machine.interpreter._built_in["zlib"], "decompress", lambda made, _: len(made))
    handheld.choose("title.how_to_play")
    handheld.press("a", "b")
    handheld.choose("title.lessons")
    handheld.press("a", "b", "up", "a", "b")
    handheld.choose("title.two_players", GRID_64.name, "new_game.label_start")
    handheld.follow_coach()
    handheld.press("b")
    handheld.choose("pause.leave", "title.solo", "new_game.answer_replace", SHIPPED[0].name)
    handheld.press("a")
    while not handheld.game.is_over():
        handheld.aim(handheld.game.position.legal_actions()[0])
        handheld.go()
    handheld.finish(b"AAA")
    assert {name for _, name in sizes} == {"__init__", "read", "decompress"}
    assert max(sizes)[0] <= LARGEST_LATE_OBJECT, max(sizes)


def test_each_of_our_modules_is_small_enough_to_compile_late():
    sizes = {name: len(data) for name, data in release("pico-lcd13").items() if "lib/fuss_" in name}
    assert {name: size for name, size in sizes.items() if size > LARGEST_LATE_MODULE} == {}


def test_the_names_of_a_whole_sitting_fit_the_pools_that_start_up_takes():
    """CircuitPython interns each name for good, in pools that double. The one after the first
    1,260 names is 7.7 KB in one piece, and would be wanted late."""
    modules = [data for name, data in release("pico-lcd13").items() if name.startswith("lib/")]
    names = set()
    for node in (node for module in modules for node in ast.walk(ast.parse(module))):
        names |= {getattr(node, field, None) for field in ("id", "attr", "arg", "name", "module")}
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) < 11:
            names.add(node.value)
    files_and_modules = 2 * len(modules)
    assert len(names) + files_and_modules - BUILT_IN_NAMES <= 1260


def test_garbage_is_collected_before_each_press_can_make_anything_that_lasts(monkeypatch):
    handheld, collections = Handheld.playing(SHIPPED[0]), []
    gc = handheld.machine.interpreter._built_in["gc"]
    monkeypatch.setattr(gc, "collect", lambda: collections.append(handheld.text))
    handheld.aim(handheld.game.position.legal_actions()[0])
    aimed = handheld.text
    handheld.go()
    assert (aimed in collections, collections[-1]) == (True, handheld.text)


@pytest.mark.parametrize(("free", "is_kept"), [(60_000, True), (30_000, False)])
def test_play_stays_loaded_beside_the_menus_only_where_there_is_room(free, is_kept, monkeypatch):
    handheld = Handheld.playing(SHIPPED[0])
    interpreter = handheld.machine.interpreter
    monkeypatch.setattr(interpreter._built_in["gc"], "mem_free", lambda: free)
    handheld.press("b")
    handheld.choose("pause.leave")
    handheld.machine.run(2000)
    assert ("fuss_firmware.play.stage" in interpreter.modules) == is_kept
