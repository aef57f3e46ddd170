"""Shows each button, each LED colour and the screen's edges, so that bad wiring is obvious."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.hardware import lights
from fuss_firmware.hardware.buttons import TURN_ON, B
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console

_COLOURS = (lights.RED, lights.GREEN, lights.BLUE, lights.WHITE)
_COLOUR_MS = 1200
_HOLD_MS = 1000
_GIVE_UP_MS = 60_000  # a miswired B must not trap anyone, or burn the screen


def self_test(console: Console) -> None:
    say, style = console.texts("self_test"), console.style
    page = Page(console, say("heading"), [say("leave")])
    for x, y, width, height in (
        (0, 0, style.width, 1),
        (0, style.height - 1, style.width, 1),
        (0, 0, 1, style.height),
        (style.width - 1, 0, 1, style.height),
    ):
        page.box(x, y, width, height, PLAIN)
    symbols = console.say.all("buttons")[: 9 if style.mono else 8]
    page.write(1, b" ".join(symbols), column=2)
    ticks, latest, led = (page.line(row, 2, page.columns - 3) for row in (2, 3, 4))
    names, colours = say.all("names"), say.all("colours")
    seen = [False] * len(symbols)
    console.lights.set_brightness(0.5)
    start = heard = b_free = ticks_ms()
    shown = -1
    while True:
        button, now = console.poll(), ticks_ms()
        if button is not None:
            heard = now
            latest.set(say("pressed") % names[button], GOLD)
            if button < min(len(seen), TURN_ON):
                seen[button] = True
        if not console.buttons.is_held(B):
            b_free = now
        if ticks_diff(now, b_free) > _HOLD_MS or ticks_diff(now, heard) > _GIVE_UP_MS:
            break
        colour = ticks_diff(now, start) // _COLOUR_MS % len(_COLOURS)
        if button is not None or colour != shown:
            shown = colour
            ticks.set(b" ".join([say("tick") if done else b"." for done in seen]), DIM)
            led.set(say("leds") % colours[colour])
            console.lights.show((_COLOURS[colour],))
            console.refresh()
        console.rest()
    console.apply_settings()
