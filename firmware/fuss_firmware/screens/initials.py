"""A finished game is counted, and takes its medal and its place in the top ten."""

from __future__ import annotations

from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import WEB
from fuss_firmware.drive import estate_of
from fuss_firmware.game import last_game, setup
from fuss_firmware.game.saved import has_board
from fuss_firmware.runtime.routes import AGAIN, PRACTICE, after_scores, go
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
    from fuss_firmware.game.last_game import Result
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

if WEB:
    import browser

    from fuss_firmware.web import tonight


def show(console: Console, then: int = 0, *snapshot: int) -> Route:
    """`then` is what follows, as `routes` lists it. PRACTICE starts from the `snapshot`."""
    result, rank = last_game.unscored(console), None
    played = console.store.contents.snapshot
    plays_on = then in (AGAIN, PRACTICE)
    if result:
        rank = _rank(console, result)
        dropped = b"" if rank is None else _table_to_drop(console, result)
        if dropped == result.board_id:
            rank = None
        if dropped is None or (rank is not None and not _ask_initials(console, result, rank, then)):
            return (
                go("ending", 0 if plays_on else then) if has_board(result.board_id) else go("title")
            )
        _store(console, result, rank is not None, dropped, is_leaving=not plays_on)
    if then == PRACTICE:
        _practise(console, bytes(snapshot))
        return go("game")
    if played and then == AGAIN:
        setup.start_again(console, played)
        return go("game")
    if result and estate_of(result.board_id) and not then:
        if WEB and tonight.is_game_of(browser.today(), result.board_id, result.seed):
            return go("tonight")
        return go("tour", estate_of(result.board_id), result.entry.won and not result.is_practice)
    if result and rank is not None and has_board(result.board_id):
        return go("scores", then, rank) + tuple(result.board_id)
    return after_scores(0 if plays_on else then)


def _rank(console: Console, result: Result) -> int | None:
    """Its place in the top ten, from 0, if it earns one."""
    rank = scores.rank(console.store.contents.tables.get(result.board_id, b""), result.entry.pack())
    is_placed = result.entry.score > 0 and rank < scores.TABLE_LENGTH and not result.is_practice
    return rank if is_placed and not estate_of(result.board_id) else None


def _table_to_drop(console: Console, result: Result) -> bytes | None:
    """Nothing if there is room; this board's own id if its score is to go; None for B."""
    store, tables = console.store, console.store.contents.tables
    board_id: bytes = result.board_id
    if board_id in tables or len(tables) < MOST_TABLES:
        return b""
    if result.entry.gentle:  # it displaces no full game's score
        notice(console, translate("ending.full_heading"), translate("ending.full_for_gentle"))
        return board_id
    names = {board.id: board.name for board in list_boards()}
    ids = sorted(tables, key=lambda key: (key in names, key))  # removed boards first
    answers = [translate("ending.answer_keep")] + [
        names.get(key)
        or translate("ending.answer_removed") % (len(tables[key]) // scores.ENTRY_SIZE)
        for key in ids
    ]
    while choice := ask(
        console, translate("ending.full_heading"), translate("ending.full"), answers
    ):
        progress.record_win(store, ids[choice - 1])  # a medal outlives its table
        if may_erase(console, log.DROP_TABLE, ids[choice - 1]):
            return ids[choice - 1]
    return None if choice is None else board_id


def _ask_initials(console: Console, result: Result, rank: int, then: int) -> bool:
    """Again takes the last initials without asking. False for B, which changes nothing."""
    entry, known = result.entry, console.store.contents.fact(log.INITIALS)
    if known and then == AGAIN:
        entry.initials = known
        return True
    hints = [translate("hint.spin"), translate("hint.next"), translate("hint.back")]
    page = Page(console, translate("ending.initials_heading"), hints)
    row = page.centre(0, translate("ending.place") % (entry.score, rank + 1))
    if then == PRACTICE:
        page.centre(row, translate("ending.sign_first"))
    entry.initials = spin(page, row + 1, LETTERS, known or b"AAA") or b""
    return bool(entry.initials)


def _store(
    console: Console, result: Result, is_placed: bool, dropped: bytes, is_leaving: bool
) -> None:
    """Then tell what the table of scores will not, unless the next game is waiting."""
    store, entry = console.store, result.entry
    had_medals, estate = progress.has_medals(store.contents), estate_of(result.board_id)
    if not result.is_practice:
        if estate and entry.won:
            progress.record_estate(store, estate, entry.score, entry.hinted)
        elif not (estate or entry.gentle):
            progress.record_win(store, result.board_id, entry.score if entry.won else 0)
            if entry.score and result.seed < scores.NIGHTS:
                is_chosen = entry.night > 0
                progress.record_night(store, result.board_id, result.seed, entry.score, is_chosen)
        progress.count_game(store)
    console.game = None
    if is_placed:
        store.set_fact(log.INITIALS, entry.initials)
        if dropped:
            store.add(log.DROP_TABLE, dropped)
        store.add(log.SCORE, result.board_id + scores.as_stored(entry.pack()))
    else:
        store.add(log.GAME_OVER)
    if entry.won and not had_medals and progress.has_medals(store.contents):
        notice(console, translate("progress.first_win_heading"), translate("progress.first_win"))
    if is_leaving and is_placed and not has_board(result.board_id):
        notice(console, translate("ending.kept_heading"), translate("ending.kept") % entry.score)
    elif is_leaving and not (is_placed or dropped or result.is_practice or estate):
        text = translate("ending.unplaced") % entry.score
        notice(console, translate("ending.unplaced_heading"), text)


def _practise(console: Console, snapshot: bytes) -> None:
    from fuss_firmware.game.replay import restored

    file = console.boards.open(snapshot[:ID_SIZE])
    setup.practise(console, restored(snapshot, file.board))
