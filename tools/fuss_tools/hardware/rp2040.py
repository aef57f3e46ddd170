"""Which of the RP2040's peripherals can reach which pins. The RP2350's first 30 are the same."""

# A pin's GPIO number, or its name on a product whose numbers we do not know.
Place = int | str

PIN_COUNT = 30
SPI_CLOCKS = range(2, PIN_COUNT, 4)
I2C_CLOCKS = range(1, PIN_COUNT, 2)
CLOCK_HZ = 125_000_000


def spi_bus(gpio: int) -> int:
    return gpio // 8 % 2


def spi_outputs(clock: int) -> list[int]:
    """The pins that can be MOSI for this clock."""
    return [gpio for gpio in range(3, PIN_COUNT, 4) if spi_bus(gpio) == spi_bus(clock)]


def i2c_bus(gpio: int) -> int:
    return gpio // 2 % 2


def i2c_data(clock: int) -> list[int]:
    """The pins that can be SDA for this clock."""
    same_bus = [gpio for gpio in range(0, PIN_COUNT, 2) if i2c_bus(gpio) == i2c_bus(clock)]
    return same_bus if clock in I2C_CLOCKS else []


def pwm_slice(gpio: int) -> int:
    return gpio // 2 % 8


def share_pwm_slice(first: Place, second: Place) -> bool:
    """A slice has two channels, and one frequency for both."""
    return (
        isinstance(first, int) and isinstance(second, int) and pwm_slice(first) == pwm_slice(second)
    )


def share_pwm_channel(first: Place, second: Place) -> bool:
    return isinstance(first, int) and isinstance(second, int) and first % 16 == second % 16


def can_read_encoder(first: Place, second: Place) -> bool:
    """One PIO instruction reads both pins, so they must be neighbours."""
    return not (isinstance(first, int) and isinstance(second, int)) or abs(first - second) == 1
