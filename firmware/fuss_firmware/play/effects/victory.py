"""A win: the estate lights up house by house, the aliens run for it, and the saucer flees."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, picture
from fuss_firmware.play.board_view import arc, between
from fuss_firmware.play.effects.overlays import bubble, overlay, pick_line
from fuss_firmware.runtime.console import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_HOUSE_MS: Final = 120
_RUN_MS: Final = 560
_EXCUSE_MS: Final = 900
_FLIGHT_MS: Final = 800
_SCALE: Final = (262, 294, 330, 392, 440, 523, 587, 659, 784, 880)
_WHOOSH: Final = (330, 392, 494, 622, 784, 988, 1245, 1568)


def show(stage: Stage, position: Position) -> None:
    _light_houses(stage)
    console, view, aliens = stage.console, stage.view, len(position.aliens)
    home_x, home_y = stage.file.centre(position.board.ufo)
    for done in console.frames(_RUN_MS):
        for piece, (figure, x, y) in enumerate(view.spots):
            if piece < aliens:
                x, y = between(x, home_x, done), between(y, home_y, done)
            view.put(piece, figure, x, y - arc(3 * done % WHOLE, 3 if SMALL else 6))
    view.show(position)
    for alien in view.figures[:aliens]:
        sprites.hide(alien)
    group = bubble(stage, pick_line(translate("drama.retreat"), position), home_x, home_y)
    console.pause(_EXCUSE_MS)
    stage.group.remove(group)

    sprites.hide(view.ship)
    console.sound.play(_WHOOSH)
    group = overlay(stage)
    saucer, width = sprites.load(picture("saucer")).sprite(group), console.style.width
    far_side = width + saucer.tile_width if home_x < width // 2 else -saucer.tile_width
    for done in console.frames(_FLIGHT_MS):
        part = done * done // WHOLE
        y = between(home_y, 0, part) - arc(4 * done % WHOLE, 3)
        sprites.place(saucer, 0, between(home_x, far_side, part), y)
    stage.group.remove(group)


def _light_houses(stage: Stage) -> None:
    console, view, glow = stage.console, stage.view, sprites.load(picture("glow"))
    for number, house in enumerate(sorted(view.houses, key=lambda house: house.x)):
        rays = glow.sprite(view.marks)
        sprites.place(rays, 0, house.x + house.tile_width // 2, house.y + house.tile_height // 2)
        console.sound.play(_SCALE[number : number + 1])
        console.pause(_HOUSE_MS)
