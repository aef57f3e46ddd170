"""The pause menu, over the map."""

from __future__ import annotations

from fuss_firmware.built import go, text
from fuss_firmware.menus.menu import Menu
from fuss_firmware.menus.panel import Panel
from fuss_firmware.ui.style import DIM, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.play.stage import Stage

_ROWS = (
    (text("pause.play_on"), None),
    (text("pause.settings"), go("settings", True)),
    (text("pause.how_to_play"), go("how_to_play", True)),
    (text("pause.leave"), go("title")),
)


def pause(stage: Stage) -> Next | None:
    console, say = stage.console, stage.say
    panel = Panel(console, stage.group, len(_ROWS) + 2, 18)
    panel.centre(0, say("pause.heading"), GOLD)
    panel.centre(len(_ROWS) + 1, say("hint.ok") + b" " + say("hint.back"), DIM)
    choice = Menu(panel, [say(label) for label, _ in _ROWS], row=1).choose()
    leaving = _ROWS[choice or 0][1]
    if not leaving:
        panel.close()
    return leaving
