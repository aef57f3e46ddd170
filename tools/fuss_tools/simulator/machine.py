"""A simulated handheld that its owner steps through time."""

import traceback
from collections.abc import Callable, Mapping

from greenlet import greenlet
from PIL import Image

from fuss_tools.build.release import build_release
from fuss_tools.devices import Device
from fuss_tools.saves import BLANK_SAVE
from fuss_tools.simulator.chip import Chip, ResetReason, Restart
from fuss_tools.simulator.interpreter import Interpreter
from fuss_tools.simulator.screen_reader import read_screen

_STILL_MS = 260  # longer than any gap within an animation, or the hush after a skipped one
_RESTART_SECONDS = 0.1  # long enough for a finger to leave its button, as on the chip
_LONGEST_SETTLE_MS = 20_000


class Machine:
    """Time passes only in `run`, and only when the firmware sleeps, so every run is repeatable."""

    def __init__(
        self,
        device: Device,
        files: Mapping[str, bytes] | None = None,
        nvm: bytes = BLANK_SAVE,
        seed: int | None = None,
        eager: bool = False,
    ) -> None:
        self.device = device
        self.chip = Chip(device, files or build_release(device), nvm, seed, eager)
        self.chip.sleep = self._sleep
        self.resets = 0
        self.watchers: list[Callable[[], None]] = []  # called whenever the firmware sleeps
        self._deadline: float = 0
        self._firmware = greenlet(self._live)

    @property
    def is_running(self) -> bool:
        return not self._firmware.dead

    @property
    def serial(self) -> str:
        return self.chip.serial.getvalue()

    def power_cycle(self) -> None:
        self.switch_off()
        self._firmware = greenlet(self._live)

    def switch_off(self) -> None:
        if self._firmware:
            self._firmware.parent = greenlet.getcurrent()
            self._firmware.throw()

    def run(self, ms: float) -> None:
        self._deadline += ms
        if self.is_running and (self.chip.now < self._deadline or not self._firmware):
            self._firmware.parent = greenlet.getcurrent()
            self._firmware.switch()

    def settle(self) -> None:
        """Run until the screen has come to rest."""
        for _ in range(_LONGEST_SETTLE_MS // _STILL_MS):
            before = self.activity()
            self.run(_STILL_MS)
            if self.activity() == before:
                return

    def activity(self) -> tuple[int, int]:
        """Differs whenever the screen may have changed."""
        display = self.chip.display
        return id(display), display.refreshes if display else 0

    def set_button(self, button: str, down: bool) -> None:
        for pin, name in self.device.buttons.items():
            if name == button:
                self.chip.pins[pin].pressed = down
                break
        if self.chip.keys:
            self.chip.keys.scan()

    def turn_knob(self, detents: int) -> None:
        if self.chip.encoder:
            self.chip.encoder.position += detents

    def tap(self, button: str, hold_ms: float = 50) -> None:
        self.set_button(button, True)
        self.run(hold_ms)
        self.set_button(button, False)

    def screen(self) -> Image.Image:
        display, screen = self.chip.display, self.device.screen
        return display.image() if display else Image.new("RGB", (screen.width, screen.height))

    def text(self) -> str:
        """The words on the screen, a line for each row, with icons as {red}."""
        display = self.chip.display
        return read_screen(display.root_group, self.device.screen.mono) if display else ""

    def _sleep(self, seconds: float) -> None:
        for watcher in self.watchers:
            watcher()
        self.chip.now += seconds * 1000
        if self.chip.now >= self._deadline:
            self._firmware.parent.switch()

    def _live(self) -> None:
        """What CircuitPython does from power-on: boot.py, then USB, then code.py."""
        chip, hard = self.chip, True
        chip.reset_reason = ResetReason.POWER_ON
        while True:
            try:
                if hard:
                    chip.drive.claimed_by_computer = chip.drive.writable = False
                    self._run_file(True, "boot.py")
                    chip.drive.claimed_by_computer = True
                self._run_file(False, "code.txt", "code.py")
                return
            except Restart as restart:
                hard = restart.hard
                if hard:
                    chip.reset_reason = ResetReason.SOFTWARE
                self.resets += 1
                self._sleep(_RESTART_SECONDS)

    def _run_file(self, hard: bool, *candidates: str) -> None:
        self.chip.reset(hard)
        self.interpreter = Interpreter(self.chip)
        try:
            self.interpreter.run(*candidates)
        except Exception as error:
            traceback.print_exception(error, file=self.chip.serial)
