"""What the effects share: things laid over the map, and something to say."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.assets.formats import FIRST_GLYPH
from fuss_firmware.built import SMALL
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.style import INVERSE, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_GAP: Final = 7 if SMALL else 14  # from a speaker's middle to its bubble


def overlay(stage: Stage, scale: int = 1) -> Group:
    """A group above all else, which measures from the map's corner."""
    group = Group(scale=scale, y=stage.view.group.y)
    stage.group.append(group)
    return group


def pick_line(lines: bytes, position: Position) -> bytes:
    """A line from a list of them. Where everything stands is as good as a roll."""
    choices = lines.split(b"\t")
    return choices[(sum(position.aliens) + sum(position.players) + position.score()) % len(choices)]


def bubble(stage: Stage, words: bytes, x: int, y: int) -> Group:
    """An overlay in which whoever stands there speaks."""
    style, group = stage.console.style, overlay(stage)
    width, height = len(words) * style.cell + 4, style.font.height + 2
    is_below = y - _GAP - height < 0
    top = y + _GAP if is_below else y - _GAP - height
    left = max(1, min(x - width // 2, style.width - width - 1))
    area = Area(stage.console, group, 0, 0, 0)
    area.box(left - 1, top - 1, width + 2, height + 2, None)
    area.box(left, top, width, height, PLAIN)
    area.box(x - 1, top - _GAP // 3 if is_below else top + height, 3, _GAP // 3, PLAIN)
    cells = style.font.sprite(group, left + 2, top + 1, len(words))
    cells.pixel_shader = style.inks[INVERSE]
    for column, code in enumerate(words):
        cells[column] = code - FIRST_GLYPH
    return group
