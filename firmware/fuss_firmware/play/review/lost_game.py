"""After a loss: the turn that cost the most, what came of it, the better action, and why."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_engine.coach import reasons
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import text_ids
from fuss_firmware.buttons import A
from fuss_firmware.game.replay import past_turns
from fuss_firmware.play.marks import Marks
from fuss_firmware.play.review.playback import Playback
from fuss_firmware.play.stage import kind_of
from fuss_firmware.runtime.routes import PRACTICE, go
from fuss_firmware.saves.log import split_snapshot
from fuss_firmware.ui.line import icon
from fuss_firmware.ui.style import ALERT, GOLD, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.game.replay import PastTurn
    from fuss_firmware.game.state import Game
    from fuss_firmware.play.review.mistake import Mistake
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.runtime.routes import Route

_WHY: Final = text_ids(
    "why",
    "wakes_house builds_shelter heads_for_house takes_shelter gets_away lures_aliens least_risk"
    " scores",
)
# Per cent. The coach's estimates are no finer or surer.
_LEAST_MISTAKE: Final = 5
_GREATEST_MISTAKE: Final = 99


def show(stage: Stage, game: Game, mistake: Mistake) -> Route | None:
    """Returns the way to another try from the turn that it was about, if the player wants one."""
    console = stage.console
    console.load_when_idle("")
    review = _Review(stage, past_turns(game))
    turn = review.explain(mistake)
    if review.pages.is_skipped or turn is None:
        return None
    stage.hud.status(
        translate("review.try_again"), GOLD, [translate("hint.yes"), translate("hint.no")]
    )
    if console.wait_for_answer() != A:
        return None
    return go("initials", PRACTICE, *split_snapshot(game.past[turn])[0])


class _Review:
    def __init__(self, stage: Stage, turns: list[PastTurn]) -> None:
        self._stage, self._turns = stage, turns
        self.pages = Playback(stage)

    def explain(self, mistake: Mistake) -> int | None:
        """Returns the turn that it was about, which the map is left on, if there is one."""
        fell, worst, (better, passed, reason, target) = mistake
        last, turn = len(self._turns) - 1, self._turns[-1]
        acted = turn.before.after(turn.action, turn.passed)
        was_caught = turn.after.outcome == rules.CAUGHT
        if was_caught and turn.roll == rules.ALL and rules.ALL not in odds.fatal_faces(acted):
            self._show_safe_order(acted)
            self._go_back(last)
            return last
        if fell >= _LEAST_MISTAKE:
            was_certain = self._turns[worst].roll is None  # the action itself was the end
            self._show_harm(worst, fell if was_certain else min(fell, _GREATEST_MISTAKE))
            is_safer = self._show_better(self._turns[worst], better, passed) < 0
            if is_safer or reason != reasons.LEAST_RISK:
                self._give_reason(reason, target)
            return worst
        if not was_caught:
            self.pages.tell(translate("review.lost_earlier"))
            return None
        least, safer, passed = _safest(turn.before)
        if least < _risk(acted):
            self._show_harm(last, 0)
            self._show_better(turn, safer, passed)
            return last
        self.pages.tell(translate("review.no_mistake"))
        self._go_back(0)  # far, to give new rolls room
        return 0

    def _go_back(self, number: int) -> None:
        count = len(self._turns) - number
        words = translate("review.back") % count if count > 1 else translate("review.back_one")
        self.pages.show(self._turns[number].before, words)

    def _show_safe_order(self, acted: rules.Position) -> None:
        stage = self._stage
        stage.show(acted)
        stage.view.show(odds.endings(acted)[0][1])
        self.pages.tell(translate("review.safer_order"), GOOD)

    def _show_harm(self, number: int, fell: int) -> None:
        """From that turn to the last, as it was played, and then back again."""
        pages = self.pages
        self._go_back(number)
        for at in range(number, len(self._turns)):
            turn = self._turns[at]
            before, action, passed = turn.before, turn.action, turn.passed
            is_risky = _risk(before.after(action, passed)) > 0
            if at > number and is_risky and _safest(before)[0]:
                pages.show(before, translate("review.trapped"), ALERT)
            if at == number or is_risky:
                words = translate(text_ids("taken", "move jump alarm")[kind_of(action)])
                pages.point_out(words, before, action, passed, is_risky)
            if at == number and fell:
                pages.tell(translate("review.fell") % fell, ALERT)
                pages.tell(translate("review.watch"))
            pages.play_turn(before, action, passed, turn.roll, turn.after)
        if not self._turns[-1].after.capture:
            pages.show(self._turns[-1].after, translate("play.too_late"), ALERT)
        self._go_back(number)

    def _show_better(self, turn: PastTurn, action: int, passed: int | None) -> int:
        """Returns how much riskier it is. Between two safe actions, the risk explains nothing."""
        before = turn.before
        risk = _risk(before.after(action, passed))
        taken = _risk(before.after(turn.action, turn.passed))
        words = translate(text_ids("better", "move jump alarm")[kind_of(action)])
        self.pages.point_out(words, before, action, passed, risk + taken > 0)
        if passed is not None:
            self.pages.tell(translate("review.with_pass") % icon(passed), GOOD)
        elif turn.passed is not None:
            self.pages.tell(translate("review.without_pass"), GOOD)
        if risk and risk >= taken:
            self.pages.tell(
                translate("review.worth_the_risk" if risk > taken else "review.as_risky"), GOOD
            )
        return risk - taken

    def _give_reason(self, reason: int, target: int | None) -> None:
        marks = Marks(self._stage)
        if reason != reasons.WINS and not self.pages.is_skipped:
            if reason == reasons.HEADS_FOR_HOUSE and target is not None:
                marks.star(target)
            self.pages.tell(translate(_WHY[reason - reasons.WAKES_HOUSE]), GOOD)
            marks.hide()


def _safest(before: rules.Position) -> tuple[int, int, int | None]:
    """The least risk, with its action and pass. Of equals, one with no pass."""
    ranked = []
    for action in before.legal_actions():
        ranked.append((_risk(before.after(action)), -1, action))
        if before.can_pass() and before.after(action).outcome == rules.PLAYING:
            for alien in before.chasers(before.mover):
                ranked.append((_risk(before.after(action, alien)), alien, action))
    least, alien, action = min(ranked)
    return least, action, None if alien < 0 else alien


def _risk(acted: rules.Position) -> int:
    """In parts of 420, which every size of deck divides."""
    return 420 * len(odds.fatal_faces(acted)) // len(acted.faces())
