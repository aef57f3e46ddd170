"""How the build turns our modules into what the device runs."""

import ast
import re

import pytest
from fuss_tools.build.inlining import Program

from fuss_tools.build import slimming
from fuss_tools.build.modules import own_sources, shrunk_modules
from fuss_tools.build.names import Names
from fuss_tools.build.texts import line, paragraph, text_file
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from fuss_tools.files.languages import languages

SCREEN = find_device("macropad").screen
IMPORTS = "from fuss_firmware.built import SMALL, glyphs, go, picture, setting, text, texts, tile\n"


def built(source, **others):
    trees = {name: slimming.stripped(text) for name, text in {"m": source, **others}.items()}
    Program(
        trees, Names(SCREEN, ["fuss_firmware.screens.title", "fuss_firmware.modes.lessons"])
    ).inline()
    return slimming.source_of(trees["m"]).strip()


def test_numbers_replace_their_names_across_modules():
    source = "from other import FAR, walk\nNEAR = FAR - 1\nwalk(NEAR, FAR)"
    assert built(source, other="HERE, FAR = range(2)") == "from other import walk\n\nwalk(0, 1)"


def test_the_names_of_texts_screens_and_settings_become_literals():
    place = text_file(SCREEN).places["play.won"]
    assert built(IMPORTS + "c.say('play.won'), go('title', x), setting('speed'), glyphs('é')") == (
        f"(c.say({place}), ('fuss_firmware.screens.title', x), 3, b'\\x89')"
    )


def test_a_branch_for_another_screen_is_left_out():
    assert built(IMPORTS + "if SMALL:\n  a()\nelse:\n  tile('only.in_colour')") == "a()"
    assert built(IMPORTS + "f(SMALL and x, SMALL or x, not SMALL and x, x or SMALL)") == (
        "f(x, True, False, x or True)"
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("say('play.wonn')", 'no text "play.wonn"; did you mean "play.won"'),
        ("say('play.won' if x else 'lost')", 'no text "lost"'),
        ("tile('marks.lvel')", 'no tile "marks.lvel"'),
        ("picture('moon')", 'no picture "moon"'),
        ("setting('volume')", 'no setting "volume"'),
        ("go('credits')", "no credits.py"),
        ("texts('roll', m)", 'no constant "RED"'),
        ("glyphs('☃')", "no '☃'"),
        ("text(name)", "takes a name in quotes"),
    ],
)
def test_a_missing_name_stops_the_build_at_its_line(call, message):
    with pytest.raises(FussError, match=f"m, line 2: .*{message}"):
        built(IMPORTS + call)


def test_a_text_that_does_not_fit_or_lacks_a_glyph_is_refused():
    with pytest.raises(ValueError, match="takes 6 columns"):
        line("four{red}", 5)
    with pytest.raises(ValueError, match="takes 2 rows"):
        paragraph("word " * 6, SCREEN, 1)
    with pytest.raises(ValueError, match="no 'ж'"):
        line("жук", 9)


def test_two_presses_stay_on_one_line():
    assert paragraph("x" * 23 + " Ⓐ Ⓐ", SCREEN, 2).split(b"\n")[1] == line("Ⓐ Ⓐ", 3)


def test_every_function_stays_on_its_line():
    def functions(source):
        nodes = ast.walk(ast.parse(source))
        return {(node.name, node.lineno) for node in nodes if isinstance(node, ast.FunctionDef)}

    for place, source in shrunk_modules(SCREEN).items():
        assert functions(source) <= functions(own_sources()[place].read_text(encoding="utf-8"))


def test_locals_get_short_names_and_keywords_keep_theirs():
    source = '''def f(first: int, scale: int = 1) -> int:
    """Why."""
    total = [first * scale for max in range(limit)]  # how

    return sum(total)
limit = f(1, scale=2)
'''
    tree = slimming.stripped(source)
    slimming.shorten_locals(tree, slimming.keywords_in(tree))
    assert slimming.source_of(tree) == (
        "def f(a, scale=1):\n\n\tb = [a * scale for max in range(limit)]\n\n\treturn sum(b)\n"
        "limit = f(1, scale=2)\n"
    )


def test_private_names_are_shortened_unless_a_subclass_or_another_module_could_mind():
    base = "_LIMIT = (1, 2)\nclass A:\n def f(self, a):\n  self._own = self._shared = _LIMIT"
    derived = "class B(A):\n def g(self):\n  self._mine = self._shared"
    trees = list(map(slimming.stripped, (base, derived)))
    slimming.shorten_private_names(trees)
    assert slimming.source_of(trees[0]).split()[-5:] == ["self.c", "=", "self._shared", "=", "b"]
    assert slimming.source_of(trees[1]).split()[-3:] == ["self._mine", "=", "self._shared"]


def test_every_text_is_said_somewhere():
    code = "".join(path.read_text(encoding="utf-8") for path in own_sources().values())
    listed_by_the_build = "language title lesson help help_heading setting setting_note choice"
    sections = {*re.findall(r'texts\("(\w+)"', code), *listed_by_the_build.split()}
    unused = [
        name for name in languages()[0].texts if '"' + name.removesuffix("_six") + '"' not in code
    ]
    assert [name for name in unused if name.partition(".")[0] not in sections] == []


def test_play_knows_no_screen_and_no_screen_knows_another():
    for place, source in shrunk_modules(SCREEN).items():
        assert not re.search(r"(from|import) fuss_firmware\.(screens|modes)", source), place
