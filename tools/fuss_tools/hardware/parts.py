"""What can be on the far end of a pin."""

from dataclasses import dataclass

from fuss_tools.hardware.panels.glass import Glass
from fuss_tools.hardware.rp2040 import Place


@dataclass(frozen=True)
class Panel:
    glass: Glass
    sck: Place
    mosi: Place
    dc: Place
    cs: Place
    reset: Place | None = None
    backlight: Place | None = None  # with none, it is always lit

    @property
    def bus(self) -> tuple[Place, ...]:
        return self.sck, self.mosi, self.dc, self.cs

    @property
    def pins(self) -> list[Place]:
        return [pin for pin in (*self.bus, self.reset, self.backlight) if pin is not None]


@dataclass(frozen=True)
class Strip:
    """NeoPixels, and the order in which each takes its colours."""

    pin: Place
    count: int
    order: str


@dataclass(frozen=True)
class Speaker:
    pin: Place
    amplifier: Place | None = None  # silent unless this pin is high


@dataclass(frozen=True)
class Parts:
    panel: Panel | None = None
    strip: Strip | None = None
    rgb_led: tuple[Place, ...] = ()
    speaker: Speaker | None = None
    knob: tuple[Place, ...] = ()  # in the order in which `rotaryio` counts clockwise as up
