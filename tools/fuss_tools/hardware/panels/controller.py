"""What every display controller has: a memory, and a way from addresses into it."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from PIL import Image

Size = tuple[int, int]

WAIT_FOLLOWS = 0x80


@dataclass
class Scan:
    """The settings that must suit the glass."""

    swap_axes: bool = False
    mirror_x: bool = False
    mirror_y: bool = False
    inverted: bool = False
    blue_first: bool = False

    def flips(self) -> list[Image.Transpose]:
        """In order, from a picture as it is addressed to the picture in memory."""
        steps = (
            (self.swap_axes, Image.Transpose.TRANSPOSE),
            (self.mirror_x, Image.Transpose.FLIP_LEFT_RIGHT),
            (self.mirror_y, Image.Transpose.FLIP_TOP_BOTTOM),
        )
        return [flip for wanted, flip in steps if wanted]


@cache
def _noise(size: Size) -> Image.Image:
    return Image.frombytes("1", size, random.Random(0).randbytes(size[0] * size[1])).convert("RGB")


class Controller(ABC):
    """Starts as at power-on: switched off, with noise in its memory."""

    MEMORY: ClassVar[Size]
    USUAL_START: ClassVar[bytes]  # how Adafruit's driver starts the usual module
    USUAL_COLSTART: ClassVar[int] = 0
    I2C_ADDRESSES: ClassVar[tuple[int, ...]] = ()  # the usual one first; none if it has only SPI
    UNSELECTED_NEEDS_HIGH_CLOCK: ClassVar[bool] = False  # with no CS, the clock must idle high
    MONO: ClassVar[bool] = False
    ARGUMENTS_ARE_DATA: ClassVar[bool] = True  # or else they are sent like their commands

    def __init__(self) -> None:
        self.memory = _noise(self.MEMORY).copy()
        self.changes = 0  # how many writes have changed the memory
        self.scan = Scan()
        self.reset()

    @abstractmethod
    def reset(self) -> None:
        """A pulse on the reset line."""

    @abstractmethod
    def command(self, byte: int) -> None:
        """A byte with the D/C line low."""

    @abstractmethod
    def data(self, data: bytes) -> None:
        """Bytes with the D/C line high."""

    @property
    @abstractmethod
    def is_on(self) -> bool: ...

    def start(self, sequence: bytes) -> None:
        """Take a start-up sequence in the form that `busdisplay` takes."""
        for command, arguments in commands_in(sequence):
            self.command(command)
            if self.ARGUMENTS_ARE_DATA:
                self.data(arguments)
            else:
                for byte in arguments:
                    self.command(byte)

    def _paint(self, patch: Image.Image, x: int, y: int) -> None:
        """Store pixels by their address. Those beyond the memory are lost."""
        scan = self.scan
        for flip in scan.flips():
            patch = patch.transpose(flip)
        x, y = (y, x) if scan.swap_axes else (x, y)
        x = self.memory.width - x - patch.width if scan.mirror_x else x
        y = self.memory.height - y - patch.height if scan.mirror_y else y
        box = (x, y, x + patch.width, y + patch.height)
        self.changes += self.memory.crop(box).tobytes() != patch.tobytes()
        self.memory.paste(patch, box)


def commands_in(start: bytes) -> list[tuple[int, bytes]]:
    """Each command of a `busdisplay` start-up sequence, with its arguments."""
    commands, at = [], 0
    while at < len(start):
        waits, count = divmod(start[at + 1], WAIT_FOLLOWS)
        commands.append((start[at], start[at + 2 : at + 2 + count]))
        at += 2 + count + waits
    return commands
