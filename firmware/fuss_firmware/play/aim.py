"""The action that a player has in mind, and what the screen shows of it."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, glyphs, tile
from fuss_firmware.buttons import X
from fuss_firmware.play.marks import Marks
from fuss_firmware.play.options import Options
from fuss_firmware.runtime import memory
from fuss_firmware.ui.style import ALERT, DIM, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.mode import Mode


class Aim:
    """Holds the `action`, whether a pass is to follow, and the one to offer."""

    def __init__(self, mode: Mode, then_pass: bool) -> None:
        self._mode = mode
        self._stage = stage = mode.stage
        self.position = mode.game.position
        self.options = Options(stage, self.position)
        self.marks, self.jump_labels = Marks(stage), Marks(stage)
        self.is_safe = self.is_fatal = self._is_tip = self.is_remarking = False
        self.action = NOTHING
        self.then_pass = then_pass
        self.passed: int | None = None

    def set(self, action: int) -> None:
        if action != self.action:  # a press that does not move the aim keeps the tip
            self._drop_tip()
        self.action = action
        self.show()

    def toggle_pass(self) -> None:
        self.then_pass, self._is_tip = not self.then_pass, False
        self.jump_labels.hide()  # a pass changes every risk

    def suggest(self, action: int, passed: int | None, reason: bytes, target: int | None) -> None:
        self.action, self.passed, self.then_pass = action, passed, passed is not None
        self._is_tip = True
        self.show(reason)
        if target is not None:
            self.marks.star(target)

    def clear(self, remark: bytes = b"") -> None:
        """Aim at nothing. A pass goes with its aim, unless it was planned first, in the menu."""
        stage = self._stage
        self._drop_tip()
        self.then_pass = self.then_pass and not stage.console.buttons.has(X)
        self.action, self.is_remarking = NOTHING, False
        self.jump_labels.hide()
        stage.view.show_arrows()
        stage.view.point_at(self.options.here, tile("cursors.turn") + self.position.mover)
        self._mode.show_turn(self.hints())
        if remark:
            stage.hud.status(remark, DIM)
        elif self.then_pass:
            stage.hud.status(translate("play.will_pass"), GOOD)

    def refuse(self, reason: bytes) -> None:
        """Say why not, and keep the aim."""
        if self.action == NOTHING:
            self.clear(reason)
        else:
            self._stage.hud.status(reason, DIM)
            self.is_remarking = True

    def _drop_tip(self) -> None:
        """The coach's pass was meant for the coach's action."""
        if self._is_tip:
            self.then_pass = self._is_tip = False

    def _with_best_pass(self, action: int) -> tuple[rules.Position, int | None]:
        """The position after an action, and after the pass that would be offered for it."""
        passed = None
        if self.then_pass and self.position.after(action).outcome == rules.PLAYING:
            if self._is_tip:
                passed = self.passed
            else:
                passing = memory.load_in_play("fuss_firmware.play.prompts.passing")
                passed = passing.safest_pass(self.position.after(action))
        return self.position.after(action, passed), passed

    def show(self, reason: bytes = b"") -> None:
        stage, console, space = self._stage, self._stage.console, self.action & rules.SPACE
        self.is_remarking = False
        stage.point_at(space)
        console.refresh()  # the cursor answers the press before the odds are known
        acted, self.passed = self._with_best_pass(self.action)
        fatal = odds.fatal_faces(acted)
        self.is_safe, self.is_fatal = not fatal, acted.outcome == rules.CAUGHT
        shown = fatal if self._mode.shows_risk() else None
        lead = reason or stage.name_action(self.action)
        text = stage.describe(lead, acted, shown, self.then_pass, self.passed)
        ink = ALERT if shown else GOOD
        stage.point_at(space, bool(shown))
        stage.view.show_arrows(acted if stage.shows_arrows else None)
        if not TINY:  # the hints have a line of their own, which can follow
            stage.hud.status(text, ink)
            console.refresh()
        stage.hud.status(text, ink, self.hints())
        console.show_for_a_look()
        if self._is_tip or not self.options.picks_house(self.action):  # a tip shows one action
            self.jump_labels.hide()
        elif not self.jump_labels.is_shown():
            self._label_jumps()

    def _label_jumps(self) -> None:
        for jump in self.options.jumps:
            text, ink = glyphs("✚"), PLAIN
            if self._mode.shows_risk():
                acted = self._with_best_pass(jump)[0]
                fatal = len(odds.fatal_faces(acted))
                text, ink = b"%d/%d" % (fatal, len(acted.faces())), ALERT if fatal else PLAIN
            self.jump_labels.label(jump & rules.SPACE, text, ink)

    def hints(self) -> list[bytes]:
        return self.options.hints(self.action, self.then_pass)
