"""The pause menu, over the map. It also holds whatever the device has no button for."""

from __future__ import annotations

from fuss_firmware import buttons
from fuss_firmware.built import SMALL, text, texts
from fuss_firmware.ui.icons import player_name
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.popup import Panel
from fuss_firmware.ui.style import DIM, GOLD, PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.built import Next
    from fuss_firmware.play.mode import Mode

_COLUMNS = 18


def pause(mode: Mode, commands: Sequence[int]) -> Next | int | None:
    """A screen of the mode's menu, one of the commands, or None to play on."""
    stage, say = mode.stage, mode.stage.say
    rows: list[tuple[int, Next | int | None]] = [
        (texts("command", buttons)[command], command) for command in commands
    ]
    # B and then A must never ask the coach.
    rows.insert(int(buttons.JUMP in commands), (text("pause.play_on"), None))
    rows += mode.menu()
    style = stage.console.style
    shown = min(len(rows), (style.height - 8) // style.pitch - 2 - (not SMALL))
    panel = Panel(stage.console, stage.group, shown + 2, _COLUMNS)
    mover = stage.hud.mover
    if mover is None:
        panel.centre(0, say("pause.heading"), GOLD)
    else:  # the panel may cover the status
        panel.centre(0, player_name(mover) + b" " + say("pause.heading"), PLAYER_INK + mover)
    panel.centre(shown + 1, say("hint.ok") + b" " + say("hint.back"), DIM)
    panel.rows -= 1
    choice = Menu(panel, [say(label) for label, _ in rows], row=1, player=mover or 0).choose()
    answer = None if choice is None else rows[choice][1]
    panel.close()
    return answer
