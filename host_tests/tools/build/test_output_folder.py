"""What `fuss build` does with an earlier build in its folder."""

import re
from pathlib import Path

import pytest

from fuss_tools.build.output_folder import has_a_builds_name
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device
from support.drives import board_source, files_in, put
from support.handheld import release


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path


@pytest.fixture
def build(fuss):
    assert fuss("build", "--out", "out")[0] == 0
    return lambda *words: fuss("build", "--out", "out", "--device", *words)


def test_a_build_replaces_an_untouched_one_without_a_copy(build, folder):
    assert build("macropad")[0] == 0
    assert files_in(folder / "out") == build_release(find_device("macropad"))
    assert not (folder / "data").exists()


def test_a_module_that_a_build_no_longer_has_goes_with_its_folder(build, folder):
    put(folder, {"out/lib/fuss_engine/rules/__init__.py": b"# would run in place of rules.py"})
    assert build("pico-lcd13")[0] == 0
    assert not (folder / "out/lib/fuss_engine/rules").exists()


def test_a_build_saves_what_was_edited_in_an_earlier_one_and_leaves_notes(build, folder):
    notes = {"fuss/notes.txt": b"mine", "fuss/mine.toml": board_source()}
    put(folder / "out", notes | {"fuss_device.py": b"# my wiring"})
    assert "Saved a copy of fuss_device.py in" in build("pico-lcd13")[1]
    assert list(files_in(folder / "data").values()) == [b"# my wiring"]
    assert files_in(folder / "out") == build_release(find_device("pico-lcd13")) | notes


def test_a_build_replaces_neither_an_input_nor_a_program_written_over_it(build, folder):
    before = files_in(put(folder, {"out/fuss/board.bin": board_source()}))
    assert "is read as --board" in build("macropad", "--board", "out/fuss/board.bin")[2]
    assert files_in(folder) == before
    before = files_in(put(folder, {"out/code.py": b"print('mine')"}))
    assert "holds code.py, from no build" in build("macropad")[2]
    assert files_in(folder) == before


def test_a_build_that_fails_part_way_leaves_the_earlier_one(build, folder, monkeypatch):
    def write_little(path, content, write=Path.write_bytes):
        if len(content) > 1000:
            raise OSError(27, "File too large")
        write(path, content)

    before = files_in(folder)
    monkeypatch.setattr(Path, "write_bytes", write_little)
    assert re.fullmatch(r"fuss: out.+: cannot be written: File too large\n", build("macropad")[2])
    assert files_in(folder) == before


def test_each_file_of_a_real_build_is_known_by_its_name():
    assert [path for path in release("pico-oled") if not has_a_builds_name(path)] == []
