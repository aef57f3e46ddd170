"""Why the game ended, how the score adds up, and where it stands."""

from __future__ import annotations

from displayio import Group

from fuss_engine import rules
from fuss_firmware.assets import sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, WEB, glyphs, picture, text_ids, tile
from fuss_firmware.buttons import LEFT, RIGHT, A, X
from fuss_firmware.drive import estate_of
from fuss_firmware.game import capture_causes, medals
from fuss_firmware.game.saved import (
    can_review,
    has_board,
    is_finished,
    open_waiting_game,
)
from fuss_firmware.hardware import light_patterns
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import AGAIN, go
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.scores import NIGHTS
from fuss_firmware.ui.line import icons, player_icon
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

    from displayio import TileGrid

    from fuss_firmware.game.state import Game
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

if WEB:
    import browser

    from fuss_firmware.web import results

_LAST_GAME: Final = "fuss_firmware.game.last_game"
_FANFARE: Final = (523, 659, 784, 1047, 784, 1047, 1319)


def show(console: Console, then: int = 0) -> Route:
    """`then` is what follows the score, as `routes` lists it."""
    contents = console.store.contents
    if not (is_finished(contents) or memory.load(_LAST_GAME).unscored(console)):
        return go("title")
    if not has_board(contents.fact(log.LAST_GAME)):
        return go("initials", then)
    file, game = open_waiting_game(console)
    position = game.position
    won = position.outcome == rules.WON
    heading = translate(
        text_ids("ending", "won_heading caught_heading dawn_heading")[position.outcome - 1]
    )
    hints, buttons = [translate("hint.next"), translate("hint.again")], [A, RIGHT]
    if can_review(contents):
        hints, buttons = [translate("hint.why_again")] + hints, [LEFT] + buttons
    if WEB and not game.practice:
        hints, buttons = hints + [translate("challenge.share")], buttons + [X]
        results.offer_to_share(game, contents)
    page = Page(console, heading, hints, skyline=False)
    row = page.centre(0, _cause(position)) + (0 if SMALL else 1)
    if WEB:
        page.centre(row - 1, results.comparison(game, contents), GOOD)
    alarms, bonus = sum(position.levels), rules.WIN_BONUS if won else 0
    if SMALL:
        row = page.centre(row, translate("ending.in_short") % (alarms, bonus, alarms + bonus))
    else:
        row = page.centre(row, translate("ending.sum_alarms") % alarms)
        row = page.centre(row, translate("ending.sum_bonus") % bonus)
        row = page.centre(row, translate("ending.sum_score") % position.score(), GOLD)
    if game.practice:
        row = page.centre(row, translate("ending.practice"), GOOD)
    elif position.house_rules.resting and not file.house_rules:
        row = page.centre(row, translate("ending.gentle"), GOOD)
    elif won:
        row = page.centre(row, medals.verdict(file.medals, position.score()), GOOD)
    if not (TINY and won):  # the waking estate is worth a small screen's row
        row = page.centre(row, translate("ending.turns") % game.turns, DIM)
    if game.seed < NIGHTS and not game.practice:
        page.centre(row, _night(console, game, file.pars, page.columns), DIM)
    console.refresh()
    if won:
        console.lights.show(light_patterns.VICTORY, moving=True)
        console.sound.play(_FANFARE)
        console.idle_animation = _wake_estate(page)
    elif position.capture and not TINY:
        console.idle_animation = _carry_off(page, position.capture[0])
    elif not TINY:
        console.idle_animation = _drive_off(page)
    button = console.wait_for_answer(buttons, RIGHT)  # not from a thumb that is still running
    if WEB:
        while button == X:
            browser.share()
            button = console.wait_for_answer(buttons, RIGHT)
    if button == LEFT:
        return go("review")
    return go("initials", then if button == A else AGAIN)


def _night(console: Console, game: Game, pars: bytes, columns: int) -> bytes:
    """Its number, its par, and its best score or the estate's."""
    contents, night = console.store.contents, game.seed
    if estate := estate_of(game.board_id):
        best = progress.estate_best(progress.estate_bests(contents), estate)[0]
        counts = game.position.outcome == rules.WON
    else:
        best = progress.night_best(contents, game.board_id, night)
        counts = not game.position.house_rules.resting
    parts = medals.par(pars, night)
    if best:
        stands = best >= game.position.score() or not counts
        words = translate("progress.best") % best if stands else translate("progress.beaten")
        parts.insert(0, words)
    text = glyphs(" · ").join([translate("progress.night") % night] + parts)
    return text if len(text) <= columns else glyphs(" · ").join([glyphs("☾%d") % night] + parts)


def _cause(position: rules.Position) -> bytes:
    if position.capture is None:
        is_won = position.outcome == rules.WON
        lines = translate("ending.all_awake" if is_won else "ending.erased").split(b"\t")
        return lines[(sum(position.aliens) + position.score()) % len(lines)]
    player, cause = position.capture[0], capture_causes.cause_of(position, *position.capture)
    space, words = position.players[player], translate(capture_causes.LONG_TEXTS[cause])
    aliens = [alien for alien, at in enumerate(position.aliens) if at == space]
    if cause == capture_causes.OUTNUMBERED:
        words %= position.level(space), len(aliens)
    return player_icon(player) + b" " + icons(aliens) + b"\n" + words


def _wake_estate(page: Page) -> Iterator[None]:
    skyline = page.make_skyline(page.foot + 3 if TINY else page.foot)
    page.group.append(skyline)
    for frame in range(5 * skyline.width):
        if frame % 5 == 4:
            skyline[frame // 5] += tile("skyline.awake") - tile("skyline.asleep")
        yield


def _carry_off(page: Page, player: int) -> Iterator[None]:
    """The player dangles from the saucer, which is in no hurry."""
    ship, piece = page.style.ship, page.style.pieces
    flight = Group(y=page.foot - 2 * piece.height)
    page.group.append(flight)
    dangling = piece.sprite(flight, (ship.width - piece.width) // 2, ship.height - 2)
    dangling[0] = tile("pieces.player") + player
    ship.sprite(flight)
    yield from _cross(page, flight, ship.width)


def _drive_off(page: Page) -> Iterator[None]:
    """The men in black, with a day's paperwork ahead."""
    sheet = sprites.load(picture("car"))
    yield from _cross(page, sheet.sprite(page.group, 0, page.foot - sheet.height), sheet.width)


def _cross(page: Page, vehicle: Group | TileGrid, width: int) -> Iterator[None]:
    vehicle.x = -width
    while vehicle.x < page.style.width - width - 12:
        vehicle.x += 2 if SMALL else 4
        yield
