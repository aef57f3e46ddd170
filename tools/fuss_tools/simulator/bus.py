"""`busio.SPI` and `fourwire.FourWire`, and the panel that may be listening."""

from abc import ABC, abstractmethod

from PIL import Image

from fuss_tools.hardware import rp2040
from fuss_tools.hardware.parts import Panel, SpiWires
from fuss_tools.hardware.rp2040 import Place
from fuss_tools.simulator.arguments import in_range, whole
from fuss_tools.simulator.pins import Peripheral, Pin, free_pin


class PoweredPanel:
    """It keeps its state through every reset of the chip."""

    def __init__(self, wiring: Panel, pins: dict[Place, Pin]) -> None:
        self.wiring, self.controller = wiring, wiring.glass.controller()
        self._backlight = None if wiring.backlight is None else pins[wiring.backlight]

    @property
    def is_lit(self) -> bool:
        return self.controller.is_on and (self._backlight is None or self._backlight.level > 0)

    def picture(self) -> Image.Image:
        return self.wiring.glass.picture(self.controller, self.is_lit)


class Wires(Peripheral):
    """What SPI and I2C share."""

    _places: tuple[Place, Place]
    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def _require_lock(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")


class DisplayBus(Peripheral, ABC):
    def _connect(self, panel: PoweredPanel, wires: Wires, reset: Pin | None, heard: bool) -> None:
        if wires._locked:
            raise RuntimeError("on the chip, a display would wait for this lock for ever")
        self._wires, self._listener = wires, panel.controller if heard else None
        if reset and reset.place == panel.wiring.reset:
            panel.controller.reset()

    @abstractmethod
    def send(self, command: int, data: bytes) -> None: ...

    def _send_commands(self, *commands: int) -> None:
        if self._listener:
            for command in commands:
                self._listener.command(command)

    def _send_data(self, data: bytes) -> None:
        if self._listener and data:
            self._listener.data(data)


class SPI(Wires):
    def __init__(self, clock: Pin, MOSI: Pin | None = None) -> None:
        sck = free_pin(clock).place
        if MOSI is None:
            raise ValueError("Must provide MISO or MOSI pin")
        mosi = free_pin(MOSI).place
        self._bus = rp2040.spi_bus(sck) if isinstance(sck, int) else sck
        if isinstance(sck, int) and (
            sck not in rp2040.spi_clocks()
            or (isinstance(mosi, int) and mosi not in rp2040.spi_outputs(sck))
        ):
            raise ValueError("Invalid pins")
        for other in clock.bank.values():
            if isinstance(other.owner, SPI) and other.owner._bus == self._bus:
                raise ValueError("SPI peripheral in use")
        self._claim(clock, MOSI)
        self._places, self._idles_high = (sck, mosi), False

    def configure(self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0) -> None:
        self._require_lock()
        in_range(phase, 0, 1, "phase")
        self._idles_high = bool(in_range(polarity, 0, 1, "polarity"))


class FourWire(DisplayBus):
    """The panel hears it only if every one of its wires is on the right pin."""

    def __init__(
        self,
        panel: PoweredPanel,
        /,
        spi_bus: SPI,
        *,
        command: Pin | None = None,
        chip_select: Pin | None = None,
        reset: Pin | None = None,
        baudrate: int = 24_000_000,
        polarity: int = 0,
        phase: int = 0,
    ) -> None:
        if not isinstance(spi_bus, SPI):
            raise TypeError(f"spi_bus must be of type SPI, not {type(spi_bus).__name__}")
        self.speed = whole(baudrate)
        on_rising_edge = in_range(polarity, 0, 1, "polarity") == in_range(phase, 0, 1, "phase")
        self._claim(command, chip_select, reset)
        wires = (*spi_bus._places, command and command.place, chip_select and chip_select.place)
        heard = on_rising_edge and wires == panel.wiring.bus
        if isinstance(panel.wiring.bus, SpiWires) and panel.wiring.bus.cs is None:
            # It counts every edge, even the one by which the clock's idle level changes.
            heard &= spi_bus._idles_high == bool(polarity)
            heard &= bool(polarity) or not panel.controller.UNSELECTED_NEEDS_HIGH_CLOCK
        self._connect(panel, spi_bus, reset, heard)

    def send(self, command: int, data: bytes, *, toggle_every_byte: bool = False) -> None:
        self._send_commands(in_range(command, 0, 255, "command"))
        self._send_data(bytes(data))
