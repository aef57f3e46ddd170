"""A slip in one of the project's own TOML files is told with its place."""

import os
import re
import subprocess
import sys
from pathlib import Path
from shutil import copytree, ignore_patterns

import pytest

from fuss_tools.errors import FussError
from fuss_tools.files import languages
from fuss_tools.files.reading import read_toml

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("firmware", "tools", "boards"):
        copytree(ROOT / name, folder / name, ignore=ignore_patterns("node_modules"))
    return folder


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        ("languages/hu.toml", "print"),
        ("settings.toml", "build"),
        ("text_room.toml", "build"),
        ("panels.toml", "build"),
        ("pins.toml", "build"),
        ("pars.toml", "build"),
        ("lessons/*1-*.toml", "build"),
    ],
)
def test_a_missing_quote_is_told_with_its_file_and_line(clone, tmp_path, pattern, command):
    path = next(clone.rglob(pattern))
    whole = path.read_bytes()
    path.write_bytes(b'# a note\nslip = "no end\n' + whole)
    places = os.pathsep.join(str(clone / name) for name in ("firmware", "tools"))
    run = subprocess.run(
        [sys.executable, "-m", "fuss_tools", command, "--out", tmp_path / "out"],
        env={**os.environ, "PYTHONPATH": places},
        capture_output=True,
        text=True,
    )
    path.write_bytes(whole)
    assert re.fullmatch(rf"fuss: {re.escape(str(path))}: .*line 2,.*\n", run.stderr)


@pytest.mark.parametrize("slip", ["b = 'open", 'b = """open'])
def test_a_quote_that_stays_open_to_the_end_is_told_with_its_line(tmp_path, slip):
    (path := tmp_path / "slip.toml").write_text(f'a = ""\n{slip}\nc = 1\nd = 2\n')
    with pytest.raises(FussError, match=r"line 2$"):
        read_toml(path)


@pytest.mark.parametrize(
    ("whole", "slip", "message"),
    [
        ('mute = "Némítás"', "mute = 5", "mute must be a text in quotes"),
        ("number = 1", 'number = "1"', "language.number must be a whole number"),
        ("[web]", "[wbe]", r"the section \[web\] is missing"),
    ],
)
def test_a_language_file_of_the_wrong_shape_is_named(tmp_path, monkeypatch, whole, slip, message):
    text = (languages._FOLDER / "hu.toml").read_text("utf-8")
    (tmp_path / "hu.toml").write_text(text.replace(whole, slip), "utf-8")
    monkeypatch.setattr(languages, "_FOLDER", tmp_path)
    with pytest.raises(FussError, match=f"hu.toml: {message}"):
        languages.languages.__wrapped__()


def test_curly_quotes_inside_a_text_are_not_blamed_for_a_missing_one(tmp_path):
    (path := tmp_path / "slip.toml").write_text('a = "„%s” nem mentés.\nb = 1\n', "utf-8")
    with pytest.raises(FussError, match="lacks a quote"):
        read_toml(path)
