"""Whatever replaces a part of a save names it and keeps it."""

import json
from pathlib import Path

import pytest

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.score_entry import Entry
from fuss_tools.boards.files import find_board
from fuss_tools.devices import find_device
from fuss_tools.files.settings import settings_record
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.playing.demo import play_demo
from fuss_tools.playing.session import play_session, practice_from
from fuss_tools.saves.reading import BLANK_SAVE, resuming, save_holding, sector_of, with_game_of
from fuss_tools.saves.state import State
from support.drives import files_in
from support.handheld import SHIPPED
from support.saves import entry

SOLO = find_board("solo")
DOOMED = Path(__file__).parents[2] / "firmware" / "positions" / "certain-capture.toml"
WAITING = log.GAME, Game(SOLO.identity, Position(SOLO.board), 12, 12).snapshot()
FACTS_OF_ITS_GAME = [(log.DUO_SETUP, b"\1\5\0\0\0\1\1\1"), (0xCC, b"the last game")]


def save_with(*records):
    contents = Contents(save_holding(None))
    for tag, payload in records:
        contents.apply(tag, payload)
    return sector_of(contents)


def score(points, board=SOLO.identity, **fields):
    return log.SCORE, board + entry(points, initials=b"ANN", **fields)


def copies(state):
    return list(files_in(state.folder / "replaced-saves").values())


@pytest.fixture
def state(tmp_path):
    return State(tmp_path / "state")


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (score(9), "1 score and 1 game played"),
        ((log.BEST_WIN, SOLO.identity + b"\x28"), "1 medal"),
        ((log.NIGHT_BEST, SOLO.identity + b"\7\0\x89"), "1 night's best"),
        ((log.PUZZLES, b"\7"), "3 solved puzzles"),
        ((log.LESSONS, b"\3"), "2 finished lessons"),
        ((log.PLAYED, b"\4\0\0"), "4 games played"),
        (WAITING, "a game in progress"),
        ((log.INITIALS, b"ANN"), "the initials"),
        ((log.SETTINGS, settings_record(speed="fast")), "the settings"),
        ((0xD5, b"new"), "what a later release stored"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_backup_and_restore_name_and_keep_all_that_they_replace(
    fuss, state, tmp_path, record, words
):
    fresh, precious, backup = save_with(), save_with(record), tmp_path / "backup.bin"
    backup.write_bytes(precious)
    state.write_save(fresh)
    assert f"lacks: {words}." in fuss("backup", backup, "--state", state.folder)[1]
    assert (backup.read_bytes(), copies(state)) == (fresh, [precious])

    state.write_save(precious)
    assert f"lacks: {words}." in fuss("restore", backup, "--state", state.folder)[1]

    out = fuss("restore", *state.folder.glob("replaced-saves/*"), "--state", state.folder)[1]
    assert ("lacks: the settings" in out) == (record[0] == log.SETTINGS)
    assert words.split(" and ")[-1] in out.splitlines()[-1]


def test_a_games_facts_go_where_it_goes():
    own = save_with((log.PLAYED, b"\5\0\0"), (log.PUZZLES, b"\1"))
    other = resuming(save_with((log.PLAYED, b"\2\0\0\1"), *FACTS_OF_ITS_GAME, WAITING), "ending")
    swapped = with_game_of(own, Contents(other))
    assert dict(Contents(swapped).facts()) == dict(Contents(other).facts()) | {
        log.PLAYED: b"\5\0\0\1",
        log.PUZZLES: b"\1",
    }
    back = Contents(with_game_of(swapped, Contents(own)))
    assert (dict(back.facts()), back.snapshot) == (dict(Contents(own).facts()), None)


@pytest.fixture(scope="module")
def winning_demo():
    demo = play_demo(find_device("macropad"), 1, 3, BLANK_SAVE, filmed=False)
    assert Entry(demo.entry).won
    return demo


@pytest.fixture
def demo_on(fuss, state, monkeypatch, winning_demo):
    """The game is played once for all, since only what becomes of its score is in question."""
    monkeypatch.setattr("fuss_tools.commands.headless.play_demo", lambda *_: winning_demo)

    def run(save):
        state.write_save(save)
        status, out, _ = fuss("demo", "--state", state.folder)
        assert status == 0
        return out, Contents(state.read_save())

    return run


def test_the_demo_adds_its_score_and_nothing_else_even_to_a_save_stopped_at_a_restart(fuss, state):
    chosen = settings_record(language="hu", speed="none", one_press="on", order="auto")
    records = [(log.SETTINGS, chosen), (log.INITIALS, b"ANN"), (log.PLAYED, b"\3\0\0")]
    save = resuming(save_with(*records, *FACTS_OF_ITS_GAME, WAITING), "fuss_firmware.modes.game")
    state.write_save(save)
    assert fuss("demo", "--device", "macropad", "--seed", 3, "--state", state.folder)[0] == 0
    (row,) = json.loads(fuss("scores", "--json", "--state", state.folder)[1])
    assert (row["initials"], row["won"], row["night"]) == ("BOT", True, None)
    after = Contents(state.read_save())
    assert progress.best_win(after, SOLO.identity) == 0
    after.tables.clear()
    assert (sector_of(after), copies(state)) == (save, [])


def test_a_score_that_the_demo_pushes_out_is_kept_and_named_and_its_medal_stays(demo_on, state):
    save = save_with(*[score(30)] * 9, score(29, won=True))
    out, after = demo_on(save)
    (copy,) = state.folder.glob("replaced-saves/*")
    assert f"pushes out 1 score. The save as it was is kept as {copy}" in out
    assert copy.read_bytes() == save
    assert (progress.best_win(after, SOLO.identity), progress.games_played(after)) == (29, 10)


@pytest.mark.parametrize(
    ("records", "reason"),
    [
        ([score(99)] * scores.TABLE_LENGTH, "outside the top ten"),
        ([score(9, bytes((number, 0, 0))) for number in range(12)], "12 score tables are taken"),
    ],
    ids=["ten better scores", "twelve other tables"],
)
def test_the_demo_says_why_its_score_has_no_place(demo_on, state, records, reason):
    assert reason in demo_on(save := save_with(*records))[0]
    assert files_in(state.folder) == {"nvm.bin": save}


def test_a_player_who_signs_bot_keeps_their_medal():
    contents = Contents(save_with((log.SCORE, SOLO.identity + entry(50, initials=b"BOT"))))
    assert (progress.best_win(contents, SOLO.identity), progress.games_played(contents)) == (50, 1)


@pytest.mark.parametrize("waiting", [[WAITING], []], ids=["one waits", "none waits"])
def test_a_real_game_begun_in_a_run_from_a_record_is_kept(state, capsys, waiting):
    state.write_save(save := save_with((log.PLAYED, b"\3\0\0\1"), *FACTS_OF_ITS_GAME, *waiting))
    device, practice = find_device("macropad"), practice_from(DOOMED, 1)
    with play_session("fuss play", device, state, seed=1, practice=practice) as machine:
        hands = Autoplayer(machine, SHIPPED)
        machine.settle()
        assert dict(Contents(state.read_save()).facts()) == dict(Contents(save).facts())
        hands.press("right")
        hands.go()
        hands.press("b")
        hands.finish(b"ANN")
        assert dict(Contents(state.read_save()).facts()) == dict(Contents(save).facts())
        hands.start_main_board(1)
        hands.follow_coach()
        hands.follow_coach()
        begun, stored = hands.contents, Contents(state.read_save())
        kept = [Contents(copy) for copy in copies(state)]  # already, in case the run is killed
    assert len(begun.moves) > 2
    if waiting:
        assert (stored.snapshot, stored.fact(log.PLAYED)) == (WAITING[1], b"\3\0\0\1")
        assert f"kept as {next(state.folder.glob('replaced-saves/*'))}" in capsys.readouterr().out
    (holder,) = kept if waiting else [stored, *kept]
    assert (holder.snapshot, holder.moves) == (begun.snapshot, begun.moves)
    assert holder.fact(log.PLAYED) == b"\3\0\0"
