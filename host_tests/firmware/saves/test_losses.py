"""What a change of save would lose."""

import pytest

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, losses
from fuss_firmware.saves.contents import Contents
from fuss_tools.boards.files import shipped_boards
from support.saves import entry

PLAN = shipped_boards()[0]
BOARD, OTHER = PLAN.identity, b"abc"


def holding(*records, moves=b""):
    contents = Contents(b"")
    for tag, payload in records:
        contents.apply(tag, payload)
    contents.moves = moves
    return contents


def score(points, board=BOARD, **fields):
    return log.SCORE, board + entry(points, **{"initials": b"ANN", **fields})


def game(seed=7, turns=0, alarms=0):
    made = Game(BOARD, Position(PLAN.board), seed)
    made.position.turns, made.position.levels[0] = turns, alarms
    return log.GAME, made.snapshot()


@pytest.mark.parametrize(
    ("record", "lost"),
    [
        (score(9), {losses.SCORES: 1, losses.GAMES_PLAYED: 1}),
        ((log.BEST_WIN, BOARD + b"\x28"), {losses.MEDALS: 1}),
        ((log.NIGHT_BEST, BOARD + b"\x07\0\x89"), {losses.NIGHT_BESTS: 1}),
        ((log.PUZZLES, b"\x03\x80"), {losses.PUZZLES: 3}),
        ((log.LESSONS, b"\x05"), {losses.LESSONS: 2}),
        ((log.PLAYED, b"\x0c\0\0\1"), {losses.GAMES_PLAYED: 12}),
        (game(), {losses.WAITING_GAME: 1}),
        ((log.INITIALS, b"ANN"), {losses.INITIALS: 1}),
        ((log.SETTINGS, b"\1\0"), {losses.SETTINGS: 1}),
        ((0xD0, b"later"), {losses.LATER_FACTS: 1}),
        ((0xF1, b"fivekey"), {losses.LATER_FACTS: 1}),
        ((log.DUO_SETUP, bytes(8)), {}),
        ((log.RESUME, b"title\0"), {}),
        ((log.LAST_GAME, b"over"), {}),
    ],
)
def test_everything_in_a_save_counts_under_its_own_kind(record, lost):
    assert losses.losses(holding(record), holding()) == lost
    assert losses.losses(holding(record), holding(record)) == {}
    assert losses.losses(holding(), holding(record)) == {}


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ((log.BEST_WIN, BOARD + b"\x28"), score(41)),
        ((log.NIGHT_BEST, BOARD + b"\x07\0\x89"), (log.NIGHT_BEST, BOARD + b"\x07\0\x0a")),
        ((log.PUZZLES, b"\x01"), (log.PUZZLES, b"\x03\x01")),
        ((log.SETTINGS, b"\1"), (log.SETTINGS, b"\1\0")),
        (game(turns=3), game(turns=4, alarms=1)),
    ],
)
def test_a_better_value_is_no_loss_and_a_worse_one_is(worse, better):
    assert losses.losses(holding(worse), holding(better)) == {}
    assert losses.losses(holding(better), holding(worse)) != {}


def test_only_the_same_game_further_on_keeps_the_waiting_one():
    waiting = holding(game(turns=3, alarms=2), moves=b"\0\1")
    assert losses.losses(waiting, holding(game(turns=3, alarms=2), moves=b"\0\1\0")) == {}
    assert losses.losses(waiting, holding(game(turns=5, alarms=2))) == {}
    for other in (
        holding(game(turns=3, alarms=2), moves=b"\0\2\0"),
        holding(game(turns=4, alarms=2)),
        holding(game(turns=9, alarms=1)),
        holding(game(seed=8, turns=9, alarms=2)),
    ):
        assert losses.losses(waiting, other) == {losses.WAITING_GAME: 1}


def test_equal_scores_are_counted_one_by_one():
    assert losses.losses(holding(score(9), score(9)), holding(score(9)))[losses.SCORES] == 1


@pytest.mark.parametrize(
    ("record", "lost"),
    [
        (game(seed=8), {losses.WAITING_GAME: 1}),
        (score(20), {losses.SCORES: 1}),
        (score(2), {}),
        ((log.DROP_TABLE, OTHER), {losses.SCORES: 1, losses.MEDALS: 1, losses.NIGHT_BESTS: 1}),
        ((log.ERASE_SCORES, b""), {losses.SCORES: 11, losses.MEDALS: 2, losses.NIGHT_BESTS: 1}),
    ],
)
def test_one_record_says_what_it_would_lose_and_changes_nothing(record, lost):
    records = [(log.PLAYED, b"\x20\0\0"), (log.BEST_WIN, BOARD + b"\x28"), *[score(9)] * 10]
    records += [score(40, OTHER, night=5), game()]
    contents = holding(*records)
    assert losses.losses_by(contents, *record) == lost
    assert vars(contents) == vars(holding(*records))
