"""A restart for the save's sake comes back to where it was, or else to the title."""

import pytest

from fuss_engine import rules
from fuss_firmware.drive import COPY_FILE
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.store import RESERVE
from fuss_tools.saves.reading import resume_place, save_holding, sector_of
from support.boards import KITE
from support.handheld import SHIPPED, Handheld, release
from support.saves import worn


@pytest.mark.parametrize(
    "place",
    [
        resume_place("fuss_firmware.modes.game"),
        resume_place("fuss_firmware.modes.game", 1),
        resume_place("fuss_firmware.screens.ending"),
        resume_place("fuss_firmware.screens.initials"),
        resume_place("fuss_firmware.screens.gone"),
        resume_place("fuss_firmware.modes.lesson", 99),
        resume_place("fuss_firmware.screens.title", 1, 2, 3, 4),
        b"\xfe\xfd\0",
    ],
)
def test_a_resume_point_that_cannot_be_used_leads_to_the_title(place):
    contents = Contents(save_holding(Game(KITE.identity, rules.Position(KITE.board), 1)))
    contents.apply(log.RESUME, place)
    handheld = Handheld(nvm=sector_of(contents))
    handheld.check_health()
    assert (handheld.at_title, handheld.contents.snapshot) == (True, contents.snapshot)
    assert handheld.contents.fact(log.RESUME) == b""


@pytest.mark.parametrize(
    ("module", "arguments", "shown"),
    [
        ("screens.title", (), "{p1} Continue"),
        ("screens.title", (1,), "{p1} Continue"),
        ("screens.title", (0, 1), "{p1} Continue"),
        ("screens.new_game", (1,), "New game?"),
        ("screens.new_game", (2, 1), "New game?"),
        ("screens.lessons", (), "{p1}Moving and alarms"),
        ("screens.lessons", (1, 1), "✓\n{p1}Risk and tips"),
        ("screens.puzzles", (), "No. 1:"),
        ("screens.puzzles", (1,), "No. 2:"),
        ("screens.scores", (), "No scores yet"),
        ("screens.scores", (0, 255), "No scores yet"),
        ("screens.settings", (1, 2), "{p1}Lights"),
        ("screens.how_to_play", (1,), "The aim"),
        ("screens.progress", (), "Progress"),
        ("screens.welcome", (), "{p1} English"),
        ("modes.game", (), "Your turn"),
        ("modes.lesson", (1,), "Lesson 2"),
        ("modes.puzzle", (1,), "Shelter 2"),
        ("modes.demo", (0,), "DEMO"),
    ],
)
def test_a_resume_point_of_a_released_firmware_leads_to_its_screen(module, arguments, shown):
    solo = SHIPPED[0]
    contents = Contents(save_holding(Game(solo.identity, rules.Position(solo.board), 1)))
    contents.apply(log.RESUME, resume_place(f"fuss_firmware.{module}", *arguments))
    handheld = Handheld(nvm=sector_of(contents))
    handheld.check_health()
    assert shown in handheld.text


def test_a_stuck_button_is_named_and_the_screen_sleeps():
    handheld = Handheld()
    handheld.restart_with_room(RESERVE + 4)
    machine = handheld.machine
    handheld.choose("Settings")
    machine.tap("right")  # the change leaves the save nearly full, and the language Hungarian
    machine.set_button("x", True)
    machine.run(3000)
    assert "Nyomva van: Ⓧ" in handheld.text
    machine.run(185_000)
    assert handheld.text == ""
    machine.set_button("x", False)
    machine.run(500)
    handheld.press("a")
    machine.run(4000)
    assert "{p1}Nyelv" in handheld.text


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
def test_a_damaged_drive_names_both_ways_to_mend_it(device):
    files = {name: data for name, data in release(device).items() if name != COPY_FILE}
    text = Handheld(device, worn(save_holding(None), 100), files=files).text.replace("\n", " ")
    assert ("fuss flash" in text, "a new UF2" in text) == (True, True)
