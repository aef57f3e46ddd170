"""The simulator has no heap, so these count what makes the chip's heap fail."""

import ast
import gc
import weakref
from pathlib import Path

import pytest

from fuss_engine.rules import NONE
from fuss_firmware.runtime import memory
from fuss_tools.boards.files import read_board
from fuss_tools.build.modules import shrunk_modules
from fuss_tools.build.release import build_release
from fuss_tools.build.shrinker.syntax import module_name
from fuss_tools.devices import find_device
from fuss_tools.saves.reading import BLANK_SAVE
from fuss_tools.simulator import displayio
from fuss_tools.simulator.flash import OpenFile
from fuss_tools.simulator.interpreter import Interpreter
from support.handheld import SHIPPED, Handheld, racing, release

GRID_64 = read_board(Path(__file__).parents[1] / "positions" / "grid64.toml")
LARGEST_LATE_OBJECT = 2100
# So that `count_names` gives what 10.2.1's pools hold on a Pico, once it has compiled every module.
BUILT_IN_NAMES = 341
# For boot.py, other wiring or the readable build.
NO_SITTING = "boot compaction recovery rewrite bootsel missing_panel pwm_leds built"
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
    handheld.open_help()
    handheld.press("a", "b", "a", "b", "up", "a", "b")
    handheld.choose("title.tour")
    handheld.press("left", "a", "a")
    handheld.follow_coach()
    handheld.press("b")
    handheld.choose("pause.save_and_leave")
    handheld.choose(
        "title.two_players", "new_game.answer_replace", GRID_64.name, "new_game.label_start"
    )
    handheld.follow_coach()
    handheld.press("b")
    handheld.choose(
        "pause.save_and_leave", "title.solo", "new_game.answer_replace", SHIPPED[0].name
    )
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


def count_names(files):
    """Those that compiling these files adds to CircuitPython's own."""
    names = set(files)
    for parts in (module_name(path.removeprefix("lib/")).split(".") for path in files):
        names |= {*parts, *(".".join(parts[: last + 1]) for last in range(len(parts)))}
    for node in (node for source in files.values() for node in ast.walk(ast.parse(source))):
        names |= {getattr(node, field, None) for field in ("id", "attr", "arg", "name", "module")}
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) < 11:
            names.add(node.value)
    return len(names) - BUILT_IN_NAMES


def test_the_names_of_a_whole_sitting_fit_the_pools_that_start_up_takes():
    """CircuitPython interns each name for good, in pools that double. The one after the first
    1,260 names is 7.7 KB in one piece, and would be wanted late."""
    files = {
        path: source
        for path, source in release("pico-lcd13").items()
        if path.endswith(".py") and Path(path).stem not in NO_SITTING.split()
    }
    assert count_names(files) <= 1260


def test_the_readable_build_takes_its_large_pool_of_names_before_the_title(monkeypatch):
    files, compiled = build_release(find_device("pico-lcd13"), readable=True), set()
    execute = Interpreter._execute

    def noted(interpreter, module, path):
        compiled.add(path.lstrip("/"))
        execute(interpreter, module, path)

    monkeypatch.setattr(Interpreter, "_execute", noted)
    Handheld(files=files)
    assert count_names({path: files[path] for path in compiled if "lib/" in path}) > 1260


def test_garbage_is_collected_before_each_press_can_make_anything_that_lasts(monkeypatch):
    handheld, collections = Handheld.playing(SHIPPED[0]), []
    chip_gc = handheld.machine.interpreter._built_in["gc"]
    monkeypatch.setattr(chip_gc, "collect", lambda: collections.append(handheld.text))
    handheld.aim(handheld.game.position.legal_actions()[0])
    aimed = handheld.text
    handheld.go()
    assert (aimed in collections, collections[-1]) == (True, handheld.text)


def modules_with_free_heap(handheld, free, monkeypatch):
    """Its `sys.modules`. From now on it finds that many bytes free."""
    interpreter = handheld.machine.interpreter
    monkeypatch.setattr(interpreter._built_in["gc"], "mem_free", lambda: free)
    return interpreter.modules


@pytest.mark.parametrize(("free", "is_kept"), [(60_000, True), (30_000, False)])
def test_play_stays_loaded_beside_the_menus_only_where_there_is_room(free, is_kept, monkeypatch):
    handheld = Handheld.playing(SHIPPED[0])
    modules = modules_with_free_heap(handheld, free, monkeypatch)
    handheld.press("b")
    handheld.choose("pause.save_and_leave")
    handheld.machine.run(2000)
    assert ("fuss_firmware.play.stage" in modules) == is_kept


def modules_of(row):
    return [name if name.startswith("fuss_") else f"fuss_firmware.{name}" for name in row.split()]


def source_of(module):
    top = "engine" if module.startswith("fuss_engine") else "firmware"
    path = Path(__file__).parents[3].joinpath(top, *module.split("."))
    return path if path.is_dir() else path.with_suffix(".py")


def imports_at_the_top():
    """Of each of our modules, as the chip runs it."""
    shrunk = shrunk_modules(find_device("pico-lcd13").screen)
    sources = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): source
        for path, source in shrunk.items()
    }
    imports = {module: set() for module in sources}
    for module, source in sources.items():
        for node in ast.parse(source).body:
            if isinstance(node, ast.ImportFrom):
                named = {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
                imports[module] |= named & sources.keys()
    return imports


@pytest.mark.parametrize(
    ("row", "longer_lived"),
    [
        ("ALWAYS", ""),
        ("RULES", "ALWAYS"),
        ("MENUS", "ALWAYS RULES"),
        ("PLAY", "ALWAYS RULES"),
        ("AIMING", "ALWAYS RULES PLAY"),
        ("COACH", "ALWAYS RULES PLAY"),
    ],
)
def test_no_module_of_the_table_holds_on_to_one_that_is_unloaded_before_it(row, longer_lived):
    imports = imports_at_the_top()
    allowed = set(
        modules_of("".join(getattr(memory, name) for name in [row, *longer_lived.split()]))
    )
    for module in modules_of(getattr(memory, row)):
        assert source_of(module).exists()
        assert imports.get(module, set()) - allowed == set(), module


def test_only_what_is_shown_is_loaded_beside_the_tables_rows():
    rows = modules_of(memory.ALWAYS + memory.RULES + memory.MENUS + memory.PLAY + memory.AIMING)

    def loaded(handheld):
        names = set(handheld.machine.interpreter.modules) - set(rows)
        ours = ("fuss_firmware.", "fuss_engine.", "adafruit_display_text.")
        return {name.rpartition(".")[2] for name in names if name.startswith(ours)}

    handheld = Handheld(nvm=BLANK_SAVE)
    handheld.switch_on()
    assert loaded(handheld) == {"title"}
    handheld.start_main_board(1)
    assert loaded(handheld) == {"game"}
    handheld.take_tip()
    assert "win_coach" in loaded(handheld)
    handheld.press("b", "b")
    assert loaded(handheld) == {"pause"}
    handheld.choose("Settings")
    assert loaded(handheld) == {"settings"}
    handheld.press("b", "b")
    handheld.choose("How to play")
    assert loaded(handheld) == {"label"}


@pytest.mark.parametrize("readable", [False, True])
def test_only_the_usual_build_has_play_loaded_in_the_menus(readable):
    handheld = Handheld(files=build_release(find_device("pico-lcd13"), readable=readable))
    modules = handheld.machine.interpreter.modules
    handheld.machine.run(2000)
    ahead = "fuss_firmware.play.stage" in modules
    handheld.start_main_board(1)
    handheld.press("b")
    handheld.choose("pause.save_and_leave")
    assert (ahead, "fuss_firmware.play.stage" in modules) == (not readable, not readable)
    assert "fuss_device" not in modules


@pytest.mark.parametrize(("free", "is_kept"), [(60_000, True), (42_000, False)])
def test_the_coach_stays_loaded_beside_the_aim_only_where_there_is_room(free, is_kept, monkeypatch):
    handheld = Handheld.playing(SHIPPED[0])
    modules = modules_with_free_heap(handheld, free, monkeypatch)
    handheld.take_tip()
    assert ("fuss_engine.coach.win_coach" in modules) == is_kept


@pytest.mark.parametrize(("free", "is_kept"), [(60_000, True), (46_000, False)])
@pytest.mark.parametrize("page", ["title.tour", "title.solo", "title.progress"])
def test_play_makes_way_for_a_page_of_pictures_late_in_a_sitting(page, free, is_kept, monkeypatch):
    handheld = Handheld()
    handheld.machine.run(2000)
    modules = modules_with_free_heap(handheld, free, monkeypatch)
    handheld.choose(page)
    handheld.machine.run(2000)
    assert ("fuss_firmware.play.stage" in modules) == is_kept


@pytest.mark.parametrize(("free", "is_kept"), [(60_000, True), (36_000, False)])
def test_the_aim_stays_loaded_beside_the_pause_menu_only_where_there_is_room(
    free, is_kept, monkeypatch
):
    handheld = Handheld.playing(SHIPPED[0])
    modules = modules_with_free_heap(handheld, free, monkeypatch)
    aim = weakref.ref(modules["fuss_firmware.play.aim"].Aim)
    handheld.press("b")
    gc.collect()
    assert (aim() is not None) == is_kept
    handheld.press("b")
    assert "fuss_firmware.ui.menu" not in modules
    handheld.follow_coach()
    assert handheld.game.turns == 1


def test_a_review_lets_go_of_the_turn_loop_and_its_pages_of_the_coach():
    handheld = racing("estate-9", turns_left=1, rolls=[NONE])
    modules = handheld.machine.interpreter.modules
    loop = weakref.ref(modules["fuss_firmware.play.turns"].play)
    handheld.press("b")
    handheld.aim(handheld.game.position.legal_actions()[0])
    handheld.go()
    handheld.press("a")
    gc.collect()
    assert "fuss_firmware.play.review.lost_game" in modules
    assert (loop(), "fuss_firmware.play.coaches" in modules) == (None, False)


@pytest.mark.parametrize(("free", "is_kept"), [(60_000, True), (48_600, False)])
def test_a_tip_that_is_short_of_room_unloads_what_the_next_move_loads_again(
    free, is_kept, monkeypatch
):
    handheld = Handheld.playing(SHIPPED[0])
    modules = modules_with_free_heap(handheld, free, monkeypatch)
    handheld.take_tip()
    assert ("fuss_firmware.play.placement" in modules) == is_kept
    handheld.go()
    assert handheld.game.turns == 1
