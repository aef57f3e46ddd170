import io

import pytest
from PIL import Image
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from fuss_tools.playing.terminal import Terminal, as_cells
from support.boards import KITE
from support.handheld import Handheld


def typed_in_terminal(text, columns=80, rows=24):
    handheld, shown = Handheld.playing(KITE, "macropad"), io.StringIO()
    output = Vt100_Output(shown, lambda: Size(rows, columns), enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, output):
        keys.send_text(text + "\x03")
        Terminal(handheld.machine).run()
    return handheld.game.turns, shown.getvalue()


@pytest.mark.parametrize("confirm", ["\r", "a", "A", "ф", "Ф"])
def test_the_terminal_takes_keys_with_caps_lock_and_in_cyrillic(confirm):
    assert typed_in_terminal(f"\x1b[B{confirm}", 64, 18)[0] == 1


@pytest.mark.parametrize(("columns", "rows"), [(50, 24), (120, 12), (63, 18), (64, 17)])
def test_a_small_terminal_is_asked_to_grow_and_nothing_is_played_unseen(columns, rows):
    turns, shown = typed_in_terminal("\x1b[B\r", columns, rows)
    assert (turns, "needs a terminal of 64x18" in shown) == (0, True)


@pytest.mark.parametrize(
    ("columns", "size", "corner"), [(128, (128, 32), "▄"), (80, (64, 16), "⠂")]
)
def test_the_screen_fits_a_large_or_a_small_terminal(columns, size, corner):
    screen = Image.new("RGB", (128, 64))
    screen.putpixel((0, 1), (255, 255, 255))
    rows = list(as_cells(screen, columns, 40))
    assert ((len(rows[0]), len(rows)), rows[0][0]) == (size, corner)
