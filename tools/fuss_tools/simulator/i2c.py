"""`busio.I2C` and `i2cdisplaybus.I2CDisplayBus`."""

from fuss_tools.hardware import rp2040
from fuss_tools.simulator.arguments import in_range, whole
from fuss_tools.simulator.bus import DisplayBus, PoweredPanel, Wires
from fuss_tools.simulator.pins import Pin, free_pin


class I2C(Wires):
    """The panel's module has the pull-ups, on its own two wires."""

    def __init__(
        self, panel: PoweredPanel, /, scl: Pin, sda: Pin, *, frequency: int = 100_000
    ) -> None:
        self._places = clock, data = free_pin(scl).place, free_pin(sda).place
        if isinstance(clock, int) and isinstance(data, int) and data not in rp2040.i2c_data(clock):
            raise ValueError("Invalid pins")
        if whole(frequency) > 1_000_000:
            raise ValueError("frequency must be <= 1000000")
        if panel.wiring.address is None or set(self._places) != set(panel.wiring.bus):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._claim(scl, sda)
        self._frequency = frequency
        self._answering = [panel.wiring.address] if self._places == panel.wiring.bus else []

    def scan(self) -> list[int]:
        self._require_lock()
        return list(self._answering)


class I2CDisplayBus(DisplayBus):
    def __init__(
        self, panel: PoweredPanel, /, i2c_bus: I2C, *, device_address: int, reset: Pin | None = None
    ) -> None:
        if not isinstance(i2c_bus, I2C):
            raise TypeError(f"i2c_bus must be of type I2C, not {type(i2c_bus).__name__}")
        if whole(device_address) not in i2c_bus._answering:
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        self._claim(reset)
        self.speed = i2c_bus._frequency
        self._connect(panel, i2c_bus, reset, heard=True)

    def send(self, command: int, data: bytes) -> None:
        self._send_commands(in_range(command, 0, 255, "command"), *data)
