"""Names each button's pin, and tries the LEDs and the sound, so that bad wiring is obvious.

The serial console gets all of it too, in English, since the panel may be what is wrong.
"""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware import buttons
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import BUTTON_SYMBOLS, TOUCH, glyphs, text_id, text_ids
from fuss_firmware.hardware import lights, setup, sound, wiring
from fuss_firmware.hardware.free_pins import FreePins
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import ALERT, DIM, GOLD, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_COLOURS: Final = (
    (lights.RED, text_id("self_test.red"), "the LEDs should be red"),
    (lights.GREEN, text_id("self_test.green"), "the LEDs should be green"),
    (lights.BLUE, text_id("self_test.blue"), "the LEDs should be blue"),
    (lights.WHITE, text_id("self_test.white"), "the LEDs should be white"),
)
_BUTTON_NAMES: Final = text_ids("button", "up right down left a b x y info clockwise anticlockwise")
_KEYS_IN_A_ROW: Final = 3
_COLOUR_MS: Final = 1200
_HOLD_MS: Final = 1000
_STUCK_MS: Final = 3000  # longer than anybody goes on holding the button that began the test
_GIVE_UP_MS: Final = 60_000  # a miswired B must not trap anyone, or burn the screen


def show(console: Console) -> Route:
    console.lights.set_brightness(50)
    console.sound.enabled = True
    free_pins = FreePins()
    try:
        held_b = _Test(console).run(free_pins)
    finally:
        free_pins.close()
        console.apply_settings()
    return go("tuning") if held_b and console.panel_wires else go("start", True)


def _say(words: str) -> None:
    print("FUSS self-test:", words)


class _Test:
    def __init__(self, console: Console) -> None:
        self._console, self._wired = console, setup.wired_buttons()
        hints = [translate("self_test.next" if console.panel_wires else "self_test.leave")]
        page = self._page = Page(console, translate("self_test.heading"), hints, skyline=False)
        page.frame(0, 0, console.style.width, console.style.height, PLAIN)
        self._width = width = page.columns // _KEYS_IN_A_ROW
        shown = min(len(self._wired), _KEYS_IN_A_ROW * (page.rows - 3))
        self._key_lines = [
            page.line(key // _KEYS_IN_A_ROW, 1 + key % _KEYS_IN_A_ROW * width)
            for key in range(shown)
        ]
        self._news, self._leds = page.line(page.rows - 3, 1), page.line(page.rows - 2, 1)
        for key, (button, name) in enumerate(self._wired):
            self._mark(key, b"", DIM)
            _say("%s is on %s" % (buttons.NAMES[button], name))
        speaker = wiring("SPEAKER")
        tone = translate("self_test.silent")
        if speaker:
            tone = translate("self_test.tone") % speaker.encode()
        page.write(page.rows - 1, tone[: page.columns - 2], column=1)
        _say("a tone on %s, and again at each press" % speaker if speaker else "no SPEAKER")

    def run(self, free_pins: FreePins) -> bool:
        """True if it was left by holding B."""
        console, keys = self._console, self._console.buttons
        console.refresh()
        while console.poll() is not None:  # these have been down since power-on
            pass
        suspects = [key for key, is_down in enumerate(keys.down) if is_down]
        console.sound.play(sound.alarm(5))
        start = heard = ticks_ms()
        shown, holds_b = -1, False
        while True:
            button, stray, now = console.poll(), free_pins.poll(), ticks_ms()
            if TOUCH and button == buttons.TAP:  # it has no pin to test
                continue
            if button is not None:
                heard, holds_b = now, button == buttons.B
                self._note_press(button)
            elif stray:
                heard = now
                _say("%s is pressed, a free pin. Move its wire, or put it in BUTTONS" % stray)
                self._tell(stray, translate("self_test.free"), ALERT)
            holds_b = holds_b and keys.is_held(buttons.B)
            if ticks_diff(now, heard) > (_HOLD_MS if holds_b else _GIVE_UP_MS):
                return holds_b
            suspects = [key for key in suspects if keys.down[key]]
            if suspects and ticks_diff(now, start) > _STUCK_MS:
                self._note_stuck(suspects)
                suspects = []
            colour = ticks_diff(now, start) // _COLOUR_MS % len(_COLOURS)
            if colour != shown:
                shown = colour
                self._show_colour(*_COLOURS[colour])
            console.idle()

    def _note_press(self, button: int) -> None:
        name = "ENCODER"
        if button < len(buttons.NAMES):
            key = self._console.buttons.last_key
            name = self._wired[key][1]
            self._mark(key, glyphs("✓"), GOOD)
            _say("%s is pressed, which is %s" % (name, buttons.NAMES[button]))
        else:
            _say("the knob turns " + ("right" if button == buttons.CLOCKWISE else "left"))
        self._tell(name, translate(_BUTTON_NAMES[button]), GOLD)
        self._console.sound.play(sound.alarm(5))

    def _note_stuck(self, stuck: list[int]) -> None:
        for key in stuck:
            self._mark(key, b"!", ALERT)
            _say("%s is stuck down. Check its button and its wire" % self._wired[key][1])
        if len(stuck) == len(self._wired):
            _say("every button is down, so change BUTTONS_INVERTED")
            self._tell("BUTTONS_INVERTED", b"?", ALERT)
        else:
            self._tell(self._wired[stuck[0]][1], translate("self_test.stuck"), ALERT)

    def _show_colour(self, light: int, text: int, english: str) -> None:
        if self._console.lights.count:
            _say(english)
            self._leds.set(translate("self_test.leds") % translate(text))
            self._console.lights.show((light,))
            self._console.refresh()

    def _mark(self, key: int, sign: bytes, ink: int) -> None:
        """A long name is cut to its last word here, and shown whole when it is pressed."""
        if key < len(self._key_lines):
            button, name = self._wired[key]
            short = name.rpartition("_")[2][: self._width - 3].encode()
            self._key_lines[key].set(BUTTON_SYMBOLS[button : button + 1] + short + sign, ink)

    def _tell(self, name: str, words: bytes, ink: int) -> None:
        self._news.set((name.encode() + b": " + words)[: self._page.columns - 2], ink)
        self._console.refresh()
