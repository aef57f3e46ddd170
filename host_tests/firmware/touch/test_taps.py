"""Taps and typing, on the build that the simulator's window runs."""

import ast
import random
from functools import cache
from pathlib import Path

import pytest

from fuss_engine import rules
from fuss_firmware.game.state import TO_PASS, Game
from fuss_firmware.saves import log
from fuss_tools.boards.files import find_board
from fuss_tools.build.modules import shrunk_modules
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device
from fuss_tools.devices.device import Host
from fuss_tools.files.settings import choice_in, settings_record
from fuss_tools.records.files import read_record
from fuss_tools.records.setup import read_setup
from fuss_tools.records.tour import built_in_plans, tour
from fuss_tools.saves.reading import save_holding, scores_in
from fuss_tools.simulator.machine import Machine
from support.fingers import Fingers, places_of
from support.handheld import seed_for

POSITIONS = Path(__file__).parents[1] / "positions"
SOLO = find_board("short-solo")


@cache
def in_a_window(name):
    device = find_device(name).with_host(Host.WINDOW)
    return device, build_release(device)


def switched_on(game=None, device="pico-lcd13", **options):
    machine = Machine(*in_a_window(device), save_holding(game, settings_record(**options)), 1)
    fingers = Fingers(machine, built_in_plans())
    machine.settle()
    if game:
        fingers.choose("title.continue")
    return fingers


def playing(plan, position, rolls=(rules.NONE,), **more):
    return switched_on(Game(plan.identity, position, seed_for(position, rolls)), **more)


def at(name, **more):
    record = read_record(POSITIONS / f"{name}.toml")
    return playing(record.plan, record.start, **more), record.plan.names.index


def tap_quickly(fingers, point, count, gap_ms=120):
    for _ in range(count):
        fingers.machine.touch(*point)
        fingers.machine.run(gap_ms)


def type_in(fingers, text):
    for character in text:
        fingers.machine.chip.touchscreen.add(character)
    fingers.machine.settle()


def test_a_handheld_gets_no_code_for_touch_or_for_the_page():
    modules = shrunk_modules(find_device("pico-lcd13").screen)
    assert not [path for path in modules if "/touch/" in path or "/web/" in path]
    for source in modules.values():
        names = {
            getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(ast.parse(source))
        }
        assert not names & {"touch", "poll_touch", "TOUCH", "WEB", "browser", "touchscreen"}


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
def test_a_tap_aims_each_legal_action_and_a_second_one_takes_it(device):
    houses = list(SOLO.names[: SOLO.board.reds])
    position = read_setup(SOLO, {"players": houses[:1], "levels": dict.fromkeys(houses[:3], 2)}, "")
    actions = position.legal_actions()
    assert {action & rules.KIND for action in actions} == {rules.MOVE, rules.JUMP, rules.ALARM}
    for action in actions:
        fingers = playing(SOLO, position, device=device)
        for other in actions:  # whatever is aimed, a tap elsewhere only aims anew
            if other & rules.SPACE != action & rules.SPACE:
                fingers.aim(other)
        fingers.aim(action)
        assert ("0/6" in fingers.machine.text(), fingers.game.turns) == (True, 0)
        fingers.aim(action)
        ended, wanted = fingers.game.position, position.after(action)
        assert (ended.players, ended.levels) == (wanted.players, wanted.levels)


def test_a_near_miss_takes_the_nearest_space_and_a_far_one_only_says_so():
    position = rules.Position(SOLO.board)
    fingers, move = playing(SOLO, position), position.legal_actions()[0]
    x, y = fingers.centre(move & rules.SPACE)
    fingers.touch(x + 7, y + 7)
    fingers.touch(*fingers.centre(SOLO.board.ufo))
    assert (fingers.sees("touch.miss"), fingers.game.turns) == (True, 0)
    fingers.touch(x - 7, y - 7)
    assert list(fingers.game.position.players) == [move & rules.SPACE]


def test_a_tap_right_on_another_space_is_no_near_miss():
    plan = find_board("solo")
    fingers = playing(plan, read_setup(plan, {"players": ["gate"]}, ""))
    for space in ("shop", "gate"):
        fingers.aim(plan.names.index(space))
    assert (fingers.sees("touch.miss"), fingers.game.turns) == (True, 0)


def test_a_tap_on_a_house_of_another_level_says_why_and_marks_where_to_tap():
    here, equal, other = SOLO.names[:3]
    setup = {"players": [here], "levels": {here: 2, equal: 2, other: 3}}
    fingers = playing(SOLO, position := read_setup(SOLO, setup, ""))
    fingers.aim(2)
    assert fingers.sees("touch.other_level")
    marks = [at for at in places_of("✚", fingers.machine.screen()) if at[1] < 210]
    assert set(marks) == {fingers.centre(a & rules.SPACE) for a in position.legal_actions()} - {
        fingers.centre(0)
    }


def test_a_risk_needs_a_look():
    fingers, space = at("pass-is-safe")
    fingers.machine.run(600)
    position = fingers.game.position
    risky = next(a for a in position.legal_actions() if a & rules.KIND == rules.ALARM)
    tap_quickly(fingers, fingers.centre(risky & rules.SPACE), 2)
    assert fingers.game.turns == 0
    fingers.machine.run(300)
    fingers.aim(risky)
    assert (fingers.game.turns, risky & rules.SPACE) == (1, space("cat-4"))


def test_no_number_of_taps_on_an_alien_answers_the_question_before_a_capture():
    fingers, space = at("certain-capture")
    tap_quickly(fingers, fingers.centre(space("rose")), 8, gap_ms=400)
    assert ("You'd lose!" in fingers.machine.text(), fingers.game.turns) == (True, 0)
    fingers.choose("Ⓨgo")
    assert fingers.game.position.outcome == rules.CAUGHT


def test_quick_taps_never_play_the_partners_turn():
    plan = find_board("short-duo")
    position = read_setup(plan, {"players": ["cat-4", "cat-4"]}, "")
    fingers = playing(plan, position)
    fingers.machine.run(600)
    tap_quickly(fingers, fingers.centre(plan.names.index("cat-4")), 8, gap_ms=350)
    assert (fingers.game.turns, "Player 2's turn" in fingers.machine.text()) == (1, True)


def test_a_tap_that_ends_an_animation_aims_the_next_action():
    fingers = playing(SOLO, rules.Position(SOLO.board))
    move = fingers.game.position.legal_actions()[0]
    tap_quickly(fingers, fingers.centre(move & rules.SPACE), 2)
    fingers.aim(SOLO.board.start)
    assert (fingers.sees("hint.go"), fingers.game.turns) == (True, 1)


def test_a_letter_that_ends_an_animation_aims_nothing():
    position = read_setup(SOLO, {"players": [SOLO.names[0]]}, "")
    fingers = playing(SOLO, position)
    tap_quickly(fingers, fingers.centre(0), 2)
    type_in(fingers, "k")
    assert (fingers.sees("hint.go"), fingers.game.turns) == (False, 1)


def test_a_tap_picks_the_alien_to_pass_and_a_second_one_passes_it():
    plan = find_board("short-duo")
    setup = {"players": ["cat-4", "dog-4"], "aliens": {"red": "cat-1", "yellow": "dog-1"}}
    fingers = playing(plan, read_setup(plan, setup, ""))
    fingers.machine.run(600)
    fingers.aim(plan.names.index("cat-4"))
    fingers.choose("hint.pass", "hint.go")
    assert "Pass {red}" in fingers.machine.text()
    fingers.aim(plan.names.index("dog-1"))
    assert ("Pass {yellow}" in fingers.machine.text(), fingers.game.phase) == (True, TO_PASS)
    fingers.aim(plan.names.index("dog-1"))
    assert list(fingers.game.position.chasing) == [0, 1, 0, 1, 1, 1]


def test_a_stray_tap_takes_no_tip_and_wakes_the_screen_without_acting():
    fingers = playing(SOLO, rules.Position(SOLO.board))
    fingers.choose("hint.tip")
    fingers.touch(120, 60)
    assert (fingers.sees("tip.question"), fingers.game.hinted) == (True, False)
    fingers.choose("hint.no")
    move = fingers.game.position.legal_actions()[0]
    fingers.aim(move)
    fingers.machine.run(182_000)
    assert fingers.machine.text() == ""
    fingers.aim(move)
    fingers.machine.run(500)
    assert (fingers.sees("hint.go"), fingers.game.turns) == (True, 0)


def test_a_double_tap_on_the_tip_does_not_also_take_it_but_one_on_the_alarm_does():
    position = read_setup(SOLO, {"players": [SOLO.names[0]]}, "")
    game = Game(SOLO.identity, rules.Position(SOLO.board), 1)
    game.hinted = True
    fingers = switched_on(game)
    tap_quickly(fingers, fingers.place_of("hint.tip"), 2)
    assert (fingers.sees("hint.go"), fingers.game.turns) == (True, 0)
    fingers = playing(SOLO, position)
    x, y = fingers.place_of("hint.alarm")
    tap_quickly(fingers, (x - 12, y), 2)
    assert fingers.game.position.levels[0] == 1


def test_a_double_tap_on_the_tip_keeps_its_reason_where_the_peek_takes_its_place():
    game = Game(SOLO.identity, read_setup(SOLO, {"players": [SOLO.names[0]]}, ""), 1)
    game.hinted = True
    shown = []
    for count in (1, 2):
        fingers = switched_on(game)
        tap_quickly(fingers, fingers.place_of("hint.tip"), count)
        shown.append(fingers.machine.text())
    assert shown[0] == shown[1]
    assert fingers.sees("hint.look")


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
def test_random_taps_keys_and_presses_never_crash(device, full):
    fingers, chance = switched_on(device=device, speed="fast"), random.Random(1)
    machine, screen = fingers.machine, fingers.machine.device.screen
    for _ in range(30_000 if full else 600):
        kind = chance.random()
        if kind < 0.85:  # often on the hints
            y = chance.choice((chance.randrange(screen.height), screen.height - 4))
            machine.touch(chance.randrange(screen.width), y)
        elif kind < 0.9:
            machine.chip.touchscreen.add(chance.choice("aŐ7-q"))
        else:
            machine.tap(chance.choice(list(machine.device.buttons.values())))
        machine.run(chance.choice((5, 100, 400)))
    assert (machine.is_running, "Traceback" in machine.serial) == (True, False), machine.serial


def test_the_self_test_passes_over_a_tap():
    machine = Machine(*in_a_window("pico-lcd13"))
    machine.set_button("right", True)
    machine.run(1000)
    machine.touch(100, 100)
    machine.run(100)
    assert "Self-test" in machine.text()


def test_a_tap_changes_a_setting():
    fingers = switched_on()
    fingers.choose("title.settings", "setting.one_press")
    assert choice_in(fingers.contents.fact(log.SETTINGS), "one_press") == 1
    fingers.choose("setting.erase")
    assert fingers.sees("erase.answer_keep")


@pytest.mark.parametrize(("gap_ms", "shown"), [(150, "pause.how_to_play"), (600, "hint.next")])
def test_a_double_tap_picks_nothing_from_the_menu_that_it_brings_up(gap_ms, shown):
    fingers = switched_on()
    tap_quickly(fingers, fingers.place_of("title.lessons"), 2, gap_ms)
    assert fingers.sees(shown)


def test_a_double_tap_does_not_reach_the_next_page():
    fingers = switched_on()
    x, y = fingers.place_of("title.settings")
    tap_quickly(fingers, (x + 20, y + 6), 2)  # where "Ⓑback" is about to be
    assert fingers.sees("setting.language")


def test_a_board_or_an_estate_is_shown_before_it_is_chosen():
    fingers = switched_on()
    fingers.choose("title.solo", SOLO.name)
    assert fingers.sees("new_game.board_heading")
    fingers.choose(SOLO.name)
    assert fingers.sees("new_game.label_start")
    fingers.choose("hint.back", "hint.back", "title.tour", "→")
    assert f"2. {tour()[1].plan.name}" in fingers.machine.text()
    fingers.touch(226, 202)
    assert f"100. {tour()[99].plan.name}" in fingers.machine.text()
    fingers.touch(226, 202)
    fingers.choose("new_game.label_start")
    assert fingers.game.board_id == tour()[99].plan.identity


def test_an_arrow_turns_a_page_of_a_long_menu():
    fingers = switched_on(device="pico-oled")
    assert not fingers.sees("title.settings")
    fingers.choose("↓", "↓", "title.settings")
    assert fingers.sees("setting.language")


@pytest.mark.parametrize(("typed", "night"), [("12", 12), ("90125", 9012), ("x7", 7)])
def test_a_night_can_be_typed(typed, night):
    fingers = switched_on()
    fingers.choose("title.solo", "hint.ok", "new_game.label_night")
    type_in(fingers, typed)
    fingers.choose("hint.next", "new_game.label_start")
    assert fingers.game.night == night


def test_a_tap_on_a_wheels_arrow_spins_it_that_way():
    fingers = switched_on()
    fingers.choose("title.solo", "hint.ok", "new_game.label_night")
    fingers.touch(72, 142)  # the first wheel's lower arrow
    fingers.touch(168, 106)  # the last wheel
    fingers.choose("✓", "new_game.label_start")
    assert fingers.game.night == 9001


@pytest.mark.parametrize(
    ("keys", "initials"),
    [("d a n +a", "DAN"), ("é v +a", "ÉV-"), ("b x +b o b +a", "BOB"), ("+up +a +a +up +a", "BAB")],
)
def test_initials_can_be_typed_or_spun(keys, initials):
    houses = list(SOLO.names[: SOLO.board.reds])
    position = read_setup(SOLO, {"players": houses[:1], "levels": dict.fromkeys(houses[1:], 2)}, "")
    fingers = playing(SOLO, position, speed="none")
    fingers.play_rashly()
    fingers.choose("hint.next")
    for key in keys.split():
        if key.startswith("+"):
            fingers.machine.tap(key[1:])
        type_in(fingers, key if len(key) == 1 else "")
    assert [row["initials"] for row in scores_in(fingers.machine.chip.nvm.content)] == [initials]
