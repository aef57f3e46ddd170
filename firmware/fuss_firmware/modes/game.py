"""The game in the save: stored at every step, with the coach at hand and a score at its end."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, WEB, text_id, text_ids
from fuss_firmware.buttons import RIGHT, A, B
from fuss_firmware.game.saved import is_finished, open_waiting_game
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import AGAIN, go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_engine.coach.tips import Advice
    from fuss_firmware.game.state import Game
    from fuss_firmware.play.mode import Tip
    from fuss_firmware.play.race import Race
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

if WEB:
    from fuss_firmware.web import tonight

_CONFIRM: Final = "fuss_firmware.play.prompts.confirm"
_LAST_GAME: Final = "fuss_firmware.game.last_game"
_RACE: Final = "fuss_firmware.play.race"
_TIP: Final = "fuss_firmware.play.prompts.tip"


def show(console: Console, to_review: bool = False) -> Route:
    """`to_review` comes from an old save's resume point."""
    if to_review:
        return go("review")
    if is_finished(console.store.contents):
        return go("ending")
    file, game = open_waiting_game(console)
    if game.is_over():
        return go("ending")
    return turns.play(StoredGame(Stage(console, file, game.position), game))


class StoredGame(Mode):
    def __init__(self, stage: Stage, game: Game) -> None:
        super().__init__(stage, game)
        self._advice: Advice | None = None  # of this turn
        self._followed: list[Advice | None] = [None, None]  # by each player, last turn
        self._race: Race | None = None
        if game.position.house_rules.dawn:
            self._race = memory.load(_RACE).Race(stage, game)

    def before_turn(self) -> Route | None:
        game, advice = self.game, self._advice
        self._advice = None
        if WEB:
            tonight.update_first_try(game)
        if game.before:
            was_taken = advice and advice[0] == game.action
            self._followed[game.before.mover] = advice if was_taken else None
        self.stage.hud.goal = self._medal_goal()
        if self.stage.console.store.needs_restart():
            return go("game")
        answer = self._race.before_turn() if self._race else B
        if answer == A:
            return self._review(asks_first=False)
        return go("initials", AGAIN) if answer == RIGHT else None

    def show_turn(self, hints: Sequence[bytes]) -> None:
        """The goal is news once the hunt for points has begun, as in a race it has from the start.

        A screen with one line must keep to the team.
        """
        hud, position = self.stage.hud, self.game.position
        is_hunting = max(position.levels) > rules.AWAKE_LEVEL
        is_news = (is_hunting or self.game.practice) and not (TINY and len(position.players) == 2)
        news = [hud.goal] if is_news or (self._race and not TINY) else []
        omen = self._race.news() if self._race else b""
        hud.show_turn(position, hints, [omen] if omen else news)

    def tip(self) -> Tip | None:
        stage, game = self.stage, self.game
        if not (game.hinted or game.practice or _confirm_first_tip(stage)):
            return None
        stage.show_thinking()
        if self._race:
            memory.make_way_for_racer()
            tips = memory.load(_TIP)
        else:
            tips = memory.load_in_play(_TIP, memory.FREE_FOR_COACH)
        self._advice = tips.ask_coach(stage.console, game, self._followed[game.position.mover])
        if self._advice is None:
            return None
        game.take_hint()
        tip: Tip = tips.in_words(self._advice)
        return tip

    def menu(self) -> Sequence[tuple[int, Route]]:
        again = ((text_id("pause.again"), go("initials", AGAIN)),) if self._race else ()
        return again + (
            (text_id("pause.settings"), go("settings", True)),
            (text_id("pause.how_to_play"), go("how_to_play", True)),
            (text_id("pause.save_and_leave"), go("title")),
        )

    def before_outcome(self) -> None:
        if WEB:
            tonight.update_first_try(self.game)
        memory.load_in_play(_LAST_GAME).store_result(self.stage.console.store, self.game)

    def after_game(self) -> Route:
        if self.game.position.outcome == rules.WON or not self.game.past:
            return go("ending")
        return self._review(asks_first=True)

    def _review(self, asks_first: bool) -> Route:
        self.stage.console.stage = self.stage
        return go("review", asks_first)

    def _medal_goal(self) -> bytes:
        """The medal that waking every house would only just earn, or else the way to the next."""
        levels = self.game.position.levels
        if self.game.practice:
            return translate("play.practice")
        if self.game.position.house_rules.resting and not self.stage.file.house_rules:
            return translate("play.gentle")
        assured = rules.WIN_BONUS + sum([max(level, rules.AWAKE_LEVEL) for level in levels])
        for metal, least in enumerate(self.stage.file.medals):
            if least > assured:
                extra = translate(text_ids("extra_for", "bronze silver gold")[metal])
                return extra % (least - assured)
            if least == assured:
                break
        return translate(text_ids("win_earns", "bronze silver gold")[metal])


def _confirm_first_tip(stage: Stage) -> bool:
    stage.console.load_when_idle(memory.COACH)
    accepts = memory.load_in_play(_CONFIRM, memory.FREE_FOR_COACH).confirm_first_tip(stage)
    stage.console.load_when_idle("")
    memory.keep_only(memory.PLAY, memory.AIMING, memory.COACH)
    return bool(accepts)
