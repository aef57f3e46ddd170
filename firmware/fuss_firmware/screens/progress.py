"""What has been achieved on this device, and then each board's medal."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.assets import formats
from fuss_firmware.built import BRIEF, LESSONS, go
from fuss_firmware.buttons import A, B
from fuss_firmware.game import medals
from fuss_firmware.saves import log, progress
from fuss_firmware.ui.dialogs import list_page
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.assets.boards import Listing
    from fuss_firmware.built import Next
    from fuss_firmware.runtime.console import Console

_COLUMNS = 18


def show(console: Console) -> Next:
    boards = console.shelf.listings(console.say.language)
    wins = [progress.best_win(console.store.contents, board.id) for board in boards]
    earned = [medals.medal(board.medals, win) for board, win in zip(boards, wins)]
    while _summary(console, earned) == A:
        if (chosen := _boards(console, boards, wins, earned)) is not None:
            return go("scores", 0, formats.NOTHING) + tuple(boards[chosen].id)
    return go("title")


def _summary(console: Console, earned: list[int]) -> int:
    say, contents = console.say, console.store.contents
    with open(drive.PUZZLES_FILE, "rb") as file:
        puzzles = file.read(file.read(1)[0])
    rows = [
        (say("progress.games"), b"%d" % progress.games_played(contents)),
        (say("title.lessons"), _share(contents.fact(log.LESSONS), [row[2] for row in LESSONS])),
        (say("title.puzzles"), _share(contents.fact(log.PUZZLES), puzzles)),
    ]
    for medal in range(formats.BRONZE if BRIEF else formats.WIN, formats.GOLD + 1):
        count = len([best for best in earned if best >= medal])
        rows.append((medals.medal_name(say, medal), b"%d/%d" % (count, len(earned))))
    hints = [say("hint.boards"), say("hint.back")]
    page = Page(console, say("progress.heading"), hints, quick=True)
    left = (page.columns - _COLUMNS) // 2
    for row, (label, figure) in enumerate(rows):
        page.write(row, label, column=left)
        page.write(row, figure, GOLD, left + _COLUMNS - len(figure))
    return console.press((A, B))


def _share(done: bytes, ids: Sequence[int]) -> bytes:
    return b"%d/%d" % (len([number for number in ids if progress.is_done(done, number)]), len(ids))


def _boards(
    console: Console, boards: list[Listing], wins: list[int], earned: list[int]
) -> int | None:
    say, notes = console.say, []
    for board, win in zip(boards, wins):
        best = say("progress.best_win") % win if win else b""
        notes.append((best + b" " + medals.next_medal(say, board.medals, win)).strip())
    names = [medals.medal_name(say, medal) for medal in earned]
    page = list_page(console, say("progress.medals_heading"))
    return Menu(page, [board.name for board in boards], values=names, notes=notes).choose()
