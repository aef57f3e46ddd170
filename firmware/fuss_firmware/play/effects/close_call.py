"""A turn that the player only just survived: a shelter that held, or a roll that missed."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, picture, text_ids
from fuss_firmware.hardware import light_patterns
from fuss_firmware.play.board_view import arc, between
from fuss_firmware.play.effects.overlays import bubble, pick_line
from fuss_firmware.runtime.console import WHOLE
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_GRUMBLES: Final = text_ids("grumble", "red yellow green blue black white")
_RECOIL_MS: Final = 380
_GRUMBLE_MS: Final = 850
_RELIEF_MS: Final = 800
_REACH: Final = 8 if SMALL else 16
_THROW: Final = 21 if SMALL else 32
_CLANG: Final = (988, 0, 988, 1319)
_SIGH: Final = (784, 659, 523, 659)


def show(stage: Stage, before: Position, after: Position, held: list[int]) -> None:
    """`held` are the aliens who have just stepped up to a player."""
    if held:
        _shelter(stage, after, held)
    else:
        _escape(stage, after, len(after.aliens) + before.mover)
    stage.view.show(after)


def _shelter(stage: Stage, position: Position, held: list[int]) -> None:
    console, view, space = stage.console, stage.view, position.aliens[held[0]]
    stage.hud.status(translate("drama.holds") % position.level(space), GOLD, ())
    console.lights.show(light_patterns.SHELTER)
    console.sound.play(_CLANG)
    x, y = stage.file.centre(space)
    sprites.place(sprites.load(picture("shield")).sprite(view.marks), 0, x, y if SMALL else y - 4)
    thrown_to = x + _THROW * (1 if x + 2 * _THROW < console.style.width else -1)
    for done in console.frames(_RECOIL_MS):
        for number, alien in enumerate(held):
            figure, x, y = view.spots[alien]
            x, y = between(x, thrown_to, done), y + number * _REACH * done // WHOLE
            view.put(alien, figure, x, y - arc(done, _REACH))
    words = pick_line(translate(_GRUMBLES[held[0]]), position)
    speech = bubble(stage, words, thrown_to, view.spots[held[0]][2])
    console.pause(_GRUMBLE_MS)
    stage.group.remove(speech)
    view.show_arrows()


def _escape(stage: Stage, position: Position, piece: int) -> None:
    console, view = stage.console, stage.view
    figure, x, y = view.spots[piece]
    console.sound.play(_SIGH)
    group = bubble(stage, pick_line(translate("drama.escape"), position), x, y)
    sweat = sprites.load(picture("sweat"))
    drops = [(side, sweat.sprite(group)) for side in (-1, 1)]
    for side, drop in drops:
        sprites.place(drop, 0, x + side * _REACH // 2, y)
    for done in console.frames(_RELIEF_MS):
        view.put(piece, figure, x, y - arc(2 * done % WHOLE, _REACH // 4))
        for side, drop in drops:
            away = _REACH // 2 + _REACH * done // WHOLE
            sprites.place(drop, 0, x + side * away, y - arc(done, _REACH // 2))
    stage.group.remove(group)
