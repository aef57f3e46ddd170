"""Runs the firmware, and is what the shell calls (`Machine` in shell/types.d.ts)."""

from __future__ import annotations

import io
import json
import sys
import time

import uctypes

from fuss_tools.simulator.touchscreen import Touchscreen
from fuss_tools.web.chip import FACTS, saves, shell
from fuss_tools.web.chip.browser import Browser
from fuss_tools.web.chip.display import Display
from fuss_tools.web.chip.links import LinkError, read_link
from fuss_tools.web.chip.modules import Keys, Restart, built_in_modules, print_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
        self.touchscreen = Touchscreen()
        self.browser = Browser()
        self.nvm = bytearray(saves.BLANK)
        self._stored = self._reported = saves.BLANK
        self._must_restart = False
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

    def touch(self, x: int, y: int) -> None:
        self.touchscreen.add((x, y))

    def type(self, character: str, is_also_a_button: bool) -> bool:
        """Whether the key was taken as a character."""
        if is_also_a_button and not self.touchscreen.wants_text:
            return False
        self.touchscreen.add(character)
        return True

    def describe(self) -> None:
        shell.describe(self.display.text(FACTS["font"]))

    def save(self) -> str:
        return self.nvm.hex()

    def load_error(self, save: str) -> str:
        return saves.load_error(bytes.fromhex(save))

    def losses_to(self, save: str) -> str:
        """What loading this save would lose, as JSON: a count for each kind."""
        return json.dumps(list(saves.losses(bytes(self.nvm), bytes.fromhex(save)).items()))

    def is_damaged(self, save: str) -> bool:
        return saves.is_damaged(bytes.fromhex(save))

    def restart_with(self, save: str) -> None:
        """`save` is in the browser's storage already. If empty, it stands for a blank one."""
        self._stored = bytes.fromhex(save) or saves.BLANK
        self._replace_save(self._stored)

    def load(self, save: str) -> None:
        self._replace_save(saves.repaired(bytes.fromhex(save)))
        self._store()

    def follow_link(self, pairs: str, whole: str) -> str:
        """`pairs` are its names and values, as JSON. Returns what is wrong with it, if anything."""
        self.browser.hold_link(None)
        try:
            if whole:
                self.browser.hold_link(read_link(json.loads(pairs), whole))
                self._restart()
        except LinkError as error:
            return str(error)
        return ""

    def share(self) -> None:
        self.browser.share()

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
        self._restart()

    def _restart(self) -> None:
        self._must_restart = True
        self.browser.set_result(None)
        self.touchscreen.want_text(False)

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
        self._store()
        if self._stored is not self._reported:
            self._reported = self._stored
            self._report(self._stored)
        self.display.catch_up()
        time.time()  # shell/suspension.js suspends the firmware in this call
        if self._must_restart:
            raise Restart

    def _store(self) -> None:
        """Only while the firmware sleeps. A compaction never does, so none is stored half done."""
        if self.nvm != self._stored:
            self._stored = bytes(self.nvm)
            shell.store(self._stored.hex())

    def _report(self, sector: bytes) -> None:
        language, achievements = saves.language_and_achievements(sector)
        if language is not None:
            shell.set_language(language)
        shell.set_achievements(achievements)


machine = Machine()
