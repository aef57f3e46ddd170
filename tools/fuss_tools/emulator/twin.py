"""The emulated chip and the simulator side by side: the same presses must give the same results."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fuss_tools.art.font import glyph_size
from fuss_tools.devices import Device
from fuss_tools.emulator.rig import Rig
from fuss_tools.errors import FussError
from fuss_tools.saves import BLANK_SAVE
from fuss_tools.simulator.chip import Colour
from fuss_tools.simulator.machine import Machine

READY = b"bytes free"
_HOLD_MS = 20
_QUIET_MS = 30
_PATIENCE_MS = 2500
_LONGEST_BOOT_MS = 14_000


@dataclass(frozen=True)
class Timing:
    """Milliseconds from the press."""

    first_change: float
    last_change: float
    above_hints: float  # when everything but a colour screen's line of button hints was drawn
    full_frame: float | None  # when a whole screen's worth of pixels had been sent


class Twin:
    def __init__(
        self, uf2: Path, device: Device, drive: Mapping[str, bytes], shots: Path | None
    ) -> None:
        self.rig = Rig(uf2, device, drive)
        self.machine = Machine(device)
        self.compared = 0
        self.waits_for: bytes | None = None  # under a probe: what it prints when input is due
        self._shots = shots
        self.boots = 0
        self._rgb_colours: set[Colour] = set()  # what the simulator's RGB LED has shown lately
        if self.machine.chip.parts.rgb_led:
            self.machine.watchers.append(lambda: self._rgb_colours.update(self.machine.chip.leds()))

    def power_on(
        self, nvm: bytes | None = BLANK_SAVE, compare: bool = True, holding: str = ""
    ) -> float:
        """Cut the power and start again, with this sector if given. Returns the time taken."""
        rig, machine = self.rig, self.machine
        if nvm is not None:
            rig.nvm = machine.chip.nvm.content = nvm
        if self.boots:
            rig.power_cycle()
        self.boots, self.waits_for, start = self.boots + 1, None, rig.now
        if holding:
            rig.set_button(holding, True)
            machine.set_button(holding, True)
        rig.skip_safe_mode_wait()
        heard = len(rig.serial)
        rig.run(_LONGEST_BOOT_MS, until=READY)
        taken = rig.now - start
        if READY not in rig.serial[heard:]:
            raise FussError(f"the game did not start. The chip's console:\n{rig.console()[-2000:]}")
        rig.run(_QUIET_MS)  # the keys begin to glow just after the ready line
        machine.power_cycle()
        self._rgb_colours.clear()
        machine.settle()
        if holding:
            rig.set_button(holding, False)
            machine.push(holding, False)
        if compare:
            self.catch_up("power-on")
        del rig.led_frames[:-1]
        return taken

    def press(self, button: str, aims: bool = False) -> Timing:
        rig, machine = self.rig, self.machine
        del machine.chip.led_frames[:-1], rig.led_frames[:-1]
        self._rgb_colours.clear()
        machine.tap(button)
        machine.settle()
        start, changes = rig.now, len(rig.pixel_changes)
        screen = rig.device.screen
        rig.await_pixels(screen.width * screen.height)
        rig.set_button(button, True)
        heard = len(rig.serial)
        rig.run(_HOLD_MS)
        rig.set_button(button, False)
        above_hints = self._await_status() - start if aims else 0
        if awaited := self.waits_for:
            rig.run_until(lambda: awaited in rig.serial[heard:], _LONGEST_BOOT_MS)
            rig.run(_QUIET_MS)
            if rig.nvm != machine.chip.nvm.content or b"Traceback" in rig.serial:
                raise FussError(f"the chip and the simulator parted:\n{rig.console()[-2000:]}")
        else:
            self.catch_up(button)
        first = (rig.pixel_changes[changes:] or [start])[0]
        full = None if rig.pixels_arrived is None else rig.pixels_arrived - start
        return Timing(first - start, max(0, rig.last_change - start), above_hints, full)

    def _await_status(self) -> float:
        rig, screen = self.rig, self.rig.device.screen
        box = (0, 0, screen.width, screen.height - (0 if screen.small else glyph_size(False)[1]))
        expected = self.machine.screen().crop(box).tobytes()
        rig.run_until(lambda: rig.screen().crop(box).tobytes() == expected, _PATIENCE_MS, 1)
        return rig.last_change

    def catch_up(self, cause: str) -> None:
        """Run the chip until it shows, stores and lights what the simulator does."""
        rig, expected, start = self.rig, self.machine.screen(), self.rig.now
        differences = ["screen"]
        while differences:
            rig.run(_QUIET_MS / 2)
            if rig.now - max(rig.last_byte, start) < _QUIET_MS:
                continue
            differences = [
                name
                for name, same in (
                    ("screen", rig.screen().tobytes() == expected.tobytes()),
                    ("nvm", rig.nvm == self.machine.chip.nvm.content),
                    ("LEDs", self._same_lights(cause)),
                )
                if not same
            ]
            if b"Traceback" in rig.serial or rig.now - max(rig.last_byte, start) > _PATIENCE_MS:
                break
        self.compared += 1
        if self._shots:
            rig.screen().save(self._shots / f"{self.compared:03}-{cause}.png")
        if differences or b"Traceback" in rig.serial:
            raise FussError(
                f"after {cause}, step {self.compared}, the chip differs from the simulator in: "
                f"{', '.join(differences)}.\nThe simulator shows:\n{self.machine.text()}\n"
                f"The chip's console:\n{rig.console()[-2000:]}"
            )

    def _same_lights(self, cause: str) -> bool:
        if pins := self.machine.chip.parts.rgb_led:  # it shows a pattern's colours in turn
            levels = [255 * self.rig.duty_cycle(pin) for pin in pins]
            return any(math.dist(levels, colour) < 2 for colour in self._rgb_colours)
        real, simulated = _patterns(self.rig.led_frames), _patterns(self.machine.chip.led_frames)
        return real[-1:] == simulated[-1:] if cause == "power-on" else real == simulated


def _patterns(frames: Sequence[tuple[float, Sequence[tuple[int, ...]]]]) -> list[object]:
    """Frames without repeats. A pattern that runs along the strip counts once."""
    turned = (
        min([*leds[at:], *leds[:at]] for at in range(len(leds))) for _, leds in frames if leds
    )
    return [pattern for pattern, _ in itertools.groupby(turned)]
