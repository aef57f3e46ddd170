"""On a small screen, what the status line has no room for. It shows while the key is held."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TOUCH
from fuss_firmware.buttons import ANY_BUTTON, INFO
from fuss_firmware.ui.area import Popup
from fuss_firmware.ui.line import icons, joined, player_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_ROWS: Final = 7
_COLUMNS: Final = 24
_LONGEST_HOLD_MS: Final = 60_000  # a key that is stuck must not keep the screen from sleeping


def show_info(stage: Stage, position: Position, hints: Sequence[bytes]) -> None:
    console, hud = stage.console, stage.hud
    turn = [] if hud.mover is None else [player_name(hud.mover)]
    lines = _wrapped(turn + hud.totals(position) + [hud.last_roll_in_words(position), hud.goal])
    if len(position.players) == 2:
        lines += _wrapped([b"%d" % (player + 1) + hud.team(position, player) for player in (0, 1)])
    lines += _wrapped([translate("play.steps_away")] + _stacks(position)) + _wrapped(hints)
    popup = Popup(console, stage.group, _ROWS, _COLUMNS)
    popup.write(0, b"\n".join(lines[:_ROWS]))
    console.refresh()
    start = ticks_ms()
    # If it came from a tap or from the pause menu, there is no key to let go.
    if (TOUCH and not console.buttons.is_held(INFO)) or not console.buttons.has(INFO):
        console.wait_for_press(ANY_BUTTON)
    while console.buttons.is_held(INFO) and ticks_diff(ticks_ms(), start) < _LONGEST_HOLD_MS:
        console.poll()
        console.idle()
    popup.close()


def _stacks(position: Position) -> list[bytes]:
    """Who is in each stack, and how far it is from the mover. The nearest comes first."""
    here, spaces = position.players[position.mover], position.aliens
    aliens = position.house_rules.active_aliens(len(spaces))
    taken = {spaces[alien] for alien in aliens}
    stacks = sorted((position.board.distance(space, here), space) for space in taken)
    return [
        icons([alien for alien in aliens if spaces[alien] == space]) + b"%d" % steps
        for steps, space in stacks
    ]


def _wrapped(parts: Sequence[bytes]) -> list[bytes]:
    lines = [b""]
    for part in parts:
        if len(lines[-1]) + 1 + len(part) > _COLUMNS:
            lines.append(b"")
        lines[-1] = joined((lines[-1], part), _COLUMNS)
    return lines
