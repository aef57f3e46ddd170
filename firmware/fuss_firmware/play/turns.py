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
    from collections.abc import Sequence
    from typing import Any, Final

    from fuss_firmware.play.controls import Controls
    from fuss_firmware.play.mode import Mode, Tip
    from fuss_firmware.runtime.routes import Route

_CONTROLS: Final = "fuss_firmware.play.controls"
_PASSING: Final = "fuss_firmware.play.prompts.passing"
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


def pause(mode: Mode, commands: Sequence[int] = ()) -> Any:
    """A screen to leave for, one of the `commands`, or None."""
    prompt = memory.load_in_play("fuss_firmware.play.prompts.pause")
    memory.drop_extras_below(memory.FREE_FOR_PAUSE)
    return prompt.pause(mode, commands)


def _act(mode: Mode) -> Route | None:
    game, action = mode.game, mode.choose()
    then_pass, offered, tip = False, None, None
    if action is None and len(game.position.players) == 2:
        mode.stage.hand_over(game.position)
    while action is None:
        answer, aimed, then_pass, offered = _aim(mode, then_pass, tip)
        if isinstance(answer, tuple):
            return answer
        memory.wipe_stack()  # so that the aim's modules can make way for the coach
        if answer == TIP:
            tip = mode.tip()
        else:
            action = aimed
    before = game.position.copy()
    game.act(action, then_pass)
    mode.stage.show_action(before, action, game.position)
    if then_pass and not game.is_over():
        _pass(mode, offered)
    return None


def _aim(mode: Mode, then_pass: bool, tip: Tip | None) -> tuple[Route | int, int, bool, int | None]:
    """Until the player leaves, wants a TIP, or will GO for an action that the mode accepts.

    Returns which of those it is, and the aim's action, plan to pass and alien to offer.
    """
    controls: Controls = memory.load_in_play(_CONTROLS).Controls(mode, then_pass)
    aim = controls.aim
    if tip:
        aim.suggest(*tip)
    else:
        aim.clear()
    while True:
        answer: Route | int | None = controls.choose()
        if answer == B:
            answer = pause(mode, aim.options.without_a_button(aim.then_pass))
        if isinstance(answer, tuple) or answer == TIP:
            return answer, aim.action, aim.then_pass, aim.passed
        if answer == GO:
            if not (remark := mode.objection(aim.action, aim.then_pass)):
                return GO, aim.action, aim.then_pass, aim.passed
            aim.then_pass = False
            aim.clear(remark)
        elif answer is None:
            aim.clear()
        else:
            controls.command(answer)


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
