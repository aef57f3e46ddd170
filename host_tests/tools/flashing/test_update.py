"""What an update writes, keeps, saves and refuses."""

import errno
import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_tools.boards.files import read_board
from fuss_tools.devices import find_device, shipped_devices
from fuss_tools.flashing import steps, volume
from fuss_tools.saves.reading import save_holding
from support.drives import (
    THEIR_PROJECT,
    board_source,
    files_in,
    game_on,
    make_drive,
    put,
    small_release,
)

PICO = find_device("pico-lcd13")
RELEASE = small_release(PICO)


@pytest.fixture
def writes(monkeypatch):
    """The names of the files that are opened for writing."""
    names, write = [], volume._write_through
    monkeypatch.setattr(
        volume, "_write_through", lambda place, data: (names.append(place.name), write(place, data))
    )
    return names


def set_free_space(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=1 << 20, free=free))


@pytest.mark.parametrize("name", ["pico-lcd13", "macropad"])
def test_the_drive_gets_exactly_the_output_of_fuss_build(real_release, flash, drive, name):
    make_drive(drive, board_id=find_device(name).board_id)
    assert flash().status == 0
    assert game_on(drive) == real_release(find_device(name))


def test_every_ready_made_device_is_found_by_its_board_id(flash, drive):
    for device in (device for device in shipped_devices() if not device.panel_pins):
        make_drive(drive, board_id=device.board_id)
        assert (flash().status, game_on(drive)) == (0, small_release(device))


def test_a_second_run_writes_nothing(flash, writes):
    flash()
    writes.clear()
    assert "is up to date" in flash().out
    assert writes == []


def test_only_what_changed_is_copied(flash, drive, writes):
    flash()
    (drive / "lib/fuss_engine/rules.py").unlink()
    writes.clear()
    assert "copied and read back 1 file " in flash().out
    assert [name for name in writes if name != volume.TEMP_FILE] == ["rules.py"]


def test_files_that_a_release_no_longer_has_are_removed(computer, flash, drive):
    flash()
    put(drive, {"fuss/my-notes.txt": b"mine"})
    computer.edition = 2
    flash()
    assert game_on(drive) == small_release(PICO, edition=2) | {"fuss/my-notes.txt": b"mine"}
    assert not (drive / "lib/fuss_firmware/only_in_1").exists()


def test_a_stale_py_never_shadows_an_mpy_nor_stays_behind(flash, drive):
    flash()
    flash("--mpy-cross", "mpy-cross")
    assert game_on(drive) == small_release(PICO, mpy_cross=True)
    flash()
    assert game_on(drive) == RELEASE


def test_the_spare_copy_of_the_scores_survives_an_update(computer, flash, drive):
    flash()
    put(drive, {"fuss_save/copy.bin": b"s" * 64})
    computer.edition = 2
    flash()
    assert (drive / "fuss_save/copy.bin").read_bytes() == b"s" * 64


@pytest.mark.parametrize("undo", [[], ["--undo"]])
def test_a_dry_run_lists_the_changes_and_makes_none(computer, flash, drive, plug_in, undo):
    if undo:
        flash()
    device = plug_in(drive)
    before, data = files_in(put(drive, {"code.py": b"mine"})), files_in(computer.data)
    result = flash("--dry-run", *undo)
    assert result.status == 0
    assert ("would remove boot.py" if undo else "would save   code.py") in result.out
    assert files_in(drive) == before
    assert files_in(computer.data) == data
    assert device.heard == b""


def test_somebodys_own_code_and_lib_are_saved_first_and_the_message_says_where(
    computer, flash, drive
):
    put(drive, THEIR_PROJECT)
    result = flash()
    (folder,) = (computer.data / "saved-files").iterdir()
    assert str(folder) in result.out
    assert sorted(files_in(folder)) == [
        "adafruit_ticks.py",
        "boot.py",
        "code.py",
        "code.txt",
        "lib/adafruit_display_text/__init__.mpy",
        "lib/neopixel.mpy",
    ]
    assert files_in(folder) | game_on(drive) == THEIR_PROJECT | game_on(drive)
    assert game_on(drive).keys() - RELEASE.keys() == THEIR_PROJECT.keys() - files_in(folder).keys()


@pytest.mark.parametrize(
    "path",
    [
        "CODE.TXT",
        "Code.py",
        "neopixel.mpy",
        "lib/neopixel/__init__.py",
        "fuss_engine/rules.py",
        "fuss_device/x.py",
        "code.py/inside.txt",
        "fuss",
    ],
)
def test_whatever_would_shadow_the_game_is_moved_and_comes_back(computer, flash, drive, path):
    put(drive, {path: b"mine"})
    assert flash().status == 0
    assert {name.lower(): data for name, data in game_on(drive).items()} == RELEASE
    assert computer.saved_files() == {path: b"mine"}
    flash("--undo")
    assert {name.lower(): data for name, data in game_on(drive).items()} == {path.lower(): b"mine"}


def test_an_empty_folder_that_would_shadow_a_library_goes(flash, drive):
    (drive / "neopixel").mkdir()
    flash()
    assert not (drive / "neopixel").exists()


def test_nothing_is_replaced_if_the_copy_cannot_be_saved(computer, flash, drive):
    before = files_in(put(drive, THEIR_PROJECT))
    computer.data.write_text("a file where the folder should be")
    assert flash().status == 1
    assert files_in(drive) == before


@pytest.mark.parametrize(("typed", "status"), [("\n", 0), ("y\n", 0), ("n\n", 1), ("", 1)])
def test_the_owner_is_asked_before_their_files_are_moved(fuss, drive, typed, status):
    put(drive, {"code.py": b"mine"})
    assert fuss("flash", "--drive", drive, "--offline", typed=typed).status == status
    assert game_on(drive) == ({"code.py": b"mine"} if status else RELEASE)


def test_undo_leaves_the_drive_as_it_was_even_after_updates(computer, flash, drive):
    put(drive, THEIR_PROJECT | {"lib/adafruit_ticks.py": RELEASE["lib/adafruit_ticks.py"]})
    before = sorted(drive.rglob("*")), files_in(drive)
    flash()
    computer.edition = 2
    flash("--mpy-cross", "mpy-cross")
    assert flash("--undo").status == 0
    assert (sorted(drive.rglob("*")), files_in(drive)) == before
    assert "nothing to undo" in flash("--undo").out


def test_undo_returns_each_drive_its_own_files(fuss, tmp_path):
    roots = [make_drive(tmp_path / name) for name in ("one", "two")]
    for root in roots:
        fuss("flash", "--drive", put(root, {"code.py": root.name.encode()}), "--offline", "--yes")
    for root in roots:
        fuss("flash", "--drive", root, "--undo", "--yes")
        assert game_on(root) == {"code.py": root.name.encode()}


def test_a_program_written_over_the_game_is_saved_beside_the_first(computer, flash, drive):
    for program in (b"first", b"second"):
        put(drive, {"code.py": program})
        flash()
    assert sorted(files_in(computer.data / "saved-files").values()) == [b"first", b"second"]
    flash("--undo")
    assert game_on(drive) == {"code.py": b"second"}


def test_undo_keeps_what_the_owner_has_written_since(flash, drive):
    put(drive, {"code.py": b"first"})
    flash()
    put(drive, {"code.py": b"second", "code.txt": b"third"})
    assert "the older one stays in" in flash("--undo").out
    assert game_on(drive) == {"code.py": b"second", "code.txt": b"third"}


def test_undo_on_another_computer_says_where_the_files_are(computer, flash, drive):
    put(drive, {"code.py": b"mine"})
    flash()
    shutil.rmtree(computer.data)
    assert "code.py cannot be put back" in flash("--undo").err


def test_a_game_file_changed_by_hand_is_saved_but_not_put_back(computer, flash, drive):
    flash()
    put(drive, {"lib/fuss_engine/rules.py": b"my house rules"})
    flash()
    assert computer.saved_files() == {"lib/fuss_engine/rules.py": b"my house rules"}
    flash("--undo")
    assert game_on(drive) == {}


@pytest.mark.parametrize("words", [[], ["--mpy-cross", "mpy-cross"], ["--undo"]])
def test_a_hand_copied_build_is_not_somebodys_own(computer, flash, drive, words):
    put(drive, RELEASE)
    assert flash(*words).status == 0
    assert computer.saved_files() == {}
    flash("--undo")
    assert game_on(drive) == {}


def test_an_older_hand_copy_is_updated_without_a_question(computer, fuss, flash, drive):
    put(drive, RELEASE)
    computer.edition = 2
    assert fuss("flash", "--drive", drive, "--offline").status == 0
    assert game_on(drive) == small_release(PICO, edition=2)
    flash("--undo")
    assert game_on(drive) == {}


def test_a_hand_copy_that_was_edited_is_saved(computer, flash, drive):
    mine = {"lib/fuss_engine/rules.py": b"my house rules", "lib/fuss_engine/notes.md": b"mine"}
    put(drive, RELEASE | mine)
    flash()
    assert computer.saved_files() == mine


def test_a_real_hand_copy_is_no_persons_work_but_its_added_board_is_missed(
    computer, real_release, flash, drive, tmp_path
):
    plan = read_board(put(tmp_path, {"street.toml": board_source()}) / "street.toml")
    put(drive, real_release(PICO, [plan]))
    assert "1 board with no source on the drive" in flash().err
    assert computer.saved_files()
    put(drive, real_release(PICO, [plan]))
    flash("--undo")
    assert not any(path.startswith("lib/") for path in computer.saved_files())


def test_undo_saves_a_spare_copy_that_may_hold_the_only_scores(computer, flash, drive):
    flash()
    put(drive, spare := {"fuss_save/copy.bin": b"scores".ljust(64, b"\xff")})
    flash("--undo")
    assert computer.saved_files() == spare


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"[]", b'{"files": 3}', b"\xff\xfe", b"[" * 9999, None], ids=range(7)
)
@pytest.mark.parametrize("flashed_again", [True, False])
def test_a_damaged_manifest_is_noticed_and_undo_still_returns_the_owners_files(
    fuss, flash, drive, damage, flashed_again
):
    put(drive, {"code.py": b"mine"})
    flash()
    path = drive / "fuss_manifest.json"
    manifest = path.read_bytes()
    path.unlink() if damage is None else path.write_bytes(damage)
    assert "FAIL manifest" in fuss("doctor", "--drive", drive).out
    if flashed_again:
        assert "this computer's copy of it is used" in flash().err
        assert (path.read_bytes(), flash().err) == (manifest, "")
    assert flash("--undo").status == 0
    assert game_on(drive) == {"code.py": b"mine"}


@pytest.mark.parametrize(("kept", "returned"), [(-2, {"code.py": b"mine"}), (100, {})])
def test_with_no_copy_of_a_cut_off_manifest_its_remains_are_used_and_the_folder_is_named(
    computer, flash, drive, kept, returned
):
    put(drive, {"code.py": b"mine"})
    flash()
    shutil.rmtree(computer.data / "drives")
    put(drive, {"fuss_manifest.json": (drive / "fuss_manifest.json").read_bytes()[:kept]})
    (folder,) = (computer.data / "saved-files").iterdir()
    said = flash().err
    assert ("is damaged" in said, folder.name in said) == (True, True)
    flash("--undo")
    assert game_on(drive) == returned


def test_a_manifest_cannot_point_outside_the_drive_or_the_saved_files(computer, flash, drive):
    flash()
    put(drive.parent, {"outside.txt": b"safe"})
    put(computer.data, {"private.txt": b"secret", "saved-files/x/y": b""})
    manifest = json.loads((drive / "fuss_manifest.json").read_text())
    manifest["files"]["../outside.txt"] = ["0" * 16]
    manifest["saved"] = {"private.txt": "..", "../../private.txt": "x"}
    put(drive, {"fuss_manifest.json": json.dumps(manifest).encode()})
    assert flash("--undo").status == 0
    assert game_on(drive) == {}
    assert (drive.parent / "outside.txt").read_bytes() == b"safe"


def test_a_drive_from_a_newer_release_is_refused(flash, drive):
    put(drive, {"fuss_manifest.json": b'{"format": 2}'})
    assert "newer release" in flash().err


def test_macos_dot_underscore_files_are_never_loaded_and_are_cleared_from_our_folders(
    computer, flash, drive
):
    flash()
    ours = ["._code.py", "lib/._neopixel.py", "lib/fuss_engine/._rules.py", "fuss/.DS_Store"]
    theirs = {"._photo.jpg": b"\0\5", "lib/._motor.py": b"\0\5"}
    put(drive, dict.fromkeys([*ours, "fuss_boards/._street.toml"], b"\0\5") | theirs)
    result = flash()
    assert (result.status, result.err) == (0, "")
    assert game_on(drive) == RELEASE | theirs
    assert files_in(drive / "fuss_boards") == computer.saved_files() == {}


def test_macos_files_made_during_the_copy_do_not_pile_up(flash, drive, monkeypatch):
    write = volume._write_through

    def write_like_macos(place, content):
        write(place, content)
        place.with_name(f"._{place.name}").write_bytes(bytes(4096))

    monkeypatch.setattr(volume, "_write_through", write_like_macos)
    flash()
    assert game_on(drive) == RELEASE


def test_files_that_vanish_during_a_listing_are_not_fatal(flash, drive, monkeypatch):
    flash()
    ghosts, scandir = ["lib/fuss_engine/._rules.py", "lib/fuss_engine/ghost.tmp"], os.scandir
    put(drive, dict.fromkeys(ghosts, b""))

    class Listing(list):
        __enter__ = list.copy

        def __exit__(self, *_):
            for entry in self:
                if entry.name in ("._rules.py", "ghost.tmp"):
                    Path(entry).unlink()

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda folder: Listing(scandir(folder)))
        assert flash().status == 0
    assert game_on(drive) == RELEASE


def test_every_file_is_flushed_and_read_back_before_done(flash, drive, monkeypatch):
    flushed, read_back, read = set(), set(), volume._read_through

    def read_after_flush(place):
        assert place.stat().st_ino in flushed
        read_back.add(content := read(place))
        return content

    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(volume, "_read_through", read_after_flush)
    assert flash().status == 0
    assert read_back >= set(RELEASE.values())


def test_a_file_that_reads_back_wrong_keeps_the_guard_up(flash, drive, monkeypatch):
    read = volume._read_through
    monkeypatch.setattr(volume, "_read_through", lambda place: read(place).replace(b"RULES", b"?"))
    result = flash()
    assert result.status == 1
    assert "lib/fuss_engine/rules.py reads back differently" in result.err
    assert b"fuss flash again" in (drive / "code.txt").read_bytes()


def test_the_running_game_gets_time_to_stop_before_any_of_its_files_change(
    computer, flash, drive, monkeypatch
):
    flash()
    computer.edition, during_wait = 2, []
    monkeypatch.setattr(os.path, "ismount", lambda path: path == drive)
    clock = SimpleNamespace(sleep=lambda _: during_wait.append(game_on(drive)))
    monkeypatch.setattr(steps, "time", clock)  # not `time` itself, which other threads use too
    flash()
    assert during_wait[0].pop("code.txt").startswith(b"# FUSS update guard")
    assert during_wait == [RELEASE]


def test_nothing_is_written_to_the_mount_point_of_an_unplugged_drive(flash, drive, monkeypatch):
    def unplug(place):
        content = place.read_bytes()
        shutil.rmtree(drive)
        drive.mkdir()
        return content

    monkeypatch.setattr(volume, "_read_through", unplug)
    assert "the drive has gone" in flash().err
    assert list(drive.iterdir()) == []


def test_a_full_drive_is_said_before_anything_changes(computer, flash, drive, monkeypatch):
    before = files_in(put(drive, THEIR_PROJECT))
    set_free_space(monkeypatch, 5000)
    result = flash()
    assert result.status == 1
    assert "too full" in result.err
    assert "has 4 KB" in result.err
    assert files_in(drive) == before
    assert computer.saved_files() == {}


def test_an_update_counts_the_room_that_the_old_game_gives_up(computer, flash, monkeypatch):
    monkeypatch.setattr(volume.Volume, "cluster_size", lambda _: 1024)
    set_free_space(monkeypatch, 8 * 1024)
    assert "too full" in flash().err
    set_free_space(monkeypatch, 1 << 20)
    flash()
    set_free_space(monkeypatch, 8 * 1024)
    computer.edition = 2
    assert flash().status == 0


def test_a_read_only_drive_is_said_before_anything_changes(flash, drive, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != drive)
    assert "is read-only, so nothing was changed" in flash().err
    assert list(files_in(drive)) == ["boot_out.txt"]


def test_write_protection_that_only_a_write_reveals_changes_nothing(flash, drive, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    before = files_in(put(drive, THEIR_PROJECT))
    monkeypatch.setattr(volume, "_write_through", refuse)
    assert "is read-only, so nothing was changed" in flash().err
    assert files_in(drive) == before


def test_an_added_board_survives_updates_from_any_computer(computer, flash, drive, tmp_path):
    put(tmp_path, {"street.toml": board_source("Our street"), "park.toml": board_source("Park")})
    flash("--board", tmp_path / "street.toml")
    (tmp_path / "street.toml").unlink()
    computer.edition = 2
    assert '"Park", "Our street"' in flash("--board", tmp_path / "park.toml").out
    flash()
    assert (drive / "fuss/boards.txt").read_bytes() == b"Park,Our street"


def test_a_board_added_again_replaces_the_older_one_which_is_saved(
    computer, flash, drive, tmp_path
):
    for name in ("Draft", "Final"):
        path = put(tmp_path / name, {"street.toml": board_source(name)}) / "street.toml"
        out = flash("--board", path).out
    assert (drive / "fuss/boards.txt").read_bytes() == b"Final"
    assert computer.saved_files() == {"fuss_boards/street.toml": board_source("Draft")}
    assert str(computer.data / "saved-files") in out
    assert '"street" has changed, so it starts a new score table' in out


def test_a_21st_board_is_refused_until_one_is_removed(computer, fuss, flash, drive, tmp_path):
    put(drive, {f"fuss_boards/b{n}.toml": board_source(f"No. {n}") for n in range(20)})
    flash()
    before, more = files_in(drive), put(tmp_path, {"more.toml": board_source()}) / "more.toml"
    assert "room for 20" in flash("--board", more).err
    assert files_in(drive) == before
    assert fuss("board", "remove", "b7", "--drive", drive, "--offline").status == 0
    assert b"No. 7" not in (drive / "fuss/boards.txt").read_bytes()
    assert computer.saved_files() == {"fuss_boards/b7.toml": board_source("No. 7")}
    assert flash("--board", more).status == 0
    computer.mount(drive)
    listed = [line.split()[0] for line in fuss("board", "list", "--drive", "auto").out.splitlines()]
    assert (listed[0], "more" in listed, "b7" in listed) == ("20", True, False)


@pytest.mark.parametrize("waiting", [True, False])
def test_a_handhelds_waiting_game_is_said_to_lose_its_board(fuss, flash, drive, plug_in, waiting):
    plan = read_board(put(drive, {"fuss_boards/a.toml": board_source()}) / "fuss_boards/a.toml")
    flash()
    game = Game(plan.identity, Position(plan.board), 1)
    plug_in(drive).nvm[:] = save_holding(game if waiting else None)
    out = fuss("board", "remove", "a", "--drive", drive, "--offline").out
    assert ("loses its board" in out) == waiting


def test_a_board_is_removed_by_deleting_its_source(flash, drive, tmp_path):
    flash("--board", put(tmp_path, {"street.toml": board_source()}) / "street.toml")
    shutil.rmtree(drive / "fuss_boards")
    flash()
    assert game_on(drive) == RELEASE


def test_a_board_spoilt_on_the_drive_does_not_hold_up_an_update(flash, drive):
    put(drive, {"fuss_boards/street.toml": b"format ="})
    result = flash()
    assert result.status == 0
    assert "street.toml is left out" in result.err
    assert (drive / "fuss_boards/street.toml").read_bytes() == b"format ="


def test_undo_saves_added_boards(computer, flash, drive, tmp_path):
    flash("--board", put(tmp_path, {"street.toml": board_source()}) / "street.toml")
    flash("--undo")
    assert list(computer.saved_files().values()) == [board_source()]
    assert list(files_in(drive)) == ["boot_out.txt"]


def test_a_boards_name_is_only_text(real_release, flash, drive, tmp_path):
    name = 'Árvíz "/../[bold]\\' + "x" * 500
    put(tmp_path, {"Kút's #1.toml": board_source(name)})
    assert flash("--board", tmp_path / "Kút's #1.toml").status == 0
    assert game_on(drive) != real_release(PICO)
    assert "is up to date" in flash().out


def test_an_unplayable_board_is_refused_before_anything_changes(real_release, flash, drive):
    crossed = board_source().replace(b'"south"]]', b'"south", "north"], ["west", "east"]]')
    result = flash("--board", put(drive.parent, {"x.toml": crossed}) / "x.toml")
    assert result.status == 1
    assert "cross" in result.err
    assert list(files_in(drive)) == ["boot_out.txt"]
