"""The README and docs/: what they point to exists, and the commands that they show are real."""

import importlib.util
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fuss_tools.cli import parser_for
from fuss_tools.hardware.products import PICOS
from fuss_tools.measuring.figures import emulated_figures, figure_table
from fuss_tools.playing import screenshots

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MOST_WORDS = 16_000
CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
REPOSITORY_PATH = re.compile(r"(\.ci|boards|docs|engine|firmware|host_tests|tools)/[a-z\d_./-]*")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def code_spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def shell_lines(page):
    blocks = CODE_BLOCK.findall(page.read_text(encoding="utf-8"))
    return [line.strip() for kind, code in blocks if kind == "sh" for line in code.splitlines()]


@each_page
def test_links_and_pictures_lead_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_named_paths_exist(page):
    paths = filter(REPOSITORY_PATH.fullmatch, code_spans(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@each_page
def test_fuss_commands_parse(page, capsys):
    """A sentence may name a command and leave out its arguments, but a code block may not."""
    whole = shell_lines(page)
    for line in whole + code_spans(page):
        if line.startswith("fuss "):
            words = shlex.split(line.partition(" > ")[0], comments=True)[1:]
            try:
                parser_for(words).parse_args(words)
            except SystemExit as stop:
                error = capsys.readouterr().err
                is_only_short = re.search("are required|expected one argument", error)
                assert stop.code == 0 or (is_only_short and line not in whole), f"{line}\n{error}"


@each_page
def test_make_targets_and_python_modules_exist(page):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    for line in shell_lines(page) + code_spans(page):
        if target := re.match(r"make ([\w-]+)", line):
            assert target[1] in targets, line
        if module := re.match(r"python -m ([\w.]+)", line):
            assert importlib.util.find_spec(module[1]), line


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(links(PAGES[0]))


def test_every_screenshot_is_shown_and_can_be_remade():
    shown = {Path(link).stem for page in PAGES for link in links(page) if "images/" in link}
    stored = {path.stem for path in screenshots.FOLDER.iterdir()}
    wirings = {f"wiring-{name}" for name in screenshots.WIRINGS}
    assert shown == stored == set(screenshots.PICTURES) | wirings


@pytest.mark.parametrize("name", screenshots.WIRINGS)
def test_the_wiring_pictures_say_what_the_device_files_do(name):
    stored = (screenshots.FOLDER / f"wiring-{name}.svg").read_bytes()
    stored, drawn = (ElementTree.fromstring(svg) for svg in (stored, screenshots.wiring(name)))
    assert list(stored.itertext()) == list(drawn.itertext())


def test_every_model_is_listed():
    assert set(PICOS) <= set(code_spans(ROOT / "docs/devices.md"))


def test_the_figures_are_those_that_a_report_calls_emulated():
    table = figure_table({"Emulated": emulated_figures()})
    assert table in (ROOT / "docs/performance.md").read_text(encoding="utf-8")


def test_the_manual_stays_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= MOST_WORDS
