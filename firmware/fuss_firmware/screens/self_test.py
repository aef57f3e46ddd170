"""Shows each button, each LED colour and the screen's edges, so that bad wiring is obvious."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware import buttons
from fuss_firmware.built import BUTTON_SYMBOLS, glyphs, go, text, texts
from fuss_firmware.hardware import lights, wiring
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.runtime.console import Console

_COLOURS = (
    (lights.RED, text("self_test.red")),
    (lights.GREEN, text("self_test.green")),
    (lights.BLUE, text("self_test.blue")),
    (lights.WHITE, text("self_test.white")),
)
_COLOUR_MS = 1200
_HOLD_MS = 1000
_GIVE_UP_MS = 60_000  # a miswired B must not trap anyone, or burn the screen


def show(console: Console, card_seen: bool = False) -> Next:
    if not card_seen and (wiring("PANEL_PINS") or wiring("ST7789_PINS")):
        return go("test_card")
    say, style = console.say, console.style
    page = Page(console, say("self_test.heading"), [say("self_test.leave")], estate=False)
    page.frame(0, 0, style.width, style.height, PLAIN)
    wired = [button for button in range(len(buttons.NAMES)) if console.buttons.has(button)]
    page.write(1, b" ".join([BUTTON_SYMBOLS[button : button + 1] for button in wired]), column=2)
    ticks, latest, led = (page.line(row, 2, page.columns - 3) for row in (2, 3, 4))
    seen = set()
    console.lights.set_brightness(50)
    start = heard = b_free = ticks_ms()
    shown = -1
    while True:
        button, now = console.poll(), ticks_ms()
        if button is not None:
            heard = now
            latest.set(say("self_test.pressed") % say(texts("button", buttons)[button]), GOLD)
            seen.add(button)
        if not console.buttons.is_held(buttons.B):
            b_free = now
        if ticks_diff(now, b_free) > _HOLD_MS or ticks_diff(now, heard) > _GIVE_UP_MS:
            break
        colour = ticks_diff(now, start) // _COLOUR_MS % len(_COLOURS)
        if button is not None or colour != shown:
            shown = colour
            ticks.set(b" ".join([glyphs("✓") if key in seen else b"." for key in wired]), DIM)
            light, name = _COLOURS[colour]
            led.set(say("self_test.leds") % say(name))
            console.lights.show((light,))
            console.refresh()
        console.rest()
    console.apply_settings()
    return go("start", True)
