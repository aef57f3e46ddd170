"""The simulator in a window."""

import array
import contextlib
import os
import sys
from functools import cache

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

from fuss_tools.playing.faceplate import Faceplate
from fuss_tools.simulator.machine import Machine

KEYS_HELP = (
    "Click on the screen, or use the arrows, A (or Enter), B (or Esc), X and Y. "
    "I is the info key, and , . turn a knob."
)
_KEYS = {
    pygame.K_UP: "up",
    pygame.K_RIGHT: "right",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_a: "a",
    pygame.K_RETURN: "a",
    pygame.K_KP_ENTER: "a",
    pygame.K_SPACE: "a",
    pygame.K_b: "b",
    pygame.K_ESCAPE: "b",
    pygame.K_BACKSPACE: "b",
    pygame.K_x: "x",
    pygame.K_y: "y",
    pygame.K_i: "info",
    pygame.K_COMMA: "knob back",
    pygame.K_PERIOD: "knob on",
    pygame.K_q: "quit",
}
# Where a US keyboard has those keys, for layouts that have others there or need Shift for them.
_SCANCODES = {
    pygame.KSCAN_A: "a",
    pygame.KSCAN_B: "b",
    pygame.KSCAN_X: "x",
    pygame.KSCAN_Y: "y",
    pygame.KSCAN_I: "info",
    pygame.KSCAN_COMMA: "knob back",
    pygame.KSCAN_PERIOD: "knob on",
    pygame.KSCAN_Q: "quit",
}
_KNOB = {"knob back": -1, "knob on": 1}
_LONGEST_FRAME_MS = 100  # a laptop that wakes from sleep must not have hours to catch up on
_SAMPLE_RATE = 22050


def can_open_window() -> bool:
    chosen = "SDL_VIDEODRIVER" in os.environ
    desktop = sys.platform in ("win32", "darwin") or any(
        map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    if not (chosen or desktop):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return chosen or pygame.display.get_driver() not in ("offscreen", "dummy")


class Window:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._faceplate = Faceplate(machine.device, with_keys=True)
        self._held: set[str] = set()
        self._clicked: str | None = None
        self._shown: object = None
        self._tone = 0
        width, height = self._faceplate.size
        self._zoom = max(1, min(3, (pygame.display.get_desktop_sizes()[0][1] - 100) // height))
        self._surface = pygame.display.set_mode((width * self._zoom, height * self._zoom))
        pygame.display.set_caption(f"FUSS on a simulated {machine.device.name}")
        if "SPEAKER" in machine.device.values:
            with contextlib.suppress(pygame.error):  # no sound card: play in silence
                pygame.mixer.init(_SAMPLE_RATE, -16, 1, allowedchanges=0)

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self._machine.is_running and self.step(min(clock.tick(60), _LONGEST_FRAME_MS)):
                pass
        finally:
            pygame.quit()

    def step(self, ms: int) -> bool:
        """One frame. False once the player has closed the window."""
        for event in pygame.event.get():
            is_press = event.type == pygame.KEYDOWN
            if is_press and self._type(event):
                continue
            if event.type == pygame.QUIT or (is_press and _meaning(event) == "quit"):
                return False
            self._handle(event)
        self._machine.run(ms)
        self._draw()
        self._sound()
        return True

    def _type(self, event: pygame.event.Event) -> bool:
        """Whether the key has gone to the firmware as a character."""
        touchscreen, character = self._machine.chip.touchscreen, getattr(event, "unicode", "")
        is_text = character.isalnum() or character == "-"
        if is_text and (touchscreen.wants_text or not _meaning(event)):
            touchscreen.add(character)
            return True
        return False

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            meaning, down = _meaning(event), event.type == pygame.KEYDOWN
            if meaning in _KNOB:
                self._machine.turn_knob(_KNOB[meaning] if down else 0)
            elif meaning not in ("", "quit"):
                self._set(meaning, down)
        elif event.type == pygame.MOUSEWHEEL:
            self._machine.turn_knob(-event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            x, y = event.pos[0] // self._zoom, event.pos[1] // self._zoom
            if pixel := self._faceplate.pixel_at(x, y):
                self._machine.touch(*pixel)
            for button, (left, top, right, bottom) in self._faceplate.keys.items():
                if left <= x <= right and top <= y <= bottom:
                    self._clicked = button
                    self._set(button, True)
        elif event.type == pygame.MOUSEBUTTONUP and self._clicked:
            self._set(self._clicked, False)
            self._clicked = None

    def _set(self, button: str, down: bool) -> None:
        self._held = self._held | {button} if down else self._held - {button}
        self._machine.push(button, down)

    def _draw(self) -> None:
        machine = self._machine
        leds = machine.chip.leds()
        state = (machine.activity(), leds, set(self._held))
        if state != self._shown:
            self._shown = state
            image = self._faceplate.draw(machine.screen(), leds, self._held)
            picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
            self._surface.blit(pygame.transform.scale_by(picture, self._zoom), (0, 0))
        pygame.display.flip()

    def _sound(self) -> None:
        tone = self._machine.chip.tone()
        if tone != self._tone and pygame.mixer.get_init():
            self._tone = tone
            pygame.mixer.stop()
            if tone:
                pygame.mixer.Sound(buffer=_square_wave(tone)).play(loops=-1)


def _meaning(event: pygame.event.Event) -> str:
    """A Latin letter means what is printed on its key, wherever the layout has put it."""
    if event.key in _KEYS or pygame.K_a <= event.key <= pygame.K_z:
        return _KEYS.get(event.key, "")
    return _SCANCODES.get(getattr(event, "scancode", 0), "")


@cache
def _square_wave(frequency: int) -> bytes:
    half = max(1, _SAMPLE_RATE // frequency // 2)
    return array.array("h", ([1500] * half + [-1500] * half) * 20).tobytes()
