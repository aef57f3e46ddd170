"""A simulated handheld whose time passes only when the caller runs it."""

import math
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from greenlet import greenlet
from PIL import Image

from fuss_tools.art.font import CHARACTERS, ICONS, glyph_size
from fuss_tools.build.release import build_release
from fuss_tools.devices import Device
from fuss_tools.saves.reading import BLANK_SAVE
from fuss_tools.simulator import keypad, pins
from fuss_tools.simulator.chip import Chip, ResetReason
from fuss_tools.simulator.interpreter import Interpreter, Restart

_STILL_MS = 260  # longer than any gap within an animation, or the pause after a skipped one
_SAFE_MODE_WAIT_MS, _SAFE_MODE_POLL_MS = 1000, 5
_RELOAD_MS = 100
_BUTTON_GAP_MS = 12
_LONGEST_SETTLE_MS = 20_000


def font_facts(device: Device) -> dict[str, Any]:
    """What a display needs to read its text back: each tile's size, and what it stands for."""
    small = device.screen.small
    return {
        "glyph_size": glyph_size(small),
        "glyphs": list(CHARACTERS),
        "icon_size": (9, 9) if small else (16, 16),
        "icons": [f"{{{name}}}" for name in ICONS],
    }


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
        self._restarting = False
        self._last_button_change = -math.inf
        self._firmware = greenlet(self._main)

    @property
    def is_running(self) -> bool:
        return not self._firmware.dead

    @property
    def serial(self) -> str:
        return self.chip.serial.getvalue()

    def power_cycle(self) -> None:
        self.switch_off()
        self._firmware = greenlet(self._main)

    def switch_off(self) -> None:
        if self._firmware:
            self._firmware.parent = greenlet.getcurrent()
            self.chip.halt()
            self._firmware.throw()
        self.chip.power_on()

    def run(self, ms: float) -> None:
        self._deadline = self.chip.now + ms
        if self.is_running:
            self._firmware.parent = greenlet.getcurrent()
            self._firmware.switch()

    def settle(self) -> None:
        """Run until the screen has come to rest."""
        for _ in range(_LONGEST_SETTLE_MS // _STILL_MS):
            before = self.activity()
            self.run(_STILL_MS)
            if self.activity() == before and not self._restarting:
                return

    def activity(self) -> tuple[int, int]:
        """Differs whenever the screen may have changed."""
        display = self.chip.display
        return id(display), display.refreshes if display else 0

    def set_button(self, button: str, down: bool) -> None:
        """The firmware notices only a change that lasts through its scans."""
        if pin := next((pin for pin, name in self.device.buttons.items() if name == button), None):
            self.set_pin(pin, down)

    def push(self, button: str, down: bool) -> None:
        """As `set_button`, but long enough after the last change that no press is lost."""
        if (wait := self._last_button_change + _BUTTON_GAP_MS - self.chip.now) > 0:
            self.run(wait)
        self.set_button(button, down)
        self._last_button_change = self.chip.now

    def set_pin(self, name: str, down: bool) -> None:
        keypad.press(self.chip.pins[name], down)

    def turn_knob(self, detents: int) -> None:
        if self.chip.parts.knob:
            first, second = map(self.chip.pin_at, self.chip.parts.knob)
            pins.turn_knob(first, second, detents)

    def tap(self, button: str, hold_ms: float = 50) -> None:
        self.push(button, True)
        self.run(hold_ms)
        self.push(button, False)

    def touch(self, x: int, y: int) -> None:
        """A tap on the screen, which only a build for a window or the page feels."""
        self.chip.touchscreen.add((x, y))

    def screen(self) -> Image.Image:
        """What the panel shows, the right way up."""
        if self.chip.display:
            self.chip.display.catch_up()
        return self.chip.panel.picture()

    def text(self) -> str:
        """The words on the screen, a line for each row, with icons as {red}."""
        display = self.chip.display
        if display and self.chip.panel.is_lit:
            return display.text(font_facts(self.device))
        return ""

    def _sleep(self, ms: float) -> None:
        for watcher in self.watchers:
            watcher()
        chip = self.chip
        wake = chip.now + ms
        while wake >= self._deadline:
            chip.now = max(chip.now, self._deadline)
            self._firmware.parent.switch()
        chip.now = max(chip.now, wake)

    def _main(self) -> None:
        """What CircuitPython does from power-on: boot.py, then USB, then code.py."""
        chip, hard = self.chip, True
        while True:
            try:
                if hard:
                    if not self._start_up():
                        return
                    self._run_file("boot.py")
                    chip.drive.claimed_by_computer = True
                self._run_file("code.txt", "code.py")
                return
            except Restart as restart:
                hard = restart.hard
                self.resets += 1
                if hard:
                    chip.reset_reason = ResetReason.SOFTWARE
                else:
                    self._sleep(_RELOAD_MS)

    def _start_up(self) -> bool:
        """Whether any code runs. Simulated time begins only after power-on's wait for safe mode."""
        chip, bootsel = self.chip, self.device.product.bootsel

        def bootsel_is_down() -> bool:
            return bootsel is not None and chip.pin_at(bootsel).pressed

        if bootsel_is_down():
            print("BOOTSEL was down at a reset: the bootloader runs.", file=chip.serial)
            return False
        if chip.reset_reason is ResetReason.SOFTWARE:
            self._restarting = True
            try:
                for _ in range(_SAFE_MODE_WAIT_MS // _SAFE_MODE_POLL_MS):
                    self._sleep(_SAFE_MODE_POLL_MS)
                    if bootsel_is_down():
                        print("Running in safe mode! Not running saved code.", file=chip.serial)
                        return False
            finally:
                self._restarting = False
        if chip.built_in_panel:
            chip.displays.start_built_in(chip.built_in_panel, chip.bank)
        return True

    def _run_file(self, *candidates: str) -> None:
        self.chip.end_run()
        self.interpreter = Interpreter(self.chip)
        try:
            self.interpreter.run(*candidates)
        except Exception as error:
            traceback.print_exception(error, file=self.chip.serial)
