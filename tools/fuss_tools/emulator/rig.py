"""Drives a CircuitPython UF2 in emulated time: pins in; screen, LEDs, serial and flash out.

Nothing in the firmware is replaced. The clock counts CPU cycles at 125 MHz and SPI wire time, but
no flash cache misses or erase time, so every time read from it is a lower bound.
"""

import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from PIL import Image
from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.external.bootsel_button import BootselButton
from rp2040py.external.ws2812 import Ws2812
from rp2040py.gpio_pin import GPIOPinState

from fuss_tools.devices import Device, known_pins
from fuss_tools.emulator.panels import Sh1106, St7789
from fuss_tools.errors import FussError

_MIB = 1 << 20
_NVM = slice(_MIB - 4096, _MIB)
_DRIVE = slice(_MIB, 2 * _MIB)
_BUILT_IN_DC_PINS = ("OLED_DC", "LCD_DC")
_BUILT_IN_CLOCK_PINS = ("LCD_SCLK", "SCK")
# After a reset CircuitPython spins for a second, watching for the safe mode button.
_SAFE_MODE_WAIT_MS = (220, 980)


def _drive_image(files: Mapping[str, bytes]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        image, folder = Path(scratch, "fat.img"), Path(scratch, "drive")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        image.write_bytes(bytes(_MIB))
        commands = [["mkfs.vfat", "-F12", "-S512", "-s2", "-n", "CIRCUITPY", str(image)]]
        if files:
            commands.append(
                ["mcopy", "-s", "-i", str(image), *map(str, sorted(folder.iterdir())), "::"]
            )
        try:
            for command in commands:
                subprocess.run(command, check=True, capture_output=True)
        except FileNotFoundError as error:
            raise FussError(
                f"{error.filename} is missing; install dosfstools and mtools"
            ) from error
        return image.read_bytes()


class Rig:
    def __init__(
        self, uf2: Path, device: Device, files: Mapping[str, bytes], nvm: bytes | None = None
    ) -> None:
        self.device = device
        self.serial = bytearray()
        self.led_frames: list[tuple[float, list[tuple[int, ...]]]] = []
        self.pixel_changes: list[float] = []  # when each burst of changed pixels began
        self.last_change = self.last_byte = 0.0
        self.pixels_arrived: float | None = None
        self._awaited = 0
        self._chip = BaseDevice(board=BoardSpec(extras=(BootselButton,), image=uf2))
        self._mcu = self._chip.mcu
        self._gpio = known_pins()[device.board_id]
        self._mcu.flash[_DRIVE] = _drive_image(files)
        self._mcu.flash[_NVM] = nvm or b"\xff" * 4096
        self._panel = Sh1106() if device.screen.mono else St7789()
        self._attach_panel()
        if pin := device.values.get("NEOPIXEL"):
            Ws2812(self._gpio[pin], on_pixels=self._hear_leds).attach(self._mcu)
        self._mcu.core.pc = 0x10000000

    def _attach_panel(self) -> None:
        wiring = self.device.values.get("ST7789_PINS", {})
        dc_pin = wiring.get("dc") or next(p for p in _BUILT_IN_DC_PINS if p in self._gpio)
        clock_pin = wiring.get("sck") or next(p for p in _BUILT_IN_CLOCK_PINS if p in self._gpio)
        dc, clock = self._mcu.gpio[self._gpio[dc_pin]], self._mcu.clock
        spi = self._mcu.spi[self._gpio[clock_pin] // 8 % 2]
        sent = clock.create_alarm(lambda: spi.complete_transmit(0))

        def receive(byte: int) -> None:
            self.last_byte = now = clock.nanos / 1e6
            if self._panel.receive(byte, dc.value == GPIOPinState.HIGH):
                if now - self.last_change > 1:
                    self.pixel_changes.append(now)
                self.last_change = now
            if self._panel.pixels_written == self._awaited and self.pixels_arrived is None:
                self.pixels_arrived = now
            sent.schedule(8e9 / (spi.clock_frequency or 1e7))

        spi.on_transmit = receive

    def _hear_leds(self, frame: list[tuple[int, ...]]) -> None:
        self.led_frames.append((self.now, frame))

    @property
    def now(self) -> float:
        """Emulated milliseconds since the rig was made."""
        return float(self._mcu.clock.nanos) / 1e6

    @property
    def nvm(self) -> bytes:
        return bytes(self._mcu.flash[_NVM])

    @nvm.setter
    def nvm(self, sector: bytes) -> None:
        self._mcu.flash[_NVM] = sector

    def await_pixels(self, count: int) -> None:
        """Note in `pixels_arrived` when the panel has been sent this many more."""
        self._awaited, self.pixels_arrived = self._panel.pixels_written + count, None

    def run(self, ms: float, until: bytes | None = None) -> None:
        """Run for `ms`, or until the serial console shows `until`."""
        simulator, seen, over = self._chip.simulator, len(self.serial), False

        def halt() -> None:
            nonlocal over
            over = simulator.stopped = True

        def hear(data: bytes | bytearray) -> None:
            self.serial.extend(data)
            if until and until in self.serial[seen:]:
                halt()

        self._chip.cdc.on_serial_data = hear
        deadline = self._mcu.clock.create_alarm(halt)
        deadline.schedule(ms * 1e6)
        while not over:
            simulator.stopped = False
            simulator._execute_batch()
        deadline.cancel()

    def run_until(self, done: Callable[[], object], limit_ms: float, step_ms: float = 5) -> None:
        end = self.now + limit_ms
        while not done():
            if self.now > end:
                raise FussError(f"the emulated device got stuck. Its console:\n{self.console()}")
            self.run(step_ms)

    def skip_safe_mode_wait(self) -> None:
        """Just after a reset: move the clock through CircuitPython's idle spin, not emulate it."""
        start, end = _SAFE_MODE_WAIT_MS
        self.run(start)
        self._mcu.clock.tick((end - start) * 1e6)

    def set_pin(self, name: str, low: bool) -> None:
        pin = self._mcu.gpio[self._gpio[name]]
        if low:
            pin.set_input_value(False)
        else:
            pin.release_input()

    def set_button(self, button: str, down: bool) -> None:
        self.set_pin(next(p for p, name in self.device.buttons.items() if name == button), down)

    def type(self, data: bytes) -> None:
        for byte in data:
            self._chip.cdc.send_serial_byte(byte)

    def console(self) -> str:
        return self.serial.decode(errors="replace")

    def power_cycle(self) -> None:
        self._chip.hard_reset(cause=ResetCause.POWER_ON)

    def screen(self) -> Image.Image:
        panel, screen = self.device.values.get("ST7789_PANEL", {}), self.device.screen
        left, top = panel.get("colstart", 0), panel.get("rowstart", 0)
        turn = panel.get("rotation", 0)
        width, height = (
            (screen.height, screen.width) if turn % 180 else (screen.width, screen.height)
        )
        visible = self._panel.image().crop((left, top, left + width, top + height))
        return visible.rotate(turn, expand=True)
