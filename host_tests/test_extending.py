"""The recipes of docs/extending.md, followed in a copy of the firmware."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from shutil import copytree

import fuss_firmware
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings

PAGE = (Path(__file__).parents[1] / "docs" / "extending.md").read_text(encoding="utf-8")
TRY_THEM = """
from fuss_tools.cli import main
from support.handheld import Handheld

handheld = Handheld("macropad")
handheld.choose("Settings")
handheld.point_at("Pace")
handheld.press("right")
handheld.cut_power()
handheld.choose("Settings")
handheld.point_at("Pace slow")
handheld.press("b")
handheld.choose("Daredevil")
assert "⌂0/10" in handheld.text, handheld.text
handheld.cut_power()
handheld.choose("Settings")
handheld.press("left")
assert "Größe" in handheld.text, handheld.text
raise SystemExit(main(["print", "--language", "de", "--board", "short-solo", "--out", "kit.pdf"]))
"""
TRY_THE_HARDWARE = """
from fuss_tools.cli import main
from fuss_tools.hardware import panels
from support.handheld import Handheld

panels.__path__.append(".")
assert main(["device", "new", "fuss_firmware/devices/my_pad.py", "--panel=ili9342", "--yes"]) == 0
assert Handheld("my-pad").machine.screen() == Handheld("picopad").machine.screen()
"""


def example(kind, start):
    blocks = map(textwrap.dedent, re.findall(rf"```{kind}\n(.*?) *```", PAGE, re.DOTALL))
    return next(block for block in blocks if block.startswith(start))


def test_a_setting_a_mode_and_a_language(tmp_path):
    package = copytree(Path(fuss_firmware.__file__).parent, tmp_path / "fuss_firmware")
    with (package / "settings.toml").open("a") as rows:
        rows.write(example("toml", "pace").replace("NEXT", str(len(settings()))))
    (package / "modes" / "daredevil.py").write_text(example("python", '"""A game'))
    added = {"setting": "pace", "setting_note": "pace", "title": "daredevil"}
    for path in (package / "languages").glob("*.toml"):
        text = path.read_text(encoding="utf-8")
        for section, key in added.items():
            text = re.sub(rf"(?m)^\[{section}\].*\n", rf'\g<0>{key} = "{key.title()}"\n', text)
        path.write_text(text, encoding="utf-8")
    german = (package / "languages" / "en.toml").read_text(encoding="utf-8")
    german = german.replace("number = 0", f"number = {len(languages())}").replace("Sound", "Größe")
    (package / "languages" / "de.toml").write_text(german, encoding="utf-8")
    run_with_the_copy(TRY_THEM, tmp_path)
    assert (tmp_path / "kit.pdf").exists()


def test_a_panel_and_a_device(tmp_path):
    package = copytree(Path(fuss_firmware.__file__).parent, tmp_path / "fuss_firmware")
    with (package / "panels.toml").open("a") as rows:
        rows.write(example("toml", "[ili9342]"))
    (tmp_path / "ili9342.py").write_text(example("python", "from fuss_tools.hardware"))
    run_with_the_copy(TRY_THE_HARDWARE, tmp_path)


def run_with_the_copy(program, folder):
    paths = os.pathsep.join(map(str, (folder, Path(__file__).parent)))
    run = subprocess.run(
        [sys.executable, "-c", program],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": paths},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
