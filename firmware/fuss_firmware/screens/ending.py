"""Why the game ended, how the score adds up, and the player's initials.

What the later pages need is imported when they come, so that the first one opens sooner.
"""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware import drive
from fuss_firmware.hardware import lights, sound
from fuss_firmware.hardware.buttons import A
from fuss_firmware.saves import log, scores, settings
from fuss_firmware.saves.entry import LETTERS, Entry
from fuss_firmware.saves.store import MOST_TABLES
from fuss_firmware.tiles import PLAYER, icon, icons
from fuss_firmware.ui import sheet
from fuss_firmware.ui.page import AWAKE, Page
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from displayio import TileGrid

    from fuss_firmware.console import Console
    from fuss_firmware.saves.game import Game


def end_game(console: Console, game: Game) -> None:
    say, store = console.texts("ending"), console.store
    entry = Entry()
    entry.score, entry.won = game.position.score(), game.position.outcome == rules.WON
    entry.turns, entry.night = game.turns, game.night
    entry.dash, entry.hinted = game.position.dash, game.hinted
    rank = scores.rank(store.contents.tables.get(game.board_id, b""), entry.pack())
    initials = None
    while initials is None:
        _sum_up(console, say, game)
        if rank >= scores.TABLE_LENGTH or not _make_room(console, say, game.board_id):
            store.add(log.GAME_OVER)
            return
        initials = _initials(console, say, rank, entry.score)
    entry.initials = initials
    store.add(log.SCORE, game.board_id + entry.pack())
    from fuss_firmware.screens.scores import browse_scores

    browse_scores(console, game.board_id, rank)


def _sum_up(console: Console, say: drive.Texts, game: Game) -> None:
    position, mono = game.position, console.style.mono
    won = position.outcome == rules.WON
    page = Page(console, say.all("headings")[won], [console.say("next")])
    skyline = page.decorate()
    row = page.centre(0, _cause(say, position)) + (not mono)
    sums = (sum(position.levels), rules.WIN_BONUS * won, position.score())
    for label, points, ink in zip(say.all("sums"), sums, (PLAIN, PLAIN, GOLD)):
        row = page.centre(row, label % points, ink)
    if mono and won:  # the waking estate is worth a small screen's last row
        skyline = page.skyline(console.style.height - console.style.pitch + 1)
    elif row < page.rows:
        page.centre(row, say("turns") % game.turns, DIM)
    console.refresh()
    if won:
        console.lights.show(lights.VICTORY, moving=True)
        console.sound.play(sound.VICTORY)
    if skyline:
        console.backdrop = _wake_estate(skyline) if won else _close_in(page, skyline)
    console.press((A,))


def _cause(say: drive.Texts, position: rules.Position) -> bytes:
    if position.capture is None:
        return say("all_awake")
    player, how = position.capture
    space = position.players[player]
    aliens = icons([alien for alien, at in enumerate(position.aliens) if at == space])
    cause = say.all("causes")[how - 1]
    if how == rules.OUTNUMBERED:
        cause %= position.level(space)
    return icon(PLAYER + player) + b" " + aliens + b"\n" + cause


def _wake_estate(skyline: TileGrid) -> Iterator[None]:
    for frame in range(5 * skyline.width):
        if frame % 5 == 4:
            skyline[frame // 5] += AWAKE
        yield


def _close_in(page: Page, skyline: TileGrid) -> Iterator[None]:
    saucer = sheet.load("saucer")
    ship = saucer.sprite(page.group, -saucer.width, skyline.y)
    while ship.x < page.style.width - saucer.width - 8:
        ship.x += 4
        yield


def _make_room(console: Console, say: drive.Texts, board_id: bytes) -> bool:
    """If every table is taken, ask which to drop. False if the player would rather keep them."""
    tables = console.store.contents.tables
    if board_id in tables or len(tables) < MOST_TABLES:
        return True
    from fuss_firmware.ui.dialogs import ask

    names = {board.id: board.name for board in drive.listings(console.language)}
    ids = sorted(tables, key=lambda key: (key in names, key))  # removed boards first
    labels = [
        names.get(key) or say("removed") % (len(tables[key]) // scores.ENTRY_SIZE) for key in ids
    ]
    choice = None
    while choice is None:
        choice = ask(console, say("full_heading"), say("full"), [say("keep_all")] + labels)
    if choice:
        console.store.add(log.DROP_TABLE, ids[choice - 1] + b"\0")
    return choice > 0


def _initials(console: Console, say: drive.Texts, rank: int, score: int) -> bytes | None:
    from fuss_firmware.ui.dialogs import spin

    def keep(letters: bytes) -> None:
        console.settings[settings.INITIALS : settings.INITIALS + 3] = letters
        console.save_settings()

    page = Page(console, say("initials_heading"), console.say.all("spin_hints"))
    page.decorate()
    row = page.centre(0, say("place") % (score, rank + 1)) + 1
    last = bytes(console.settings[settings.INITIALS : settings.INITIALS + 3])
    return spin(page, row, LETTERS, last, keep)
