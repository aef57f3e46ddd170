"""The course of a game on the play screen, turn by turn."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.play.aim import BACK, TIP, Aim
from fuss_firmware.play.prompts import ask_order, ask_pass
from fuss_firmware.play.stage import Stage
from fuss_firmware.saves import settings
from fuss_firmware.saves.game import TO_ACT, TO_PASS
from fuss_firmware.ui.style import DIM
from fuss_firmware.unloading import COACH, unload_screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console
    from fuss_firmware.drive import BoardFile
    from fuss_firmware.saves.game import Game

# Why play stopped: the game is over, or the player chose this in the pause menu.
OVER, TO_SETTINGS, TO_RULES, TO_TITLE = range(4)


def play(console: Console, file: BoardFile, game: Game) -> int:
    stage = Stage(console, file, game.position)
    stage.hud.last_roll = game.rolled
    while game.position.outcome == rules.PLAYING:
        if game.phase == TO_PASS:
            game.decide_pass(ask_pass(stage, game.position, None))
            continue
        went_on = _act(stage, game) if game.phase == TO_ACT else _roll(stage, game)
        if not went_on and (leaving := _pause(stage)):
            return leaving
    stage.show_outcome(game.position)
    if game.position.capture and game.before:
        unload_screens()
        from fuss_firmware.play.review import review

        review(stage, game, game.before)
    return OVER


def _act(stage: Stage, game: Game) -> bool:
    """False if the player asked for the pause menu instead."""
    position = game.position
    aim = Aim(stage, position)
    aim.rest()
    while (answer := aim.choose()) == TIP:
        _ask_coach(stage, game, aim)
    if answer == BACK:
        return False
    before = position.copy()
    game.act(aim.action, aim.then_pass)
    stage.show_action(before, aim.action, position)
    if aim.then_pass and position.outcome == rules.PLAYING:
        game.decide_pass(ask_pass(stage, position, aim.advised_pass))
    return True


def _roll(stage: Stage, game: Game) -> bool:
    acted, roll = game.position.copy(), game.roll()
    stage.show_roll(acted, roll)
    endings = odds.endings(acted) if roll == rules.ALL else []
    order: list[int] | None = []
    if len(endings) > 1:
        asks = stage.console.settings[settings.ASK_ORDER]
        order = ask_order(stage, acted, endings) if asks else endings[0][0]
    if order is None:
        return False
    game.wake(order)
    stage.show_steps(acted, game.position)
    return True


def _ask_coach(stage: Stage, game: Game, aim: Aim) -> None:
    console = stage.console
    stage.hud.status(stage.say("thinking"), DIM)
    console.refresh()
    unload_screens(keep=COACH)
    from fuss_engine.coach import advise

    advice = advise(game.position, game.turns, lambda: console.poll() is None)
    if advice is None:
        aim.rest()
    else:
        game.take_hint()
        action, passed, reason = advice
        aim.suggest(action, passed, stage.say.all("reasons")[reason])


def _pause(stage: Stage) -> int:
    unload_screens()  # the coach and the menus take turns in memory
    from fuss_firmware.play.pause import pause

    return pause(stage)
