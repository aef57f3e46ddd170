"""Choosing a board and how to play it."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, glyphs, text_id, text_ids
from fuss_firmware.buttons import FORM_BUTTONS, LEFT, A, B
from fuss_firmware.game import medals
from fuss_firmware.game.setup import chosen_house_rules, start_game
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import progress
from fuss_firmware.saves.scores import NIGHTS
from fuss_firmware.ui.dialogs import list_page
from fuss_firmware.ui.line import icons, player_name
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.save_warnings import detour_for_waiting_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

# Each way to give three aliens to player 1, as a bit for each colour.
_TEAMS: Final = b"\x07\x0b\x0d\x0e\x13\x15\x16\x19\x1a\x1c\x23\x25\x26\x29\x2a\x2c\x31\x32\x34\x38"

_START: Final = 0
_NIGHT: Final = 1
_FIRST: Final = 2
_ALIENS: Final = 3
_PANIC: Final = 4
# A row's label and note, and how many choices it has.
_ROWS = {
    _START: (text_id("new_game.label_start"), text_id("new_game.start_note"), 1),
    _NIGHT: (text_id("new_game.label_night"), text_id("new_game.night_note"), NIGHTS),
    _FIRST: (text_id("new_game.label_first"), text_id("new_game.first_note"), 2),
    _ALIENS: (text_id("new_game.label_aliens"), text_id("new_game.aliens_note"), len(_TEAMS)),
    _PANIC: (text_id("new_game.label_panic"), text_id("new_game.panic_note"), rules.MOST_PANIC + 1),
}


def show(console: Console, players: int, short: bool = False) -> Route:
    if instead := detour_for_waiting_game(console, players):
        return instead
    boards = [board for board in list_boards() if board.players == players]
    index = min(range(len(boards)), key=lambda at: boards[at].houses) if short else 0
    chosen = [0] * len(_ROWS)
    chosen[_PANIC] = rules.DEFAULT_PANIC
    while (picked := _pick_board(console, boards, index)) is not None:
        index = picked
        if _set_up(console, boards[index], chosen):
            duo_setup = bytes((chosen[_FIRST], chosen[_PANIC])) + _chasing(chosen[_ALIENS])
            house_rules = chosen_house_rules(console)
            start_game(console, boards[index].id, chosen[_NIGHT], house_rules, duo_setup)
            return go("game")
    return go("title")


def _pick_board(console: Console, boards: list[BoardSummary], index: int) -> int | None:
    grades = text_ids("difficulty", "unrated gentle fair tough hard")
    page = list_page(console, translate("new_game.board_heading"))
    note = translate("new_game.board_note")
    notes = [note % (board.houses, translate(grades[board.difficulty])) for board in boards]
    names = [board.name for board in boards]
    marks = [glyphs("★") * board.difficulty for board in boards]
    return Menu(page, names, index, values=marks, notes=notes, value_width=4).choose()


def _set_up(console: Console, board: BoardSummary, chosen: list[int]) -> bool:
    """Fill in `chosen`. True to start, and False to go back."""
    row = _START
    rows = range(_NIGHT + 1 if board.players == 1 else len(_ROWS))
    while True:
        heading = translate("title.solo" if board.players == 1 else "title.two_players")
        page = Page(console, heading, _hints(row))
        menu = Menu(
            page,
            [translate(_ROWS[at][0]) for at in rows],
            row,
            values=[board.name] + [_value(console, board, at, chosen[at]) for at in rows[1:]],
            notes=[translate(_ROWS[at][1]) for at in rows],
            value_width=16,
        )
        while True:
            button = menu.wait_for_press(FORM_BUTTONS, hints=_hints)
            row = menu.selected
            if button == B or (button == A and row == _START):
                return button == A
            if button == A:
                break
            if row != _START:
                chosen[row] = (chosen[row] + (-1 if button == LEFT else 1)) % _ROWS[row][2]
                menu.set_value(row, _value(console, board, row, chosen[row]))
        del page, menu  # or they would share the heap with the next page
        if row != _NIGHT:
            row = _START
        elif digits := _spin_night(console, chosen[_NIGHT]):
            chosen[_NIGHT], row = int(digits.decode()), _START


def _hints(row: int) -> list[bytes]:
    if row == _START:
        return [translate("hint.choose"), translate("hint.start"), translate("hint.back")]
    return [
        translate("hint.change"),
        translate("hint.enter" if row == _NIGHT else "hint.ok"),
        translate("hint.back"),
    ]


def _spin_night(console: Console, night: int) -> bytes | None:
    memory.make_way_for_menu(after_play=False)
    from fuss_firmware.ui.spinner import spin

    hints = [translate("hint.spin"), translate("hint.next"), translate("hint.back")]
    page = Page(console, translate("new_game.night_heading"), hints, skyline=False)
    below = page.centre(0, translate("new_game.night")) + (0 if TINY else 1)
    return spin(page, below, b"0123456789", b"%04d" % night)


def _value(console: Console, board: BoardSummary, row: int, choice: int) -> bytes:
    if row == _NIGHT:
        if not choice:
            return translate("new_game.any_night")
        best = progress.night_best(console.store.contents, board.id, choice)
        known = [glyphs("★%d") % best] if best else []
        known += medals.par(board.pars, choice)
        return b"%d (%s)" % (choice, b" ".join(known)) if known else b"%d" % choice
    if row == _FIRST:
        return player_name(choice)
    if row == _ALIENS:
        chasing = _chasing(choice)
        teams = [[alien for alien in range(6) if chasing[alien] == player] for player in (0, 1)]
        return b"1" + icons(teams[0]) + b" 2" + icons(teams[1])
    return b"%d" % choice


def _chasing(choice: int) -> bytes:
    return bytes(1 - (_TEAMS[choice] >> alien & 1) for alien in range(6))
