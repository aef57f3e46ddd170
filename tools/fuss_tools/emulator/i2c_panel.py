"""An OLED module on the emulated chip's I2C pins."""

from collections.abc import Callable
from typing import Any

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals import reset

from fuss_tools.hardware import rp2040

_MORE_CONTROL, _IS_DATA = 0x80, 0x40  # the bits of a control byte
_BITS_A_BYTE = 9  # with its acknowledgement


class I2cPanel:
    """It hears the chip's I2C controller, and the bare pins on which CircuitPython probes."""

    def __init__(
        self, mcu: Any, scl: int, sda: int, address: int | None, hear: Callable[[int, bool], None]
    ) -> None:
        self._address, self._hear = address, hear
        self._scl, self._sda, self._i2c = mcu.gpio[scl], mcu.gpio[sda], mcu.i2c[rp2040.i2c_bus(scl)]
        self._control: int | None = None
        self._bits: list[bool] = []
        self._levels, self._acknowledging = (True, True), False
        self._when_sent: Callable[[], None] = lambda: None
        self._sent = mcu.clock.create_alarm(lambda: self._when_sent())
        self._i2c.on_connect, self._i2c.on_write_byte = self._connect, self._write
        for pin in (self._scl, self._sda):
            pin.add_listener(self._watch_pins)
        self.pull_up()
        self._obey_resets(mcu.resets, reset.RESET_I2C1 if rp2040.i2c_bus(scl) else reset.RESET_I2C0)

    def _obey_resets(self, resets: Any, ours: int) -> None:
        """That is how CircuitPython frees the controller, and the emulator only notes it."""
        write = resets.write_uint32

        def write_and_obey(offset: int, value: int) -> None:
            write(offset, value)
            if offset == reset.RESET and value & ours:
                self._i2c.reset()

        resets.write_uint32 = write_and_obey

    def pull_up(self) -> None:
        """Again after a reset, at which the emulator forgets what drives a pin."""
        self._scl.set_input_value(True)
        self._sda.set_input_value(True)

    def _after_a_byte(self, then: Callable[[], None]) -> None:
        cycles = self._i2c.scl_low_period + self._i2c.scl_high_period
        self._when_sent = then
        self._sent.schedule(_BITS_A_BYTE * cycles * 1e9 / rp2040.CLOCK_HZ)

    def _connect(self, address: int, _mode: object) -> None:
        self._control = None
        self._after_a_byte(lambda: self._i2c.complete_connect(address == self._address))

    def _write(self, byte: int) -> None:
        if self._control is None:
            self._control = byte
        else:
            self._hear(byte, bool(self._control & _IS_DATA))
            self._control = None if self._control & _MORE_CONTROL else self._control
        self._after_a_byte(lambda: self._i2c.complete_write(True))

    def _watch_pins(self, *_: object) -> None:
        was_clock, was_data = self._levels
        clock, data = (pin.value != GPIOPinState.LOW for pin in (self._scl, self._sda))
        self._levels = clock, data
        if clock and was_clock and data != was_data:  # a start or a stop
            self._bits = []
        elif clock and not was_clock:
            self._bits.append(data)
        elif was_clock and not clock:
            address = sum(bit << 6 - at for at, bit in enumerate(self._bits[:7]))
            self._acknowledging = len(self._bits) == 8 and address == self._address
        self._scl.set_input_value(clock)
        self._sda.set_input_value(data and not self._acknowledging)
