"""`fuss build --readable` and `fuss flash --readable`, and updates of a drive that was edited."""

import errno
from pathlib import Path

import pytest

import fuss_engine
import fuss_firmware
from fuss_tools.devices import find_device
from fuss_tools.flashing import builder, volume
from support.drives import (
    board_source,
    files_in,
    folders_in,
    game_on,
    make_drive,
    make_uf2,
    put,
    small_release,
)

PICO = find_device("pico-lcd13")
READABLE = small_release(PICO, readable=True)
BUILDS = {
    "readable": (["--readable"], READABLE),
    "py": ([], small_release(PICO)),
    "mpy": (["--mpy-cross", "mpy-cross"], small_release(PICO, mpy_cross=True)),
}
EDITS = {
    "lib/fuss_engine/rules.py": READABLE["lib/fuss_engine/rules.py"].replace(b"1", b"7"),
    "lib/fuss_firmware/example.py": b"SLEEP_AFTER_MS = 60_000\n",
    "code.py": READABLE["code.py"] + b"print('hello')\n",
}
ADDED = {"lib/fuss_firmware/mine/mode.py": b"# my mode\n"}


@pytest.fixture
def oversized(monkeypatch):
    """A readable build that fits a Pico's drive, and not one of 508 KB."""
    release = READABLE | {"lib/fuss_engine/long.py": bytes(600_000)}
    monkeypatch.setattr(builder, "build_release", lambda *_, **__: release)


def test_build_and_flash_copy_every_module_byte_for_byte(
    real_release, fuss, flash, drive, tmp_path
):
    assert fuss("build", "--readable", "--out", tmp_path / "out").status == 0
    assert flash("--readable").status == 0
    files = game_on(drive)
    assert files == files_in(tmp_path / "out")
    for package in (Path(fuss_engine.__file__).parent, Path(fuss_firmware.__file__).parent):
        for source in set(package.rglob("*.py")) - set(package.glob("devices/*")):
            place = f"lib/{source.relative_to(package.parent).as_posix()}"
            assert files[place] == source.read_bytes()


def test_a_real_build_copied_by_hand_is_known_as_readable_or_not(real_release, fuss, drive):
    for readable in (False, True):
        put(drive, real_release(PICO, readable=readable))
        result = fuss("doctor", "--drive", drive)
        assert (result.status, ", readable" in result.out) == (0, readable)


def test_fuss_build_saves_an_edit_in_its_earlier_readable_output(
    real_release, computer, fuss, tmp_path
):
    out, edit = tmp_path / "out", {"lib/fuss_engine/rules.py": b"my house rules"}
    fuss("build", "--readable", "--out", out)
    put(out, edit)
    assert "Saved a copy" in fuss("build", "--out", out).out
    assert edit.items() <= computer.saved_files().items()
    assert files_in(out) == real_release(PICO)


def test_it_cannot_go_with_an_undo(fuss, drive):
    result = fuss("flash", "--drive", drive, "--undo", "--readable")
    assert (result.status, "cannot go with" in result.err) == (1, True)
    assert list(files_in(drive.parent)) == ["CIRCUITPY/boot_out.txt"]


@pytest.mark.parametrize("line", ["flash --drive CIRCUITPY", "build --out out"])
def test_it_cannot_go_with_a_compiler(fuss, drive, monkeypatch, capsys, line):
    monkeypatch.chdir(drive.parent)
    with pytest.raises(SystemExit):
        fuss(*line.split(), "--mpy-cross", "compiler", "--readable")
    assert "--readable: not allowed with argument --mpy-cross" in capsys.readouterr().err
    assert list(files_in(drive.parent)) == ["CIRCUITPY/boot_out.txt"]


def test_no_compiler_is_downloaded_or_taken_from_the_cache(fuss, drive, monkeypatch):
    monkeypatch.setattr(builder, "pinned_compiler", lambda _: pytest.fail("it was looked for"))
    result = fuss("flash", "--drive", drive, "--readable")
    assert ("mpy-cross" in result.text, game_on(drive)) == (False, READABLE)


@pytest.mark.parametrize("board_id", ["pajenicko_picopad", "raspberry_pi_pico_w"])
def test_a_drive_that_is_too_small_is_named_before_any_write(oversized, flash, drive, board_id):
    before = files_in(make_drive(drive, board_id=board_id))
    result = flash("--readable")
    assert f"{board_id} is too small for the readable build: it holds 508 KB" in result.err
    assert (result.status, files_in(drive)) == (1, before)


def test_a_blank_picopad_does_not_get_circuitpython_first(oversized, fuss, blank, tmp_path):
    uf2 = put(tmp_path, {"a.uf2": make_uf2("pajenicko_picopad")}) / "a.uf2"
    assert "too small" in fuss("flash", "--readable", "--device", "picopad", "--uf2", uf2).err
    assert list(files_in(blank.root)) == ["INFO_UF2.TXT"]


def test_nothing_is_built_for_a_drive_that_is_too_small(oversized, fuss, tmp_path):
    result = fuss("build", "--readable", "--device", "picopad", "--out", tmp_path / "out")
    assert ("too small" in result.err, (tmp_path / "out").exists()) == (True, False)


@pytest.mark.parametrize("kind", ["py", "mpy"])
def test_going_to_a_usual_build_and_back_leaves_nothing_stale(computer, flash, drive, kind):
    for words, release in (BUILDS["readable"], BUILDS[kind], BUILDS["readable"]):
        assert (flash(*words).status, game_on(drive)) == (0, release)
        assert all(any(folder.iterdir()) for folder in folders_in(drive))
    assert computer.saved_files() == {}


@pytest.mark.parametrize("kind", BUILDS)
def test_an_update_saves_edits_and_leaves_added_files(computer, flash, drive, kind):
    words, release = BUILDS[kind]
    flash("--readable")
    put(drive, EDITS | ADDED)
    said = flash(*words).out
    (folder,) = (computer.data / "saved-files").iterdir()
    assert (files_in(folder), game_on(drive)) == (EDITS, release | ADDED)
    assert f" in {folder}\nThe update replaces your edits" in said
    assert "stays on the drive: lib/fuss_firmware/mine/mode.py" in said


@pytest.mark.parametrize("words", [["--readable"], [], ["--undo"]])
def test_edits_to_a_copy_made_by_hand_are_saved_too(computer, flash, drive, words):
    put(drive, READABLE | EDITS | ADDED)
    assert flash(*words).status == 0
    assert (EDITS | ADDED).items() <= computer.saved_files().items()


def test_an_added_module_whose_name_the_next_release_takes_is_saved(computer, flash, drive):
    flash("--readable")
    put(drive, mine := {"lib/fuss_firmware/only_in_2/__init__.py": b"mine"})
    computer.edition = 2
    assert "stays on the drive" not in flash("--readable").out
    assert computer.saved_files() == mine


def test_an_edit_made_after_an_update_was_cut_short_is_saved(computer, flash, drive, monkeypatch):
    def unplug(*_):
        raise OSError(errno.EIO, "Input/output error")

    flash("--readable")
    computer.edition = 2
    with monkeypatch.context() as patch:
        patch.setattr(volume.Volume, "remove", unplug)
        assert "Run `fuss flash --readable` again" in flash("--readable").err
    put(drive, EDITS)
    flash("--readable")
    assert computer.saved_files() == EDITS


def test_a_plain_flash_says_that_it_replaces_the_readable_build(flash):
    assert "readable build" not in flash("--readable").out
    assert "gets the usual one. --readable would keep it" in flash().out
    assert "readable build" not in flash().out


def test_a_change_of_boards_keeps_the_readable_build(computer, fuss, flash, drive, tmp_path):
    board = put(tmp_path, {"street.toml": board_source()}) / "street.toml"
    flash("--readable")
    assert "gets a fresh copy of it" in flash("--board", board).out
    assert game_on(drive).keys() == READABLE.keys()
    put(drive, EDITS)
    said = fuss("board", "remove", "street", "--drive", drive, "--offline").out
    assert ("replaces your edits" in said, game_on(drive)) == (True, READABLE)
    assert EDITS.items() <= computer.saved_files().items()
    assert "gets the usual one" in flash("--board", board, "--mpy-cross", "mpy-cross").out


@pytest.mark.parametrize("by_hand", [False, True])
def test_doctor_notes_an_edit_and_still_starts_the_game(fuss, flash, drive, plug_in, by_hand):
    put(drive, READABLE) if by_hand else flash("--readable")
    plug_in(put(drive, EDITS))
    result = fuss("doctor", "--drive", drive)
    assert (result.status, "note files" in result.out, "ok   game" in result.out) == (0, True, True)
    assert all(path in result.out.partition("edited: ")[2] for path in EDITS)


def test_doctor_still_fails_a_readable_drive_with_damaged_data(fuss, flash, drive):
    flash("--readable")
    result = fuss("doctor", "--drive", put(drive, {"fuss/boards.txt": b"?"}))
    assert (result.status, "Fix: Run `fuss flash --readable`" in result.out) == (1, True)
