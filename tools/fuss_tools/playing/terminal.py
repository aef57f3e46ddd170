"""The simulator in a terminal: the mono screen in character cells, and the LEDs in colour."""

import time
from collections.abc import Iterator

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from fuss_firmware import buttons
from fuss_tools.playing.cells import as_cells, least_cells
from fuss_tools.playing.faceplate import as_seen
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


def _spellings() -> Iterator[tuple[str, str]]:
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
        for typed, key in _spellings():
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
        if key == "q" or self._lacking_room():  # nothing is played unseen
            return
        machine, was_held = self._machine, self._info_held
        self._info_held = key == "i" and not was_held
        machine.set_button("info", self._info_held)
        if key in _BUTTONS and not was_held:
            machine.tap(_BUTTONS[key])
        elif key in ",." and not was_held:
            machine.turn_knob(1 if key == "." else -1)

    def _lacking_room(self) -> str:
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
        if request := self._lacking_room():
            return [("", request)]
        size = self._app.output.get_size()
        frame: StyleAndTextTuples = [
            ("fg:#ffffff bg:#000000", f"{row}\n")
            for row in as_cells(machine.screen(), size.columns, size.rows - _ROWS_BELOW)
        ]
        frame += [(f"fg:#{bytes(as_seen(led)).hex()}", " ●") for led in machine.chip.leds()]
        return [*frame, ("", f"\n{_HELP}")]
