"""Choosing an action: one press aims and shows the risk, and a second one goes."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, glyphs, tile
from fuss_firmware.buttons import (
    ANY_BUTTON,
    GO,
    INFO,
    JUMP,
    LEFT,
    LOOK,
    NO_PASS,
    PASS,
    TIP,
    A,
    B,
    X,
    Y,
)
from fuss_firmware.play.hud import REMARK_MS
from fuss_firmware.play.marks import Marks
from fuss_firmware.play.options import Options
from fuss_firmware.runtime import memory
from fuss_firmware.ui.style import ALERT, DIM, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.mode import Mode


class Aim:
    """After `choose`, holds the `action`, whether a pass is to follow, and the one to offer."""

    def __init__(self, mode: Mode, then_pass: bool) -> None:
        self._mode = mode
        self._stage = stage = mode.stage
        self._position = mode.game.position
        self.options = Options(stage, self._position)
        self._marks, self._jump_labels = Marks(stage), Marks(stage)
        self._is_safe = self._is_fatal = self._is_tip = self._is_remarking = False
        self.action = NOTHING
        self.then_pass = then_pass
        self.passed: int | None = None

    def choose(self) -> int:
        """Let the player aim, until they GO, or with nothing aimed ask for a TIP or press B."""
        console = self._stage.console
        while True:
            timeout = REMARK_MS if self._is_remarking else 0
            keys = self.options.keys_to_light(self.action)
            button = console.wait_for_press(
                ANY_BUTTON, keys, takes_early_press=True, timeout_ms=timeout
            )
            self._marks.hide()
            if self.action == NOTHING and button in (B, Y):
                return B if button == B else TIP
            if button == NOTHING:
                self._show()
            elif self._says_go(button):
                if self._may_go(button):
                    break
            elif button == X:
                self._press_x()
            elif button in (Y, INFO):
                self.command(LOOK if button == Y else INFO)
            elif button == B:
                self.clear()
            elif button == A:
                self._aim_alarm()
            elif button > LEFT or self.options.picks_house(self.action):
                self._aim_jump(button)
            elif self._aim_move(button) and self._mode.goes_at_once():
                break
        self._jump_labels.hide()
        return GO

    def command(self, command: int) -> None:
        """What X, Y and the info key do. A device without them has these in its pause menu."""
        stage = self._stage
        if command == JUMP:
            self._aim_jump(X)
        elif command == INFO:
            info = memory.load_in_play("fuss_firmware.play.prompts.info")
            info.show_info(stage, self._position, self._hints())
        else:
            if command in (PASS, NO_PASS):
                self.then_pass, self._is_tip = not self.then_pass, False
                self._jump_labels.hide()  # a pass changes every risk
            else:
                stage.shows_arrows = not stage.shows_arrows
            if self.action == NOTHING:
                self.clear()
            else:
                self._show()

    def suggest(self, action: int, passed: int | None, reason: bytes, target: int | None) -> None:
        self.action, self.passed, self.then_pass = action, passed, passed is not None
        self._is_tip = True
        self._show(reason)
        if target is not None:
            self._marks.star(target)

    def clear(self, remark: bytes = b"") -> None:
        """Aim at nothing. A pass goes with its aim, unless it was planned first, in the menu."""
        stage = self._stage
        self._drop_tip()
        self.then_pass = self.then_pass and not stage.console.buttons.has(X)
        self.action, self._is_remarking = NOTHING, False
        self._jump_labels.hide()
        stage.view.show_arrows()
        stage.view.point_at(self.options.here, tile("cursors.turn") + self._position.mover)
        self._mode.show_turn(self._hints())
        if remark:
            stage.hud.status(remark, DIM)
        elif self.then_pass:
            stage.hud.status(translate("play.will_pass"), GOOD)

    def _refuse(self, reason: bytes) -> None:
        """Say why not, and keep the aim."""
        if self.action == NOTHING:
            self.clear(reason)
        else:
            self._stage.hud.status(reason, DIM)
            self._is_remarking = True

    def _says_go(self, button: int) -> bool:
        if self.action == NOTHING:
            return False
        if button > LEFT:
            return button == A
        return self.action == rules.MOVE + self._stage.file.exit(self.options.here, button)

    def _may_go(self, button: int) -> bool:
        """A risk must have been on the screen for a moment, and a certain capture asks again."""
        stage = self._stage
        if self._is_fatal:
            confirm = memory.load_in_play("fuss_firmware.play.prompts.confirm")
            if confirm.confirm_capture(stage, button):
                return True
            self.clear()
            return False
        return self._is_safe or stage.console.press_came_after_a_look()

    def _press_x(self) -> None:
        position, options = self._position, self.options
        if options.x_means_pass(self.action):
            if options.can_pass:
                self.command(PASS)
            else:
                self._refuse(translate("play.last_alien" if position.panic else "play.no_token"))
        elif options.can_pass and position.level(options.here) < rules.AWAKE_LEVEL:
            self._refuse(translate("play.aim_first"))  # nobody would try to jump from here
        else:
            self._aim_jump(X)

    def _aim_move(self, direction: int) -> bool:
        """True if it is safe."""
        space = self._stage.file.exit(self.options.here, direction)
        if space == NOTHING:
            self.clear(translate("play.no_street"))
            self._marks.show_keys(self.options.here)
            return False
        self._aim(rules.MOVE + space)
        return self._is_safe

    def _aim_alarm(self) -> None:
        if self.options.can_alarm:
            self._aim(rules.ALARM + self.options.here)
        else:
            at_house = self.options.here < len(self._position.levels)
            self.clear(translate("play.top_alarm" if at_house else "play.no_house"))

    def _aim_jump(self, button: int) -> None:
        options = self.options
        if options.jumps:
            from fuss_firmware.play.jumps import next_jump

            self._aim(next_jump(self._stage.file, options.here, options.jumps, self.action, button))
        else:
            self._refuse(translate("play.no_jump"))

    def _drop_tip(self) -> None:
        """The coach's pass was meant for the coach's action."""
        if self._is_tip:
            self.then_pass = self._is_tip = False
            self._jump_labels.hide()

    def _aim(self, action: int) -> None:
        self._drop_tip()
        self.action = action
        self._show()

    def _with_best_pass(self, action: int) -> tuple[rules.Position, int | None]:
        """The position after an action, and after the pass that would be offered for it."""
        passed = None
        if self.then_pass and self._position.after(action).outcome == rules.PLAYING:
            if self._is_tip and action == self.action:
                passed = self.passed
            else:
                passing = memory.load_in_play("fuss_firmware.play.prompts.passing")
                passed = passing.safest_pass(self._position.after(action))
        return self._position.after(action, passed), passed

    def _show(self, reason: bytes = b"") -> None:
        stage, console, space = self._stage, self._stage.console, self.action & rules.SPACE
        self._is_remarking = False
        stage.point_at(space)
        console.refresh()  # the cursor answers the press before the odds are known
        acted, self.passed = self._with_best_pass(self.action)
        fatal = odds.fatal_faces(acted)
        self._is_safe, self._is_fatal = not fatal, acted.outcome == rules.CAUGHT
        shown = fatal if self._mode.shows_risk() else None
        lead = reason or stage.name_action(self.action)
        text = stage.describe(lead, acted, shown, self.then_pass, self.passed)
        ink = ALERT if shown else GOOD
        stage.point_at(space, bool(shown))
        stage.view.show_arrows(acted if stage.shows_arrows else None)
        if not TINY:  # the hints have a line of their own, which can follow
            stage.hud.status(text, ink)
            console.refresh()
        stage.hud.status(text, ink, self._hints())
        console.show_for_a_look()
        if not self.options.picks_house(self.action):
            self._jump_labels.hide()
        elif not self._jump_labels.is_shown():
            self._label_jumps()

    def _label_jumps(self) -> None:
        for jump in self.options.jumps:
            text, ink = glyphs("✚"), PLAIN
            if self._mode.shows_risk():
                acted = self._with_best_pass(jump)[0]
                fatal = len(odds.fatal_faces(acted))
                text, ink = b"%d/%d" % (fatal, len(acted.faces())), ALERT if fatal else PLAIN
            self._jump_labels.label(jump & rules.SPACE, text, ink)

    def _hints(self) -> list[bytes]:
        return self.options.hints(self.action, self.then_pass)
