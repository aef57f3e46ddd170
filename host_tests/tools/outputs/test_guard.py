"""An output replaces only an earlier output of its own kind, in every command."""

import argparse
import subprocess
import sys

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from reportlab.pdfgen.canvas import Canvas

from fuss_tools import cli
from fuss_tools.commands import arguments
from fuss_tools.outputs.guard import FILM, PICTURE, PRINT
from support.boards import CASES
from support.drives import board_source, files_in, put

INPUTS = (arguments.input_file, arguments.name_or_file)
PLACES = (arguments.state_folder, arguments.drive_folder)
WORDS = ("port", "names", "buttons")  # text that names no file


def commands(path=()):
    """Every command's parser, found through the parser itself."""
    parser = cli.parser_for(path)
    for word in path:
        parser = subcommands(parser)[word]
    if not subcommands(parser):
        yield path, parser
    for word in subcommands(parser):
        yield from commands((*path, word))


def subcommands(parser):
    groups = (a for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    return next((group.choices for group in groups), {})


def is_output(action):
    return isinstance(action.type, arguments.Output) or action.type is arguments.output_folder


def cases(wanted):
    return [
        pytest.param(path, parser, action, id=" ".join([*path, action.dest]))
        for path, parser in commands()
        for action in parser._actions
        if action.nargs != 0 and wanted(action)
    ]


def command_line(path, parser, values):
    """With these values by their actions, and a made-up one wherever else one is required."""
    words = list(path)
    for action in parser._actions:
        if action in values or action.required:
            words += [*action.option_strings[:1], values.get(action, f"some-{action.dest}")]
    return words


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path


@pytest.mark.parametrize(("path", "parser", "action"), cases(lambda action: True))
def test_every_argument_says_whether_it_is_read_or_written(path, parser, action):
    is_number = action.type is int or "whole_number" in getattr(action.type, "__qualname__", "")
    is_no_file = action.choices or is_number or action.dest in WORDS
    assert is_no_file or is_output(action) or action.type in INPUTS + PLACES


@pytest.mark.parametrize(("path", "parser", "output"), cases(is_output))
def test_no_output_replaces_a_board_a_text_an_input_or_a_state(fuss, folder, path, parser, output):
    # The input is empty, so nothing but its being an input can protect it.
    things = {"mine.toml": board_source(), "thesis.txt": b"x" * 4096, "input.toml": b""}
    put(folder, things)
    aims = [{output: "mine.toml"}, {output: "thesis.txt"}, {output: "data/nvm.bin"}]
    for other in parser._actions:
        if other.type in INPUTS:
            aims.append({output: folder / "input.toml", other: "./input.toml"})
        elif other.type is arguments.state_folder:
            aims += [{output: f"s/{name}", other: "s"} for name in ("nvm.bin", "boards/a.toml")]
        elif is_output(other) and other is not output and other.type != arguments.output_folder:
            aims += [{output: "both", other: "both"}] * (output.type != arguments.output_folder)
    for aim in aims:
        status, out, said = fuss(*command_line(path, parser, aim))
        assert (status, out, str(aim[output]) in said) == (1, "", True), (aim, said)
        assert files_in(folder) == things


@pytest.mark.parametrize(
    ("path", "parser", "action"),
    cases(lambda action: action.option_strings and not isinstance(action, argparse._AppendAction)),
)
def test_an_option_that_takes_one_value_is_refused_by_name_if_given_twice(
    capsys, path, parser, action
):
    value = str(next(iter(action.choices or [1])))
    words = command_line(path, parser, {action: value})
    with pytest.raises(SystemExit, match="2"):
        cli.main([*words, action.option_strings[0], value])
    assert f"argument {action.option_strings[0]}: given twice" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "board show short-solo --out out",
        "board rate short-solo --games 2 --bot random --plot plot --records games",
        "print --board short-solo --out out",
    ],
)
def test_an_output_can_be_made_again_over_the_old_one(fuss, folder, line):
    first = fuss(*line.split()), files_in(folder)
    assert first[0][0] == 0
    assert (fuss(*line.split()), files_in(folder)) == first


def test_a_persons_own_picture_film_or_pdf_is_no_earlier_output(folder):
    (notes := PngInfo()).add_text("Software", "a paint program")
    Image.new("RGB", (240, 240)).save("drawing.png", pnginfo=notes)
    Image.new("RGB", (1024, 768)).save("photo.png")
    Image.new("RGB", (240, 240), "teal").save("cat.gif", loop=0)
    Canvas("thesis.pdf").save()
    for kind in (PICTURE, FILM, PRINT):
        assert not any(map(kind.recognises, folder.iterdir()))


def test_rating_does_not_write_over_a_record_that_was_typed_or_over_a_board(fuss, folder):
    for content in ((CASES / "best-win.toml").read_bytes(), board_source()):
        put(folder, {"game-2.toml": content})
        status, _, said = fuss("board", "rate", "solo", "--games", 2, "--records", ".")
        assert (status, "game-2.toml already exists" in said) == (1, True)
        assert files_in(folder) == {"game-2.toml": content}


def test_a_link_to_a_board_protects_the_board(fuss, folder):
    put(folder, {"mine.toml": board_source()})
    (folder / "link.png").symlink_to("mine.toml")
    assert fuss("board", "show", "solo", "--out", "link.png")[0] == 1
    assert (folder / "mine.toml").read_bytes() == board_source()


def test_an_output_leaves_what_another_run_has_put_there_since_it_began(fuss, folder, monkeypatch):
    def plot_while_a_board_is_written(*_):
        put(folder, {"out": board_source()})
        return b"a picture"

    monkeypatch.setattr("fuss_tools.commands.board.plot_png", plot_while_a_board_is_written)
    status, _, said = fuss("board", "rate", "solo", "--games", 1, "--bot=random", "--plot", "out")
    assert (status, "out already exists" in said) == (1, True)
    assert files_in(folder) == {"out": board_source()}


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_what_a_command_printed_does_not_keep_its_picture_from_a_redirected_output(folder):
    with (folder / "screen.png").open("wb") as file:
        press = [sys.executable, "-u", "-m", "fuss_tools", "press", "--device", "macropad"]
        subprocess.run([*press, "--screenshot", "/dev/stdout"], stdout=file, check=True)
    assert PICTURE.recognises(folder / "screen.png")
