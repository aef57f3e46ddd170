"""A list to choose from, which scrolls if it must."""

from __future__ import annotations

from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.sprites import place
from fuss_firmware.built import MONO, TOUCH, WEB, glyphs, tile
from fuss_firmware.buttons import LEFT, LIST_BUTTONS, RIGHT, A, B, step_of
from fuss_firmware.ui.style import DIM, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Final

    from fuss_firmware.ui.area import Area

if TOUCH:
    from fuss_firmware.touch import menus

_INDENT: Final = 3


class Menu:
    """Each label may have a value beside it, and a note that shows while it is selected."""

    def __init__(
        self,
        area: Area,
        labels: Sequence[bytes],
        selected: int = 0,
        row: int = 0,
        values: Sequence[bytes] = (),
        notes: Sequence[bytes] = (),
        value_width: int = 7,
        player: int = 0,
    ) -> None:
        """The cursor is the figure of that `player`."""
        if WEB and not (values or notes):
            menus.spread_out(area, row, len(labels))
        self.selected, self._player = selected, player
        self._area, self._labels, self._values, self._notes = area, labels, list(values), notes
        self._row, self._first = row, 0
        self._visible = min(len(labels), area.rows - row - (1 if notes else 0))
        scrolls = self._visible < len(labels)
        widest = max(map(len, labels))
        width = widest
        if values:
            room = area.columns - _INDENT - widest - (1 if scrolls else 0)
            width += 1 + min(value_width, room)
        self._column = max(0, (area.columns - width) // 2 - _INDENT)
        start = self._column + _INDENT - (1 if values else 0)
        rows = range(row, row + self._visible)
        self._label_lines = [area.line(at, start, widest if scrolls else 0) for at in rows]
        self._value_lines = [area.line(at, start + widest + 1) for at in rows if values]
        last, edge = row + self._visible - 1, area.columns - 1
        self._arrows = [area.line(at, edge) for at in (row, last)] if scrolls else []
        self._note = area.line(area.rows - 1, 0, max(map(len, notes))) if notes else None
        self._cursor = area.style.pieces.sprite(area.group)
        self._point()
        self._fill()
        self._explain()
        if notes and MONO:  # with no second ink, a rule sets the note apart
            y = area.top + (area.rows - 1) * area.style.row_height
            area.box(0, y, area.style.width, 1, DIM)

    def wait_for_press(
        self,
        usable: Sequence[int] = LIST_BUTTONS,
        timeout_ms: int = 0,
        hints: Callable[[int], Sequence[bytes]] | None = None,
        on_step: Callable[[int], None] | None = None,
    ) -> int:
        """Let the player move through the list, until they press something else.

        `hints` gives those of a row, where they differ from one to another. `on_step` is told of
        each row that the cursor comes to.
        """
        console = self._area.console
        while True:
            if TOUCH:
                shown, count = range(self._first, self._first + self._visible), len(self._labels)
                rows = menus.Rows(self._area, self._row, shown, count, self.selected)
                rows.offer(hints, has_preview=on_step is not None)
            button = console.wait_for_press(usable, timeout_ms=timeout_ms)
            if button in (A, B, LEFT, RIGHT, NOTHING):
                return button
            self.step(step_of(button))
            if hints:
                self._area.show_hints(hints(self.selected))
            if on_step:
                on_step(self.selected)

    def step(self, rows: int) -> None:
        first = self._first
        self.selected = (self.selected + rows) % len(self._labels)
        self._point()
        if self._first != first:
            self._fill()
        self._area.console.refresh()  # the cursor moves at once, and the note follows
        self._explain()

    def choose(self) -> int | None:
        """The row that A picked, or None for B."""
        return self.selected if self.wait_for_press() == A else None

    def set_value(self, index: int, value: bytes) -> None:
        self._values[index] = value
        if 0 <= index - self._first < self._visible:
            self._value_lines[index - self._first].set(value, GOLD)

    def _point(self) -> None:
        area, style = self._area, self._area.style
        self._first = max(self.selected - self._visible + 1, min(self._first, self.selected))
        y = area.top + (self._row + self.selected - self._first) * area.row_height
        x = area.left + (self._column + 1) * style.cell - (2 if self._values else 0)
        place(self._cursor, tile("pieces.player") + self._player, x, y + style.font.height // 2)

    def _fill(self) -> None:
        for at, line in enumerate(self._label_lines):
            line.set(self._labels[self._first + at])
        for at, line in enumerate(self._value_lines):
            line.set(self._values[self._first + at], GOLD)
        more = (self._first > 0, self._first + self._visible < len(self._labels))
        for line, arrow, shown in zip(self._arrows, (glyphs("↑"), glyphs("↓")), more):
            line.set(arrow if shown else b"", DIM)

    def _explain(self) -> None:
        if self._note:
            self._note.set(self._notes[self.selected], DIM)
