"""Choosing a board and how to play it."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets import formats
from fuss_firmware.built import BRIEF, glyphs, go, setting, text, texts
from fuss_firmware.buttons import FORM_BUTTONS, LEFT, A, B
from fuss_firmware.game import medals
from fuss_firmware.game.setup import deal
from fuss_firmware.saves import progress
from fuss_firmware.saves.scores import NIGHTS
from fuss_firmware.ui.dialogs import list_page
from fuss_firmware.ui.icons import icons, player_name
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.save_warnings import in_the_way

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.assets.boards import Listing
    from fuss_firmware.assets.texts import Words
    from fuss_firmware.built import BRIEF, Next
    from fuss_firmware.runtime.console import Console

# Each way to give three aliens to player 1, as a bit for each colour.
_TEAMS = b"\x07\x0b\x0d\x0e\x13\x15\x16\x19\x1a\x1c\x23\x25\x26\x29\x2a\x2c\x31\x32\x34\x38"

_START, _NIGHT, _FIRST, _ALIENS, _PANIC = range(5)
# A row's label and note, and how many choices it has.
_ROWS = {
    _START: (text("new_game.label_start"), text("new_game.start_note"), 1),
    _NIGHT: (text("new_game.label_night"), text("new_game.night_note"), NIGHTS),
    _FIRST: (text("new_game.label_first"), text("new_game.first_note"), 2),
    _ALIENS: (text("new_game.label_aliens"), text("new_game.aliens_note"), len(_TEAMS)),
    _PANIC: (text("new_game.label_panic"), text("new_game.panic_note"), rules.MOST_PANIC + 1),
}


def show(console: Console, players: int, short: bool = False) -> Next:
    say = console.say
    if instead := in_the_way(console, players):
        return instead
    boards = [board for board in console.shelf.listings(say.language) if board.players == players]
    index = min(range(len(boards)), key=lambda at: boards[at].houses) if short else 0
    chosen = [0] * len(_ROWS)
    chosen[_PANIC] = rules.DEFAULT_PANIC
    while (picked := _pick_board(console, boards, index)) is not None:
        index = picked
        if _set_up(console, boards[index], chosen):
            pair = bytes((chosen[_FIRST], chosen[_PANIC])) + _chasing(chosen[_ALIENS])
            dash = bool(console.settings[setting("dash")])
            deal(console, boards[index].id, chosen[_NIGHT], dash, pair)
            return go("game")
    return go("title")


def _pick_board(console: Console, boards: list[Listing], index: int) -> int | None:
    say, grades = console.say, texts("difficulty", formats)
    page = list_page(console, say("new_game.board_heading"))
    note = say("new_game.board_note")
    notes = [note % (board.houses, say(grades[board.difficulty])) for board in boards]
    names = [board.name for board in boards]
    marks = [glyphs("★") * board.difficulty for board in boards]
    return Menu(page, names, index, values=marks, notes=notes, value_width=4).choose()


def _set_up(console: Console, board: Listing, chosen: list[int]) -> bool:
    """Fill in `chosen`. True to start, and False to go back."""
    say, row = console.say, _START
    rows = range(_NIGHT + 1 if board.players == 1 else len(_ROWS))
    while True:
        heading = say("title.solo" if board.players == 1 else "title.two_players")
        page = Page(console, heading, _hints(say, row), quick=True)
        menu = Menu(
            page,
            [say(_ROWS[at][0]) for at in rows],
            row,
            values=[board.name] + [_value(console, board, at, chosen[at]) for at in rows[1:]],
            notes=[say(_ROWS[at][1]) for at in rows],
            value_width=16,
        )
        while True:
            button = menu.press(FORM_BUTTONS, hints=lambda at: _hints(say, at))
            row = menu.selected
            if button == B or (button == A and row == _START):
                return button == A
            if button == A:
                break
            if row != _START:
                chosen[row] = (chosen[row] + (-1 if button == LEFT else 1)) % _ROWS[row][2]
                menu.set_value(row, _value(console, board, row, chosen[row]))
        if row != _NIGHT:
            row = _START
        elif digits := _spin_night(console, chosen[_NIGHT]):
            chosen[_NIGHT], row = int(digits.decode()), _START


def _hints(say: Words, row: int) -> list[bytes]:
    if row == _START:
        return [say("hint.choose"), say("hint.start"), say("hint.back")]
    return [
        say("hint.change"),
        say("hint.enter" if row == _NIGHT else "hint.ok"),
        say("hint.back"),
    ]


def _spin_night(console: Console, night: int) -> bytes | None:
    from fuss_firmware.ui.spinner import spin

    say = console.say
    hints = [say("hint.spin"), say("hint.next"), say("hint.back")]
    page = Page(console, say("new_game.night_heading"), hints, estate=False, quick=True)
    below = page.centre(0, say("new_game.night")) + (not BRIEF)
    return spin(page, below, b"0123456789", b"%04d" % night)


def _value(console: Console, board: Listing, row: int, choice: int) -> bytes:
    if row == _NIGHT:
        if not choice:
            return console.say("new_game.any_night")
        best = progress.night_best(console.store.contents, board.id, choice)
        known = [glyphs("★%d") % best] * (best > 0) + medals.par(console.say, board.pars, choice)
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
