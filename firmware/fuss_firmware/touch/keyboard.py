"""Typing into the wheels of `ui.spinner`: on a real keyboard, or on keys drawn below them."""

from __future__ import annotations

import touchscreen

from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.built import SMALL, glyphs
from fuss_firmware.buttons import DOWN, FORM_BUTTONS, LEFT, RIGHT, UP, A, B
from fuss_firmware.touch.targets import PICK, Target, steps
from fuss_firmware.touch.touch_input import Offer
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from displayio import Group

    from fuss_firmware.ui.page import Page

_CAPITALS: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZÁÉÍÓÖŐÚÜŰ-0123456789"
_SMALL_LETTERS: Final = "abcdefghijklmnopqrstuvwxyzáéíóöőúüű-0123456789"
_ERASE: Final = PICK + 0x40
_DONE: Final = PICK + 0x41
_TALLEST_KEY: Final = 32


class Keyboard:
    def __init__(self, page: Page, wheels: Group, alphabet: bytes, start: list[int]) -> None:
        """`wheels` has the large letters, and `start` their places in the `alphabet`."""
        self._page, self._wheels, self._start = page, wheels, list(start)
        self._is_number = alphabet.isdigit()
        self._blank = 0 if self._is_number else len(alphabet) - 1
        self._typed: list[int] = []
        self._was_spun = False
        self._characters = {}
        for at, code in enumerate(glyphs(_CAPITALS)):
            if (place := alphabet.find(bytes((code,)))) >= 0:
                self._characters[_CAPITALS[at]] = PICK + place
                self._characters[_SMALL_LETTERS[at]] = PICK + place
        self._keys = [] if SMALL else self._draw_keys(alphabet)

    def wait_for_press(self, word: list[int], at: int) -> tuple[int, int]:
        """A button for the spinner, and the wheel that it is on. Typing changes `word`."""
        console, typed, last = self._page.console, self._typed, len(word) - 1
        console.touch.offer = Offer(self._keys + self._wheel_targets(at), None, self._characters)
        # Keys such as A are letters, but after a spin or a whole word they are buttons again.
        touchscreen.want_text(len(typed) <= last and not self._was_spun)
        button = console.wait_for_press(FORM_BUTTONS, repeat=True)
        touchscreen.want_text(False)
        if button == _DONE or (button == A and typed):
            return A, last
        if button == _ERASE or (button == B and typed):
            del typed[-1:]
        elif button < PICK:
            self._typed, self._was_spun = [], self._was_spun or button in (UP, DOWN)
            return button, at
        elif len(typed) <= last:
            typed.append(button - PICK)
            self._was_spun = False
        blanks = [self._blank] * (len(word) - len(typed))
        word[:] = (blanks + typed if self._is_number else typed + blanks) if typed else self._start
        return NOTHING, last if self._is_number and typed else min(len(typed), last)

    def _wheel_targets(self, at: int) -> list[Target]:
        """A tap on a letter spins it on, and one on the lower arrow back."""
        style, wheels = self._page.style, self._wheels
        width, height, targets = 4 * style.cell, style.font.height, []
        for wheel in range(len(self._start)):
            x, way = wheels.x - style.cell + wheel * width, steps(wheel - at, LEFT, RIGHT)
            targets.append(Target((x, wheels.y, width, 3 * height), way + [UP]))
            targets.append(Target((x, wheels.y + 3 * height, width, height), way + [DOWN]))
        return targets

    def _draw_keys(self, alphabet: bytes) -> list[Target]:
        page, style = self._page, self._page.style
        page.console.canvas.set_skyline(None)
        keys = [(alphabet[at : at + 1], PICK + at) for at in range(len(alphabet))]
        keys += [(glyphs("←"), _ERASE), (glyphs("✓"), _DONE)]
        columns = 6 if self._is_number else 10
        top, rows = self._wheels.y + 4 * style.font.height + 2, (len(keys) - 1) // columns + 1
        width, height = style.width // columns, min(_TALLEST_KEY, (page.foot - top) // rows)
        targets = []
        for at, (label, press) in enumerate(keys):
            x, y = at % columns * width, top + at // columns * height
            wide = style.width - x if press == _DONE else width  # it fills its row
            page.frame(x + 1, y + 1, wide - 2, height - 2, DIM)
            left, down = x + (wide - style.cell) // 2, y + (height - style.font.height) // 2
            Line(style, page.group, left, down).set(label, GOLD if press == _DONE else PLAIN)
            targets.append(Target((x, y, wide, height), (press,)))
        return targets
