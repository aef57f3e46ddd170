"""The one turn loop: act, perhaps pass, and roll, until the game is over or its mode leaves."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.buttons import ANY_BUTTON, TIP, B
from fuss_firmware.game.state import TO_ACT, TO_PASS
from fuss_firmware.play.aim import GO, REMARK_MS, Aim, prompts
from fuss_firmware.runtime import memory
from fuss_firmware.ui.style import DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from fuss_firmware.built import Next
    from fuss_firmware.play.mode import Mode


def play(mode: Mode) -> Next:
    game = mode.game
    mode.stage.hud.last_roll = game.rolled
    while not game.is_over():
        if game.phase == TO_PASS:
            _pass(mode, prompts().safest_pass(game.position))
        leaving = (mode.before_turn() or _act(mode)) if game.phase == TO_ACT else _roll(mode)
        if leaving:
            return leaving
    mode.stage.console.drop_early_press()  # it was meant for a turn that never comes
    mode.before_outcome()
    mode.stage.show_outcome(game.position)
    return mode.after_game()


def pause(mode: Mode, commands: Sequence[int] = ()) -> Any:
    """A screen to leave for, one of the `commands`, or None."""
    return memory.extra("fuss_firmware.play.prompts.pause").pause(mode, commands)


def _act(mode: Mode) -> Next | None:
    game, action, then_pass, offered = mode.game, mode.choose(), False, None
    if action is None:
        if len(game.position.players) == 2:
            mode.stage.hand_over(game.position)
        aim = Aim(mode)
        if leaving := _aim(mode, aim):
            return leaving
        action, then_pass, offered = aim.action, aim.then_pass, aim.passed
    before = game.position.copy()
    game.act(action, then_pass)
    mode.stage.show_action(before, action, game.position)
    if then_pass and not game.is_over():
        _pass(mode, offered)
    return None


def _aim(mode: Mode, aim: Aim) -> Next | None:
    """Until the player goes for an action that the mode accepts, or leaves."""
    aim.rest()
    while True:
        answer: Any = aim.choose()
        if answer == B:
            answer = pause(mode, aim.options.without_a_button(aim.then_pass))
        if isinstance(answer, tuple):
            return answer
        if answer == GO:
            if not (remark := mode.objection(aim.action, aim.then_pass)):
                return None
            aim.then_pass = False
            aim.rest(remark)
        elif answer == TIP and (tip := mode.tip()):
            aim.suggest(*tip)
        elif answer in (TIP, None):
            aim.rest()
        else:
            aim.command(answer)


def _pass(mode: Mode, offered: int | None) -> None:
    stage = mode.stage
    stage.console.drop_early_press()
    while remark := mode.objection_to_pass(alien := prompts().ask_pass(mode, offered)):
        stage.hud.status(remark, DIM, ())
        stage.console.press(ANY_BUTTON, patience_ms=REMARK_MS)
    mode.game.decide_pass(alien)


def _roll(mode: Mode) -> Next | None:
    stage, game = mode.stage, mode.game
    acted, roll = game.position.copy(), mode.roll()
    stage.show_roll(acted, roll)
    endings = mode.endings(acted) if roll == rules.ALL else []
    order = endings[0][0] if len(endings) > 1 else []
    if order and mode.asks_order():
        stage.console.drop_early_press()
        while not (order := prompts().ask_order(stage, acted, endings) or []):
            if leaving := pause(mode):
                return leaving  # type: ignore[no-any-return]
    game.wake(order, roll)
    stage.show_steps(acted, game.position)
    return None
