"""The hardware of one device, and the built-in CircuitPython modules that lead to it."""

import binascii
import io
import random
import traceback
import zlib
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from types import SimpleNamespace
from typing import Any

import adafruit_pixelbuf

from fuss_tools.devices import Device, Screen, known_pins
from fuss_tools.simulator import bitmap, blinka, layers, structs
from fuss_tools.simulator.display import Display
from fuss_tools.simulator.flash import Drive, Nvm
from fuss_tools.simulator.pins import DigitalInOut, Encoder, Event, Keys, Pin, PwmOut

Colour = tuple[int, int, int]

_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 65_000


ResetReason = Enum(
    "ResetReason",
    "POWER_ON BROWNOUT SOFTWARE DEEP_SLEEP_ALARM RESET_PIN WATCHDOG UNKNOWN RESCUE_DEBUG",
)


class Restart(BaseException):
    """The firmware asked for a reset, or if not `hard`, for code.py to run again."""

    def __init__(self, hard: bool) -> None:
        self.hard = hard


class Chip:
    def __init__(
        self, device: Device, files: Mapping[str, bytes], nvm: bytes, seed: int | None, eager: bool
    ) -> None:
        self.device, self.drive, self.nvm = device, Drive(files), Nvm(nvm)
        self.serial = io.StringIO()
        self.now: float = 0  # milliseconds
        self.sleep: Callable[[float], None] = lambda _seconds: None
        self.runtime = SimpleNamespace(autoreload=True)
        self.reset_reason = ResetReason.POWER_ON
        self.led_frames: list[tuple[float, list[Colour]]] = []
        self.display: Display | None = None
        self.keys: Keys | None = None
        self.encoder: Encoder | None = None
        self._entropy, self._eager = random.Random(seed), eager
        self._ticks_at_zero: float = 0
        self._display_pins: list[Pin] = []
        numbers = known_pins().get(device.board_id) or dict.fromkeys(device.pins)
        by_number: dict[object, Pin] = {}
        self.pins = {
            name: by_number.setdefault(name if number is None else number, Pin(name))
            for name, number in numbers.items()
        }

    def reset(self, hard: bool) -> None:
        """Every run of code starts with free pins, except that a display outlives a reload."""
        if hard:
            self.start_ticks_at(-_FIRST_WRAP_MS)
            self._display_pins = []
            wired = "ST7789_PINS" in self.device.values
            self.display = None if wired else Display(self.device.screen, self._eager)
        for pin in self.pins.values():
            pin.in_use, pin.duty_cycle = pin in self._display_pins, 0
        self.keys = self.encoder = None
        self.runtime.autoreload = True

    def ticks_ms(self) -> int:
        return int(self.now + self._ticks_at_zero) % _TICKS_PERIOD

    def start_ticks_at(self, ticks: int) -> None:
        self._ticks_at_zero = ticks - self.now

    def leds(self) -> list[Colour]:
        if rgb_pins := self.device.values.get("RGB_LED"):
            red, green, blue = (self.pins[name].duty_cycle >> 8 for name in rgb_pins)
            return [(red, green, blue)]
        dark = [(0, 0, 0)] * self.device.values.get("LED_COUNT", 0)
        return self.led_frames[-1][1] if self.led_frames else dark

    def tone(self) -> int:
        """What the speaker plays, in Hz; 0 for silence."""
        speaker = self.pins.get(self.device.values.get("SPEAKER", ""))
        return speaker.frequency if speaker and speaker.duty_cycle else 0

    def modules(self) -> dict[str, Any]:
        """Only what CircuitPython has, and of that only what the game has been checked to need."""
        built_in_display = (
            {} if self.display is None or self._display_pins else {"DISPLAY": self.display}
        )
        members: dict[str, dict[str, Any]] = {
            "adafruit_pixelbuf": {"PixelBuf": adafruit_pixelbuf.PixelBuf},
            "binascii": _some(binascii, "crc32 hexlify"),
            "bitmaptools": {"readinto": bitmap.readinto},
            "board": {**self.pins, **built_in_display},
            "busdisplay": {"BusDisplay": self._bus_display},
            "busio": {"SPI": lambda *pins: [pin.claim() for pin in pins]},
            "digitalio": {
                "DigitalInOut": DigitalInOut,
                "Direction": SimpleNamespace(OUTPUT="output"),
            },
            "displayio": {
                "Bitmap": bitmap.Bitmap,
                **_some(layers, "Group Palette TileGrid"),
                "release_displays": self._release_displays,
            },
            "fontio": _some(blinka.fontio, "Glyph"),
            "fourwire": {"FourWire": _four_wire},
            "gc": {"collect": lambda: None, "mem_free": lambda: 0},  # the heap is not simulated
            "io": _some(io, "BytesIO"),
            "keypad": {"Keys": self._keys, "Event": Event},
            "microcontroller": {
                "cpu": SimpleNamespace(reset_reason=self.reset_reason),
                "nvm": self.nvm,
                "reset": lambda: _restart(hard=True),
                "ResetReason": ResetReason,
            },
            "micropython": {"const": lambda value: value},
            "neopixel_write": {"neopixel_write": self._neopixel_write},
            "os": {**_some(self.drive, "listdir stat"), "urandom": self._entropy.randbytes},
            "pwmio": {"PWMOut": PwmOut},
            "rotaryio": {"IncrementalEncoder": self._encoder},
            "storage": {"remount": self.drive.remount},
            "struct": _some(structs, "calcsize pack pack_into unpack unpack_from"),
            "supervisor": {
                "ticks_ms": self.ticks_ms,
                "runtime": self.runtime,
                "reload": lambda: _restart(hard=False),
            },
            "time": {"sleep": lambda seconds: self.sleep(seconds)},
            "traceback": _some(traceback, "print_exception"),
            "vectorio": _some(layers, "Rectangle"),
            "zlib": _some(zlib, "decompress"),
        }
        return {name: SimpleNamespace(**values) for name, values in members.items()}

    def _keys(self, pins: Sequence[Pin], *, value_when_pressed: bool, **_scan: object) -> Keys:
        if value_when_pressed:
            raise NotImplementedError("the simulator's buttons are active low")
        self.keys = Keys(pins, self.ticks_ms)
        return self.keys

    def _encoder(self, *pins: Pin) -> Encoder:
        self.encoder = Encoder(*pins)
        return self.encoder

    def _neopixel_write(self, _pin: DigitalInOut, data: bytes) -> None:
        order = self.device.values.get("LED_ORDER", "GRB")
        red, green, blue = (data[order.index(colour) :: len(order)] for colour in "RGB")
        self.led_frames.append((self.now, list(zip(red, green, blue, strict=True))))
        del self.led_frames[:-10_000]

    def _bus_display(
        self, bus: list[Pin], _start: bytes, *, width: int, height: int, **options: Any
    ) -> Display:
        if self.display is not None:
            raise RuntimeError("Too many display busses; forgot displayio.release_displays() ?")
        backlight = options.get("backlight_pin")
        self._display_pins = [*bus, *([backlight.claim()] if backlight else [])]
        self.display = Display(Screen(width, height, self.device.screen.mono), self._eager)
        self.display.brightness = options.get("brightness", 1) if backlight else 1
        return self.display

    def _release_displays(self) -> None:
        for pin in self._display_pins:
            pin.in_use = False
        self.display, self._display_pins = None, []


def _some(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


def _four_wire(spi: list[Pin], *, baudrate: int, **pins: Pin | None) -> list[Pin]:
    return spi + [pin.claim() for pin in pins.values() if pin]


def _restart(hard: bool) -> None:
    raise Restart(hard)
