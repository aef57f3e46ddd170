"""A finished game takes its place in the top ten, if it has earned one."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.built import go
from fuss_firmware.menus.dialogs import ask
from fuss_firmware.menus.page import Page
from fuss_firmware.menus.wheels import spin
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.entry import LETTERS, Entry
from fuss_firmware.saves.store import MOST_TABLES
from fuss_firmware.saves.waiting_game import open_waiting_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console


def show(console: Console, players_next: int = 0) -> Next:
    store, game = console.store, console.game or open_waiting_game(console)[1]
    entry = Entry()
    entry.score, entry.won = game.position.score(), game.position.outcome == rules.WON
    entry.turns, entry.night = game.turns, game.night
    entry.dash, entry.hinted = game.position.dash, game.hinted
    rank = scores.rank(store.contents.tables.get(game.board_id, b""), entry.pack())
    is_placed = entry.score > 0 and rank < scores.TABLE_LENGTH and not game.practice
    if not is_placed or not _make_room(console, game.board_id):
        console.game = None
        store.add(log.GAME_OVER)
        return go("new_game", players_next) if players_next else go("title")
    initials = _initials(console, rank, entry.score)
    if initials is None:
        return go("ending", players_next)
    console.game, entry.initials = None, initials
    store.add(log.SCORE, game.board_id + entry.pack())
    return go("scores", players_next, rank) + tuple(game.board_id)


def _make_room(console: Console, board_id: bytes) -> bool:
    """If every table is taken, ask which to drop. False if the player would rather keep them."""
    say, tables = console.say, console.store.contents.tables
    if board_id in tables or len(tables) < MOST_TABLES:
        return True
    names = {board.id: board.name for board in console.shelf.listings(say.language)}
    ids = sorted(tables, key=lambda key: (key in names, key))  # removed boards first
    answers = [say("ending.answer_keep")] + [
        names.get(key) or say("ending.answer_removed") % (len(tables[key]) // scores.ENTRY_SIZE)
        for key in ids
    ]
    choice = None
    while choice is None:
        choice = ask(console, say("ending.full_heading"), say("ending.full"), answers)
    if choice:
        console.store.add(log.DROP_TABLE, ids[choice - 1])
    return choice > 0


def _initials(console: Console, rank: int, score: int) -> bytes | None:
    say, store = console.say, console.store

    def keep(letters: bytes) -> None:
        if not store.needs_restart():  # what room is left is for the score
            store.keep(log.INITIALS, letters)

    hints = [say("hint.spin"), say("hint.next"), say("hint.back")]
    page = Page(console, b"", hints)
    page.headline(say("ending.initials_heading"))
    row = page.centre(0, say("ending.place") % (score, rank + 1)) + 1
    return spin(page, row, LETTERS, store.contents.fact(log.INITIALS) or b"AAA", keep)
