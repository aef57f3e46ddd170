"""Drives a CircuitPython UF2 in emulated time: pins in; screen, LEDs, serial and flash out.

Nothing in the firmware is replaced. The clock counts CPU cycles at 125 MHz and wire time, but
no flash cache misses or erase time, so every time read from it is a lower bound.
"""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PIL import Image
from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.external.bootsel_button import BootselButton
from rp2040py.external.cyw43 import Cyw43439
from rp2040py.external.ws2812 import Ws2812
from rp2040py.gpio_pin import FUNCTION_PWM, GPIOPinState
from rp2040py.peripherals.ssi import CMD_BLOCK_ERASE, CMD_SECTOR_ERASE

from fuss_tools.devices import Device
from fuss_tools.devices.wired_parts import parts_of
from fuss_tools.emulator import corrections
from fuss_tools.emulator.i2c_panel import I2cPanel
from fuss_tools.errors import FussError
from fuss_tools.flashing.fat import drive_image
from fuss_tools.hardware import rp2040
from fuss_tools.hardware.parts import I2cWires, SpiWires
from fuss_tools.hardware.products import RP2350
from fuss_tools.hardware.rp2040 import Place

_FLASH_USED = 2 << 20  # all of the smallest flash chip
_WAKING_MS = 6
_LONGEST_BUSY_MS = 10_000
# After a reset CircuitPython idles for a second: for the safe mode button, or first for its radio.
_SAFE_MODE_WAIT_MS = (220, 980)


class Rig:
    def __init__(self, uf2: Path, device: Device, files: Mapping[str, bytes]) -> None:
        if device.product.chip is RP2350:
            raise FussError(f"{device.board_id} has an RP2350, and only the RP2040 is emulated")
        self.device = device
        self.serial = bytearray()
        self.led_frames: list[tuple[float, list[tuple[int, ...]]]] = []
        self.pixel_changes: list[float] = []  # when each burst of changed pixels began
        self.last_change = self.last_byte = 0.0
        self.first_byte = math.inf  # when the panel was first sent anything, since power-on
        self._chip = BaseDevice(board=BoardSpec(extras=(BootselButton,), image=uf2))
        self._mcu = self._chip.mcu
        corrections.send_no_empty_packets(self._mcu, self._chip.cdc)
        corrections.wake_for_a_pending_interrupt(self._mcu)
        parts, sector = parts_of(device), device.product.nvm
        assert parts.panel
        self._panel, self._controller = parts.panel, parts.panel.glass.controller()
        self._buttons_inverted = parts.buttons_inverted
        self._nvm = slice(sector.start, sector.stop)
        drive_size = _FLASH_USED - sector.stop
        self.drive = drive_image(files, drive_size, spare=0).ljust(drive_size, b"\xff")
        self.nvm = b"\xff" * len(sector)
        self._i2c_panel = None
        if isinstance(parts.panel.bus, I2cWires):
            scl, sda = map(self._gpio, parts.panel.bus)
            self._i2c_panel = I2cPanel(
                self._mcu, scl, sda, parts.panel.address, self._on_panel_byte
            )
        else:
            self._attach_spi(parts.panel.bus)
        if parts.strip:
            Ws2812(self._gpio(parts.strip.pin), on_pixels=self._on_led_frame).attach(self._mcu)
        if device.product.has_radio:  # with none, CircuitPython spends seconds on retries
            radio = Cyw43439()
            radio.attach(self._mcu)
            radio.bus.nat_bridge = None  # it stays off this computer's network
        for counter in self._mcu.pwm.channels:  # `duty_cycle` needs no edges, and they are slow
            counter.alarm_a.enable = counter.alarm_b.enable = counter.alarm_bottom.enable = False
        self.on_erase: Callable[[int], None] = lambda _address: None  # called just after each
        self._watch_erases()
        self._mcu.core.pc = 0x10000000

    def _watch_erases(self) -> None:
        ssi: Any = self._mcu.ssi
        apply_command = ssi._apply_command

        def apply_and_report() -> None:
            command = bytes(ssi._tx_buffer)
            apply_command()
            if command and command[0] in (CMD_SECTOR_ERASE, CMD_BLOCK_ERASE):
                self.on_erase(int.from_bytes(command[1:4]))

        ssi._apply_command = apply_and_report

    def _gpio(self, place: Place) -> int:
        if isinstance(place, str):
            raise FussError(f"the emulator does not know the pins of {self.device.board_id}")
        return place

    def _attach_spi(self, wires: SpiWires) -> None:
        clock, dc = self._mcu.clock, self._mcu.gpio[self._gpio(wires.dc)]
        select = None if wires.cs is None else self._mcu.gpio[self._gpio(wires.cs)]
        spi = self._mcu.spi[rp2040.spi_bus(self._gpio(wires.sck))]
        sent = clock.create_alarm(lambda: spi.complete_transmit(0))

        def receive(byte: int) -> None:
            if select is None or select.value == GPIOPinState.LOW:
                self._on_panel_byte(byte, dc.value == GPIOPinState.HIGH)
            sent.schedule(8e9 / (spi.clock_frequency or 1e7))

        spi.on_transmit = receive

    def _on_panel_byte(self, byte: int, is_data: bool) -> None:
        controller, changes = self._controller, self._controller.changes
        self.last_byte = now = self.now
        self.first_byte = min(self.first_byte, now)
        if is_data:
            controller.data(bytes([byte]))
        else:
            controller.command(byte)
        if controller.changes != changes:
            if now - self.last_change > 1:
                self.pixel_changes.append(now)
            self.last_change = now

    def _on_led_frame(self, frame: list[tuple[int, ...]]) -> None:
        self.led_frames.append((self.now, frame))

    @property
    def now(self) -> float:
        """Emulated milliseconds since the rig was made."""
        return float(self._mcu.clock.nanos) / 1e6

    @property
    def nvm(self) -> bytes:
        return bytes(self._mcu.flash[self._nvm])

    @nvm.setter
    def nvm(self, sector: bytes) -> None:
        self._mcu.flash[self._nvm] = sector

    @property
    def drive(self) -> bytes:
        return bytes(self._mcu.flash[self._nvm.stop : _FLASH_USED])

    @drive.setter
    def drive(self, image: bytes) -> None:
        self._mcu.flash[self._nvm.stop : _FLASH_USED] = image

    def run(self, ms: float, until: bytes | None = None) -> None:
        """Run for `ms`, or until the serial console shows `until`."""
        simulator = self._chip.simulator
        seen = len(self.serial)
        over = False

        def halt() -> None:
            nonlocal over
            over = simulator.stopped = True

        def on_serial_data(data: bytes | bytearray) -> None:
            self.serial.extend(data)
            if until and until in self.serial[seen:]:
                halt()

        self._chip.cdc.on_serial_data = on_serial_data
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

    def wait_as_a_player_would(self, ms: float) -> None:
        """Move the clock on, and run until the chip has done what it does when left alone."""
        self._run_until_asleep()  # a jump while it sets its next tick would end the key scans
        self._mcu.clock.tick(ms * 1e6)
        self.run(_WAKING_MS)
        self._run_until_asleep()

    def _run_until_asleep(self) -> None:
        self.run_until(lambda: self._mcu.core.waiting, _LONGEST_BUSY_MS, step_ms=0.7)

    def set_button(self, button: str, down: bool) -> None:
        name = next(pin for pin, wired in self.device.buttons.items() if wired == button)
        pin = self._mcu.gpio[self._gpio(self.device.product.place(name))]
        if down:
            pin.set_input_value(self._buttons_inverted)
        else:
            pin.release_input()

    def type(self, data: bytes) -> None:
        for byte in data:
            self._chip.cdc.send_serial_byte(byte)

    def console(self) -> str:
        return self.serial.decode(errors="replace")

    def power_cycle(self) -> None:
        self._chip.hard_reset(cause=ResetCause.POWER_ON)
        self.first_byte = math.inf
        self._controller = self._panel.glass.controller()
        if self._i2c_panel:
            self._i2c_panel.pull_up()

    def screen(self) -> Image.Image:
        """What the glass shows to someone who holds the device."""
        backlight = self._panel.backlight
        lit = backlight is None or self.duty_cycle(backlight) > 0
        return self._panel.glass.picture(self._controller, lit)

    def duty_cycle(self, place: Place) -> float:
        """The share of the time that a pin is high."""
        gpio = self._gpio(place)
        pin = self._mcu.gpio[gpio]
        if pin.function_select != FUNCTION_PWM:
            return float(pin.value == GPIOPinState.HIGH)
        counter = self._mcu.pwm.channels[rp2040.pwm_slice(gpio)]
        return float(min(1, (counter.cc >> 16 * (gpio % 2) & 0xFFFF) / (counter.top + 1)))
