"""The handheld as the screens see it: a display to fill, presses to wait for, time to pass."""

from __future__ import annotations

import gc
import time

import microcontroller
import supervisor
from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware import VERSION, drive
from fuss_firmware.assets import texts
from fuss_firmware.assets.boards import Boards
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.built import READABLE, TOUCH, setting
from fuss_firmware.buttons import DOWN, LEFT, TAP, UP, A, B, X
from fuss_firmware.hardware import set_backlight
from fuss_firmware.hardware.lights import DARK
from fuss_firmware.runtime import memory
from fuss_firmware.saves import log
from fuss_firmware.saves.store import Store
from fuss_firmware.settings import Settings
from fuss_firmware.ui.canvas import Canvas
from fuss_firmware.ui.style import Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Final

    from busdisplay import BusDisplay
    from displayio import Group

    from fuss_firmware.game.state import Game
    from fuss_firmware.hardware.lights import Lights
    from fuss_firmware.play.stage import Stage

if TOUCH:
    from fuss_firmware.touch.targets import PICK
    from fuss_firmware.touch.touch_input import TouchInput

WHOLE: Final = 256  # the progress of an animation runs up to this
SLEEP_AFTER_MS: Final = 180_000
_FRAME_MS: Final = 24
_POLL_SECONDS = 0.002
_QUIET_MS: Final = 200  # a longer gap than between the presses of someone who is mashing a button
_REPEAT_AFTER_MS: Final = 450
_REPEAT_MS: Final = 110
_DRIVE_CHECK_MS: Final = 900
_IDLE_MS: Final = 100
_LOOK_MS: Final = 300  # about as long as it takes to notice something and hold a thumb back


class Console:
    def __init__(self, display: BusDisplay, lights: Lights) -> None:
        from fuss_firmware.hardware import setup
        from fuss_firmware.saves import reading, safety_copy

        assert microcontroller.nvm is not None
        self.display = display
        self.panel_wires: object = None  # for starting a wired panel again
        self.canvas = Canvas(display)
        self.boards = Boards()
        self.buttons = setup.open_buttons()
        self.lights = lights
        self.sound = setup.open_sound()
        self.style = Style(display.width, display.height)
        has_copy = safety_copy.read_copy() is not None
        self.store = Store(microcontroller.nvm, self.sound.stop, has_copy)
        gc.collect()
        reading.defragment(self.store.contents)
        self.settings = Settings(self.store.contents.fact(log.SETTINGS))
        self.game: Game | None = None  # the one in the save, once it has been started or replayed
        self.stage: Stage | None = None  # which that game leaves on the screen for its review
        self.is_resuming = False  # after a restart, until the screen to return to has been drawn
        self.was_playing = False  # on the last screen
        self.error: Exception | None = None  # of the last crash
        self.tuned = ""  # the panel's options, if they were changed by eye
        self.idle_animation: Iterator[None] | None = None  # steps once a frame while a screen waits
        self._to_load = ""
        self._release = drive.release()
        self._checked = self._touched = ticks_ms()
        self.skipped = False  # a press has ended an animation, and so ends all until it is heard
        self.last_direction = NOTHING
        self._early_press: int | None = None
        self._shown_at = 0
        self._announced = False
        self._repeating: int | None = None
        self._delay = _REPEAT_AFTER_MS
        if TOUCH:
            self.touch = TouchInput(self)
        self.apply_settings()

    def apply_settings(self) -> None:
        texts.language = self.settings[setting("language")]
        self.sound.enabled = bool(self.settings[setting("sound")])
        self.lights.set_brightness(self.settings[setting("lights")])

    def save_settings(self) -> None:
        self.store.set_fact(log.SETTINGS, bytes(self.settings.record))

    def clear(self) -> Group:
        """Let go of the last page, and return the empty group of the next."""
        self.sound.stop()
        self.lights.show(DARK)
        self.idle_animation = self.stage = None
        self.canvas.wipe()
        return self.canvas.page

    def load_when_idle(self, rows: str) -> None:
        """Of the table in `memory`, so that the next screen need not wait for them."""
        self._to_load = "" if READABLE else rows  # its heap is too fragmented to load ahead

    def refresh(self) -> None:
        self.display.refresh()
        self.is_resuming = False
        if not self._announced:
            self._announced = True
            set_backlight(self.display, True)
            gc.collect()
            print("FUSS %s ready, %d bytes free" % (VERSION, gc.mem_free()))  # type: ignore[attr-defined]

    def poll(self) -> int | None:
        """Keep the lights and the sound going, and return the next press if there is one."""
        now = ticks_ms()
        self.sound.tick(now)
        self.lights.tick(now)
        button = self.buttons.poll()
        if button is not None:
            self._touched = now
            if button <= LEFT:
                self.last_direction = button
        return button

    def idle(self) -> None:
        time.sleep(_POLL_SECONDS)

    def wait_for_press(
        self,
        usable: Sequence[int],
        glow: Sequence[int] = (),
        repeat: bool = False,
        takes_early_press: bool = False,
        timeout_ms: int = 0,
    ) -> int:
        """Show the screen and wait for one of the `usable` buttons, or for NOTHING.

        Their keys glow, unless `glow` names fewer. Up and down may `repeat` while they are held.
        A press that ended an animation counts only with `takes_early_press`, and if it aims.
        """
        self.refresh()
        if not takes_early_press:
            self._wait_for_quiet()
        early = self._early_press
        self.drop_early_press()
        if TOUCH:
            self.touch.begin_wait()
            if early == TAP and (aiming := self.touch.early_press()) is not None:
                return aiming
        if early is not None and (early <= A or early == X):
            return early
        self.lights.glow(glow or usable)
        began = active = frame = ticks_ms()
        has_collected = False
        while True:
            button, now = self.poll(), ticks_ms()
            if TOUCH and button == TAP:
                button, active = self.touch.press_for_tap(usable), now
                if button is not None and button >= PICK:
                    return button
            if button is not None:
                active, self._delay = now, _REPEAT_AFTER_MS
                self._repeating = button if repeat and button in (UP, DOWN) else None
                if button in usable:
                    return button
            elif repeat and self._repeating is not None and ticks_diff(now, began) > self._delay:
                if self.buttons.is_held(self._repeating):
                    self._delay = _REPEAT_MS
                    return self._repeating
                self._repeating = None
            elif not has_collected:  # what this press makes will then fill the lowest holes
                has_collected = True
                gc.collect()
            elif 0 < timeout_ms < ticks_diff(now, active):
                return NOTHING
            elif self.idle_animation and ticks_diff(now, frame) >= _FRAME_MS:
                frame = now
                self._step_idle_animation(self.idle_animation)
            elif ticks_diff(now, self._checked) > _DRIVE_CHECK_MS:
                self.reload_if_updated()
                if self.sleep_if_idle():
                    active = ticks_ms()
            elif self._to_load and ticks_diff(now, active) > _IDLE_MS:
                self._to_load = memory.load_ahead(self._to_load)
            else:
                self.idle()

    def wait_for_answer(self, usable: Sequence[int] = (A, B), final: int = A) -> int:
        """To a question that is new on the screen. `final` counts once it can have been read."""
        self.show_for_a_look()
        while (button := self.wait_for_press(usable)) == final:
            if self.press_came_after_a_look():
                break
        return button

    def sleep_if_idle(self) -> bool:
        """True if it has slept, and been woken."""
        if ticks_diff(ticks_ms(), self._touched) <= SLEEP_AFTER_MS:
            return False
        memory.load("fuss_firmware.runtime.sleep").sleep_until_pressed(self)
        self.skipped = True
        self._wait_for_quiet()
        self._touched = ticks_ms()
        return True

    def drop_early_press(self) -> None:
        self.skipped, self._early_press = False, None

    def show_for_a_look(self) -> None:
        self.refresh()
        self._shown_at = ticks_ms()

    def press_came_after_a_look(self) -> bool:
        """Whether the player can have seen what `show_for_a_look` showed."""
        return bool(ticks_diff(self.buttons.pressed_at, self._shown_at) >= _LOOK_MS)

    def frames(self, ms: int) -> Iterator[int]:
        """An animation's progress for each frame. A press ends it, and the rest of the turn's."""
        ms = ms * self.settings[setting("speed")] // 100
        start, elapsed = ticks_ms(), 0
        while elapsed < ms and not self.skipped:
            yield min(elapsed + _FRAME_MS, ms) * WHOLE // ms
            self.refresh()
            due = min(elapsed + _FRAME_MS, ms)
            while True:
                self._early_press = self.poll()
                self.skipped = self._early_press is not None
                elapsed = ticks_diff(ticks_ms(), start)
                if self.skipped or elapsed >= due:
                    break
                self.idle()

    def pause(self, ms: int) -> None:
        for _ in self.frames(ms):
            pass

    def _step_idle_animation(self, animation: Iterator[None]) -> None:
        try:
            next(animation)
        except StopIteration:
            self.idle_animation = None
        self.refresh()

    def _wait_for_quiet(self) -> None:
        """Presses that hurried an animation along must not spill into the next page."""
        heard, self._early_press = ticks_ms(), None
        while self.skipped:
            if self.poll() is not None:
                heard = ticks_ms()
            self.skipped = ticks_diff(ticks_ms(), heard) < _QUIET_MS
            self.idle()

    def reload_if_updated(self) -> None:
        """Screens load when they are needed, so a game must not outlive the files it came from."""
        self._checked = ticks_ms()
        if drive.release() != self._release:
            supervisor.reload()
