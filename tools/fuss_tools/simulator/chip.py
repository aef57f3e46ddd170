"""The hardware of one device: the chip's own state and clock, and the parts on its pins."""

import io
import random
from collections.abc import Callable, Mapping
from enum import Enum
from types import SimpleNamespace

from fuss_tools.devices import Device
from fuss_tools.devices.wired_parts import parts_of
from fuss_tools.hardware.rp2040 import Place
from fuss_tools.simulator.bus import PoweredPanel
from fuss_tools.simulator.display import Display, DisplaySlot
from fuss_tools.simulator.flash import Drive, Nvm
from fuss_tools.simulator.pins import HIGH, DigitalInOut, Pin, PWMOut
from fuss_tools.simulator.touchscreen import Touchscreen

_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 1 << 16

Colour = tuple[int, int, int]

ResetReason = Enum("ResetReason", "POWER_ON SOFTWARE")


class Chip:
    def __init__(
        self, device: Device, files: Mapping[str, bytes], nvm: bytes, seed: int | None, eager: bool
    ) -> None:
        self.device, self.parts = device, parts_of(device)
        self.drive, self.nvm = Drive(files), Nvm(nvm)
        self.entropy = random.Random(seed)
        self.now: float = 0  # simulated milliseconds
        self._eager = eager
        self.serial = io.StringIO()
        self.sleep: Callable[[float], None] = lambda _ms: None
        self.runtime = SimpleNamespace(autoreload=True)
        self.led_frames: list[tuple[float, list[Colour]]] = []
        product, panel = device.product, self.parts.panel
        assert panel
        self._panel_wiring = panel
        unlisted_display = not product.is_known and not device.panel_pins
        self.built_in_panel = panel if unlisted_display else product.parts.panel
        self.bank: dict[Place, Pin] = {}
        self.pins = {name: self.pin_at(product.place(name), name) for name in product.pins}
        self.pins |= {name: self.pin_at(product.place(name), name) for name in device.pins}
        for place in panel.pins:
            self.pin_at(place)
        self.power_on()

    def pin_at(self, place: Place, name: str = "") -> Pin:
        if place not in self.bank:
            pin = self.bank[place] = Pin(name or f"GPIO{place}", place, self.bank)
            pin.high_when_pressed = self.parts.buttons_inverted
        return self.bank[place]

    def power_on(self) -> None:
        self.reset_reason = ResetReason.POWER_ON
        self.panel = PoweredPanel(self._panel_wiring, self.bank)
        self.led_frames.clear()
        self.halt()

    def halt(self) -> None:
        """A reset releases every peripheral. The panel and the LEDs keep their state."""
        self.start_ticks_at(-_FIRST_WRAP_MS)
        self.drive.claimed_by_computer = self.drive.writable = False
        self.displays = DisplaySlot(self.panel, self._eager)
        self.end_run()

    def end_run(self) -> None:
        """Every run of code starts with free pins, except for the display's."""
        self.displays.end_run()
        kept = self.displays.peripherals()
        for pin in self.bank.values():
            if pin.owner not in kept:
                pin.free()
        self.runtime.autoreload = True
        self.touchscreen = Touchscreen()

    @property
    def display(self) -> Display | None:
        return self.displays.display

    def ticks_ms(self) -> int:
        return self.ticks_at(self.now)

    def ticks_at(self, moment: float) -> int:
        """What `supervisor.ticks_ms` returns at that moment."""
        return int((moment + self._ticks_at_zero) % _TICKS_PERIOD)

    def start_ticks_at(self, ticks: int) -> None:
        self._ticks_at_zero = ticks - self.now

    def leds(self) -> list[Colour]:
        strip = self.parts.strip
        if (pins := self.parts.rgb_led or self.parts.plain_leds) and not strip:
            levels = [self._led_level(place) for place in pins]
            if self.parts.rgb_led:
                return [(levels[0], levels[1], levels[2])]
            return [(level, level, level) for level in levels]
        dark = [(0, 0, 0)] * (strip.count if strip else 0)
        return self.led_frames[-1][1] if self.led_frames else dark

    def _led_level(self, place: Place) -> int:
        pin = self.pin_at(place)
        return (HIGH - pin.level if self.parts.leds_inverted and pin.owner else pin.level) >> 8

    def write_leds(self, output: DigitalInOut, data: bytes, /) -> None:
        """Each LED takes its share of the bytes, and those beyond the last keep their colour."""
        strip = self.parts.strip
        if strip and output._pin.place == strip.pin:
            channels = [data[strip.order.index(colour) :: len(strip.order)] for colour in "RGB"]
            written = list(zip(*channels, strict=False))[: strip.count]
            self.led_frames.append((self.now, written + self.leds()[len(written) :]))
            del self.led_frames[:-10_000]

    def tone(self) -> int:
        """What the speaker plays, in Hz; 0 for silence."""
        speaker = self.parts.speaker
        if not speaker or (
            speaker.amplifier is not None and not self.pin_at(speaker.amplifier).level
        ):
            return 0
        pin = self.pin_at(speaker.pin)
        return pin.owner.frequency if isinstance(pin.owner, PWMOut) and 0 < pin.level < HIGH else 0
