"""What has been achieved on this device: the tour, all the rest, and then each board's medal."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.assets import formats
from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, table
from fuss_firmware.buttons import FORM_BUTTONS, A, B
from fuss_firmware.game import medals
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log, progress
from fuss_firmware.ui.dialogs import list_page
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import GOLD
from fuss_firmware.ui.tour_grid import draw_grid, tour_medals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_COLUMNS: Final = 18


def show(console: Console) -> Route:
    memory.make_way_for_pictures()
    console.load_when_idle("")
    boards = list_boards()
    wins = [progress.best_win(console.store.contents, board.id) for board in boards]
    earned = [medals.medal(board.medals, win) for board, win in zip(boards, wins)]
    shows_tour = True
    while (button := _tour(console) if shows_tour else _summary(console, earned)) != B:
        if button != A:
            shows_tour = not shows_tour
        elif shows_tour:
            return go("tour")
        elif (chosen := _boards(console, boards, wins, earned)) is not None:
            return go("scores", 0, formats.NOTHING) + tuple(boards[chosen].id)
    return go("title")


def _page(console: Console, hint_for_a: bytes) -> Page:
    hints = [hint_for_a, translate("hint.page"), translate("hint.back")]
    return Page(console, translate("title.progress"), hints)


def _tour(console: Console) -> int:
    page, earned = _page(console, translate("hint.estates")), tour_medals(console.store.contents)
    won = len(earned) - earned.count(formats.UNWON)
    page.centre(0, translate("title.tour") + b" %d/%d" % (won, len(earned)), GOLD)
    grid = draw_grid(
        page, page.top + (page.row_height if TINY else 3 * page.row_height // 2), earned
    )
    counts = [
        medals.medal_icon(medal) + b"%d" % earned.count(medal)
        for medal in range(formats.WIN, formats.GOLD + 1)
    ]
    below = (grid.y + grid.height * grid.tile_height - page.top) // page.row_height
    page.centre(below + (1 if SMALL else 2), b"  ".join(counts))
    return console.wait_for_press(FORM_BUTTONS)


def _summary(console: Console, earned: list[int]) -> int:
    contents = console.store.contents
    with open(drive.PUZZLES_FILE, "rb") as file:
        puzzles = file.read(file.read(1)[0])
    rows = [
        (translate("progress.games"), b"%d" % progress.games_played(contents)),
        (
            translate("progress.lessons"),
            _share(contents.fact(log.LESSONS), [row[2] for row in table("lessons")]),
        ),
        (translate("title.puzzles"), _share(contents.fact(log.PUZZLES), puzzles)),
    ]
    for medal in range(formats.BRONZE if TINY else formats.WIN, formats.GOLD + 1):
        count = len([best for best in earned if best >= medal])
        rows.append((medals.medal_name(medal), b"%d/%d" % (count, len(earned))))
    page = _page(console, translate("hint.scores"))
    left = (page.columns - _COLUMNS) // 2
    for row, (label, figure) in enumerate(rows):
        page.write(row, label, column=left)
        page.write(row, figure, GOLD, left + _COLUMNS - len(figure))
    return console.wait_for_press(FORM_BUTTONS)


def _share(done: bytes, ids: Sequence[int]) -> bytes:
    return b"%d/%d" % (len([number for number in ids if progress.is_done(done, number)]), len(ids))


def _boards(
    console: Console, boards: list[BoardSummary], wins: list[int], earned: list[int]
) -> int | None:
    memory.make_way_for_pictures()  # with its medals, this list takes more than a menu
    notes = []
    for board, win in zip(boards, wins):
        best = translate("progress.best_win") % win if win else b""
        notes.append((best + b" " + medals.next_medal(board.medals, win)).strip())
    marks = [medals.medal_icon(medal) for medal in earned]
    page = list_page(console, translate("progress.medals_heading"))
    names = [board.name for board in boards]
    return Menu(page, names, values=marks, notes=notes, value_width=2).choose()
