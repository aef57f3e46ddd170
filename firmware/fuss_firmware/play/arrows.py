"""Marks on the map, until the next press: which key takes which street, or a tip's target."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.built import BRIEF, BUTTON_SYMBOLS, SMALL, glyphs
from fuss_firmware.buttons import DIRECTIONS
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.stage import Stage

_REACH = 9 if SMALL else 18  # from the middle of the player's space


class Arrows:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._group: Group | None = None

    def show(self, space: int) -> None:
        file, style = self._stage.file, self._stage.console.style
        group = self._group = Group(y=0 if BRIEF else style.pitch)
        x, y = file.centre(space)
        for key in DIRECTIONS:
            if file.is_best_key(space, key):
                end_x, end_y = file.centre(file.exit(space, key))
                length = max(abs(end_x - x), abs(end_y - y))
                left = x + (end_x - x) * _REACH // length - style.cell // 2
                top = y + (end_y - y) * _REACH // length - style.font.height // 2
                Line(style, group, left, max(0, top)).set(BUTTON_SYMBOLS[key : key + 1], PLAIN)
        self._stage.group.append(group)

    def mark(self, space: int) -> None:
        style, (x, y) = self._stage.console.style, self._stage.file.centre(space)
        group = self._group = Group(y=0 if BRIEF else style.pitch)
        left = min(x + style.cell, style.width - style.cell)
        Line(style, group, left, max(0, y - style.font.height)).set(glyphs("★"), GOLD)
        self._stage.group.append(group)

    def hide(self) -> None:
        if self._group is not None:
            self._stage.group.remove(self._group)
            self._group = None
