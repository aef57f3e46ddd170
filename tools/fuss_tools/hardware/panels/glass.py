"""What a person who holds the device sees of a controller's memory."""

from dataclasses import dataclass
from functools import cached_property

from PIL import Image, ImageOps

from fuss_tools.hardware.panels.controller import Controller, Scan, Size


@dataclass(frozen=True)
class Glass:
    """Described by a program of its maker's that shows upright and in true colours.

    `start` is that program's start-up sequence, less what only tunes voltages and waits, and the
    rest are its `busdisplay` arguments.
    """

    controller: type[Controller]
    size: Size
    start: bytes
    colstart: int = 0
    rowstart: int = 0
    rotation: int = 0
    inverted: bool | None = None  # where it differs from the module that `start` is for
    blue_first: bool | None = None

    @property
    def window(self) -> tuple[int, int, int, int]:
        """The addresses that the maker's program writes to."""
        width, height = self.size[::-1] if self.rotation % 180 else self.size
        return self.colstart, self.rowstart, self.colstart + width, self.rowstart + height

    @cached_property
    def _true_scan(self) -> Scan:
        controller = self.controller()
        controller.start(self.start)
        scan = controller.scan
        scan.inverted = scan.inverted if self.inverted is None else self.inverted
        scan.blue_first = scan.blue_first if self.blue_first is None else self.blue_first
        return scan

    @property
    def addresses(self) -> Size:
        """How many columns and rows the maker's program could write to."""
        memory = self.controller.MEMORY
        return memory[::-1] if self._true_scan.swap_axes else memory

    def picture(self, controller: Controller, backlit: bool) -> Image.Image:
        if not (backlit and controller.is_on):
            return Image.new("RGB", self.size)
        picture, true = controller.memory, self._true_scan
        for flip in reversed(true.flips()):
            picture = picture.transpose(flip)
        picture = picture.crop(self.window).rotate(self.rotation, expand=True)
        if controller.scan.blue_first != true.blue_first:
            picture = Image.merge("RGB", picture.split()[::-1])
        return picture if controller.scan.inverted == true.inverted else ImageOps.invert(picture)
