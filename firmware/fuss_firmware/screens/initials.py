"""A finished game is counted, and takes its medal and its place in the top ten."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.built import go
from fuss_firmware.menus.dialogs import ask, notice
from fuss_firmware.menus.page import Page
from fuss_firmware.menus.wheels import spin
from fuss_firmware.saves import dealing, log, progress, scores
from fuss_firmware.saves.entry import LETTERS, Entry
from fuss_firmware.saves.store import MOST_TABLES
from fuss_firmware.saves.waiting_game import open_waiting_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console
    from fuss_firmware.saves.game import Game


def show(console: Console, then: int = 0, *snapshot: int) -> Next:
    """`then` is one of `dealing`'s ways on. PRACTICE starts from the `snapshot`."""
    store, game = console.store, console.game or open_waiting_game(console)[1]
    entry = Entry()
    entry.score, entry.won = game.position.score(), game.position.outcome == rules.WON
    entry.turns, entry.night = game.turns, game.night
    entry.dash, entry.hinted = game.position.dash, game.hinted
    rank = scores.rank(store.contents.tables.get(game.board_id, b""), entry.pack())
    is_placed = entry.score > 0 and rank < scores.TABLE_LENGTH and not game.practice
    if not game.practice:
        _keep_progress(console, game, entry)
    if is_placed := is_placed and _make_room(console, game.board_id):
        known = store.contents.fact(log.INITIALS) if then >= dealing.AGAIN else b""
        initials = known or _initials(console, rank, entry.score)
        if initials is None:
            return go("ending", 0 if then >= dealing.AGAIN else then)
        entry.initials = initials
    console.game = None
    if is_placed:
        store.add(log.SCORE, game.board_id + entry.pack())
    else:
        store.add(log.GAME_OVER)
    if then >= dealing.AGAIN:
        return _play_on(console, game, bytes(snapshot))
    if is_placed:
        return go("scores", then, rank) + tuple(game.board_id)
    return go("new_game", then) if then else go("title")


def _keep_progress(console: Console, game: Game, entry: Entry) -> None:
    say, store = console.say, console.store
    if entry.won and not progress.has_medals(store.contents):
        notice(console, say("progress.first_win_heading"), say("progress.first_win"))
    progress.keep_win(store, game.board_id, entry.score * entry.won)
    if entry.score and game.seed < progress.NIGHTS:
        progress.keep_night(store, game.board_id, game.seed, entry.score, game.night > 0)
    progress.count_game(store)


def _play_on(console: Console, game: Game, snapshot: bytes) -> Next:
    if snapshot:
        from fuss_firmware.saves.replay import restored

        dealing.practise(console, restored(snapshot, game.position.board))
    else:
        dealing.deal_again(console, game)
    return go("game")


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
        progress.keep_win(console.store, ids[choice - 1])
        console.store.add(log.DROP_TABLE, ids[choice - 1])
    return choice > 0


def _initials(console: Console, rank: int, score: int) -> bytes | None:
    say, store = console.say, console.store

    def keep(letters: bytes) -> None:
        if not store.needs_restart():  # what room is left is for the score
            store.keep(log.INITIALS, letters)

    hints = [say("hint.spin"), say("hint.next"), say("hint.back")]
    page = Page(console, say("ending.initials_heading"), hints, quick=True)
    row = page.centre(0, say("ending.place") % (score, rank + 1)) + 1
    return spin(page, row, LETTERS, store.contents.fact(log.INITIALS) or b"AAA", keep)
