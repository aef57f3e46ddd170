"""Choosing an action: one press aims and shows the risk, and a second one goes."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import loading
from fuss_firmware.built import BRIEF, glyphs, setting, tile
from fuss_firmware.buttons import (
    INFO,
    JUMP,
    LEFT,
    LOOK,
    PASS,
    TIP,
    TURN_BACK,
    UP,
    A,
    B,
    X,
    Y,
    step_of,
)
from fuss_firmware.layout import NOTHING
from fuss_firmware.play.arrows import Arrows
from fuss_firmware.ui.icons import icon
from fuss_firmware.ui.style import ALERT, DIM, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fuss_firmware.play.mode import Mode

GO = -1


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
        self._arrows = Arrows(stage)
        self._is_safe = self._is_fatal = self._is_tip = False
        self.action = NOTHING
        self.then_pass = False
        self.passed: int | None = None

    def choose(self) -> int:
        """Let the player aim, until they GO, or with nothing aimed ask for a TIP or press B."""
        console = self._stage.console
        while True:
            button = console.press(range(TURN_BACK + 1), glow=self._usable(), eager=True)
            self._arrows.hide()
            aimed = self.action != NOTHING
            if not aimed and button in (B, Y):
                return B if button == B else TIP
            if self._says_go(button):
                if self._may_go(button):
                    return GO
            elif button == X:
                self.command(PASS if self._x_plans_pass() else JUMP)
            elif button in (Y, INFO):
                self.command(LOOK if button == Y else INFO)
            elif button == B:
                self.rest()
            elif button == A:
                self._aim_alarm()
            elif button > LEFT or self._cycles():
                self._next_jump(step_of(button))
            elif self._aim_move(button) and console.settings[setting("one_press")]:
                return GO

    def command(self, command: int) -> None:
        """What X, Y and the info key do. A device without them has these in its pause menu."""
        stage = self._stage
        if command == JUMP:
            self._next_jump(1)
        elif command == INFO:
            info = loading.extra("fuss_firmware.extras.info")
            info.show_info(stage, self._position, self._hints())
        else:
            self.then_pass ^= command == PASS
            stage.sees_ahead ^= command == LOOK
            self._is_tip &= command == LOOK
            if self.action == NOTHING:
                self.rest()
            else:
                self._show()

    def commands_without_a_button(self) -> list[int]:
        has = self._stage.console.buttons.has
        commands = [] if has(X) else [JUMP] * bool(self._jumps) + [PASS] * self._can_pass
        return commands + [TIP, LOOK] * (not has(Y)) + [INFO] * (BRIEF and not has(INFO))

    def suggest(self, action: int, passed: int | None, reason: bytes, target: int | None) -> None:
        self.action, self.passed, self.then_pass = action, passed, passed is not None
        self._is_tip = True
        if target is not None:
            self._arrows.mark(target)
        self._show(reason)

    def rest(self, remark: bytes = b"") -> None:
        """Aim at nothing."""
        stage, position = self._stage, self._position
        self._drop_tip()
        self.action = NOTHING
        stage.view.show_ghosts()
        stage.view.point_at(self._here, tile("cursors.turn") + position.mover)
        if remark or self.then_pass:
            stage.hud.status(
                remark or stage.say("play.will_pass"), DIM, () if BRIEF else self._hints()
            )
        else:
            self._mode.show_turn(self._hints())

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

    def _aim_move(self, direction: int) -> bool:
        """True if it is safe."""
        space = self._stage.file.exit(self._here, direction)
        if space == NOTHING:
            self.rest(self._stage.say("play.no_street"))
            self._arrows.show(self._here)
            return False
        self._aim(rules.MOVE + space)
        return self._is_safe

    def _aim_alarm(self) -> None:
        if self._can_alarm:
            self._aim(rules.ALARM + self._here)
        else:
            at_house = self._here < len(self._position.levels)
            self.rest(self._stage.say("play.top_alarm" if at_house else "play.no_house"))

    def _next_jump(self, step: int) -> None:
        if not self._jumps:
            self.rest(self._stage.say("play.no_jump"))
        else:
            at = self._jumps.index(self.action) + step if self.action in self._jumps else 0
            self._aim(self._jumps[at % len(self._jumps)])

    def _cycles(self) -> bool:
        return self.action in self._jumps and len(self._jumps) > 1

    def _x_plans_pass(self) -> bool:
        return self._can_pass and (self.action != NOTHING or not self._jumps)

    def _drop_tip(self) -> None:
        """The coach's pass was meant for the coach's action."""
        self.then_pass &= not self._is_tip
        self._is_tip = False

    def _aim(self, action: int) -> None:
        self._drop_tip()
        self.action = action
        self._show()

    def _show(self, reason: bytes = b"") -> None:
        stage, console, space = self._stage, self._stage.console, self.action & rules.SPACE
        stage.view.point_at(space)
        console.refresh()  # the cursor answers the press before the odds are known
        acted, text, ink = self._position.after(self.action), reason, PLAIN
        text = text or self._mode.name_action(self.action)
        if self.then_pass and acted.outcome == rules.PLAYING:
            if not self._is_tip:
                self.passed = prompts().safest_pass(acted)
            if self.passed is not None:
                acted.hand_over(self.passed)
            text = glyphs("◆") + (b"" if self.passed is None else icon(self.passed)) + text
        fatal = odds.fatal_faces(acted)
        self._is_safe, self._is_fatal = not fatal, acted.outcome == rules.CAUGHT
        if self._mode.shows_risk():
            text, ink = stage.tell_risk(text, acted, fatal), ALERT if fatal else GOOD
            if fatal:
                stage.view.point_at(space, tile("cursors.risky"))
        stage.view.show_ghosts(_next_steps(acted) if stage.sees_ahead else ())
        if not BRIEF:  # the hints have a line of their own, which can follow
            stage.hud.status(text, ink)
            console.refresh()
        stage.hud.status(text, ink, self._hints())
        console.show_for_a_look()

    def _hints(self) -> list[bytes]:
        say, has = self._stage.say, self._stage.console.buttons.has
        x_hint = say("hint.drop_pass" if self.then_pass else "hint.pass") * self._x_plans_pass()
        if self.action != NOTHING:
            hints = [say("hint.go"), say("hint.target") * self._cycles(), x_hint * has(X)]
            return hints + [say("hint.look") * has(Y), say("hint.cancel")]
        x_hint = x_hint or say("hint.jump") * bool(self._jumps)
        hints = [say("hint.alarm") * self._can_alarm, x_hint * has(X), say("hint.tip") * has(Y)]
        return hints + [say("hint.menu" if has(X) else "hint.more_actions"), say("hint.move")]

    def _usable(self) -> list[int]:
        exit_of, ways = self._stage.file.exit, range(UP, LEFT + 1)
        usable = [way for way in ways if self._cycles() or exit_of(self._here, way) != NOTHING]
        usable += [A] * (self._can_alarm or self.action != NOTHING)
        return usable + [X] * (self._can_pass or bool(self._jumps)) + [B, Y, INFO]


def _next_steps(acted: rules.Position) -> list[tuple[int, int, int]]:
    """Where each of the mover's chasers would go if it alone were rolled."""
    steps = []
    if acted.outcome == rules.PLAYING:
        for alien in acted.chasers(acted.mover):
            origin = acted.aliens[alien]
            stays = origin == acted.players[acted.mover]
            steps.append(
                (alien, origin, origin if stays else acted.fewest_aliens_then_right_hand(origin))
            )
    return steps
