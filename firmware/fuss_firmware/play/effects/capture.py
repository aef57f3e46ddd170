"""A capture: the catcher gloats, the saucer comes over, and only the shoes stay behind."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, picture, text_ids, tile
from fuss_firmware.play.board_view import arc, between
from fuss_firmware.play.effects.overlays import bubble, overlay, pick_line
from fuss_firmware.runtime.console import WHOLE
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_GLOATS: Final = text_ids("gloat", "red yellow green blue black white")
_GLOAT_MS: Final = 850
_FLIGHT_MS: Final = 420
_LIFT_MS: Final = 1000
_AFTER_MS: Final = 400
_HOVER: Final = 22 if SMALL else 48  # the saucer's height above the player
_HEADROOM: Final = 29  # which a small map makes by sliding down
_DIRGE: Final = (392, 311, 247, 196, 147, 110)
_HUM: Final = (220, 262, 311, 370, 440, 523, 622, 740, 880, 1047)


def show(stage: Stage, position: Position) -> None:
    assert position.capture
    console, view, player = stage.console, stage.view, position.capture[0]
    space, piece = position.players[player], len(position.aliens) + player
    rolled = stage.hud.last_roll
    here = [alien for alien, at in enumerate(position.aliens) if at == space]
    catcher = rolled if rolled in here else here[0]
    console.sound.play(_DIRGE)
    words = pick_line(translate(_GLOATS[catcher]), position)
    group = bubble(stage, words, *view.spots[catcher][1:])
    console.pause(_GLOAT_MS)
    stage.group.remove(group)

    figure, x, y = view.spots[piece]
    slide = max(0, _HEADROOM - y) if TINY else 0
    view.group.y += slide
    stage.hud.status(pick_line(translate("drama.taken"), position), ALERT)
    group = overlay(stage)
    beam, victim = sprites.load(picture("beam")).sprite(group), console.style.figures.sprite(group)
    saucer = sprites.load(picture("saucer")).sprite(group)
    home_x, home_y = stage.file.centre(position.board.ufo)
    top = max(y - _HOVER, saucer.tile_height // 4 - group.y)

    def fly(outward: bool) -> None:
        beam.hidden = victim.hidden = view.ship.hidden = True
        for done in console.frames(_FLIGHT_MS):
            part = done if outward else WHOLE - done
            height = between(home_y, top, part) - arc(part, _HOVER // 3)
            sprites.place(saucer, 0, between(home_x, x, part), height)

    fly(True)
    console.sound.play(_HUM)
    sprites.place(saucer, 0, x, top)
    sprites.place(beam, 0, x, top + (saucer.tile_height // 2 + beam.tile_height) // 2)
    sprites.place(view.figures[piece], tile("figures.shoes"), x, y + (2 if SMALL else 5))
    for done in console.frames(_LIFT_MS):
        sway = arc(4 * done % WHOLE, 2) * (-1 if 4 * done // WHOLE % 2 else 1)
        sprites.place(victim, figure, x + sway, between(y, top, done * done // WHOLE))
    fly(False)
    stage.group.remove(group)
    view.group.y -= slide
    view.ship.hidden = False
    console.pause(_AFTER_MS)
