"""`fuss scores`, `fuss backup` and `fuss restore`, on the simulator's folder and over serial."""

import json
from pathlib import Path

import pytest

from fuss_firmware.saves import log
from fuss_firmware.saves.score_entry import Entry
from fuss_tools.boards.files import find_board, read_board
from support.drives import board_source, files_in, put
from support.handheld import Handheld
from tools.flashing.conftest import *  # noqa: F403 (the fixtures of a fake computer)

BLANK = b"\xff" * 4096
FORMAT_1 = Path(__file__).parents[2] / "firmware" / "saves" / "format-1.bin"


def save_with(*lines, plan=None):
    records = [log.header()]
    for initials, score in lines:
        entry = Entry()
        entry.initials, entry.score, entry.won, entry.turns = initials, score, score > 40, 30
        records.append(log.record(log.SCORE, (plan or find_board("solo")).identity + entry.pack()))
    return b"".join(records).ljust(4096, b"\xff")


@pytest.fixture
def save():
    return save_with((b"BOB", 12), (b"ANN", 55))


@pytest.fixture
def backup(tmp_path, save):
    return put(tmp_path, {"backup.bin": save}) / "backup.bin"


def test_scores_are_read_from_a_handheld_which_then_plays_on(fuss, plug_in, save):
    device = plug_in()
    device.nvm[:] = save
    rows = json.loads(fuss("scores", "--port", device.port, "--json").out)
    device.unplug()
    assert [(row["board"], row["rank"], row["initials"], row["score"]) for row in rows] == [
        ("solo", 1, "ANN", 55),
        ("solo", 2, "BOB", 12),
    ]
    assert (device.is_playing, device.nvm) == (True, save)


def test_scores_tell_of_a_game_whose_score_is_not_stored_yet(computer, fuss):
    plan = find_board("short-solo")
    levels = dict.fromkeys(plan.names[1 : plan.reds], 2) | {plan.names[0]: 1}
    handheld = Handheld.playing(plan, setup={"players": [plan.names[0]], "levels": levels})
    notices = []
    for step in (lambda: None, lambda: handheld.press("a", "a"), lambda: handheld.finish(b"AAA")):
        step()
        put(computer.data, {"nvm.bin": handheld.machine.chip.nvm.content})
        notices.append("ending is still open" in fuss("scores").out)
    assert notices == [False, True, False]


def test_scores_default_to_the_simulators(computer, fuss, save):
    assert "no scores yet" in fuss("scores").out
    assert fuss("scores", "--json").out == "[]\n"
    put(computer.data, {"nvm.bin": save})
    assert fuss("scores").out.splitlines()[2:] == [
        find_board("solo").name,
        "   1. ANN   55 points    30 turns  won",
        "   2. BOB   12 points    30 turns  lost",
    ]


def test_an_added_boards_name_comes_from_the_drive_and_stays_text(computer, fuss, drive, plug_in):
    source = board_source().replace(b"'''Diamond'''", b'"[red]Kert\\u001b[2J"')
    plan = read_board(put(drive, {"fuss_boards/kert.toml": source}) / "fuss_boards/kert.toml")
    device = plug_in()
    device.nvm[:] = save_with((b"ANN", 5), plan=plan)
    assert f"not at hand ({plan.identity.hex()})" in fuss("scores", "--port", "auto").out
    computer.mount(drive)
    shown = fuss("scores", "--port", "auto").out
    assert "[red]Kert" in shown
    assert "\x1b" not in shown


def test_port_auto_never_guesses(fuss, plug_in):
    assert "no CircuitPython device" in fuss("scores", "--port", "auto").err
    first, second = plug_in(), plug_in(uid="AB" * 8)
    result = fuss("scores", "--port", "auto")
    assert first.port in result.err
    assert second.port in result.err
    assert first.heard == second.heard == b""


def test_a_port_that_is_not_there_or_not_circuitpython_is_named(fuss, plug_in, tmp_path):
    assert "there is no port" in fuss("scores", "--port", tmp_path / "ttyACM9").err
    assert "runs MicroPython" in fuss("scores", "--port", plug_in(python="micropython").port).err


def test_a_save_travels_from_a_handheld_to_the_simulator_and_on_to_another(
    fuss, plug_in, tmp_path, save
):
    old, new, state = plug_in(), plug_in(), tmp_path / "state"
    old.nvm[:] = save
    assert fuss("backup", tmp_path / "a.bin", "--port", old.port).status == 0
    assert fuss("restore", tmp_path / "a.bin", "--state", state).status == 0
    assert fuss("backup", tmp_path / "b.bin", "--state", state).status == 0
    assert fuss("restore", tmp_path / "b.bin", "--port", new.port).status == 0
    new.unplug()
    assert (new.nvm, new.is_playing) == (save, True)
    assert files_in(state) == {"nvm.bin": save}


def test_restore_keeps_a_copy_of_what_it_replaces_on_a_handheld(computer, fuss, plug_in, backup):
    device, older = plug_in(), save_with((b"OLD", 1))
    device.nvm[:] = older
    result = fuss("restore", backup, "--port", device.port)
    ((name, copy),) = files_in(computer.data).items()
    assert copy == older
    assert str(computer.data / name) in result.out


def test_restore_keeps_every_replaced_save_even_a_damaged_one(fuss, tmp_path, backup, save):
    replaced = [save_with((b"OLD", 1)), save[:100]]
    for sector in replaced:
        state = put(tmp_path / "state", {"nvm.bin": sector})
        assert fuss("restore", backup, "--state", state).status == 0
    assert (state / "nvm.bin").read_bytes() == save
    assert set(files_in(state / "replaced-saves").values()) == set(replaced)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "0 bytes"),
        (log.header().ljust(4000, b"\xff"), "4000 bytes"),
        (log.header().ljust(9000, b"\xff"), "the limit is 4096 bytes"),
        (BLANK, "not a FUSS save"),
        (bytes(range(256)) * 16, "not a FUSS save"),
        (log.with_checksum(b"FUSS\x09").ljust(4096, b"\xff"), "newer release"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_restore_checks_the_file_before_it_touches_the_device(
    fuss, plug_in, backup, content, complaint
):
    device = plug_in()
    backup.write_bytes(content)
    result = fuss("restore", backup, "--port", device.port)
    assert result.status == 1
    assert complaint in result.err
    assert device.heard == b""


def test_a_save_whose_first_bytes_are_zeroed_is_backed_up_and_restored_whole(fuss, tmp_path, save):
    put(tmp_path, {"old/nvm.bin": bytes(8) + save[8:]})
    scores = fuss("scores", "--json", "--state", tmp_path / "old").out
    for command, state in (("backup", "old"), ("restore", "new")):
        result = fuss(command, tmp_path / "b.bin", "--state", tmp_path / state)
        assert (result.status, "is damaged" in result.err) == (0, True)
        assert "It holds 2 scores on 1 board." in result.out
    assert fuss("scores", "--json", "--state", tmp_path / "new").out == scores
    assert (tmp_path / "new/nvm.bin").read_bytes().startswith(log.header())


def test_only_a_save_that_boot_py_must_convert_resets_the_handheld(fuss, plug_in, backup):
    device = plug_in()
    assert (fuss("restore", backup, "--port", device.port).status, device.resets) == (0, 0)
    assert fuss("restore", FORMAT_1, "--port", device.port).err == ""
    device.unplug()
    assert (device.resets, device.nvm, device.is_playing) == (1, FORMAT_1.read_bytes(), True)


@pytest.mark.parametrize(("scores", "copies"), [([12, 55, 60], 0), ([12, 60], 1)])
def test_an_older_backup_is_replaced_and_is_kept_only_if_it_has_other_scores(
    fuss, tmp_path, backup, save, scores, copies
):
    newer = save_with(*((b"ANN" if score > 50 else b"BOB", score) for score in scores))
    state = put(tmp_path / "state", {"nvm.bin": newer})
    assert fuss("backup", backup, "--state", state).status == 0
    assert backup.read_bytes() == newer
    assert list(files_in(state / "replaced-saves").values()) == [save] * copies


def test_a_restore_that_does_not_stick_is_a_failure(fuss, plug_in, backup):
    class WornOut(bytearray):
        def __setitem__(self, *_):
            pass

    device = plug_in()
    device.modules["microcontroller"].nvm = WornOut(BLANK)
    assert "did not keep what was written" in fuss("restore", backup, "--port", device.port).err


@pytest.mark.parametrize("sector", [BLANK, bytes(4096)], ids=["blank", "foreign"])
def test_a_good_backup_is_never_replaced_by_what_is_no_save(fuss, tmp_path, backup, save, sector):
    state = put(tmp_path / "state", {"nvm.bin": sector})
    assert fuss("backup", backup, "--state", state).status == 1
    assert backup.read_bytes() == save


def test_backup_does_not_replace_some_other_file(fuss, tmp_path, save):
    put(tmp_path, {"state/nvm.bin": save, "thesis.txt": b"years of work"})
    result = fuss("backup", tmp_path / "thesis.txt", "--state", tmp_path / "state")
    assert "is not a backup" in result.err
    assert (tmp_path / "thesis.txt").read_bytes() == b"years of work"
