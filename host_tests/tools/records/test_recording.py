"""A record only grows."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from fuss_firmware.game.state import Game
from fuss_tools.boards.files import find_board
from fuss_tools.playing.session import recording
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import play_game
from fuss_tools.records.files import read_record, record_text
from fuss_tools.records.record import Record
from fuss_tools.records.recording import RecordFile
from fuss_tools.saves.reading import save_holding
from support.handheld import SHIPPED, Handheld

SOLO = find_board("solo")
FIRST, SECOND = (play_game(SOLO, BOTS["careful"], seed) for seed in (1, 2))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.toml"


def part(record, start, stop):
    opening = Record(record.plan, record.start, record.turns[:start])
    return Record(record.plan, opening.end(), record.turns[start:stop])


def games_beside(path):
    return {file.name: read_record(file).turns for file in path.parent.iterdir()}


def test_each_game_of_a_session_is_kept(path, capsys):
    handheld = Handheld("macropad")
    with recording(handheld.machine, SHIPPED, path):
        for seed, turns in ((1, 2), (2, 0), (3, 1), (4, 3)):
            game = Game(SOLO.identity, FIRST.start.copy(), seed)
            handheld.chip.nvm[0:4096] = save_holding(game)
            handheld.cut_power()
            handheld.press("a")
            for _ in range(turns):
                handheld.follow_coach()
    lengths = {name: len(turns) for name, turns in games_beside(path).items()}
    assert lengths == {"game.1.toml": 2, "game.2.toml": 1, "game.toml": 3}
    assert f"kept as {path.with_name('game.2.toml')}" in capsys.readouterr().out


def test_a_continued_game_keeps_the_turns_that_the_save_has_forgotten(path):
    save = save_holding(Game(SOLO.identity, FIRST.start.copy(), 5))
    for _ in range(2):
        handheld = Handheld("macropad", save)
        with recording(handheld.machine, SHIPPED, path):
            handheld.press("a")
            for _ in range(3):
                handheld.follow_coach()
        save = save_holding(handheld.game)
    assert [len(turns) for turns in games_beside(path).values()] == [6]
    assert read_record(path).end().aliens == handheld.game.position.aliens


@pytest.mark.parametrize("remembered_from", [0, 4, 8])
def test_turns_that_both_the_file_and_the_save_hold_stand_once(path, remembered_from):
    RecordFile(path).save(part(FIRST, 0, 8))
    RecordFile(path).save(part(FIRST, remembered_from, 12), remembered_from)
    assert games_beside(path) == {"game.toml": FIRST.turns[:12]}


def test_a_game_is_continued_from_a_numbered_file(path):
    RecordFile(path).save(part(FIRST, 0, 8))
    RecordFile(path).save(SECOND)
    RecordFile(path).save(part(FIRST, 8, 12), 8)
    assert games_beside(path) == {
        "game.1.toml": FIRST.turns[:8],
        "game.2.toml": SECOND.turns,
        "game.toml": FIRST.turns[:12],
    }


@pytest.mark.parametrize(("start", "stop"), [(10, 12), (0, 3)], ids=["a gap", "a restored save"])
def test_turns_that_cannot_be_joined_are_kept_beside(path, start, stop):
    RecordFile(path).save(part(FIRST, 0, 8))
    RecordFile(path).save(part(FIRST, start, stop), start)
    assert games_beside(path) == {
        "game.1.toml": FIRST.turns[:8],
        "game.toml": FIRST.turns[start:stop],
    }


def test_the_same_game_again_makes_no_copy_but_a_persons_notes_are_kept(path):
    for _ in range(2):
        RecordFile(path).save(FIRST)
    path.write_text(annotated := "# my best game\n" + record_text(FIRST))
    RecordFile(path).save(FIRST)
    assert sorted(games_beside(path)) == ["game.1.toml", "game.toml"]
    assert path.with_name("game.1.toml").read_text() == annotated


def test_the_demo_keeps_the_game_that_was_in_its_file(fuss, path):
    RecordFile(path).save(FIRST)
    assert "is kept as" in fuss("demo", "--device", "macropad", "--seed", 3, "--record", path)[1]
    assert games_beside(path)["game.1.toml"] == FIRST.turns


def test_two_sessions_with_one_file_each_keep_their_game_whole_and_once(path):
    sittings = [(RecordFile(path), part(whole, 0, 0), whole) for whole in (FIRST, SECOND)]
    for turn in range(8):
        for file, game, whole in sittings:
            game.turns.append(whole.turns[turn])
            file.save(game)
    assert games_beside(path) == {"game.1.toml": FIRST.turns[:8], "game.toml": SECOND.turns[:8]}
    assert f"this game is kept as {path.with_name('game.1.toml')}" in next(
        sittings[0][0].messages()
    )


def test_runs_that_end_at_once_lose_no_game(path):
    games = [play_game(SOLO, BOTS["random"], seed) for seed in range(6)]
    start = threading.Barrier(len(games))

    def keep(game):
        start.wait()
        RecordFile(path).save(game)

    with ThreadPoolExecutor(len(games)) as runs:
        list(runs.map(keep, games))
    assert sorted(map(repr, games_beside(path).values())) == sorted(repr(g.turns) for g in games)
