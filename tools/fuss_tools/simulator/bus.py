"""`busio`, `fourwire` and `i2cdisplaybus`, and the panel at the other end of the wires."""

from abc import ABC, abstractmethod

from PIL import Image

from fuss_tools.hardware import rp2040
from fuss_tools.hardware.parts import Panel, SpiWires
from fuss_tools.hardware.rp2040 import Place
from fuss_tools.simulator.arguments import as_int, in_range
from fuss_tools.simulator.pins import Peripheral, Pin, require_free


class PoweredPanel:
    """It keeps its state through every reset of the chip."""

    def __init__(self, wiring: Panel, pins: dict[Place, Pin]) -> None:
        self.wiring = wiring
        self.controller = wiring.glass.controller()
        self._backlight = None if wiring.backlight is None else pins[wiring.backlight]

    @property
    def is_lit(self) -> bool:
        return self.controller.is_on and (self._backlight is None or self._backlight.level > 0)

    def picture(self) -> Image.Image:
        return self.wiring.glass.picture(self.controller, self.is_lit)


class Bus(Peripheral):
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
    def _connect(self, panel: PoweredPanel, bus: Bus, reset: Pin | None, connected: bool) -> None:
        if bus._locked:
            raise RuntimeError("on the chip, a display would wait for this lock for ever")
        self._bus = bus
        self._controller = panel.controller if connected else None
        if reset and reset.place == panel.wiring.reset:
            panel.controller.reset()

    @abstractmethod
    def send(self, command: int, data: bytes) -> None: ...

    def _send_commands(self, *commands: int) -> None:
        if self._controller:
            for command in commands:
                self._controller.command(command)

    def _send_data(self, data: bytes) -> None:
        if self._controller and data:
            self._controller.data(data)


class SPI(Bus):
    def __init__(self, clock: Pin, MOSI: Pin | None = None) -> None:
        sck = require_free(clock).place
        if MOSI is None:
            raise ValueError("Must provide MISO or MOSI pin")
        mosi = require_free(MOSI).place
        self._number = rp2040.spi_bus(sck) if isinstance(sck, int) else sck
        if isinstance(sck, int) and (
            sck not in rp2040.SPI_CLOCKS
            or (isinstance(mosi, int) and mosi not in rp2040.spi_outputs(sck))
        ):
            raise ValueError("Invalid pins")
        for other in clock.bank.values():
            if isinstance(other.owner, SPI) and other.owner._number == self._number:
                raise ValueError("SPI peripheral in use")
        self._claim(clock, MOSI)
        self._places = sck, mosi
        self._idles_high = False

    def configure(self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0) -> None:
        self._require_lock()
        in_range(phase, 0, 1, "phase")
        self._idles_high = bool(in_range(polarity, 0, 1, "polarity"))


class FourWire(DisplayBus):
    """It reaches the panel only if every wire is on the right pin."""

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
        self.speed = as_int(baudrate)
        on_rising_edge = in_range(polarity, 0, 1, "polarity") == in_range(phase, 0, 1, "phase")
        self._claim(command, chip_select, reset)
        wires = (*spi_bus._places, command and command.place, chip_select and chip_select.place)
        connected = on_rising_edge and wires == panel.wiring.bus
        if isinstance(panel.wiring.bus, SpiWires) and panel.wiring.bus.cs is None:
            # Without chip select, a change of the clock's idle level counts as an edge too.
            connected &= spi_bus._idles_high == bool(polarity)
            connected &= bool(polarity) or not panel.controller.UNSELECTED_NEEDS_HIGH_CLOCK
        self._connect(panel, spi_bus, reset, connected)

    def send(self, command: int, data: bytes, *, toggle_every_byte: bool = False) -> None:
        self._send_commands(in_range(command, 0, 255, "command"))
        self._send_data(bytes(data))


class I2C(Bus):
    """Only the two wires that go to the panel have pull-ups."""

    def __init__(
        self, panel: PoweredPanel, /, scl: Pin, sda: Pin, *, frequency: int = 100_000
    ) -> None:
        self._places = clock, data = require_free(scl).place, require_free(sda).place
        if isinstance(clock, int) and isinstance(data, int) and data not in rp2040.i2c_data(clock):
            raise ValueError("Invalid pins")
        if as_int(frequency) > 1_000_000:
            raise ValueError("frequency must be <= 1000000")
        if panel.wiring.address is None or set(self._places) != set(panel.wiring.bus):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._claim(scl, sda)
        self._frequency = frequency
        self._addresses = [panel.wiring.address] if self._places == panel.wiring.bus else []

    def scan(self) -> list[int]:
        self._require_lock()
        return list(self._addresses)


class I2CDisplayBus(DisplayBus):
    def __init__(
        self, panel: PoweredPanel, /, i2c_bus: I2C, *, device_address: int, reset: Pin | None = None
    ) -> None:
        if not isinstance(i2c_bus, I2C):
            raise TypeError(f"i2c_bus must be of type I2C, not {type(i2c_bus).__name__}")
        if as_int(device_address) not in i2c_bus._addresses:
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        self._claim(reset)
        self.speed = i2c_bus._frequency
        self._connect(panel, i2c_bus, reset, connected=True)

    def send(self, command: int, data: bytes) -> None:
        self._send_commands(in_range(command, 0, 255, "command"), *data)
