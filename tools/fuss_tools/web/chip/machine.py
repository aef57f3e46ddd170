"""Runs the firmware, and is what the shell calls (`Machine` in shell/types.d.ts)."""

from __future__ import annotations

import io
import json
import sys
import time

import uctypes

from fuss_tools.web.chip import FACTS, saves, shell
from fuss_tools.web.chip.display import Display
from fuss_tools.web.chip.modules import Keys, Restart, built_in_modules, print_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_firmware.game.state import Game

_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 1 << 16


class Clock:
    """Time passes only while the firmware sleeps, and only as far as the shell allows."""

    def __init__(self, wait_for_more: Callable[[], None]) -> None:
        self._wait_for_more = wait_for_more
        self._now = self._deadline = 0

    def allow(self, ms: int) -> None:
        self._deadline = self._now + ms

    def ticks_ms(self) -> int:
        return (self._now - _FIRST_WRAP_MS) % _TICKS_PERIOD

    def sleep(self, seconds: float) -> None:
        wake = self._now + max(1, int(1000 * seconds + 0.5))
        while wake >= self._deadline:
            self._now = self._deadline
            self._wait_for_more()
        self._now = wake


class Machine:
    def __init__(self) -> None:
        self.clock = Clock(self._yield_to_shell)
        self.display = Display(*FACTS["screen"])
        self.keys = Keys(self.clock.ticks_ms)
        self.nvm = bytearray(saves.BLANK)
        self._stored = self._reported = saves.BLANK
        self._must_restart = False
        self._pending_link: tuple[str, int] | None = None
        self._finished: Game | None = None
        self._reserved = bytearray()
        sys.modules.update(built_in_modules(self))
        self._built_in = set(sys.modules)

    def reserve(self, size: int) -> int:
        """Returns the address of a buffer that the garbage collector scans for pointers."""
        self._reserved = bytearray(size)
        return int(uctypes.addressof(self._reserved))

    def allow(self, ms: int) -> None:
        self.clock.allow(ms)

    def set_button(self, pin: str, down: bool) -> None:
        self.keys.set_button(pin, down)

    def describe(self) -> None:
        shell.describe(self.display.text(FACTS["font"]))

    def save(self) -> str:
        return self.nvm.hex()

    def load_error(self, save: str) -> str:
        return saves.load_error(bytes.fromhex(save))

    def losses_to(self, save: str) -> str:
        """What loading this save would lose, as JSON: a count for each kind."""
        return json.dumps(list(saves.losses(bytes(self.nvm), bytes.fromhex(save)).items()))

    def knows_rules(self, packed: str) -> bool:
        """Whether this release has the house rules of a link."""
        from fuss_engine.house_rules import HouseRules

        try:
            HouseRules.unpack(bytes.fromhex(packed))
        except ValueError:
            return False
        return True

    def is_damaged(self, save: str) -> bool:
        sector = bytes.fromhex(save)
        return saves.repaired(sector) != sector

    def restart_with(self, save: str) -> None:
        """`save` is in the browser's storage already. If empty, it stands for a blank one."""
        self._stored = bytes.fromhex(save) or saves.BLANK
        self._replace_save(self._stored)

    def load(self, save: str) -> None:
        self._replace_save(saves.repaired(bytes.fromhex(save)))

    def resume_at(self, place: str, language: int) -> bool:
        """False if it has to wait, until a game that has ended has got its score."""
        sector = bytes(self.nvm)
        self._pending_link = (place, language) if saves.finished_game(sector) else None
        place = FACTS["ending_place"] if self._pending_link else place
        self._replace_save(saves.resuming(sector, bytes.fromhex(place), language))
        return not self._pending_link

    @property
    def run_forever(self) -> None:
        """shell/runtime.js says why this is a property."""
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

    def _yield_to_shell(self) -> None:
        """The save is stored only here. A compaction never sleeps, so none is stored half done."""
        if self.nvm != self._stored:
            self._stored = bytes(self.nvm)
            shell.store(self._stored.hex())
        if self._stored is not self._reported:
            self._reported = self._stored
            self._report(self._stored)
        self._offer_result()
        self.display.catch_up()
        time.time()  # shell/suspension.js suspends the firmware in this call
        if self._must_restart:
            raise Restart

    def _report(self, sector: bytes) -> None:
        if (language := saves.language_in(sector)) is not None:
            shell.set_language(language)
        self._finished = saves.finished_game(sector)
        if self._pending_link and not self._finished:
            self.resume_at(*self._pending_link)

    def _offer_result(self) -> None:
        """Not before the ending shows, though the save knows it as soon as the die is rolled."""
        if self._finished and FACTS["ending"] in sys.modules:
            game, self._finished = self._finished, None
            if not game.practice:
                result = {
                    "board": game.board_id.hex(),
                    "seed": game.seed,
                    "rules": game.position.house_rules.pack().hex(),
                    "outcome": game.position.outcome,
                    "score": game.position.score(),
                    "turns": game.turns,
                    "hinted": game.hinted,
                }
                shell.offer_result(json.dumps(result))


machine = Machine()
