"""The game in the save: stored at every step, with the coach at hand and a score at its end."""

from __future__ import annotations

from fuss_engine import rules
from fuss_engine.coach import reasons
from fuss_firmware.assets import formats
from fuss_firmware.built import BRIEF, go, setting, text, texts
from fuss_firmware.buttons import A, B
from fuss_firmware.game.saved import is_finished, open_waiting_game
from fuss_firmware.game.setup import PRACTICE
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.runtime import memory
from fuss_firmware.saves.log import SNAPSHOT_SIZE
from fuss_firmware.ui.style import ALERT, DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_engine.coach import tips
    from fuss_firmware.built import Next
    from fuss_firmware.game.state import Game
    from fuss_firmware.play.mode import Tip
    from fuss_firmware.runtime.console import Console

_MISTAKE, _REVIEW = "fuss_firmware.play.review.mistake", "fuss_firmware.play.review.lost_game"
_TIPS = "fuss_engine.coach.tips"
_NETWORKS = "fuss_engine.coach.weights.hunter_solo", "fuss_engine.coach.weights.hunter_duo"
_LAST_GAME = "fuss_firmware.game.last_game"


def show(console: Console, to_review: bool = False) -> Next:
    if to_review:
        file, game = memory.load(_LAST_GAME).reopen(console)
        return StoredGame(Stage(console, file, game.position), game).review()
    if is_finished(console.store.contents):
        return go("ending")
    file, game = open_waiting_game(console)
    if game.is_over():
        return go("ending")
    return turns.play(StoredGame(Stage(console, file, game.position), game))


class StoredGame(Mode):
    def __init__(self, stage: Stage, game: Game) -> None:
        super().__init__(stage, game)
        self._tip: tips.Tip | None = None  # of this turn
        self._followed: list[tips.Tip | None] = [None, None]  # by each player, last turn

    def before_turn(self) -> Next | None:
        game, tip, self._tip = self.game, self._tip, None
        if game.before:
            self._followed[game.before.mover] = tip if tip and tip[0] == game.action else None
        self.stage.hud.goal = self._outlook()
        return go("game") if self.stage.console.store.needs_restart() else None

    def show_turn(self, hints: Sequence[bytes]) -> None:
        """The goal is news once the hunt for points has begun. One line must keep to the team."""
        hud, position = self.stage.hud, self.game.position
        is_hunting = max(position.levels) > rules.AWAKE_LEVEL
        is_news = (is_hunting or self.game.practice) and not (BRIEF and len(position.players) == 2)
        hud.show_turn(position, hints, [hud.goal] if is_news else [])

    def tip(self) -> Tip | None:
        stage, game, console = self.stage, self.game, self.stage.console
        is_free = game.hinted or game.practice
        if not (is_free or memory.extra("fuss_firmware.play.prompts.confirm").accepts_mark(stage)):
            return None
        self._think()
        # Those that are hardest to compile come first, while there is most room.
        if console.settings[setting("tips")]:
            memory.extra(_NETWORKS[len(game.position.players) - 1])
            tips, coach = memory.load(_TIPS), memory.load("fuss_engine.coach.hunter").Hunter
        else:
            tips, coach = memory.extra(_TIPS), memory.load("fuss_engine.coach.win_coach").WinCoach
        followed = self._followed[game.position.mover]
        self._tip = tips.tip(
            coach, game.position, game.turns, lambda: console.buttons.poll() is None, followed
        )
        if self._tip is None:
            return None
        game.take_hint()
        action, passed, reason, target = self._tip
        if reason == reasons.WINS:
            return action, passed, b"", None
        words = stage.say(texts("reason", reasons)[reason])
        return action, passed, words, target if reason == reasons.HEADS_FOR_HOUSE else None

    def menu(self) -> Sequence[tuple[int, Next]]:
        return (
            (text("pause.settings"), go("settings", True)),
            (text("pause.how_to_play"), go("how_to_play", True)),
            (text("pause.leave"), go("title")),
        )

    def before_outcome(self) -> None:
        memory.extra(_LAST_GAME).keep(self.stage.console.store, self.game)

    def after_game(self) -> Next:
        stage, say = self.stage, self.stage.say
        if self.game.position.capture and self.game.past:
            stage.console.load_when_idle(memory.FOR_ENDING)
            stage.hud.status(say("play.caught"), ALERT, [say("hint.why"), say("hint.skip")])
            if stage.console.press((A, B)) == A:
                return self.review()
        return go("ending")

    def review(self) -> Next:
        stage, game = self.stage, self.game
        self._think()
        mistake = memory.extra(_MISTAKE).worst_turn(stage.console, game)
        turn = mistake and memory.extra(_REVIEW).review(stage, game, mistake)
        if turn is not None:
            return go("initials", PRACTICE) + tuple(game.past[turn][:SNAPSHOT_SIZE])
        return go("ending") if stage.console.store.contents.snapshot else go("title")

    def _think(self) -> None:
        """The coach goes too deep into the stack to keep the lights and the sound going."""
        stage = self.stage
        stage.console.sound.stop()
        stage.hud.status(stage.say("play.thinking"), DIM, [stage.say("hint.cancel")])
        stage.console.refresh()

    def _outlook(self) -> bytes:
        """The medal that waking every house would only just earn, or else the way to the next."""
        say, levels = self.stage.say, self.game.position.levels
        if self.game.practice:
            return say("play.practice")
        assured = rules.WIN_BONUS + sum([max(level, rules.AWAKE_LEVEL) for level in levels])
        for medal, least in enumerate(self.stage.file.medals, formats.BRONZE):
            if least > assured:
                return say(texts("extra_for", formats)[medal]) % (least - assured)
            if least == assured:
                break
        return say(texts("win_earns", formats)[medal])
