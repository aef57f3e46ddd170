"""The game in the save: stored at every step, with the coach at hand and a score at its end."""

from __future__ import annotations

from fuss_engine import coach_reasons, rules
from fuss_firmware import layout, loading
from fuss_firmware.built import glyphs, go, setting, text, texts
from fuss_firmware.buttons import A, B
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.saves.waiting_game import open_waiting_game
from fuss_firmware.ui.style import ALERT, DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_engine import coach_tips
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console
    from fuss_firmware.play.mode import Tip
    from fuss_firmware.saves.game import Game

_MISTAKE, _REVIEW = "fuss_firmware.extras.mistake", "fuss_firmware.extras.review"


def show(console: Console) -> Next:
    file, game = open_waiting_game(console)
    if game.is_over():
        return go("ending")
    return turns.play(StoredGame(Stage(console, file, game.position), game))


class StoredGame(Mode):
    def __init__(self, stage: Stage, game: Game) -> None:
        super().__init__(stage, game)
        self._tip: coach_tips.Tip | None = None  # of this turn
        self._followed: list[coach_tips.Tip | None] = [None, None]  # by each player, last turn

    def before_turn(self) -> Next | None:
        game, tip, self._tip = self.game, self._tip, None
        if game.before:
            self._followed[game.before.mover] = tip if tip and tip[0] == game.action else None
        self.stage.hud.goal = self._outlook()
        return go("game") if self.stage.console.store.needs_restart() else None

    def name_action(self, action: int) -> bytes:
        acted = self.game.position.after(action)
        if acted.outcome == rules.WON:
            return self.stage.say("play.game_ends") % acted.score()
        return self.stage.name_action(action)

    def tip(self) -> Tip | None:
        stage, game, console = self.stage, self.game, self.stage.console
        self._think()
        if console.settings[setting("tips")]:
            coach = loading.extra("fuss_engine.coach_hunter").Hunter
        else:
            coach = loading.extra("fuss_engine.coach").Coach
        followed = self._followed[game.position.mover]
        self._tip = loading.load("fuss_engine.coach_tips").tip(
            coach, game.position, game.turns, lambda: console.buttons.poll() is None, followed
        )
        if self._tip is None:
            return None
        game.take_hint()
        action, passed, reason, target = self._tip
        if reason == coach_reasons.WINS:
            return action, passed, b"", None
        words = stage.say(texts("reason", coach_reasons)[reason])
        return action, passed, words, target if reason == coach_reasons.HEADS_FOR_HOUSE else None

    def menu(self) -> Sequence[tuple[int, Next]]:
        return (
            (text("pause.settings"), go("settings", True)),
            (text("pause.how_to_play"), go("how_to_play", True)),
            (text("pause.leave"), go("title")),
        )

    def after_game(self) -> Next:
        stage, game, say = self.stage, self.game, self.stage.say
        if game.position.capture and game.past:
            stage.console.load_when_idle(loading.FOR_ENDING)
            stage.hud.status(say("review.offer"), ALERT, [say("hint.why"), say("hint.skip")])
            if stage.console.press((A, B)) == A:
                self._think()
                if worst := loading.extra(_MISTAKE).worst_turn(stage.console, game):
                    return loading.extra(_REVIEW).review(stage, game, worst)  # type: ignore[no-any-return]
        return go("ending")

    def _think(self) -> None:
        """The coach goes too deep into the stack to keep the lights and the sound going."""
        self.stage.console.sound.stop()
        self.stage.hud.status(self.stage.say("play.thinking"), DIM)
        self.stage.console.refresh()

    def _outlook(self) -> bytes:
        """What the game scores if every sleeping house is just woken, and the next medal."""
        say, score = self.stage.say, rules.WIN_BONUS
        if self.game.practice:
            return say("play.practice")
        for level in self.game.position.levels:
            score += max(level, rules.AWAKE_LEVEL)
        for medal, least in enumerate(self.stage.file.medals, layout.BRONZE):
            name = say(texts("medal", layout)[medal])
            if least > score:
                return glyphs("✓%d %s+%d") % (score, name, least - score)
        return glyphs("✓%d %s") % (score, name)
