"""The pause menu, over the map. It also holds whatever the device has no button for."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware import buttons
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, WEB, text_id
from fuss_firmware.buttons import X, Y
from fuss_firmware.ui.area import Popup
from fuss_firmware.ui.line import player_name
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.style import DIM, GOLD, PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.play.mode import Mode
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.runtime.routes import Route

_COLUMNS: Final = 18
_PLAY_ON: Final = text_id("pause.play_on")
_AGAIN: Final = text_id("pause.again")
_LABELS = {
    buttons.JUMP: text_id("command.jump"),
    buttons.PASS: text_id("command.pass"),
    buttons.NO_PASS: text_id("command.no_pass"),
    buttons.TIP: text_id("command.tip"),
    buttons.LOOK: text_id("command.look"),
    buttons.INFO: text_id("command.info"),
}


def pause(mode: Mode, then_pass: bool | None) -> Route | int | None:
    """A screen of the mode's menu, a command for the aim if there is one, or None to play on."""
    commands = [] if then_pass is None else _without_a_button(mode, then_pass)
    rows: list[tuple[int, Route | int | None]] = [
        (_LABELS[command], command) for command in commands
    ]
    # B and then A must never ask the coach.
    rows.insert(1 if buttons.JUMP in commands else 0, (_PLAY_ON, None))
    rows += mode.menu()
    choice = _choose(mode.stage, translate("pause.heading"), [label for label, _ in rows])
    label, answer = (None, None) if choice is None else rows[choice]
    if label == _AGAIN and mode.game.turns:  # it throws the game away
        is_sure = _choose(mode.stage, translate(_AGAIN) + b"?", [_PLAY_ON, _AGAIN]) == 1
        return answer if is_sure else None
    return answer


def _choose(stage: Stage, heading: bytes, labels: list[int]) -> int | None:
    style = stage.console.style
    shown = min(len(labels), (style.height - 8) // style.row_height - (2 if SMALL else 3))
    if WEB:
        shown += shown // 2 + 1  # the menu spreads out, for thumbs
    popup = Popup(stage.console, stage.group, shown + 2, _COLUMNS)
    mover = stage.hud.mover
    if mover is None:
        popup.centre(0, heading, GOLD)
    else:  # the popup may cover the status
        popup.centre(0, player_name(mover) + b" " + heading, PLAYER_INK + mover)
    popup.centre(shown + 1, translate("hint.ok") + b" " + translate("hint.back"), DIM)
    popup.rows -= 1
    choice = Menu(popup, [translate(label) for label in labels], row=1, player=mover or 0).choose()
    popup.close()
    stage.console.refresh()  # at once, for the aim may have to be loaded again
    return choice


def _without_a_button(mode: Mode, then_pass: bool) -> list[int]:
    has, position = mode.stage.console.buttons.has, mode.game.position
    can_jump = rules.JUMP in [action & rules.KIND for action in position.legal_actions()]
    commands = (
        (buttons.JUMP, can_jump and not has(X)),
        (buttons.NO_PASS if then_pass else buttons.PASS, position.can_pass() and not has(X)),
        (buttons.TIP, not has(Y)),
        (buttons.LOOK, not has(Y)),
        (buttons.INFO, TINY and not has(buttons.INFO)),
    )
    return [command for command, applies in commands if applies]
