"""A file where the game needs a folder, and the reverse."""

import pytest

from support.drives import board_source, files_in, game_on, put


@pytest.mark.parametrize(
    "path",
    [
        "lib",
        "LIB",
        "fuss",
        "fuss_save",
        "lib/fuss_engine",
        "lib/adafruit_display_text",
        "code.py/notes.txt",
        "lib/neopixel.py/deep/notes.txt",
    ],
)
def test_an_undo_puts_back_what_had_the_name_of_a_file_or_folder_of_the_games(flash, drive, path):
    (drive / "lib").rmdir()
    before = files_in(put(drive, {path: b"mine"}))
    assert (flash().status, flash("--undo").status) == (0, 0)
    assert files_in(drive) == before


@pytest.mark.parametrize(
    ("saved", "since", "obstacle"),
    [
        ("lib", "lib/motor.py", "lib"),
        ("lib", "lib/.hidden", "lib"),
        ("adafruit_ticks.py", "adafruit_ticks.py/notes.txt", "adafruit_ticks.py"),
        ("neopixel/__init__.py", "neopixel", "neopixel"),
    ],
)
def test_an_undo_finishes_without_a_file_whose_place_has_been_taken(
    flash, drive, computer, saved, since, obstacle
):
    (drive / "lib").rmdir()
    put(drive, {saved: b"old"})
    flash()
    put(drive, {since: b"new"})
    undo = flash("--undo")
    assert (undo.status, f"The drive's {obstacle} is in the way of" in undo.out) == (0, True)
    assert (game_on(drive), computer.saved_files()) == ({since: b"new"}, {saved: b"old"})


@pytest.mark.parametrize(
    "path",
    ["code.txt/a", "fuss_manifest.json/a", "fuss_draft.tmp/a", "fuss_boards", "code.py/.hidden"],
)
def test_a_name_that_cannot_be_cleared_is_refused_before_any_write(flash, drive, tmp_path, path):
    before = files_in(put(drive, {path: b"mine"}))
    result = flash("--board", put(tmp_path, {"a.toml": board_source()}) / "a.toml")
    assert f"{drive / path.partition('/')[0]} is in the way" in result.err
    assert (result.status, files_in(drive)) == (1, before)
