"""Choosing a board."""

from __future__ import annotations

from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, glyphs, text_ids
from fuss_firmware.buttons import A
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import progress, scores
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.preview import Preview, best_and_next
from fuss_firmware.ui.save_warnings import detour_for_waiting_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_LIST_ROWS: Final = 2 if TINY else 4 if SMALL else 5


def show(console: Console, players: int, short: bool = False, *board_id: int) -> Route:
    """It opens on the `short` board, or on the one whose set-up the player has just left."""
    if not board_id and (instead := detour_for_waiting_game(console, players)):
        return instead
    boards = [board for board in list_boards() if board.players == players]
    index = min(range(len(boards)), key=lambda at: boards[at].houses) if short else 0
    index = ([at for at, board in enumerate(boards) if board.id == bytes(board_id)] + [index])[0]
    hints = [translate("hint.choose"), translate("hint.ok"), translate("hint.back")]
    page = Page(console, b"" if TINY else translate("new_game.board_heading"), hints, skyline=False)
    page.top, page.rows = 0 if TINY else page.top, _LIST_ROWS
    marks = [glyphs("▲") * board.difficulty for board in boards]
    menu = Menu(page, [board.name for board in boards], index, values=marks, value_width=4)
    preview = Preview(page, page.top + _LIST_ROWS * page.row_height + (1 if SMALL else 8))

    def describe(at: int) -> None:
        preview.show(boards[at], _facts(console, boards[at]))

    describe(index)
    if menu.wait_for_press(on_step=describe) == A:
        return go("setup", *boards[menu.selected].id)
    return go("title")


def _facts(console: Console, board: BoardSummary) -> list[bytes]:
    contents = console.store.contents
    win = progress.best_win(contents, board.id)
    entries = scores.full_games(contents.tables.get(board.id, b""))
    best = max([win] + [entry[0] % scores.WON for entry in entries])
    grade = translate(text_ids("difficulty", "unrated easy fair tough hard")[board.difficulty])
    return [translate("new_game.houses") % board.houses, grade] + best_and_next(
        board.medals, win, best
    )
