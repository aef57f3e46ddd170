"""A game that a friend has sent, or tonight's, before it begins. Only the web page has this."""

from __future__ import annotations

import browser

from fuss_firmware.assets.estates import Estate
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import glyphs, text_id
from fuss_firmware.buttons import A
from fuss_firmware.game.saved import open_waiting_game
from fuss_firmware.game.setup import start_game
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log, progress
from fuss_firmware.ui import preview
from fuss_firmware.ui.line import icons, joined, player_icon, player_name
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.save_warnings import detour_for_waiting_game
from fuss_firmware.ui.style import GOLD, GOOD
from fuss_firmware.web import results, tonight
from fuss_firmware.web.challenge import Challenge, accept, accepted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_CONTINUE: Final = text_id("title.continue")
_PLAY: Final = text_id("challenge.answer_play")
_AGAIN: Final = text_id("pause.again")
_SHARE: Final = text_id("tonight.answer_share")
_LEARN: Final = text_id("challenge.answer_learn")
_LEAVE: Final = text_id("challenge.answer_leave")
_DATE_CHECK_MS: Final = 1000


def show(console: Console, *packed: int) -> Route:
    return show_challenge(console, Challenge.unpack(bytes(packed)), go("challenge", *packed))


def show_challenge(console: Console, challenge: Challenge, here: Route) -> Route:
    """`here` leads back to this screen."""
    today, is_under_way = browser.today(), _is_under_way(console, challenge)
    is_tonight = challenge.is_same_game(tonight.game_of(today))
    first = _finished_first_try(today, is_under_way) if is_tonight else None
    if first:
        results.offer_first_try(first)
    heading = translate("tonight.heading" if is_tonight else "challenge.heading")
    page = _draw(console, heading, challenge, _tonights_note(first) if is_tonight else b"")
    answers = _answers(console, is_under_way, first is not None)
    menu = Menu(page, [translate(answer) for answer in answers])
    while True:
        button = menu.wait_for_press(timeout_ms=_DATE_CHECK_MS)
        if browser.today() != today:
            return here
        answer = answers[menu.selected] if button == A else _LEAVE
        if answer == _SHARE:
            browser.share()
        elif answer == _LEARN:
            browser.hold_link(here)
            return go("lesson", 0)
        elif button != NOTHING:
            browser.drop_link()
            return go("title") if answer == _LEAVE else _play(console, challenge, answer)


def _play(console: Console, challenge: Challenge, answer: int) -> Route:
    if answer != _CONTINUE:
        if instead := detour_for_waiting_game(console, 0):
            return instead
        house_rules, setup = challenge.house_rules, challenge.duo_setup()
        start_game(console, challenge.board_id, challenge.night, house_rules, setup)
    known = accepted()
    if challenge.score is not None or not (known and known.is_same_game(challenge)):
        accept(challenge)
    return go("game")


def _is_under_way(console: Console, challenge: Challenge) -> bool:
    contents = console.store.contents
    if not (contents.snapshot and challenge.is_night_of(contents.snapshot)):
        return False
    return challenge.is_same_game(Challenge.of_game(open_waiting_game(console)[1], contents))


def _finished_first_try(today: tonight.Date, is_under_way: bool) -> tonight.FirstTry | None:
    """One whose game has been replaced is finished too, unless it never made a move."""
    first = tonight.first_try()
    if first and first.date == today and (first.is_over or not is_under_way):
        return first if first.tally.turns else None
    return None


def _answers(console: Console, is_under_way: bool, can_share: bool) -> list[int]:
    contents = console.store.contents
    answers = [_CONTINUE, _AGAIN] if is_under_way else [_PLAY]
    if can_share:
        answers.append(_SHARE)
    elif not (is_under_way or contents.fact(log.LESSONS) or progress.games_played(contents)):
        answers.append(_LEARN)
    return answers + [_LEAVE]


def _tonights_note(first: tonight.FirstTry | None) -> bytes:
    return results.first_try_in_words(first) if first else translate("tonight.for_all")


def _draw(console: Console, heading: bytes, challenge: Challenge, note: bytes) -> Page:
    """Returns the page, with its rows moved to where the answers go."""
    page = Page(console, heading, [translate("hint.ok"), translate("hint.back")], skyline=False)
    board, teams = challenge.board(), challenge.teams()
    house_rules = board.house_rules or challenge.house_rules
    name = b"%d. " % (board.place + 1) + board.name if isinstance(board, Estate) else board.name
    page.top -= 6
    page.centre(0, name + b" " + b"".join(map(player_icon, range(board.players))), GOLD)

    night = translate("challenge.night") % challenge.night if challenge.night else b""
    task = glyphs("⌂%d") % board.houses
    if house_rules.dawn:
        task += glyphs(" ⧗%d") % house_rules.dawn
    score, aliens, chasers = b"", icons(teams[0]), b""
    if challenge.score is not None:
        score = translate("challenge.score") % challenge.score
    if board.players == 2:
        task += glyphs(" ◆%d") % challenge.panic
        aliens = translate("challenge.first") % player_name(challenge.first)
        chasers = b"1" + icons(teams[0]) + b" 2" + icons(teams[1])
    top = page.top + page.row_height + 2
    lines = [night or translate("challenge.any_night"), task, score, aliens]
    preview.Preview(page, top).show(board, lines)

    page.top = top + preview.HEIGHT + 2
    dash = translate("setting.dash") if house_rules.dash else b""
    tips = translate("challenge.took_tips") if challenge.hinted else b""
    for line in (joined((chasers, dash), page.columns), tips, note):
        if line:
            page.top += page.row_height * page.centre(0, line, GOOD)
    page.rows = (page.style.height - page.style.font.height - page.top) // page.row_height
    return page
