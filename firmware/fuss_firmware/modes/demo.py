"""A recorded game that plays itself, in silence, until any button is pressed. It stores nothing."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, table
from fuss_firmware.buttons import ANY_BUTTON
from fuss_firmware.game.state import Game
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.style import ALERT, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_AIM_MS: Final = 380
_END_MS: Final = 900


class _PressedError(Exception):
    pass


def show(console: Console, number: int) -> Route:
    console.sound.enabled = False
    try:
        board_id, actions, rolls = table("demo_games")[number]
        turns.play(Demo(console, bytes(board_id), bytes(actions), bytes(rolls)))
    except _PressedError:
        return go("title")
    finally:
        console.apply_settings()
    return go("title", False, number + 1)


class _DemoStage(Stage):
    """A press that would only hurry a game along ends this one."""

    def show_action(self, before: rules.Position, action: int, after: rules.Position) -> None:
        super().show_action(before, action, after)
        _wait(self.console, 0)

    def show_steps(self, before: rules.Position, after: rules.Position) -> None:
        super().show_steps(before, after)
        _wait(self.console, 0)


def _wait(console: Console, ms: int) -> None:
    if console.skipped or (ms and console.wait_for_press(ANY_BUTTON, timeout_ms=ms) != NOTHING):
        raise _PressedError


class Demo(Mode):
    def __init__(self, console: Console, board_id: bytes, actions: bytes, rolls: bytes) -> None:
        file = console.boards.open(board_id)
        game = Game(board_id, rules.Position(file.board), 0)
        super().__init__(_DemoStage(console, file, game.position), game)
        self._actions, self._rolls = actions, rolls

    def choose(self) -> int:
        """It aims as a player would."""
        stage, action = self.stage, self._actions[self.game.turns]
        acted = self.game.position.after(action)
        fatal = odds.fatal_faces(acted)
        stage.point_at(action & rules.SPACE, bool(fatal))
        text = stage.describe(stage.name_action(action), acted, fatal)
        hints = [translate("drama.demo"), b"" if TINY else translate("drama.any_button")]
        stage.hud.status(text, ALERT if fatal else GOOD, hints)
        _wait(stage.console, _AIM_MS)
        return action

    def roll(self) -> int:
        return self._rolls[self.game.turns - 1]

    def asks_order(self) -> bool:
        return False

    def after_game(self) -> Route:
        _wait(self.stage.console, _END_MS)
        return go("title")
