"""A game's result: beside the friend's on the last screen, and for the page to share."""

from __future__ import annotations

import browser

from fuss_engine.rules import WON
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import text_ids
from fuss_firmware.game.medals import medal
from fuss_firmware.web import tonight
from fuss_firmware.web.challenge import Challenge, accepted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.game.state import Game
    from fuss_firmware.saves.contents import Contents


class SharedResult:
    """A result, and the challenge that it makes for a friend. `date` is that of a first try."""

    def __init__(
        self, challenge: Challenge, tally: tonight.Tally, date: tonight.Date | None
    ) -> None:
        self.challenge, self.tally, self.date = challenge, tally, date
        if challenge.night:
            challenge.score, challenge.hinted = tally.score, tally.hinted
        board, earns_medal = challenge.board(), not challenge.house_rules.resting
        self.houses = board.houses
        self.medal = medal(board.medals, tally.score if tally.outcome == WON and earns_medal else 0)


def offer_first_try(first: tonight.FirstTry) -> None:
    browser.set_result(SharedResult(tonight.game_of(first.date), first.tally, first.date))


def offer_to_share(game: Game, contents: Contents) -> None:
    """Of tonight's game, only ever the first try."""
    tonight.update_first_try(game)  # a reload may have come between its last move and its end
    first = tonight.first_try()
    if first and first.matches(game):
        offer_first_try(first)
    else:
        browser.set_result(
            SharedResult(Challenge.of_game(game, contents), tonight.Tally.of_game(game), None)
        )


def first_try_in_words(first: tonight.FirstTry) -> bytes:
    return translate("tonight.first_try") % first.tally.score


def comparison(game: Game, contents: Contents) -> bytes:
    """With the friend's score, or else with tonight's first try if that scored otherwise."""
    if verdict := _against_friend(game, contents):
        return verdict
    first = tonight.first_try()
    if first and first.matches(game) and first.tally.score != game.position.score():
        return first_try_in_words(first)
    return b""


def _against_friend(game: Game, contents: Contents) -> bytes:
    theirs, score = accepted(), game.position.score()
    if not theirs or theirs.score is None:
        return b""
    if not theirs.is_same_game(Challenge.of_game(game, contents)):
        return b""
    verdicts = text_ids("challenge", "behind tie ahead")
    return translate(verdicts[(score >= theirs.score) + (score > theirs.score)]) % theirs.score
