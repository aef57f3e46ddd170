"""Why the game ended, and how the score adds up."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.built import SMALL, go, picture, texts, tile
from fuss_firmware.buttons import A
from fuss_firmware.hardware import patterns, sound
from fuss_firmware.menus.page import Page
from fuss_firmware.saves.waiting_game import open_waiting_game
from fuss_firmware.ui import sheet
from fuss_firmware.ui.icons import icons, player_icon
from fuss_firmware.ui.style import DIM, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from displayio import TileGrid

    from fuss_firmware.built import Next
    from fuss_firmware.console import Console
    from fuss_firmware.words import Words


def show(console: Console, players_next: int = 0) -> Next:
    """`players_next` are waiting to start a new game."""
    say, game = console.say, console.game or open_waiting_game(console)[1]
    position = game.position
    won = position.outcome == rules.WON
    page = Page(console, b"", [say("hint.next")], estate=False)
    page.headline(say("ending.won_heading" if won else "ending.caught_heading"))
    row = page.centre(0, _cause(say, position)) + (not SMALL)
    row = page.centre(row, say("ending.sum_alarms") % sum(position.levels))
    row = page.centre(row, say("ending.sum_bonus") % (rules.WIN_BONUS * won))
    row = page.centre(row, say("ending.sum_score") % position.score(), GOLD)
    if row < page.rows and not (SMALL and won):  # the waking estate is worth a small screen's row
        page.centre(row, say("ending.turns") % game.turns, DIM)
    if won or not SMALL:
        skyline = console.canvas.skyline(page.group, page.foot + 3 * SMALL)
        console.backdrop = _wake_estate(skyline) if won else _close_in(page, skyline)
    console.refresh()
    if won:
        console.lights.show(patterns.VICTORY, moving=True)
        console.sound.play(sound.VICTORY)
    console.press((A,))
    return go("initials", players_next)


def _cause(say: Words, position: rules.Position) -> bytes:
    if position.capture is None:
        return say("ending.all_awake")
    player, how = position.capture
    space = position.players[player]
    aliens = icons([alien for alien, at in enumerate(position.aliens) if at == space])
    cause = say(texts("cause", rules)[how])
    if how == rules.OUTNUMBERED:
        cause %= position.level(space)
    return player_icon(player) + b" " + aliens + b"\n" + cause


def _wake_estate(skyline: TileGrid) -> Iterator[None]:
    for frame in range(5 * skyline.width):
        if frame % 5 == 4:
            skyline[frame // 5] += tile("skyline.awake") - tile("skyline.asleep")
        yield


def _close_in(page: Page, skyline: TileGrid) -> Iterator[None]:
    saucer = sheet.load(picture("saucer"))
    ship = saucer.sprite(page.group, -saucer.width, skyline.y)
    while ship.x < page.style.width - saucer.width - 8:
        ship.x += 4
        yield
