"""What each button does in a turn: one press aims and shows the risk, and a second one goes."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TOUCH
from fuss_firmware.buttons import ANY_BUTTON, GO, INFO, JUMP, LEFT, LOOK, PASS, TIP, A, B, X, Y
from fuss_firmware.play.aim import Aim
from fuss_firmware.play.hud import REMARK_MS
from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.mode import Mode

if TOUCH:
    from fuss_firmware.touch import spaces
    from fuss_firmware.touch.targets import PICK


class Controls:
    def __init__(self, mode: Mode, then_pass: bool) -> None:
        self._mode, self._stage = mode, mode.stage
        self.aim = Aim(mode, then_pass)

    def choose(self) -> int:
        """Let the player aim, until they GO, or with nothing aimed ask for a TIP or press B."""
        console, aim = self._stage.console, self.aim
        while True:
            timeout = REMARK_MS if aim.is_remarking else 0
            keys = aim.options.keys_to_light(aim.action)
            if TOUCH:
                spaces.offer_actions(self._stage, aim)
            button = console.wait_for_press(
                ANY_BUTTON, keys, takes_early_press=True, timeout_ms=timeout
            )
            aim.marks.hide()
            if aim.action == NOTHING and button in (B, Y):
                return B if button == B else TIP
            if button == NOTHING:
                aim.show()
            elif TOUCH and button >= PICK:
                spaces.take_pick(self._stage, aim, button)
            elif self._says_go(button):
                if self._may_go(button):
                    break
            elif button == X:
                self._press_x()
            elif button in (Y, INFO):
                self.command(LOOK if button == Y else INFO)
            elif button == B:
                aim.clear()
            elif button == A:
                self._aim_alarm()
            elif button > LEFT or aim.options.picks_house(aim.action):
                self._aim_jump(button)
            elif self._aim_move(button) and self._mode.goes_at_once():
                break
        aim.jump_labels.hide()
        return GO

    def command(self, command: int) -> None:
        """What X, Y and the info key do. A device without them has these in its pause menu."""
        stage, aim = self._stage, self.aim
        if command == JUMP:
            self._aim_jump(X)
        elif command == INFO:
            info = memory.load_in_play("fuss_firmware.play.prompts.info")
            info.show_info(stage, aim.position, aim.hints())
        else:
            if command == LOOK:
                stage.shows_arrows = not stage.shows_arrows
            else:
                aim.toggle_pass()
            if aim.action == NOTHING:
                aim.clear()
            else:
                aim.show()

    def _says_go(self, button: int) -> bool:
        aim = self.aim
        if aim.action == NOTHING:
            return False
        if button > LEFT:
            return button == A
        return aim.action == rules.MOVE + self._stage.file.exit(aim.options.here, button)

    def _may_go(self, button: int) -> bool:
        """A risk must have been on the screen for a moment, and a certain capture asks again."""
        if self.aim.is_fatal:
            confirm = memory.load_in_play("fuss_firmware.play.prompts.confirm")
            if confirm.confirm_capture(self._stage, button):
                return True
            self.aim.clear()
            return False
        return self.aim.is_safe or self._stage.console.press_came_after_a_look()

    def _press_x(self) -> None:
        aim, position, options = self.aim, self.aim.position, self.aim.options
        if options.x_means_pass(aim.action):
            if options.can_pass:
                self.command(PASS)
            else:
                aim.refuse(translate("play.last_alien" if position.panic else "play.no_token"))
        elif options.can_pass and position.level(options.here) < rules.AWAKE_LEVEL:
            aim.refuse(translate("play.aim_first"))  # nobody would try to jump from here
        else:
            self._aim_jump(X)

    def _aim_move(self, direction: int) -> bool:
        """True if it is safe."""
        aim = self.aim
        space = self._stage.file.exit(aim.options.here, direction)
        if space == NOTHING:
            aim.clear(translate("play.no_street"))
            aim.marks.show_keys(aim.options.here)
            return False
        aim.set(rules.MOVE + space)
        return aim.is_safe

    def _aim_alarm(self) -> None:
        aim = self.aim
        if aim.options.can_alarm:
            aim.set(rules.ALARM + aim.options.here)
        else:
            at_house = aim.options.here < len(aim.position.levels)
            aim.clear(translate("play.top_alarm" if at_house else "play.no_house"))

    def _aim_jump(self, button: int) -> None:
        aim, options = self.aim, self.aim.options
        if options.jumps:
            from fuss_firmware.play.jumps import next_jump

            aim.set(next_jump(self._stage.file, options.here, options.jumps, aim.action, button))
        else:
            aim.refuse(translate("play.no_jump"))
