"""Choosing an action: one press aims and shows the risk, and a second one goes."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import loading
from fuss_firmware.built import BRIEF, glyphs, tile
from fuss_firmware.buttons import (
    ANY_BUTTON,
    DIRECTIONS,
    INFO,
    JUMP,
    LEFT,
    LOOK,
    PASS,
    TIP,
    A,
    B,
    X,
    Y,
    step_of,
)
from fuss_firmware.layout import NOTHING
from fuss_firmware.play import jumps
from fuss_firmware.play.marks import Marks
from fuss_firmware.ui.style import ALERT, DIM, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fuss_firmware.play.mode import Mode

GO = -1
REMARK_MS = 1500  # how long a remark stands in place of a question


def prompts() -> Any:
    return loading.extra("fuss_firmware.extras.prompts")


class Aim:
    """After `choose`, holds the `action`, whether a pass is to follow, and the one to offer."""

    def __init__(self, mode: Mode) -> None:
        stage, position = self._stage, self._position = mode.stage, mode.game.position
        self._mode, self._here = mode, position.players[position.mover]
        legal = position.legal_actions()
        self._jumps = [action for action in legal if action & rules.KIND == rules.JUMP]
        self._jumps.sort(key=lambda jump: stage.file.centre(jump & rules.SPACE))
        self._can_alarm = rules.ALARM + self._here in legal
        self._can_pass = position.can_pass()
        self._marks, self._jump_labels = Marks(stage), Marks(stage)
        self._is_safe = self._is_fatal = self._is_tip = self._is_remarking = False
        self.action = NOTHING
        self.then_pass = False
        self.passed: int | None = None

    def choose(self) -> int:
        """Let the player aim, until they GO, or with nothing aimed ask for a TIP or press B."""
        console = self._stage.console
        while True:
            patience = REMARK_MS if self._is_remarking else 0
            button = console.press(ANY_BUTTON, self._usable(), eager=True, patience_ms=patience)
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
                self.rest()
            elif button == A:
                self._aim_alarm()
            elif button > LEFT or self._picks_house():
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
            info = loading.extra("fuss_firmware.extras.info")
            info.show_info(stage, self._position, self._hints())
        else:
            if command == PASS:
                self.then_pass, self._is_tip = not self.then_pass, False
                self._jump_labels.hide()  # a pass changes every risk
            else:
                stage.sees_ahead = not stage.sees_ahead
            if self.action == NOTHING:
                self.rest()
            else:
                self._show()

    def commands_without_a_button(self) -> list[int]:
        has = self._stage.console.buttons.has
        wanted = (
            (JUMP, self._jumps and not has(X)),
            (PASS, self._can_pass and not has(X)),
            (TIP, not has(Y)),
            (LOOK, not has(Y)),
            (INFO, BRIEF and not has(INFO)),
        )
        return [command for command, is_wanted in wanted if is_wanted]

    def suggest(self, action: int, passed: int | None, reason: bytes, target: int | None) -> None:
        self.action, self.passed, self.then_pass = action, passed, passed is not None
        self._is_tip = True
        self._show(reason)
        if target is not None:
            self._marks.star(target)

    def rest(self, remark: bytes = b"") -> None:
        """Aim at nothing."""
        stage = self._stage
        self._drop_tip()
        self.action, self._is_remarking = NOTHING, False
        self._jump_labels.hide()
        stage.view.show_ghosts()
        stage.view.point_at(self._here, tile("cursors.turn") + self._position.mover)
        self._mode.show_turn(self._hints())
        if remark or self.then_pass:
            stage.hud.status(remark or stage.say("play.will_pass"), DIM)

    def _refuse(self, reason: bytes) -> None:
        """Say why not, and keep the aim."""
        if self.action == NOTHING:
            self.rest(reason)
        else:
            self._stage.hud.status(reason, DIM)
            self._is_remarking = True

    def _says_go(self, button: int) -> bool:
        if self.action == NOTHING or button > LEFT:
            return self.action != NOTHING and button == A
        return self.action == rules.MOVE + self._stage.file.exit(self._here, button)

    def _may_go(self, button: int) -> bool:
        """A risk must have been on the screen for a moment, and a certain capture asks again."""
        stage = self._stage
        if self._is_fatal:
            if loading.extra("fuss_firmware.extras.sure").is_sure(stage, button):
                return True
            self.rest()
            return False
        return self._is_safe or stage.console.press_came_after_a_look()

    def _press_x(self) -> None:
        """It aims a jump. But once one of two players has aimed, it stands for a pass."""
        say, position = self._stage.say, self._position
        if not self._x_means_pass():
            could_jump = position.level(self._here) >= rules.AWAKE_LEVEL
            if self._can_pass and not could_jump:
                self._refuse(say("play.aim_first"))
            else:
                self._aim_jump(X)
        elif self._can_pass:
            self.command(PASS)
        else:
            self._refuse(say("play.last_alien" if position.panic else "play.no_token"))

    def _x_means_pass(self) -> bool:
        return self.action != NOTHING and len(self._position.players) == 2

    def _aim_move(self, direction: int) -> bool:
        """True if it is safe."""
        space = self._stage.file.exit(self._here, direction)
        if space == NOTHING:
            self.rest(self._stage.say("play.no_street"))
            self._marks.show_keys(self._here)
            return False
        self._aim(rules.MOVE + space)
        return self._is_safe

    def _aim_alarm(self) -> None:
        if self._can_alarm:
            self._aim(rules.ALARM + self._here)
        else:
            at_house = self._here < len(self._position.levels)
            self.rest(self._stage.say("play.top_alarm" if at_house else "play.no_house"))

    def _aim_jump(self, button: int) -> None:
        """At first the nearest house. Then a direction picks one, and X or the knob the next."""
        if not self._jumps:
            self._refuse(self._stage.say("play.no_jump"))
            return
        centre = self._stage.file.centre
        houses = [centre(jump & rules.SPACE) for jump in self._jumps]
        if self.action not in self._jumps:
            at = jumps.nearest(houses, centre(self._here))
        elif button <= LEFT:
            at = jumps.toward(houses, self._jumps.index(self.action), button)
        else:
            at = (self._jumps.index(self.action) + (step_of(button) or 1)) % len(houses)
        self._aim(self._jumps[at])

    def _picks_house(self) -> bool:
        return self.action in self._jumps and len(self._jumps) > 1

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
            is_advised = self._is_tip and action == self.action
            passed = (
                self.passed if is_advised else prompts().safest_pass(self._position.after(action))
            )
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
        stage.view.show_ghosts(acted if stage.sees_ahead else None)
        if not BRIEF:  # the hints have a line of their own, which can follow
            stage.hud.status(text, ink)
            console.refresh()
        stage.hud.status(text, ink, self._hints())
        console.show_for_a_look()
        if not self._picks_house():
            self._jump_labels.hide()
        elif not self._jump_labels.is_shown():
            self._label_jumps()

    def _label_jumps(self) -> None:
        for jump in self._jumps:
            text, ink = glyphs("✚"), PLAIN
            if self._mode.shows_risk():
                acted = self._with_best_pass(jump)[0]
                fatal = len(odds.fatal_faces(acted))
                text, ink = b"%d/%d" % (fatal, len(acted.faces())), ALERT if fatal else PLAIN
            self._jump_labels.label(jump & rules.SPACE, text, ink)

    def _hints(self) -> list[bytes]:
        say, has = self._stage.say, self._stage.console.buttons.has
        if self.action != NOTHING:
            wanted = (
                (say("hint.go"), True),
                (say("hint.target"), self._picks_house()),
                (
                    say("hint.drop_pass" if self.then_pass else "hint.pass"),
                    self._can_pass and has(X),
                ),
                (say("hint.look"), has(Y)),
                (say("hint.cancel"), True),
            )
        else:
            wanted = (
                (say("hint.alarm"), self._can_alarm),
                (say("hint.jump"), bool(self._jumps) and has(X)),
                (say("hint.tip"), has(Y)),
                (say("hint.menu" if has(X) else "hint.more_actions"), True),
                (say("hint.move"), True),
            )
        return [hint for hint, is_wanted in wanted if is_wanted]

    def _usable(self) -> list[int]:
        """The keys that glow."""
        aimed, exit_of, usable = self.action != NOTHING, self._stage.file.exit, [B, Y, INFO]
        for way in DIRECTIONS:
            if self._picks_house() or exit_of(self._here, way) != NOTHING:
                usable.append(way)
        if self._can_alarm or aimed:
            usable.append(A)
        if self._can_pass if self._x_means_pass() else self._jumps:
            usable.append(X)
        return usable
