"""The same presses give the same pixels, words, LED frames and save as in the simulator."""

import math
from pathlib import Path
from types import SimpleNamespace

import pytest

from fuss_tools.boards.files import shipped_boards
from fuss_tools.build.release import build_release
from fuss_tools.files.settings import settings_record
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.saves.reading import scores_in
from fuss_tools.simulator import interpreter, keypad
from fuss_tools.simulator.machine import Machine
from fuss_tools.web import page
from fuss_tools.web.page import browser as browser_device
from support.browser import KEYS, SameBytes

# The page's `browser` module, on a first visit with no link.
NO_LINK = SimpleNamespace(
    link=lambda: None,
    today=lambda: (2027, 1, 1),
    first_settings=settings_record,
    recall=lambda name: b"",
    set_result=lambda result: None,
)


class BothHands(Autoplayer):
    """Plays the simulator, and presses the page's keys at the moments when the simulator scans."""

    def __init__(self, tab, monkeypatch):
        super().__init__(Machine(browser_device()), shipped_boards())
        self.tab, self.chip, self.moves, self.page_now = tab, self.machine.chip, [], 0
        self.chip.entropy = SameBytes()
        self.screens = set()
        scan, buttons = keypad.Keys._scan, list(browser_device().buttons.values())

        def watched_scan(keys, moment):
            before = len(keys.events._events)
            scan(keys, moment)
            for key, pressed, _ in keys.events._events[before:]:
                self.moves.append((math.ceil(moment), buttons[key], pressed))

        monkeypatch.setattr(keypad.Keys, "_scan", watched_scan)
        monkeypatch.setattr(interpreter, "_IMPORT_MS", 0)
        usual = interpreter._built_in_modules
        monkeypatch.setattr(
            interpreter, "_built_in_modules", lambda chip: usual(chip) | {"browser": NO_LINK}
        )

    def press(self, *buttons):
        for button in buttons:
            self.machine.tap(button)
            self.machine.run(120)
            self.compare()  # often in the middle of an animation
            self.machine.settle()
            self.compare()

    def compare(self):
        keyboard = self.tab.page.keyboard
        for moment, button, down in [*self.moves, (int(self.chip.now), None, None)]:
            self.tab.run(moment - self.page_now)
            self.page_now = moment
            if button:
                (keyboard.down if down else keyboard.up)(KEYS[button])
        self.moves.clear()
        screen = self.machine.screen()
        assert self.tab.shows(screen), self.machine.text()
        self.screens.add(hash(screen.tobytes()))

    def compare_the_rest(self):
        self.machine.run(2000)
        self.compare()
        assert self.tab.content == self.chip.nvm.content
        frames = [b"".join(map(bytes, frame)).hex() for _, frame in self.chip.led_frames]
        assert self.tab.led_frames() == frames
        assert self.tab.text().split() == self.machine.text().split()


@pytest.fixture
def hands(open_tab, monkeypatch):
    return BothHands(open_tab(settle=False), monkeypatch)


def test_a_whole_game_by_keyboard(hands):
    hands.switch_on()
    hands.choose("title.solo")
    hands.choose(next(plan.name for plan in shipped_boards() if plan.key == "short-solo"))
    hands.choose("new_game.label_start")
    hands.press("b")
    hands.compare_the_rest()
    hands.press("b")
    while not hands.game.is_over():
        hands.follow_coach()
    hands.compare_the_rest()
    hands.finish(b"ABA")
    hands.compare_the_rest()
    assert [row["initials"] for row in scores_in(hands.tab.content)] == ["ABA"]
    assert len(hands.screens) > 40
    assert len(set(hands.tab.led_frames())) > 5


def test_layers_are_drawn_alike_whatever_is_done_to_them(open_tab, monkeypatch, tmp_path):
    files = {"boot.py": b"", "code.py": Path(__file__).with_name("random_layers.py").read_bytes()}
    monkeypatch.setattr(page, "build_release", lambda *given: build_release(*given) | files)
    (tmp_path / "layers.html").write_bytes(page.build_page())
    tab = open_tab(url=(tmp_path / "layers.html").as_uri(), settle=False)
    machine, screens = Machine(browser_device(), files), set()
    for step in range(30):
        machine.run(100)
        tab.run(100)
        assert tab.shows(machine.screen()), (step, machine.serial)
        screens.add(machine.screen().tobytes())
    assert len(screens) > 20
