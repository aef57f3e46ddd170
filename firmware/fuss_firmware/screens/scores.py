"""The top ten of each board."""

from __future__ import annotations

from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import MONO, SMALL, TINY, glyphs
from fuss_firmware.buttons import DOWN, FORM_BUTTONS, LEFT, RIGHT, UP, A, B, step_of
from fuss_firmware.runtime.routes import after_scores
from fuss_firmware.saves import scores
from fuss_firmware.saves.score_entry import Entry
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_ROOM_FOR_SKYLINE: Final = 8


def show(console: Console, then: int = 0, new_rank: int | None = None, *board_id: int) -> Route:
    """`new_rank` marks a line on that board. `then` is what follows, as `routes` lists it."""
    boards, tables = list_boards(), console.store.contents.tables
    wanted = [at for at, board in enumerate(boards) if board.id == bytes(board_id)]
    index = (wanted + [at for at, board in enumerate(boards) if board.id in tables] + [0])[0]
    new_rank = None if new_rank == NOTHING else new_rank
    while step := _show_table(console, boards[index], new_rank):
        index, new_rank = (index + step) % len(boards), None
    return after_scores(then)


def _show_table(console: Console, board: BoardSummary, new_rank: int | None) -> int:
    """Returns the step to another board, or 0 to leave."""
    entries = scores.split(console.store.contents.tables.get(board.id, b""))
    skyline = len(entries) < _ROOM_FOR_SKYLINE
    page = Page(console, board.name if TINY else b"", (), skyline)
    if not TINY:  # a large heading would leave no room for ten lines, or for a long name
        page.top, page.rows = 0 if SMALL else 6, page.rows + (3 if SMALL else 2)
        page.centre(0, board.name, GOLD)
    if not entries:
        page.centre(page.rows // 2, translate("scores.empty"), DIM)
    row = 0 if TINY else 1 if SMALL else 2
    visible = min(len(entries), page.rows - row - 1)
    if entries:
        page.write(row, translate("scores.columns"), DIM)
    texts = [_line(rank, Entry(entry)) for rank, entry in enumerate(entries)]
    lines = [page.line(row + 1 + at, 0) for at in range(visible)]
    last_top = len(entries) - visible
    more = translate("hint.more") if last_top else b""
    page.show_hints([translate("hint.board"), translate("hint.back"), more])
    top = min(max(0, (new_rank or 0) - visible // 2), last_top)
    while True:
        for rank, line in enumerate(lines, top):
            if rank == new_rank:
                line.set(glyphs("→ ") + texts[rank][2:] if MONO else texts[rank], GOOD)
            else:
                line.set(texts[rank], PLAIN)
        button = console.wait_for_press(FORM_BUTTONS)
        if button in (A, B):
            return 0
        if button not in (LEFT, RIGHT) and 0 <= top + step_of(button) <= last_top:
            top += step_of(button)
        elif button not in (UP, DOWN):  # the encoder runs on to the next board
            return step_of(button)


def _line(rank: int, entry: Entry) -> bytes:
    end = glyphs("✓") if entry.won else b"x"
    turns = min(entry.turns, 9999)
    text = b"%2d %s %2d%s %4d" % (rank + 1, entry.initials, entry.score, end, turns)
    marks = glyphs("♥") if entry.gentle else b""
    if entry.dash:
        marks += glyphs("»")
    if entry.hinted:
        marks += b"?"
    if entry.night:
        marks += glyphs("☾%d") % entry.night
    return text + b" " + marks if marks else text
