import io
import math
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from fuss_tools.build.release import build_release, size_on_drive
from fuss_tools.devices import find_device
from fuss_tools.releasing.contents import build_wheel
from support.drives import files_in
from support.handheld import Handheld

ROOT = Path(__file__).parents[3]


def compiler(tmp_path, magic):
    script = tmp_path / "mpy-cross"
    script.write_text(
        f"#!{sys.executable} -S\nimport sys\nopen(sys.argv[4], 'wb').write({magic!r})\n"
    )
    script.chmod(0o755)
    return script


def test_the_built_folder_is_a_working_game(fuss, tmp_path):
    assert fuss("build", "--device", "macropad", "--out", tmp_path)[0] == 0
    files = files_in(tmp_path)
    assert {name.split("/")[0] for name in files} == {
        "code.py",
        "boot.py",
        "fuss_device.py",
        "fuss",
        "fuss_save",
        "lib",
    }
    assert b"SPDX-License-Identifier: MIT" in files["lib/neopixel.py"]
    licences = files["fuss/licences.txt"].decode()
    assert (licences.count("Permission is hereby granted"), "Adafruit" in licences) == (4, True)
    handheld = Handheld("macropad", files=files)
    handheld.start_main_board(2)
    handheld.follow_coach()
    assert handheld.game.turns == 1


def test_the_readable_build_has_every_module_byte_for_byte():
    files = build_release(find_device("pico-lcd13"), readable=True)
    sources = {
        f"lib/{path.relative_to(ROOT / folder).as_posix()}": path.read_bytes()
        for folder in ("engine", "firmware")
        for path in (ROOT / folder).glob("fuss_*/**/*.py")
    }
    assert len(sources) > 100
    assert {name: files[name] for name in files if name.startswith("lib/fuss_")} == sources


def test_a_usual_drive_says_that_its_files_are_made_by_the_build():
    files = build_release(find_device("macropad"))
    notice = files.pop("lib/fuss_firmware/README.txt")
    assert (b"made by `fuss build`" in notice, b"--readable" in notice) == (True, True)
    for name in files:
        if name.startswith("lib/fuss_"):
            assert files[name].startswith(b"# Made by `fuss build`"), name


def test_the_picopad_as_py_takes_at_most_490_kb_of_its_drive():
    files = build_release(find_device("picopad"))
    clusters = sum(math.ceil(len(content) / 1024) for content in files.values())
    assert clusters * 1024 < size_on_drive(files) <= 490 * 1024


def test_a_compiled_build_leaves_no_py_to_shadow_it(fuss, tmp_path):
    out = tmp_path / "out"
    fuss("build", "--out", out)
    (out / "notes.txt").write_text("mine")
    assert fuss("build", "--out", out, "--mpy-cross", compiler(tmp_path, b"C\x06"))[0] == 0
    files = files_in(out)
    assert {Path(name).suffix for name in files if name.startswith("lib/")} == {".mpy", ".txt"}
    assert files["notes.txt"] == b"mine"


@pytest.mark.parametrize(
    ("magic", "message"),
    [
        (b"M\x06", "is for MicroPython"),
        (b"C\x05", "another CircuitPython"),
        (None, "cannot be run"),
    ],
)
def test_a_wrong_compiler_is_refused_before_anything_is_written(fuss, tmp_path, magic, message):
    path = compiler(tmp_path, magic) if magic else tmp_path / "absent"
    status, _, said = fuss("build", "--out", tmp_path / "out", "--mpy-cross", path)
    assert (status, message in said, (tmp_path / "out").exists()) == (1, True, False)


def test_somebodys_own_code_is_not_built_over(fuss, tmp_path):
    (tmp_path / "code.py").write_text("mine")
    status, _, said = fuss("build", "--out", tmp_path)
    assert (status, "code.py" in said, files_in(tmp_path)) == (1, True, {"code.py": b"mine"})


def test_a_wheel_works_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    with zipfile.ZipFile(io.BytesIO(build_wheel())) as wheel:
        wheel.extractall(site)
    assert {path.name for path in site.glob("*") if "dist-info" not in path.name} == {
        "fuss_engine",
        "fuss_firmware",
        "fuss_tools",
    }
    for top in ("engine", "firmware", "tools"):  # the checkout's install would hide a missing one
        for source in (ROOT / top).glob("fuss_*/**/*.py"):
            assert (site / source.relative_to(ROOT / top)).is_file()
    program = (
        "from fuss_tools import cli; from fuss_tools.files import paths;"
        " print(paths.BOARDS); raise SystemExit("
        "cli.main(['board', 'new', 'b.toml'])"
        " or cli.main(['build', '--out', 'drive', '--board', 'b.toml'])"
        " or cli.main(['web', '--out', 'fuss.html', '--board', 'b.toml'])"
        " or cli.main(['print', '--board', 'b.toml', '--out', 'kit.pdf']))"
    )
    environment = {**os.environ, "PYTHONPATH": str(site)}
    run = subprocess.run(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (run.returncode, run.stdout.startswith(str(site))) == (0, True), run.stderr
    assert (tmp_path / "drive" / "code.py").read_bytes() == (
        ROOT / "firmware" / "code.py"
    ).read_bytes()
