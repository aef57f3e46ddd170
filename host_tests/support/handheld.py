"""A simulated handheld with a tester's hands on it."""

from functools import cache

from fuss_engine import odds, rules
from fuss_firmware.drive import RELEASE_FILE
from fuss_firmware.game.state import TO_ROLL, Game
from fuss_tools.boards.files import board_path, shipped_boards
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device
from fuss_tools.files.settings import settings_record
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.records.files import read_record
from fuss_tools.records.record import COLOURS
from fuss_tools.records.setup import describe, read_setup
from fuss_tools.records.tour import built_in_plans
from fuss_tools.saves.reading import save_holding
from fuss_tools.simulator.machine import Machine
from support.saves import worn

DEVICES = ("pico-lcd13", "macropad", "picopad", "picosystem")
LAYOUTS = DEVICES[:3]
MAIN_DEVICES = DEVICES[:2]
SHIPPED = shipped_boards()
_ORDER_TEXTS = ("play.order", "play.who_first")

# Appended to the firmware's line.py, so that every test also notices text that does not fit.
_TELL_OF_CLIPPING = b"""
_init, _set = Line.__init__, Line.set
def _noting_init(line, style, group, x, y, columns=0):
    _init(line, style, group, x, y, columns)
    line.noted = style, x, y
def _checked_set(line, text, ink=0):
    style, x, y = line.noted
    right, bottom = x + len(text) * style.cell, y + style.font.height
    if text and (x < 0 or right > style.width or bottom > style.height):
        print("CLIPPED", text)
    _set(line, text, ink)
Line.__init__, Line.set = _noting_init, _checked_set
"""


@cache
def release(device, added=()):
    files = build_release(find_device(device), added)
    files["lib/fuss_firmware/ui/line.py"] += _TELL_OF_CLIPPING
    return files


class Handheld(Autoplayer):
    def __init__(self, device="pico-lcd13", nvm=None, added=(), files=None, **options):
        nvm = save_holding(None) if nvm is None else nvm
        options.setdefault("seed", 1)
        machine = Machine(find_device(device), files or release(device, added), nvm, **options)
        super().__init__(machine, [*built_in_plans(), *added])
        self.chip, self.shots, self.expects_crash = machine.chip, [], False
        machine.settle()

    @classmethod
    def playing(cls, plan, device="pico-lcd13", setup=None, rolls=(), options=None, **more):
        """In a game from this [setup], with a seed that gives these rolls."""
        position = read_setup(plan, setup or {}, "setup")
        game = Game(plan.identity, position, seed_for(position, rolls))
        added = () if plan in SHIPPED or plan.estate else (plan,)
        handheld = cls(device, save_holding(game, settings_record(**options or {})), added, **more)
        handheld.press("a")
        return handheld

    @property
    def text(self):
        return self.machine.text()

    @property
    def at_title(self):
        return self.text.split("\n")[-1] in (
            "↕choose ⒶOK",
            "↕választ ⒶOK",
            "Settings",
            "Beállítások",
        )

    def press(self, *buttons):
        super().press(*buttons)
        self.check_health()

    def check_health(self):
        assert self.machine.is_running, self.machine.serial
        assert "CLIPPED" not in self.machine.serial, self.machine.serial
        assert self.expects_crash or "Traceback" not in self.machine.serial, self.machine.serial

    def open_help(self) -> None:
        self.choose("title.lessons")
        self.press("up", "a")

    def open_scores(self, board: str = "") -> None:
        """Of the board with this name, or of the first."""
        self.choose("title.progress")
        self.press("right", "a")
        self.choose(board)

    def shoot(self):
        self.shots.append(self.machine.screen())

    def cut_power(self):
        self.machine.power_cycle()
        self.machine.settle()

    def reload(self):
        """As after an update: the game starts again, and boot.py does not run."""
        self.chip.drive.files[RELEASE_FILE] += b"again"
        self.machine.run(1000)
        self.machine.settle()

    def restart_with_room(self, room):
        self.chip.nvm.content = worn(self.chip.nvm.content, room)
        self.reload()

    def pass_alien(self, alien):
        for _ in COLOURS:
            if f"{{{COLOURS[alien]}}}" not in self.status:
                self.press("right")
        self.press("a")

    @property
    def status(self):
        """The line that says what is going on, which on a large screen has the hints below it."""
        lines = self.text.split("\n")
        has_hints = not self.machine.device.screen.tiny and lines[-1][0] in "ⒶⒷⓍⓎ↔"
        return lines[-2] if has_hints else lines[-1]

    @property
    def asks_order(self):
        return any(self.words(name)[:-6] + "1/" in self.status for name in _ORDER_TEXTS)

    def read_on(self, until):
        """Press A up to the page with this text, and return the status of each on the way."""
        pages = [self.status]
        for _ in range(60):
            if self.words(until) in self.text:
                return pages
            self.press("a")
            pages.append(self.status)
        raise AssertionError(pages)

    def play_turn(self, turn):
        if turn.passed is not None and not self.has("x"):
            self.command("x", "pass")
        self.aim(turn.action)
        if turn.passed is not None and self.has("x"):
            self.press("x")
        self.go()
        if turn.passed is not None:
            self.pass_alien(turn.passed)
        game = self.game
        if game.phase == TO_ROLL and game.position.outcome == rules.PLAYING:
            wanted = game.position.copy()
            wanted.wake(rules.ALL, turn.order)
            ends = [after.aliens for _, after in odds.endings(game.position)]
            self.press(*["right"] * ends.index(wanted.aliens))
            self.go()


def seed_for(position, rolls):
    """For one player, or for turns in which the two decks stay as they are."""
    for seed in range(1, 100_000):
        game = Game(b"", position.copy(), seed)
        for game.position.turns, roll in enumerate(rolls, 1):
            if game.roll() != roll:
                break
            game.position.mover = (game.position.mover + 1) % len(position.players)
        else:
            return seed
    raise AssertionError(f"no seed gives {rolls}")


def racing(key, device="pico-lcd13", setup=None, turns_left=None, **more):
    """In a game on an estate, under its own rules."""
    estate = read_record(board_path(key))
    own = describe(estate.plan, estate.start)
    own["dawn"] = turns_left or own["dawn"]
    return Handheld.playing(estate.plan, device, own | (setup or {}), **more)
