"""Choosing a board and how to play it."""

from __future__ import annotations

import os

from fuss_engine import die, rules
from fuss_firmware import drive
from fuss_firmware.hardware.buttons import LEFT, A, B
from fuss_firmware.saves import log, settings
from fuss_firmware.saves.game import Game
from fuss_firmware.screens.title import can_continue
from fuss_firmware.tiles import PLAYER, icon, icons
from fuss_firmware.ui.dialogs import ask, list_page, spin
from fuss_firmware.ui.menu import FORM_BUTTONS, Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console
    from fuss_firmware.play.sitting import Started

_START, _NIGHT, _FIRST, _ALIENS, _PANIC = range(5)
_NIGHTS = 10000  # night 0 stands for fresh rolls
# Each way to give three aliens to player 1, as a bit for each colour.
_TEAMS = bytes(team for team in range(64) if bin(team).count("1") == 3)
_CHOICES = (1, _NIGHTS, 2, len(_TEAMS), rules.MOST_PANIC + 1)


def new_game(console: Console, players: int, short: bool) -> Started | None:
    """The game, already stored, or None if the player goes back."""
    say = console.texts("new_game")
    if can_continue(console) and not _may_replace(console, say):
        return None
    boards = [board for board in drive.listings(console.language) if board.players == players]
    index = min(range(len(boards)), key=lambda at: boards[at].houses) if short else 0
    chosen = [0, 0, 0, 0, rules.DEFAULT_PANIC]
    while True:
        picked = _pick_board(console, say, boards, index)
        if picked is None:
            return None
        index = picked
        if _set_up(console, say, boards[index], chosen):
            return _deal(console, boards[index].id, chosen)


def _may_replace(console: Console, say: drive.Texts) -> bool:
    from fuss_firmware.screens.waiting_game import finish_if_over

    if finish_if_over(console):
        return True
    return ask(console, say("replace_heading"), say("replace"), say.all("replace_answers")) == 1


def _pick_board(
    console: Console, say: drive.Texts, boards: list[drive.Listing], index: int
) -> int | None:
    page = list_page(console, say("board_heading"))
    page.decorate()
    grades = say.all("difficulties")
    notes = [say("board_note") % (board.houses, grades[board.difficulty]) for board in boards]
    names = [board.name for board in boards]
    marks = [say("star") * board.difficulty for board in boards]
    return Menu(page, names, index, values=marks, notes=notes, value_width=4).choose()


def _set_up(console: Console, say: drive.Texts, board: drive.Listing, chosen: list[int]) -> bool:
    """Fill in `chosen`. True to start, and False to go back."""
    rows, row = _NIGHT + 1 if board.players == 1 else _PANIC + 1, _START
    while True:
        page = Page(console, console.say.all("title")[board.players], console.say.all("form_hints"))
        page.decorate()
        values = [board.name] + [_value(say, at, chosen[at]) for at in range(_NIGHT, rows)]
        labels, notes = say.all("labels")[:rows], say.all("notes")
        menu = Menu(page, labels, row, values=values, notes=notes, value_width=16)
        while True:
            button = menu.press(FORM_BUTTONS)
            row = menu.selected
            if button == B or (button == A and row == _START):
                return button == A
            if button == A and row == _NIGHT:
                break
            if row != _START:
                chosen[row] = (chosen[row] + (-1 if button == LEFT else 1)) % _CHOICES[row]
                menu.set_value(row, _value(say, row, chosen[row]))
        page = Page(console, say("night_heading"), console.say.all("spin_hints"))
        below = page.centre(0, say("night")) + (not console.style.mono)
        digits = spin(page, below, b"0123456789", b"%04d" % chosen[_NIGHT])
        if digits:
            chosen[_NIGHT], row = int(digits.decode()), _START


def _value(say: drive.Texts, row: int, choice: int) -> bytes:
    if row == _NIGHT:
        return b"%d" % choice if choice else say("any_night")
    if row == _FIRST:
        return icon(PLAYER + choice) + b"%d" % (choice + 1)
    if row == _ALIENS:
        chasing = _chasing(choice)
        teams = [[alien for alien in range(6) if chasing[alien] == player] for player in (0, 1)]
        return b"1" + icons(teams[0]) + b" 2" + icons(teams[1])
    return b"%d" % choice


def _chasing(choice: int) -> bytearray:
    return bytearray(1 - (_TEAMS[choice] >> alien & 1) for alien in range(6))


def _deal(console: Console, board_id: bytes, chosen: list[int]) -> Started:
    file = drive.BoardFile(drive.board_path(board_id), console.language)
    position = rules.Position(file.board, dash=bool(console.settings[settings.DASH]))
    if file.board.players == 2:
        position.mover, position.panic = chosen[_FIRST], chosen[_PANIC]
        position.chasing = _chasing(chosen[_ALIENS])
    seed = chosen[_NIGHT] or int.from_bytes(os.urandom(4), "little") & die.SEEDS
    game = Game(board_id, position, seed, chosen[_NIGHT])
    console.store.add(log.GAME, game.snapshot())
    return file, game
