"""The simulator in a terminal: a screen as rows of characters, and the LEDs in colour."""

import math
import time
from collections.abc import Iterator

from PIL import Image
from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from fuss_firmware import buttons
from fuss_tools.playing.faceplate import led_on_screen
from fuss_tools.simulator.machine import Machine

_HELP = "arrows  a/Enter  b/Esc  x  y  i info  , . knob  q quit"
_BUTTONS = {
    **{name: name for name in buttons.NAMES if name != "info"},
    **{"enter": "a", "space": "a", "escape": "b", "backspace": "b"},
}
_CYRILLIC = dict(zip("abxyiq,.", "фичншйбю", strict=True))  # on the same keys
_ROWS_BELOW = 2  # the LEDs and the help
_FRAME_SECONDS = 0.04
_LONGEST_FRAME_SECONDS = 0.2

_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def _typed_keys() -> Iterator[tuple[str, str]]:
    """A terminal sends letters and not keys, so Caps Lock and the layout change what arrives."""
    for key in (*_BUTTONS, "i", ",", ".", "q"):
        letters = key + _CYRILLIC[key] if key in _CYRILLIC else ""
        for typed in {key, *letters, *letters.upper()}:
            yield typed, key


class Terminal:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._time = time.monotonic()
        self._info_held = False
        keys = KeyBindings()
        for typed, key in _typed_keys():
            keys.add(typed, eager=True)(lambda _event, key=key: self._press(key))
        keys.add("c-c")(self._quit)
        view = Window(FormattedTextControl(self._frame), always_hide_cursor=True, wrap_lines=True)
        self._app: Application[None] = Application(
            Layout(view), key_bindings=keys, full_screen=True, refresh_interval=_FRAME_SECONDS
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to turn out to be an arrow key

    def run(self) -> None:
        self._app.run()

    def _quit(self, _event: KeyPressEvent | None = None) -> None:
        if not self._app.is_done:
            self._app.exit()

    def _press(self, key: str) -> None:
        """A terminal reports no releases, so the info key stays down until the next key."""
        if key == "q":
            self._quit()
        if key == "q" or self._too_small_message():  # nothing is played unseen
            return
        machine, was_held = self._machine, self._info_held
        self._info_held = key == "i" and not was_held
        machine.set_button("info", self._info_held)
        if key in _BUTTONS and not was_held:
            machine.tap(_BUTTONS[key])
        elif key in ",." and not was_held:
            machine.turn_knob(1 if key == "." else -1)

    def _too_small_message(self) -> str:
        screen, size = self._machine.device.screen, self._app.output.get_size()
        columns, rows = least_cells((screen.width, screen.height))
        rows += _ROWS_BELOW
        if size.columns >= columns and size.rows >= rows:
            return ""
        return (
            f"FUSS needs a terminal of {columns}x{rows}, and this is {size.columns}x{size.rows}.\n"
            "Make it larger, or press q to quit."
        )

    def _frame(self) -> StyleAndTextTuples:
        machine, now = self._machine, time.monotonic()
        machine.run(1000 * min(now - self._time, _LONGEST_FRAME_SECONDS))
        self._time = now
        if not machine.is_running:
            self._quit()
        if message := self._too_small_message():
            return [("", message)]
        size = self._app.output.get_size()
        frame: StyleAndTextTuples = [
            ("fg:#ffffff bg:#000000", f"{row}\n")
            for row in as_cells(machine.screen(), size.columns, size.rows - _ROWS_BELOW)
        ]
        frame += [(f"fg:#{bytes(led_on_screen(led)).hex()}", " ●") for led in machine.chip.leds()]
        return [*frame, ("", f"\n{_HELP}")]


def least_cells(pixels: tuple[int, int]) -> tuple[int, int]:
    """The columns and rows that a mono screen takes in braille."""
    return math.ceil(pixels[0] / 2), math.ceil(pixels[1] / 4)


def as_cells(screen: Image.Image, columns: int, rows: int) -> Iterator[str]:
    """Half blocks if there is room for them, and otherwise braille, which needs a quarter of it."""
    width, height = screen.size
    grey = screen.convert("L").tobytes()

    def lit(x: int, y: int) -> bool:
        return x < width and y < height and grey[y * width + x] > 127

    def braille(x: int, y: int) -> str:
        dots = (1 << dot for dot, (dx, dy) in enumerate(_BRAILLE_DOTS) if lit(x + dx, y + dy))
        return chr(0x2800 + sum(dots))

    if columns >= width and rows >= height // 2:
        for y in range(0, height, 2):
            yield "".join(_HALF_BLOCKS[lit(x, y), lit(x, y + 1)] for x in range(width))
    else:
        for y in range(0, height, 4):
            yield "".join(braille(x, y) for x in range(0, width, 2))


def as_colour_cells(screen: Image.Image, columns: int) -> Iterator[str]:
    small = screen.reduce(math.ceil(screen.width / columns))
    pixels = small.tobytes()

    def colour(x: int, y: int) -> str:
        at = 3 * (y * small.width + x)
        return ";".join(map(str, pixels[at : at + 3]))

    for y in range(0, small.height - 1, 2):
        cells = (f"\x1b[38;2;{colour(x, y)};48;2;{colour(x, y + 1)}m▀" for x in range(small.width))
        yield "".join(cells) + "\x1b[0m"
