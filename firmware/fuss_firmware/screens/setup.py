"""How to play the chosen board or estate."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets import formats
from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, glyphs, text_id
from fuss_firmware.buttons import FORM_BUTTONS, LEFT, A, B
from fuss_firmware.drive import estate_of
from fuss_firmware.game import medals
from fuss_firmware.game.setup import chosen_house_rules, start_game
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import progress
from fuss_firmware.saves.scores import NIGHTS
from fuss_firmware.ui.line import icons, player_name
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.house_rules import HouseRules
    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

# Each way to give three aliens to player 1, as a bit for each colour.
_SPLITS: Final = b"\x07\x0b\x0d\x0e\x13\x15\x16\x19\x1a\x1c\x23\x25\x26\x29\x2a\x2c\x31\x32\x34\x38"

_START: Final = 0
_NIGHT: Final = 1
_ALIENS: Final = 2  # its choice is how many rest
_FIRST: Final = 3
_TEAMS: Final = 4
_PANIC: Final = 5
# A row's label and note, and how many choices it has.
_ROWS = {
    _START: (text_id("new_game.label_start"), text_id("new_game.start_note"), 1),
    _NIGHT: (text_id("new_game.label_night"), text_id("new_game.night_note"), NIGHTS),
    _ALIENS: (text_id("new_game.label_aliens"), text_id("new_game.aliens_note"), 4),
    _FIRST: (text_id("new_game.label_first"), text_id("new_game.first_note"), 2),
    _TEAMS: (text_id("new_game.label_teams"), text_id("new_game.teams_note"), len(_SPLITS)),
    _PANIC: (text_id("new_game.label_panic"), text_id("new_game.panic_note"), rules.MOST_PANIC + 1),
}


def show(console: Console, *board_id: int) -> Route:
    number = estate_of(bytes(board_id))
    if number:
        from fuss_firmware.assets.estates import Estate

        board: BoardSummary = Estate(number)
    else:
        board = next(board for board in list_boards() if board.id == bytes(board_id))
    chosen = [0] * len(_ROWS)
    chosen[_PANIC] = rules.DEFAULT_PANIC
    if not _set_up(console, board, chosen):
        return go("tour", number) if number else go("new_game", board.players, False, *board_id)
    duo_setup = bytes((chosen[_FIRST], chosen[_PANIC])) + _chasing(board, chosen)
    start_game(console, board.id, chosen[_NIGHT], _house_rules(console, board, chosen), duo_setup)
    return go("game")


def _set_up(console: Console, board: BoardSummary, chosen: list[int]) -> bool:
    """Fill in `chosen`. True to start, and False to go back."""
    last = _NIGHT if board.house_rules else _ALIENS if board.players == 1 else _PANIC
    row, rows = _START, range(last + 1)
    while True:
        menu = _draw(console, board, chosen, rows, row)
        while True:
            button = menu.wait_for_press(FORM_BUTTONS, hints=_hints)
            row = menu.selected
            if button == B or (button == A and row == _START):
                return button == A
            if button == A:
                break
            if row != _START:
                count = _ROWS[row][2] + (board.players - 1 if row == _ALIENS else 0)
                step = -1 if (button == LEFT) != (row == _ALIENS) else 1
                chosen[row] = (chosen[row] + step) % count
                for at in rows[1:]:  # the count of aliens changes the teams too
                    menu.set_value(at, _value(console, board, chosen, at))
        del menu  # or it would share the heap with the next page
        if row != _NIGHT:
            row = _START
        elif digits := _spin_night(console, chosen[_NIGHT]):
            chosen[_NIGHT], row = int(digits.decode()), _START


def _draw(console: Console, board: BoardSummary, chosen: list[int], rows: range, row: int) -> Menu:
    heading = translate("title.solo" if board.players == 1 else "title.two_players")
    page = Page(console, translate("title.tour") if board.house_rules else heading, _hints(row))
    first = 0
    if board.house_rules:
        medals_to_win = [
            medals.medal_icon(formats.BRONZE + metal) + glyphs("★%d") % least
            for metal, least in enumerate(board.medals)
        ]
        first = page.centre(0, translate("new_game.task") % (board.houses, board.house_rules.dawn))
        if board.players == 2 and not TINY:
            page.centre(first, translate("new_game.turns_shared"))
        first = page.centre(first + (0 if TINY else 1), b"  ".join(medals_to_win), GOLD) + 1
    return Menu(
        page,
        [translate(_ROWS[at][0]) for at in rows],
        row,
        first,
        values=[board.name] + [_value(console, board, chosen, at) for at in rows[1:]],
        notes=[translate(_ROWS[at][1]) for at in rows],
        value_width=16,
    )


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


def _value(console: Console, board: BoardSummary, chosen: list[int], row: int) -> bytes:
    choice = chosen[row]
    if row == _NIGHT:
        if not choice:
            return translate("new_game.any_night")
        best = progress.night_best(console.store.contents, board.id, choice)
        known = [glyphs("★%d") % best] if best else []
        known += medals.par(board.pars, choice)
        return b"%d (%s)" % (choice, b" ".join(known)) if known else b"%d" % choice
    if row == _FIRST:
        return player_name(choice)
    chasing = _chasing(board, chosen)
    active = _house_rules(console, board, chosen).active_aliens(len(chasing))
    if row == _ALIENS:
        count = icons(active) if board.players == 1 else b"%d" % len(active)
        return count + b" " + translate("new_game.gentle") if choice else count
    if row == _TEAMS:
        teams = [[alien for alien in active if chasing[alien] == player] for player in (0, 1)]
        return b"1" + icons(teams[0]) + b" 2" + icons(teams[1])
    return b"%d" % choice


def _chasing(board: BoardSummary, chosen: list[int]) -> bytes:
    if board.players == 1:
        return bytes(4)
    return bytes(1 - (_SPLITS[chosen[_TEAMS]] >> alien & 1) for alien in range(6))


def _house_rules(console: Console, board: BoardSummary, chosen: list[int]) -> HouseRules:
    chasing = _chasing(board, chosen)
    resting = rules.resting_for(chasing, len(chasing) - chosen[_ALIENS])
    return chosen_house_rules(console).but(resting=resting)
