"""The top ten of each board."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.hardware.buttons import DOWN, LEFT, RIGHT, UP, A, B, step_of
from fuss_firmware.saves import scores
from fuss_firmware.saves.entry import Entry
from fuss_firmware.ui.menu import FORM_BUTTONS
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console

_ROOM_FOR_SKYLINE = 8


def browse_scores(console: Console, board_id: bytes = b"", new_rank: int | None = None) -> None:
    """`new_rank` marks a line on the first board shown."""
    boards, tables = drive.listings(console.language), console.store.contents.tables
    wanted = [at for at, board in enumerate(boards) if board.id == board_id]
    index = (wanted + [at for at, board in enumerate(boards) if board.id in tables] + [0])[0]
    while step := _show_table(console, boards[index], new_rank):
        index, new_rank = (index + step) % len(boards), None


def _show_table(console: Console, board: drive.Listing, new_rank: int | None) -> int:
    """Returns the step to another board, or 0 to leave."""
    say, mono = console.texts("scores"), console.style.mono
    entries = scores.split(console.store.contents.tables.get(board.id, b""))
    page = Page(console, board.name if mono else b"", say.all("hints")[: 2 + mono])
    if not mono:  # a large heading would leave no room for ten lines, or for a long name
        page.top, page.rows = 6, 13
        page.centre(0, board.name, GOLD)
    if len(entries) < _ROOM_FOR_SKYLINE:
        page.decorate()
    if not entries:
        page.centre(page.rows // 2, say("empty"), DIM)
    row = 0 if mono else 2
    visible = min(len(entries), page.rows - row - 1)
    if entries:
        page.write(row, say("columns"), DIM)
    texts = [_line(say, rank, Entry(entry)) for rank, entry in enumerate(entries)]
    widest = max([len(text) for text in texts] + [1])
    lines = [
        page.line(row + 1 + at, 0, widest if mono else len(texts[at])) for at in range(visible)
    ]
    last_top = len(entries) - visible
    top = min(max(0, (new_rank or 0) - visible // 2), last_top)
    while True:
        for rank, line in enumerate(lines, top):
            if rank == new_rank:
                line.set(say("new") + texts[rank][2:] if mono else texts[rank], GOOD)
            else:
                line.set(texts[rank], PLAIN)
        button = console.press(FORM_BUTTONS)
        if button in (A, B):
            return 0
        if button not in (LEFT, RIGHT) and 0 <= top + step_of(button) <= last_top:
            top += step_of(button)
        elif button not in (UP, DOWN):  # the encoder runs on to the next board
            return step_of(button)


def _line(say: drive.Texts, rank: int, entry: Entry) -> bytes:
    caught, won, dash, hints, night = say.all("marks")
    turns = min(entry.turns, 9999)
    text = b"%2d %s %2d%s %4d" % (
        rank + 1,
        entry.initials,
        entry.score,
        won if entry.won else caught,
        turns,
    )
    marks = dash * entry.dash + hints * entry.hinted + (night % entry.night if entry.night else b"")
    return text + b" " + marks if marks else text
