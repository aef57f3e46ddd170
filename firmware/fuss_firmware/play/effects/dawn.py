"""Dawn: a black car pulls up, two men get out, and the whole estate forgets."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import MONO, SMALL, picture, tile
from fuss_firmware.play.board_view import between
from fuss_firmware.play.effects.overlays import bubble, overlay, pick_line
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_DRIVE_MS: Final = 700
_WALK_MS: Final = 350
_SPEECH_MS: Final = 1200
_HOUSE_MS: Final = 160
_AFTER_MS: Final = 900
_STEP: Final = 10 if MONO else 15 if SMALL else 28  # from one figure to the next
_ENGINE: Final = (98, 110, 98, 110, 98, 110, 98, 87)
_FLASH: Final = (1568, 2093, 2637)
_YAWN: Final = (330, 262)


def show(stage: Stage, position: Position) -> None:
    console, view, width = stage.console, stage.view, stage.console.style.width
    _, x, y = view.spots[len(position.aliens) + position.mover]
    y = max(_STEP // 2, min(y, view.bottom - view.group.y - _STEP // 2))  # clear of the lines
    side = -1 if x > width // 2 else 1  # where there is room to park
    group = overlay(stage)
    car, man = sprites.load(picture("car")).sprite(group), sprites.load(picture("man"))
    kerb, look = x + side * 7 * _STEP // 2, tile("car.left") if side > 0 else tile("car.right")
    console.sound.play(_ENGINE)
    for done in console.frames(_DRIVE_MS):
        sprites.place(car, look, between(width if side > 0 else 0, kerb, done), y)
    sprites.place(car, look, kerb, y)
    men = [man.sprite(group), man.sprite(group)]
    for done in console.frames(_WALK_MS):
        for number, figure in enumerate(men, 1):
            sprites.place(figure, 0, between(kerb, x + side * number * _STEP, done), y)
    speech = bubble(stage, pick_line(translate("drama.men"), position), x + side * _STEP, y)
    console.pause(_SPEECH_MS)
    stage.group.remove(speech)

    console.sound.play(_FLASH)
    sprites.place(sprites.load(picture("glow")).sprite(group), 0, x + side * _STEP // 2, y)
    stage.hud.status(pick_line(translate("drama.forgotten"), position), ALERT)
    console.pause(_WALK_MS)
    group.pop()
    forgotten = position.copy()
    for house, level in enumerate(position.levels):
        forgotten.levels[house] = 0
        if level:
            console.sound.play(_YAWN)
            view.show(forgotten)
            console.pause(_HOUSE_MS)
    console.pause(_AFTER_MS)
    stage.group.remove(group)
