"""The game in the save: stored at every step, with the coach at hand and a score at its end."""

from __future__ import annotations

from fuss_firmware.built import go, text, texts
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.saves.waiting_game import open_waiting_game
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Panel
from fuss_firmware.ui.style import DIM, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console
    from fuss_firmware.play.mode import Tip

_PAUSE = (
    (text("pause.play_on"), None),
    (text("pause.settings"), go("settings", True)),
    (text("pause.how_to_play"), go("how_to_play", True)),
    (text("pause.leave"), go("title")),
)


def show(console: Console) -> Next:
    file, game = open_waiting_game(console)
    if game.is_over():
        return go("ending")
    return turns.play(StoredGame(Stage(console, file, game.position), game))


class StoredGame(Mode):
    def before_turn(self) -> Next | None:
        return go("game") if self.stage.console.store.needs_restart() else None

    def tip(self) -> Tip | None:
        stage, game, console = self.stage, self.game, self.stage.console
        stage.hud.status(stage.say("play.thinking"), DIM)
        console.refresh()
        from fuss_engine import coach

        advice = coach.advise(game.position, game.turns, lambda: console.poll() is None)
        if advice is None:
            return None
        game.take_hint()
        action, passed, reason = advice
        return action, passed, stage.say(texts("reason", coach)[reason])

    def on_back(self) -> Next | None:
        say = self.stage.say
        panel = Panel(self.stage.console, self.stage.group, len(_PAUSE) + 2, 18)
        panel.centre(0, say("pause.heading"), GOLD)
        panel.centre(len(_PAUSE) + 1, say("hint.ok") + b" " + say("hint.back"), DIM)
        choice = Menu(panel, [say(label) for label, _ in _PAUSE], row=1).choose()
        leaving = _PAUSE[choice or 0][1]
        if not leaving:
            panel.close()
        return leaving

    def after_game(self) -> Next:
        game = self.game
        if game.position.capture and game.before:
            from fuss_firmware.play.review import review

            review(self.stage, game, game.before)
        return go("ending")
