"""A finished game is counted, and takes its medal and its place in the top ten."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.built import go
from fuss_firmware.game import last_game, setup
from fuss_firmware.game.saved import has_board
from fuss_firmware.saves import log, progress, scores
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.saves.score_entry import LETTERS
from fuss_firmware.saves.store import MOST_TABLES
from fuss_firmware.ui.dialogs import ask, notice
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.save_warnings import may_erase
from fuss_firmware.ui.spinner import spin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.game.last_game import Result
    from fuss_firmware.runtime.console import Console


def show(console: Console, then: int = 0, *snapshot: int) -> Next:
    """`then` is one of `dealing`'s ways on. PRACTICE starts from the `snapshot`."""
    result, rank = last_game.unscored(console), None
    if result:
        rank = _rank(console, result)
        dropped = b"" if rank is None else _table_to_drop(console, result.board_id)
        if dropped == result.board_id:
            rank = None
        if dropped is None or (rank is not None and not _sign(console, result, rank, then)):
            players_next = 0 if then >= setup.AGAIN else then
            return go("ending", players_next) if has_board(result.board_id) else go("title")
        _store(console, result, rank is not None, dropped, is_leaving=then < setup.AGAIN)
    if then == setup.PRACTICE:
        _practise(console, bytes(snapshot))
        return go("game")
    if result and then == setup.AGAIN:
        setup.deal_again(console, result.board_id, result.entry.night)
        return go("game")
    if result and rank is not None and has_board(result.board_id):
        return go("scores", then, rank) + tuple(result.board_id)
    return go("new_game", then) if 0 < then < setup.AGAIN else go("title")


def _rank(console: Console, result: Result) -> int | None:
    """Its place in the top ten, from 0, if it earns one."""
    rank = scores.rank(console.store.contents.tables.get(result.board_id, b""), result.entry.pack())
    is_placed = result.entry.score > 0 and rank < scores.TABLE_LENGTH and not result.is_practice
    return rank if is_placed else None


def _table_to_drop(console: Console, board_id: bytes) -> bytes | None:
    """Nothing if there is room; this board's own id if its score is to go; None for B."""
    say, store, tables = console.say, console.store, console.store.contents.tables
    if board_id in tables or len(tables) < MOST_TABLES:
        return b""
    names = {board.id: board.name for board in console.shelf.listings(say.language)}
    ids = sorted(tables, key=lambda key: (key in names, key))  # removed boards first
    answers = [say("ending.answer_keep")] + [
        names.get(key) or say("ending.answer_removed") % (len(tables[key]) // scores.ENTRY_SIZE)
        for key in ids
    ]
    while choice := ask(console, say("ending.full_heading"), say("ending.full"), answers):
        progress.keep_win(store, ids[choice - 1])  # a medal outlives its table
        if may_erase(console, log.DROP_TABLE, ids[choice - 1]):
            return ids[choice - 1]
    return None if choice is None else board_id


def _sign(console: Console, result: Result, rank: int, then: int) -> bool:
    """Again takes the last initials without asking. False for B, which changes nothing."""
    say, entry, known = console.say, result.entry, console.store.contents.fact(log.INITIALS)
    if known and then == setup.AGAIN:
        entry.initials = known
        return True
    hints = [say("hint.spin"), say("hint.next"), say("hint.back")]
    page = Page(console, say("ending.initials_heading"), hints, quick=True)
    row = page.centre(0, say("ending.place") % (entry.score, rank + 1))
    if then == setup.PRACTICE:
        page.centre(row, say("ending.sign_first"))
    entry.initials = spin(page, row + 1, LETTERS, known or b"AAA") or b""
    return bool(entry.initials)


def _store(
    console: Console, result: Result, is_placed: bool, dropped: bytes, is_leaving: bool
) -> None:
    """Then tell what the table of scores will not, unless the next game is waiting."""
    say, store, entry = console.say, console.store, result.entry
    is_first_win = entry.won and not result.is_practice and not progress.has_medals(store.contents)
    if not result.is_practice:
        progress.keep_win(store, result.board_id, entry.score if entry.won else 0)
        if entry.score and result.seed < scores.NIGHTS:
            progress.keep_night(store, result.board_id, result.seed, entry.score, entry.night > 0)
        progress.count_game(store)
    console.game = None
    if is_placed:
        store.keep(log.INITIALS, entry.initials)
        if dropped:
            store.add(log.DROP_TABLE, dropped)
        store.add(log.SCORE, result.board_id + scores.as_stored(entry.pack()))
    else:
        store.add(log.GAME_OVER)
    if is_first_win:
        notice(console, say("progress.first_win_heading"), say("progress.first_win"))
    if is_leaving and is_placed and not has_board(result.board_id):
        notice(console, say("ending.kept_heading"), say("ending.kept") % entry.score)
    elif is_leaving and not (is_placed or dropped or result.is_practice):
        notice(console, say("ending.unplaced_heading"), say("ending.unplaced") % entry.score)


def _practise(console: Console, snapshot: bytes) -> None:
    from fuss_firmware.game.replay import restored

    file = console.shelf.open(drive.board_path(snapshot[:ID_SIZE]), console.say.language)
    setup.practise(console, restored(snapshot, file.board))
