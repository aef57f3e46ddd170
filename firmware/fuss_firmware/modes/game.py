"""The game in the save: stored at every step, with the coach at hand and a score at its end."""

from __future__ import annotations

from fuss_engine import coach  # for its constants, which the build fills in
from fuss_firmware import loading
from fuss_firmware.built import go, text, texts
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.saves.waiting_game import open_waiting_game
from fuss_firmware.ui.style import DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.built import Next
    from fuss_firmware.console import Console
    from fuss_firmware.play.mode import Tip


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
        advise = loading.extra("fuss_engine.coach").advise
        advice = advise(game.position, game.turns, lambda: console.poll() is None)
        if advice is None:
            return None
        game.take_hint()
        action, passed, reason = advice
        return action, passed, stage.say(texts("reason", coach)[reason])

    def menu(self) -> Sequence[tuple[int, Next]]:
        return (
            (text("pause.settings"), go("settings", True)),
            (text("pause.how_to_play"), go("how_to_play", True)),
            (text("pause.leave"), go("title")),
        )

    def after_game(self) -> Next:
        game = self.game
        if game.position.capture and game.before:
            review = loading.extra("fuss_firmware.extras.review").review
            self.stage.console.load_when_idle(("fuss_firmware.menus.page",))
            review(self.stage, game, game.before)
        return go("ending")
