"""Choosing an action: one press aims and shows the risk, and a second one goes."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import loading
from fuss_firmware.built import SMALL, glyphs, setting, tile
from fuss_firmware.buttons import DIRECTIONS, INFO, TURN_BACK, TURN_ON, A, B, X, Y, step_of
from fuss_firmware.layout import NOTHING
from fuss_firmware.ui.style import ALERT, DIM, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

GO, TIP, BACK = range(3)

_BUTTONS = DIRECTIONS + (A, B, X, Y, INFO, TURN_ON, TURN_BACK)


class Aim:
    """After `choose`, holds the `action`, and whether the player wants to pass after it."""

    def __init__(self, stage: Stage, position: Position) -> None:
        self._stage, self._position = stage, position
        self._here = position.players[position.mover]
        legal = position.legal_actions()
        self._jumps = [action for action in legal if action & rules.KIND == rules.JUMP]
        self._jumps.sort(key=lambda jump: stage.file.centre(jump & rules.SPACE))
        self._can_alarm = rules.ALARM + self._here in legal
        self._can_pass = position.can_pass()
        self._is_safe = False
        self.action = NOTHING
        self.then_pass = False
        self.advised_pass: int | None = None

    def choose(self) -> int:
        """Let the player aim, until they GO, ask for a TIP, or go BACK with nothing aimed."""
        while True:
            button = self._stage.console.press(_BUTTONS, glow=self._usable())
            aimed = self.action != NOTHING
            if not aimed and button in (B, Y):
                return BACK if button == B else TIP
            if button == B:
                self.rest()
            elif button == A and aimed:
                return GO
            elif button in (A, X, Y, INFO):
                self._on_letter(button)
            elif self._is_jump() and (len(self._jumps) > 1 or button not in DIRECTIONS):
                self._next_jump(step_of(button))
            elif button not in DIRECTIONS:
                self._next_jump(0)
            elif self._on_direction(button):
                return GO

    def suggest(self, action: int, passed: int | None, reason: bytes) -> None:
        self.advised_pass, self.then_pass = passed, passed is not None
        self._aim(action, reason)

    def _on_direction(self, direction: int) -> bool:
        """True to go."""
        space = self._stage.file.exit(self._here, direction)
        if space == NOTHING:
            self.rest(self._stage.say("play.no_street"))
            return False
        if self.action == rules.MOVE + space:
            return True
        self._aim(rules.MOVE + space)
        return self._is_safe and bool(self._stage.console.settings[setting("one_press")])

    def _on_letter(self, button: int) -> None:
        stage = self._stage
        if button == A and self._can_alarm:
            self._aim(rules.ALARM + self._here)
        elif button == A:
            at_house = self._here < len(self._position.levels)
            self.rest(stage.say("play.top_alarm" if at_house else "play.no_house"))
        elif button == X and self._x_plans_pass():
            self.then_pass = not self.then_pass
            self._redraw()
        elif button == X:
            self._next_jump(1)
        elif button == INFO:
            info = loading.extra("fuss_firmware.extras.info")
            info.show_info(stage, self._position, self._hints())
        else:
            stage.sees_ahead = not stage.sees_ahead
            self._redraw()

    def _is_jump(self) -> bool:
        return self.action in self._jumps

    def _x_plans_pass(self) -> bool:
        return self._can_pass and (self.action != NOTHING or not self._jumps)

    def _next_jump(self, step: int) -> None:
        if not self._jumps:
            self.rest(self._stage.say("play.no_jump"))
        else:
            at = self._jumps.index(self.action) + step if self._is_jump() else 0
            self._aim(self._jumps[at % len(self._jumps)])

    def _redraw(self) -> None:
        if self.action == NOTHING:
            self.rest()
        else:
            self._aim(self.action)

    def rest(self, remark: bytes = b"") -> None:
        """Aim at nothing."""
        stage, position = self._stage, self._position
        self.action = NOTHING
        stage.view.show_ghosts()
        stage.view.point_at(self._here, tile("cursors.turn") + position.mover)
        if remark or self.then_pass:
            stage.hud.status(remark or stage.say("play.will_pass"), DIM, self._hints())
        else:
            stage.hud.show_turn(position, self._hints())

    def _aim(self, action: int, reason: bytes = b"") -> None:
        stage, console = self._stage, self._stage.console
        self.action = action
        acted = self._position.after(action)
        stage.view.point_at(action & rules.SPACE)
        console.refresh()  # the cursor answers the press before the odds are known
        fatal = odds.fatal_faces(acted)
        self._is_safe = not fatal
        text, ink = reason or stage.name_action(action), PLAIN
        if self.then_pass:
            text = glyphs("◆") + text
        if console.settings[setting("show_risk")]:
            text, ink = stage.tell_risk(text, acted, fatal), ALERT if fatal else GOOD
            if fatal:
                stage.view.point_at(action & rules.SPACE, tile("cursors.risky"))
        stage.view.show_ghosts(_next_steps(acted) if stage.sees_ahead else ())
        if not SMALL:  # the hints have a line of their own, which can follow
            stage.hud.status(text, ink)
            console.refresh()
        stage.hud.status(text, ink, self._hints())

    def _hints(self) -> list[bytes]:
        say = self._stage.say
        x_hint = say("hint.drop_pass" if self.then_pass else "hint.pass") * self._x_plans_pass()
        if self.action == NOTHING:
            alarm, jump = say("hint.alarm") * self._can_alarm, say("hint.jump") * bool(self._jumps)
            return [alarm, x_hint or jump, say("hint.tip"), say("hint.menu"), say("hint.move")]
        target = say("hint.target") * (self._is_jump() and len(self._jumps) > 1)
        return [say("hint.go"), target, x_hint, say("hint.look"), say("hint.cancel")]

    def _usable(self) -> list[int]:
        exit_of = self._stage.file.exit
        cycles = self._is_jump() and len(self._jumps) > 1
        usable = [way for way in DIRECTIONS if cycles or exit_of(self._here, way) != NOTHING]
        usable += [A] * (self._can_alarm or self.action != NOTHING)
        return usable + [X] * (self._can_pass or bool(self._jumps)) + [B, Y, INFO]


def _next_steps(acted: Position) -> list[tuple[int, int, int]]:
    """Where each of the mover's chasers would go if it alone were woken."""
    steps = []
    if acted.outcome == rules.PLAYING:
        for alien in acted.chasers(acted.mover):
            origin = acted.aliens[alien]
            stays = origin == acted.players[acted.mover]
            steps.append(
                (alien, origin, origin if stays else acted.fewest_aliens_then_right_hand(origin))
            )
    return steps
