"""The handheld as the shell works it (`Machine` in shell/types.d.ts)."""

from __future__ import annotations

import io
import json
import sys
import time

import uctypes

from fuss_tools.web.chip import saves, shell
from fuss_tools.web.chip.clock import Clock
from fuss_tools.web.chip.display import Display
from fuss_tools.web.chip.facts import FACTS
from fuss_tools.web.chip.keypad import Switches
from fuss_tools.web.chip.modules import Restart, built_in_modules, print_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.game.state import Game

_ENDING = FACTS["ending"]


class Machine:
    def __init__(self) -> None:
        self.clock = Clock(self._hand_over)
        self.display = Display(*FACTS["screen"])
        self.switches = Switches(self.clock.ticks_ms)
        self.nvm = bytearray(saves.BLANK)
        self._stored = self._reported = saves.BLANK
        self._must_restart = False
        self._link: tuple[str, int] | None = None
        self._finished: Game | None = None
        self._reserved = bytearray()
        sys.modules.update(built_in_modules(self))
        self._built_in = set(sys.modules)

    def reserve(self, size: int) -> int:
        """The address of memory that the collector searches for what is still in use."""
        self._reserved = bytearray(size)
        return int(uctypes.addressof(self._reserved))

    def allow(self, ms: int) -> None:
        self.clock.allow(ms)

    def move_button(self, pin: str, down: bool) -> None:
        self.switches.move(pin, down)

    def describe(self) -> None:
        self.display.describe()

    def save(self) -> str:
        return self.nvm.hex()

    def fault_in(self, save: str) -> str:
        return saves.fault_in(bytes.fromhex(save))

    def losses_to(self, save: str) -> str:
        """What this save lacks of ours, as JSON: a count for each kind."""
        return json.dumps(list(saves.losses(bytes(self.nvm), bytes.fromhex(save)).items()))

    def is_damaged(self, save: str) -> bool:
        sector = bytes.fromhex(save)
        return saves.repaired(sector) != sector

    def restart_with(self, save: str) -> None:
        """One that is in the browser's storage already, or nothing for a blank one."""
        self._stored = bytes.fromhex(save) or saves.BLANK
        self._replace_save(self._stored)

    def load(self, save: str) -> None:
        self._replace_save(saves.repaired(bytes.fromhex(save)))

    def resume_at(self, place: str, language: int) -> bool:
        """False if it has to wait, until a game that has ended has got its score."""
        sector = bytes(self.nvm)
        self._link = (place, language) if saves.finished_game(sector) else None
        place = FACTS["ending_place"] if self._link else place
        self._replace_save(saves.resuming(sector, bytes.fromhex(place), language))
        return not self._link

    @property
    def live(self) -> None:
        """Never returns. Why it is a property is told in shell/runtime.js."""
        while True:
            self._must_restart = False
            try:
                self._run_file("boot.py")
                self._run_file("code.py")
                while True:
                    self.clock.sleep(1)
            except Restart:
                shell.set_tone(0)

    def _replace_save(self, sector: bytes) -> None:
        self.nvm[:] = sector
        self._must_restart = True

    def _run_file(self, path: str) -> None:
        for name in set(sys.modules) - self._built_in:
            del sys.modules[name]
        with open(path) as file:
            source = file.read()
        try:
            exec(compile(source, path, "exec"), {"__name__": "__main__"})
        except Exception as error:
            traceback = io.StringIO()
            print_exception(error, traceback)
            shell.halt(traceback.getvalue())

    def _hand_over(self) -> None:
        """The save leaves only here. A compaction never sleeps, so no half of one is stored."""
        if self.nvm != self._stored:
            self._stored = bytes(self.nvm)
            shell.store(self._stored.hex())
        if self._stored is not self._reported:
            self._reported = self._stored
            self._report(self._stored)
        self._offer_result()
        self.display.catch_up()
        time.time()  # the shell suspends whatever asks for the time of day
        if self._must_restart:
            raise Restart

    def _report(self, sector: bytes) -> None:
        if (language := saves.language_in(sector)) is not None:
            shell.set_language(language)
        self._finished = saves.finished_game(sector)
        if self._link and not self._finished:
            self.resume_at(*self._link)

    def _offer_result(self) -> None:
        """Not before the ending shows, though the save knows it as soon as the die is cast."""
        if self._finished and _ENDING in sys.modules:
            game, self._finished = self._finished, None
            won, score = game.position.capture is None, game.position.score()
            if not game.practice:
                board = game.board_id.hex()
                shell.offer_result(board, game.seed, won, score, game.turns, game.hinted)


machine = Machine()
