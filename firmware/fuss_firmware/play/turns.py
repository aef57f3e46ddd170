"""The one turn loop: act, perhaps pass, and roll, until the game is over or its mode leaves."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.built import setting
from fuss_firmware.play.aim import BACK, TIP, Aim
from fuss_firmware.play.prompts import ask_order, ask_pass
from fuss_firmware.saves.game import TO_ACT, TO_PASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.play.mode import Mode


def play(mode: Mode) -> Next:
    game = mode.game
    mode.stage.hud.last_roll = game.rolled
    while game.position.outcome == rules.PLAYING:
        if game.phase == TO_ACT:
            leaving = mode.before_turn() or _act(mode)
        else:
            leaving = _pass(mode, None) if game.phase == TO_PASS else _roll(mode)
        if leaving:
            return leaving
    mode.stage.show_outcome(game.position)
    return mode.after_game()


def _act(mode: Mode) -> Next | None:
    stage, game, remark = mode.stage, mode.game, b""
    while True:
        aim = Aim(stage, game.position)
        aim.rest(remark)
        while (answer := aim.choose()) == TIP:
            if tip := mode.tip():
                aim.suggest(*tip)
            else:
                aim.rest()
        if answer == BACK:
            return mode.on_back()
        if not (remark := mode.objection(aim.action, aim.then_pass)):
            break
    before = game.position.copy()
    game.act(aim.action, aim.then_pass)
    stage.show_action(before, aim.action, game.position)
    if aim.then_pass and game.position.outcome == rules.PLAYING:
        return _pass(mode, aim.advised_pass)
    return None


def _pass(mode: Mode, advised: int | None) -> Next | None:
    while not mode.accepts_pass(alien := ask_pass(mode.stage, mode.game.position, advised)):
        if alien is None:
            return mode.on_back()
    mode.game.decide_pass(alien)
    return None


def _roll(mode: Mode) -> Next | None:
    stage, game = mode.stage, mode.game
    acted, roll = game.position.copy(), mode.roll()
    stage.show_roll(acted, roll)
    endings = odds.endings(acted) if roll == rules.ALL else []
    order: list[int] | None = []
    if len(endings) > 1:
        asks = stage.console.settings[setting("order")]
        order = ask_order(stage, acted, endings) if asks else endings[0][0]
    if order is None:
        return mode.on_back()
    game.wake(order, roll)
    stage.show_steps(acted, game.position)
    return None
