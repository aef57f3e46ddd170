"""Plays the firmware through its buttons, knowing only what it stores and shows."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from fuss_engine import coach, odds, rules
from fuss_firmware.buttons import DIRECTIONS, NAMES
from fuss_firmware.game.state import TO_PASS, TO_ROLL, Game
from fuss_firmware.play.jumps import nearest, toward
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.score_entry import LETTERS
from fuss_tools.art.font import BUTTON_SYMBOLS
from fuss_tools.boards.keys import key_to
from fuss_tools.boards.plan import Plan, Point
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.errors import FussError
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import choice_in
from fuss_tools.saves.reading import game_in
from fuss_tools.simulator.machine import Machine

_MOST_PRESSES_AFTER_A_GAME = 12
_LONGEST_MENU = 32


def keys_to_house(houses: Sequence[Point], start: int, wanted: Point) -> list[str]:
    """The fewest presses that take the aim of a jump from one house to another."""
    ways: dict[int, list[str]] = {start: []}
    reached = [start]
    for house in reached:
        for direction in DIRECTIONS:
            if (other := toward(houses, house, direction)) not in ways:
                ways[other] = [*ways[house], NAMES[direction]]
                reached.append(other)
    return ways[houses.index(wanted)]


class Autoplayer:
    def __init__(self, machine: Machine, plans: Sequence[Plan], pause_ms: int = 0) -> None:
        self.machine, self._plans, self._pause_ms = machine, plans, pause_ms
        self._game_in = lru_cache(1)(partial(game_in, plans=plans))

    @property
    def contents(self) -> Contents:
        return Contents(self.machine.chip.nvm.content)

    @property
    def game(self) -> Game:
        game = self._game_in(self.machine.chip.nvm.content)
        if game is None:
            raise FussError(f"the firmware has no game under way. It shows:\n{self.machine.text()}")
        return game

    @property
    def plan(self) -> Plan:
        """Of the game under way."""
        board_id = self.game.board_id
        return next(plan for plan in self._plans if plan.identity == board_id)

    def press(self, *buttons: str) -> None:
        for button in buttons:
            self.machine.tap(button)
            self.machine.settle()
            self.machine.run(self._pause_ms)

    def words(self, name: str) -> str:
        """A text of the language files, in the handheld's language."""
        language = languages()[choice_in(self.contents.fact(log.SETTINGS), "language")]
        return language.texts[name]

    def point_at(self, label: str) -> None:
        """Walk down a menu to a label, given in words or by its name in the language files."""
        label = self.words(label) if label in languages()[0].texts else label
        for _ in range(_LONGEST_MENU):
            if re.search(r"\{p[12]\} ?" + re.escape(label), self.machine.text()):
                return
            self.press("down")
        raise FussError(f"the menu has no {label}. The firmware shows:\n{self.machine.text()}")

    def choose(self, *labels: str) -> None:
        for label in labels:
            self.point_at(label)
            self.press("a")

    def switch_on(self) -> None:
        """Go through the first start's questions, if any, to the title."""
        self.machine.settle()
        if not self.contents.fact(log.SETTINGS):
            self.choose("language.name", "welcome.answer_no")

    def start_main_board(self, players: int) -> None:
        """From a title that has no game to continue."""
        self.choose("title.solo" if players == 1 else "title.two_players")
        self.press("a")
        self.choose("new_game.label_start")

    def has(self, button: str) -> bool:
        return button in self.machine.device.buttons.values()

    def command(self, button: str, name: str) -> None:
        """By its button, or on a device without it, from the pause menu."""
        if self.has(button):
            self.press(button)
        else:
            self.press("b")
            self.choose(f"command.{name}")

    def aim(self, action: int) -> None:
        position, plan, screen = self.game.position, self.plan, self.machine.device.screen
        kind, space = action & rules.KIND, action & rules.SPACE
        if kind == rules.JUMP:
            centres = lay_out(plan, screen).centres
            jumps = [a & rules.SPACE for a in position.legal_actions() if a & rules.KIND == kind]
            houses, here = sorted(centres[jump] for jump in jumps), position.players[position.mover]
            self.command("x", "jump")
            self.press(*keys_to_house(houses, nearest(houses, centres[here]), centres[space]))
        elif kind == rules.ALARM:
            self.press("a")
        else:
            self.press(key_to(plan, screen, position.players[position.mover], space))

    def go(self) -> None:
        """Confirm the aimed action, even if it is a certain capture."""
        self.press("a")
        for button, symbol in BUTTON_SYMBOLS.items():
            if self.words("play.sure") % symbol in self.machine.text():
                self.press(button)

    def take_tip(self) -> None:
        self.command("y", "tip")
        if self.words("tip.question") in self.machine.text():
            self.press("a")

    def follow_coach(self) -> None:
        """One whole turn."""
        self.take_tip()
        self.go()
        if self._is_asked(TO_PASS):
            self.press("a")
        if self._is_asked(TO_ROLL):
            self.press(*["right"] * coach.best_ending(odds.endings(self.game.position)), "a")

    def _is_asked(self, phase: int) -> bool:
        game = self.game
        return game.phase == phase and game.position.outcome == rules.PLAYING

    def finish(self, initials: bytes) -> None:
        """From the end of a game until its score is stored, or known not to make the table."""
        for _ in range(_MOST_PRESSES_AFTER_A_GAME):
            if self.contents.snapshot is None:
                return
            if "↕" in self.machine.text().split("\n"):
                self._enter_initials(initials)
            else:
                self.press("b" if self.words("hint.why") in self.machine.text() else "a")
        raise FussError(f"the game does not end. The firmware shows:\n{self.machine.text()}")

    def _enter_initials(self, initials: bytes) -> None:
        shown = self.contents.fact(log.INITIALS) or b"AAA"
        for wanted, letter in zip(initials, shown, strict=False):
            steps = LETTERS.index(wanted) - max(0, LETTERS.find(letter))
            for _ in range(abs(steps)):
                self.machine.tap("up" if steps > 0 else "down")
                self.machine.run(50)
            self.press("a")
