"""What is known to go wrong with games on CircuitPython."""

import random
import sys

import pytest

from fuss_engine.rules import NONE, RED
from fuss_firmware import VERSION
from fuss_firmware.drive import RELEASE_FILE
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device, parse_device
from fuss_tools.files.settings import settings, settings_record
from fuss_tools.saves.reading import BLANK_SAVE, save_holding
from support.boards import KITE
from support.handheld import DEVICES, LAYOUTS, Handheld, release

BUTTONS = ["up", "right", "down", "left", "a", "b", "x", "y", "info"]
WRAP = 1 << 29


def leave_for_the_title(handheld):
    """B goes back. Where there is nothing behind, A goes on."""
    for _ in range(40):
        text = handheld.text
        if handheld.at_title:
            return
        if "Paused" in text or "Szünet" in text:
            handheld.press("b", "b", "up", "a")
        elif "↕" in text.split("\n"):
            handheld.press("a" if "initials" in text or "monogram" in text else "b")
        else:
            handheld.press("b")
            if handheld.text == text:
                handheld.press("a")
    raise AssertionError(f"no way out of\n{handheld.text}")


@pytest.mark.parametrize("device", [*LAYOUTS, "pico-oled", "thumby-color"])
def test_random_presses_never_crash_and_always_get_back_to_the_title(device, full):
    handheld, chance, held = Handheld(device, BLANK_SAVE), random.Random(device), set()
    machine, screens = handheld.machine, set()
    for event in range(1, 100_001 if full else 8001):
        if held and chance.random() < 0.7:
            button = chance.choice(sorted(held))
        else:
            button = chance.choices(BUTTONS, [2, 2, 3, 2, 7, 1, 1, 3, 0.3])[0]
        held ^= {button}
        machine.set_button(button, button in held)
        if chance.random() < 0.03:
            machine.turn_knob(chance.randint(-3, 3))
        machine.run(chance.choice([0, 0, 3, 20, 60, 60, 250, 250]))
        if event % 100 == 0:
            screens.add(handheld.text.split("\n")[-1])
        if event % 400 == 0:
            for button in sorted(held):
                machine.set_button(button, False)
            held.clear()
            machine.settle()
            leave_for_the_title(handheld)
            handheld.cut_power()
            handheld.chip.start_ticks_at(WRAP - chance.randrange(20_000))
    handheld.check_health()
    assert len(screens) > 5


def test_a_bouncing_or_held_button_is_one_press():
    handheld = Handheld.playing(KITE, rolls=[NONE])
    for down in (True, False, True, False, True):
        handheld.machine.set_button("down", down)
        handheld.machine.run(6)
    handheld.machine.run(5000)
    assert (handheld.game.turns, "Move" in handheld.text) == (0, True)


def test_a_flood_of_presses_leaves_no_button_stuck():
    handheld = Handheld.playing(KITE, "macropad")
    shown = handheld.machine.screen()
    for down in [True, False] * 100:
        handheld.machine.set_button("info", down)
        handheld.chip.now += 10  # the keys are scanned while the firmware is too busy to look
    handheld.machine.settle()
    assert handheld.machine.screen() == shown


def test_timers_survive_the_tick_wrap():
    def turn_takes(ticks):
        handheld = Handheld.playing(KITE, rolls=[RED])
        handheld.press("down")
        handheld.chip.start_ticks_at(ticks)
        handheld.machine.tap("down")
        start = handheld.chip.now
        while "Your turn" not in handheld.text:
            handheld.machine.run(2)
        return handheld.chip.now - start

    assert 500 < turn_takes(WRAP - 400) == turn_takes(WRAP - 9000) < 1200


def test_each_game_gets_fresh_rolls():
    handheld, seeds = Handheld(seed=None), set()
    for _ in range(3):
        handheld.choose("Solo")
        handheld.press(*["down", "a"] * bool(seeds), "a", "a")
        seeds.add(handheld.game.seed)
        handheld.cut_power()
    assert len(seeds) == 3


def test_scores_save_on_usb_where_the_drive_is_read_only():
    handheld = Handheld.playing(KITE, setup={"aliens": {"red": "north"}, "levels": {"south": 1}})
    with pytest.raises(OSError, match="Errno 30"):
        handheld.chip.drive.open("code.py", "r+b")
    handheld.press("down", "down", "y")
    handheld.finish(b"USB")
    assert "1 USB" in handheld.text


def test_play_goes_on_when_the_computer_touches_the_drive():
    handheld = Handheld.playing(KITE)
    handheld.chip.drive.files[".fseventsd/log"] = b"touched"
    handheld.machine.run(3000)
    assert (handheld.chip.runtime.autoreload, handheld.machine.resets) == (False, 0)


@pytest.mark.parametrize("device", DEVICES)
def test_it_starts_again_cleanly_after_a_reload_for_an_update(device):
    handheld = Handheld.playing(KITE, device)
    handheld.chip.drive.files[RELEASE_FILE] = b"another release"
    handheld.machine.run(1000)
    handheld.press("a")
    assert (handheld.machine.resets, "⌂0/2" in handheld.text) == (1, True)
    assert handheld.machine.serial == f"FUSS {VERSION} ready, 0 bytes free\n" * 2


def test_a_half_copied_update_runs_nothing_of_the_game():
    handheld = Handheld.playing(KITE)
    handheld.chip.drive.files["code.txt"] = b"print('unfinished')"
    handheld.machine.run(1000)
    assert handheld.machine.serial.endswith("unfinished\n")


def test_ctrl_c_goes_through():
    def interrupt():
        raise KeyboardInterrupt

    handheld = Handheld.playing(KITE)
    handheld.machine.watchers.append(interrupt)
    with pytest.raises(KeyboardInterrupt):
        handheld.machine.run(10)


@pytest.mark.parametrize("tips", settings()["tips"].choices)
def test_the_deepest_screen_leaves_room_on_the_stack(tips):
    handheld, deepest = Handheld(nvm=save_holding(None, settings_record(tips=tips))), [0]
    handheld.start_main_board(2)

    def note_depth(frame, event, _):
        depth = 0
        while frame and event == "call":
            depth += frame.f_code.co_filename.startswith(("lib/", "code.py"))
            frame = frame.f_back
        deepest[0] = max(deepest[0], depth)

    sys.setprofile(note_depth)
    try:
        for _ in range(8):
            handheld.follow_coach()
        handheld.press("b", "down", "a", "up", "a", "b", "b")
    finally:
        sys.setprofile(None)
    assert 10 < deepest[0] <= 16  # 18 of ours came within 80 bytes of the end on 9.2


def test_the_game_is_complete_without_leds():
    source = find_device("pico-lcd13").source.split("NEOPIXEL =")[0]
    handheld = Handheld(files=build_release(parse_device("bare", source, "bare.py")))
    handheld.start_main_board(1)
    handheld.follow_coach()
    assert (handheld.game.turns, handheld.chip.led_frames) == (1, [])


def test_a_wrong_pin_name_on_the_device_is_named():
    files = dict(release("pico-lcd13"))
    files["fuss_device.py"] = files["fuss_device.py"].replace(b'"GP15"', b'"GP51"')
    assert 'a pin "GP51", which this board lacks' in Handheld(files=files).machine.serial
