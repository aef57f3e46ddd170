"""The one turn loop: act, perhaps pass, and roll, until the game is over or its mode leaves."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.buttons import ANY_BUTTON, GO, TIP, B
from fuss_firmware.game.state import TO_ACT, TO_PASS
from fuss_firmware.play.hud import REMARK_MS
from fuss_firmware.runtime import memory
from fuss_firmware.ui.style import DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Final

    from fuss_firmware.play.controls import Controls
    from fuss_firmware.play.mode import Mode, Tip
    from fuss_firmware.runtime.routes import Route

_CONTROLS: Final = "fuss_firmware.play.controls"
_PASSING: Final = "fuss_firmware.play.prompts.passing"
_PAUSE: Final = "fuss_firmware.play.prompts.pause"
_ORDER: Final = "fuss_firmware.play.prompts.order"


def play(mode: Mode) -> Route:
    game = mode.game
    mode.stage.hud.last_roll = game.rolled
    while not game.is_over():
        if game.phase == TO_PASS:
            _pass(mode, memory.load_in_play(_PASSING).safest_pass(game.position))
        leaving = (mode.before_turn() or _act(mode)) if game.phase == TO_ACT else _roll(mode)
        if leaving:
            return leaving
    mode.stage.console.drop_early_press()  # it was meant for a turn that never comes
    memory.keep_only(memory.PLAY)
    mode.before_outcome()
    mode.stage.show_outcome(game.position)
    return mode.after_game()


def pause(mode: Mode, then_pass: bool | None = None) -> Any:
    """A screen to leave for, or None. Given an aim's `then_pass`, it may be a command for it."""
    answer = memory.load_in_play(_PAUSE, memory.FREE_FOR_PAUSE).pause(mode, then_pass)
    memory.keep_only(memory.PLAY, memory.AIMING)
    return answer


def _act(mode: Mode) -> Route | None:
    game, action = mode.game, mode.choose()
    then_pass, offered, answer = False, None, None
    if action is None and len(game.position.players) == 2:
        mode.stage.hand_over(game.position)
    while action is None:
        tip = mode.tip() if answer == TIP else None
        answer, aimed, then_pass, offered = _aim(mode, then_pass, tip, answer)
        memory.wipe_stack()  # so that the aim's modules can make way for the coach or the pause
        if answer == B:
            answer = pause(mode, then_pass)
        if isinstance(answer, tuple):
            return answer
        if answer == GO:
            action = aimed
    before = game.position.copy()
    game.act(action, then_pass)
    mode.stage.show_action(before, action, game.position)
    if then_pass and not game.is_over():
        _pass(mode, offered)
    return None


def _aim(
    mode: Mode, then_pass: bool, tip: Tip | None, command: int | None
) -> tuple[int, int, bool, int | None]:
    """Until the player presses B, wants a TIP, or will GO for an action that the mode accepts.

    Returns which of those it is, and the aim's action, plan to pass and alien to offer.
    """
    controls: Controls = memory.load_in_play(_CONTROLS).Controls(mode, then_pass)
    aim = controls.aim
    if tip:
        aim.suggest(*tip)
    else:
        aim.clear()
    if command is not None and command != TIP:
        controls.command(command)
    while (answer := controls.choose()) == GO:
        if not (remark := mode.objection(aim.action, aim.then_pass)):
            break
        aim.then_pass = False
        aim.clear(remark)
    return answer, aim.action, aim.then_pass, aim.passed


def _pass(mode: Mode, offered: int | None) -> None:
    stage = mode.stage
    stage.console.drop_early_press()
    ask_pass = memory.load_in_play(_PASSING).ask_pass
    while remark := mode.objection_to_pass(alien := ask_pass(mode, offered)):
        stage.hud.status(remark, DIM, ())
        stage.console.wait_for_press(ANY_BUTTON, timeout_ms=REMARK_MS)
    mode.game.decide_pass(alien)


def _roll(mode: Mode) -> Route | None:
    stage, game = mode.stage, mode.game
    acted, roll = game.position.copy(), mode.roll()
    stage.show_roll(acted, roll)
    endings = mode.endings(acted) if roll == rules.ALL else []
    order = endings[0][0] if len(endings) > 1 else []
    if order and mode.asks_order():
        stage.console.drop_early_press()
        while not (order := memory.load_in_play(_ORDER).ask_order(stage, acted, endings) or []):
            if leaving := pause(mode):
                return leaving  # type: ignore[no-any-return]
    game.wake(order, roll)
    stage.show_steps(acted, game.position)
    return None
