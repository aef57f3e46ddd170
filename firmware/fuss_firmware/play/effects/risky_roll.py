"""A roll that can end the game: a big die or card, and a beat before it shows."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, picture, setting, tile
from fuss_firmware.hardware import light_patterns, lights
from fuss_firmware.play.board_view import arc
from fuss_firmware.play.effects.overlays import overlay
from fuss_firmware.runtime.console import WHOLE
from fuss_firmware.ui.line import icons
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_SCALE: Final = 3
_TUMBLE_MS: Final = 800
_BEAT_MS: Final = 420
_RESULT_MS: Final = 560
_FACE_MS: Final = 190  # at any speed, so that the die never flickers
_BOUNCE: Final = 3 if SMALL else 9


def show(stage: Stage, acted: Position, roll: int, fatal: list[int]) -> None:
    console, style, faces = stage.console, stage.console.style, acted.faces()
    leads = translate("drama.anything_but"), translate("drama.not_these")
    text = stage.hud.first_that_fits([lead + b" " + icons(fatal) for lead in leads])
    stage.hud.status(text, ALERT, ())
    is_card = len(acted.players) == 2
    group = overlay(stage, _SCALE)
    body = sprites.load(picture("card") if is_card else picture("die")).sprite(group)
    face = style.pieces.sprite(group)
    # It lands in the half of the map where the player is not.
    is_left = stage.view.spots[len(acted.aliens) + acted.mover][1] > style.width // 2
    x = style.width * (1 if is_left else 3) // 4 // _SCALE
    y = (stage.view.bottom - group.y) // 2 // _SCALE

    def put(shown: int | None, across: int, up: int) -> None:
        if shown is None:
            sprites.place(body, tile("die.unknown"), x + across, y - up)
            sprites.hide(face)
        else:
            look = tile("die.fatal") if shown in fatal else tile("die.safe")
            sprites.place(body, look, x + across, y - up)
            sprites.place(face, tile("pieces.roll") + shown, x + across, y - up)

    console.lights.show(light_patterns.of_aliens(acted.chasers(acted.mover)) + (lights.OFF,), True)
    tumbles = max(1, _TUMBLE_MS * console.settings[setting("speed")] // 100 // _FACE_MS)
    heard = -1
    for done in console.frames(_TUMBLE_MS):
        tumble, part = divmod(min(done, WHOLE - 1) * tumbles, WHOLE)
        if tumble != heard:
            heard = tumble
            console.sound.play([180 + 30 * tumble])
        if is_card:  # shuffled, face down
            put(None, arc(part, _BOUNCE) * (-1 if tumble % 2 else 1), 0)
        else:
            shown = faces[(tumble + acted.score()) % len(faces)]
            put(shown, 0, arc(part, _BOUNCE * (tumbles - tumble) // tumbles))
    put(None, 0, 0)
    console.lights.show(lights.DARK)
    console.pause(_BEAT_MS)
    put(roll, 0, 0)
    stage.announce_roll(acted, roll)
    console.pause(_RESULT_MS)
    stage.group.remove(group)
