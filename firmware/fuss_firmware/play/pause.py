"""The pause menu, over the map."""

from __future__ import annotations

from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Panel
from fuss_firmware.ui.style import DIM, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.stage import Stage


def pause(stage: Stage) -> int:
    """Where the player wants to go, or 0 to play on."""
    console, items = stage.console, stage.say.all("pause_items")
    panel = Panel(console, stage.group, len(items) + 2, 18)
    panel.centre(0, stage.say("pause"), GOLD)
    panel.centre(len(items) + 1, console.say("ok") + b" " + console.say("back"), DIM)
    choice = Menu(panel, items, row=1).choose()
    panel.close()
    return choice or 0
