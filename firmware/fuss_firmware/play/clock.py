"""The turns until dawn, which are always on the screen, and the sky that grows light."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.assets.formats import LAST_TURNS, MAP_TILE
from fuss_firmware.built import MONO, TINY, glyphs, picture
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import ALERT, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import TileGrid

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage


class Clock:
    """At the end of the top line. With no such line, in the corner of the map that is emptiest."""

    def __init__(self, stage: Stage, position: Position) -> None:
        style, self._group = stage.console.style, stage.view.group
        self.columns = 4 if position.house_rules.dawn < 100 else 5  # with a gap before it
        width, y = (self.columns - 1) * style.cell, 1
        x = style.width - style.width % style.cell // 2 - width
        if TINY:
            centres = [stage.file.centre(space) for space in range(position.board.size + 1)]
            corners = []
            for y in (0, stage.view.bottom - style.font.height):
                for x in (0, style.width - width):
                    gaps = [max(abs(x + width // 2 - u), 2 * abs(y + 4 - v)) for u, v in centres]
                    corners.append((-min(gaps), y, x))
            _, y, x = min(corners)
        self._line = Line(style, stage.group, x, y)
        self._sky: TileGrid | None = None
        self._width = style.width // MAP_TILE  # of the sky, in tiles

    def show(self, position: Position) -> None:
        left = position.turns_left()
        text = glyphs("⧗%d!") % left if left < LAST_TURNS else glyphs("⧗%d") % left
        self._line.set(text, GOLD if left > LAST_TURNS else ALERT)
        if not MONO and left <= LAST_TURNS:
            if self._sky is None:
                self._sky = sprites.load(picture("sunrise")).sprite(None, columns=self._width)
                self._group.insert(1, self._sky)  # over the streets, and under all else
            if self._sky[0] != left:
                for column in range(self._width):
                    self._sky[column] = left
        if self._sky is not None and self._sky.hidden != (left > LAST_TURNS):  # a review goes back
            self._sky.hidden = left > LAST_TURNS
