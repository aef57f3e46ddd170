"""A recorded game that plays itself, in silence, until any button is pressed. It stores nothing."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import drive
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.built import BRIEF, DEMO_GAMES, go
from fuss_firmware.buttons import ANY_BUTTON
from fuss_firmware.game.state import Game
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.ui.style import ALERT, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import BRIEF, Next
    from fuss_firmware.runtime.console import Console

_AIM_MS, _END_MS = 380, 900


class _PressedError(Exception):
    pass


def show(console: Console, number: int) -> Next:
    console.sound.enabled = False
    try:
        turns.play(Demo(console, *DEMO_GAMES[number]))
    except _PressedError:
        return go("title")
    finally:
        console.apply_settings()
    return go("title", False, number + 1)


class _Screening(Stage):
    """A press that would only hurry a game along ends this one."""

    def show_action(self, before: rules.Position, action: int, after: rules.Position) -> None:
        super().show_action(before, action, after)
        _wait(self.console, 0)

    def show_steps(self, before: rules.Position, after: rules.Position) -> None:
        super().show_steps(before, after)
        _wait(self.console, 0)


def _wait(console: Console, ms: int) -> None:
    if console.skipped or (ms and console.press(ANY_BUTTON, patience_ms=ms) != NOTHING):
        raise _PressedError


class Demo(Mode):
    def __init__(self, console: Console, board_id: bytes, actions: bytes, rolls: bytes) -> None:
        file = console.shelf.open(drive.board_path(board_id), console.say.language)
        game = Game(board_id, rules.Position(file.board), 0)
        super().__init__(_Screening(console, file, game.position), game)
        self._actions, self._rolls = actions, rolls

    def choose(self) -> int:
        """It aims as a player would."""
        stage, action = self.stage, self._actions[self.game.turns]
        acted = self.game.position.after(action)
        fatal = odds.fatal_faces(acted)
        stage.point_at(action & rules.SPACE, bool(fatal))
        text = stage.describe(stage.name_action(action), acted, fatal)
        hints = [stage.say("drama.demo"), b"" if BRIEF else stage.say("drama.any_button")]
        stage.hud.status(text, ALERT if fatal else GOOD, hints)
        _wait(stage.console, _AIM_MS)
        return action

    def roll(self) -> int:
        return self._rolls[self.game.turns - 1]

    def asks_order(self) -> bool:
        return False

    def after_game(self) -> Next:
        _wait(self.stage.console, _END_MS)
        return go("title")
