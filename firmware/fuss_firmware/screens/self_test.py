"""Shows each button, each LED colour and the screen's edges, so that bad wiring is obvious."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware import buttons
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import BUTTON_SYMBOLS, glyphs, text_id, text_ids
from fuss_firmware.hardware import lights, wiring
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_COLOURS: Final = (
    (lights.RED, text_id("self_test.red")),
    (lights.GREEN, text_id("self_test.green")),
    (lights.BLUE, text_id("self_test.blue")),
    (lights.WHITE, text_id("self_test.white")),
)
_BUTTON_NAMES: Final = text_ids("button", "up right down left a b x y info clockwise anticlockwise")
_COLOUR_MS: Final = 1200
_HOLD_MS: Final = 1000
_GIVE_UP_MS: Final = 60_000  # a miswired B must not trap anyone, or burn the screen


def show(console: Console, card_seen: bool = False) -> Route:
    if not card_seen and (wiring("PANEL_PINS") or wiring("ST7789_PINS")):
        return go("test_card")
    style = console.style
    hints = [translate("self_test.leave")]
    page = Page(console, translate("self_test.heading"), hints, skyline=False, use_label=True)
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
            latest.set(translate("self_test.pressed") % translate(_BUTTON_NAMES[button]), GOLD)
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
            led.set(translate("self_test.leds") % translate(name))
            console.lights.show((light,))
            console.refresh()
        console.idle()
    console.apply_settings()
    return go("start", True)
