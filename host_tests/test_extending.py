"""The recipes of docs/extending.md, followed as they are printed in a copy of the source."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from shutil import copytree, ignore_patterns

import pytest

from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
SOURCE_FOLDERS = ("engine", "firmware", "tools")
PRELUDE = """
from fuss_engine import rules
from fuss_tools.cli import main
from fuss_tools.records.setup import read_setup
from support.handheld import SHIPPED, Handheld
"""


def example(kind, start):
    blocks = map(textwrap.dedent, re.findall(rf"```{kind}\n(.*?) *```", PAGE, re.DOTALL))
    return next(block for block in blocks if block.startswith(start))


class Copy:
    def __init__(self, folder):
        self.folder, self.firmware = folder, folder / "firmware" / "fuss_firmware"
        for name in (*SOURCE_FOLDERS, "boards"):
            copytree(ROOT / name, folder / name, ignore=ignore_patterns("*.egg-info"))

    def append(self, name, text):
        with (self.firmware / name).open("a", encoding="utf-8") as file:
            file.write(text)

    def add_words(self, section, key):
        for path in (self.firmware / "languages").glob("*.toml"):
            line = rf'\g<0>{key} = "{key.capitalize().replace("_", " ")}"\n'
            text = re.sub(rf"(?m)^\[{section}\].*\n", line, path.read_text(encoding="utf-8"))
            path.write_text(text, encoding="utf-8")

    def add_setting(self, row):
        self.append("settings.toml", row.replace("NEXT", str(len(settings()))))
        for section in ("setting", "setting_note"):
            self.add_words(section, row.split()[0])

    def patch(self, diff):
        for name, hunks in re.findall(r"(?m)^(\w\S+)\n((?:[-+ ].*\n)+)", diff):
            text = (self.folder / name).read_text(encoding="utf-8")
            for hunk in re.findall(r"(?m)^(?:-.*\n)?(?:\+.*\n)+(?: .*\n)?", hunks):
                old, new = (
                    "".join(line[1:] for line in hunk.splitlines(True) if line[0] != left_out)
                    for left_out in "+-"
                )
                assert text.count(old) == 1, old
                text = text.replace(old, new)
            (self.folder / name).write_text(text, encoding="utf-8")

    def python(self, *arguments):
        paths = [*(self.folder / name for name in SOURCE_FOLDERS), ROOT / "host_tests"]
        run = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths))},
            capture_output=True,
            text=True,
            check=False,
        )
        assert run.returncode == 0, run.stdout + run.stderr

    def run(self, program):
        self.python("-c", PRELUDE + textwrap.dedent(program))


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_a_setting(copy):
    copy.add_setting(example("toml", "pace"))
    copy.run("""
        handheld = Handheld("macropad")
        handheld.choose("Settings")
        handheld.point_at("Pace")
        handheld.press("right")
        handheld.cut_power()
        handheld.choose("Settings")
        handheld.point_at("Pace slow")
    """)


def test_a_mode(copy):
    mode = copy.firmware / "modes" / "daredevil.py"
    mode.write_text(example("python", '"""A game'))
    copy.add_words("title", "daredevil")
    copy.python("-m", "mypy", "--config-file", ROOT / "pyproject.toml", mode)
    copy.run("""
        for device in ("pico-lcd13", "macropad"):
            handheld = Handheld(device)
            handheld.point_at("Settings")
            assert handheld.text.endswith("↕choose ⒶOK"), handheld.text
            handheld.start_main_board(1)
            handheld.cut_power()  # with a game to continue, the title is at its fullest
            handheld.point_at("Settings")
            handheld.choose("Daredevil")
            assert "⌂0/10" in handheld.text, handheld.text
    """)


def test_a_screen(copy):
    screen = copy.firmware / "screens" / "credits.py"
    screen.write_text(example("python", '"""Who made'))
    copy.add_words("title", "credits")
    for language in languages():
        text = "This game was made for everybody who likes to run."
        copy.append(f"languages/{language.code}.toml", f'[credits]\ntext = "{text}"\n')
    room = copy.firmware / "text_room.toml"
    room.write_text(room.read_text().replace("[rows]\n", '[rows]\n"credits.text" = 4\n'))
    copy.python("-m", "mypy", "--config-file", ROOT / "pyproject.toml", screen)
    copy.run("""
        handheld = Handheld("macropad")
        handheld.choose("Credits")
        assert "This game was made" in handheld.text, handheld.text
        handheld.press("b")
        assert "Solo" in handheld.text, handheld.text
    """)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda copy: copy.add_words("title", "score"), 'no screen or mode; did you mean "scores"'),
        (
            lambda copy: copy.append(
                "settings.toml", example("toml", "pace").replace("NEXT", str(len(settings())))
            ),
            "en.toml: the text setting.pace is missing",
        ),
    ],
)
def test_a_step_that_is_left_out_or_mistyped_is_named(copy, slip, message):
    slip(copy)
    with pytest.raises(AssertionError, match=message):
        copy.python("-m", "fuss_tools", "build", "--out", "drive")


def test_a_house_rule(copy):
    copy.patch(example("diff", "engine/"))
    copy.add_setting('on_foot = { byte = NEXT, default = "off", choices = { off = 0, on = 1 } }')
    copy.run("""
        plan = SHIPPED[0]
        for on_foot in (False, True):
            setup = {"players": [plan.names[0]], "levels": dict.fromkeys(plan.names[:2], 2)}
            position = read_setup(plan, {**setup, "on_foot": on_foot}, "setup")
            assert (rules.JUMP + 1 in position.legal_actions()) != on_foot
        handheld = Handheld()
        handheld.choose("Settings")
        handheld.point_at("On foot")
        handheld.press("right", "b")
        handheld.start_main_board(1)
        handheld.cut_power()
        handheld.choose("Continue")
        assert handheld.game.position.house_rules.on_foot and "⌂0/10" in handheld.text
    """)


def test_a_language(copy):
    german = (copy.firmware / "languages" / "en.toml").read_text(encoding="utf-8")
    german = german.replace("number = 0", f"number = {len(languages())}").replace("Sound", "Größe")
    copy.append("languages/de.toml", german + '[boards]\nsolo = "Akazienhof"\n')
    copy.run("""
        handheld = Handheld("macropad")
        handheld.choose("Settings")
        handheld.press("left")
        assert "Größe" in handheld.text, handheld.text
        handheld.press("b")
        handheld.choose("Solo", "Akazienhof")
        assert main(["print", "--language", "de", "--board", "short-solo", "--out", "kit.pdf"]) == 0
    """)


def test_a_panel_and_a_device(copy):
    copy.append("panels.toml", example("toml", "[ili9342]"))
    model = copy.folder / "tools/fuss_tools/hardware/panels/lcd.py"
    model.write_text(model.read_text(encoding="utf-8") + example("python", "class Ili9342"))
    copy.run("""
        path = "firmware/fuss_firmware/devices/my_pad.py"
        assert main(["device", "new", path, "--panel=ili9342", "--yes"]) == 0
        assert Handheld("my-pad").machine.screen() == Handheld("picopad").machine.screen()
    """)
