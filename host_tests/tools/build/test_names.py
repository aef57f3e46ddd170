"""The names of `fuss_firmware.built`, as a usual build looks them up beforehand."""

import pytest

from fuss_tools.build.names import run_built
from fuss_tools.build.texts import text_file
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from tools.build.shrinker.running import shrunk

SCREEN = find_device("macropad").screen
IMPORTS = (
    "from fuss_firmware.built import SMALL, glyphs, picture, setting, text_id, text_ids, tile\n"
    "from fuss_firmware.assets.texts import translate\n"
)


def last_line(source):
    return shrunk(IMPORTS + source, built=run_built(SCREEN)).split("\n")[-1]


def test_the_names_of_texts_settings_and_glyphs_become_literals():
    place = text_file(SCREEN).places["play.won"]
    source = "f(translate('play.won'), text_ids('play', 'won'), setting('speed'), glyphs('é'))"
    assert last_line(source) == f"f(translate({place}), ({place},), 3, b'\\x89')"


def test_a_name_that_is_not_in_quotes_is_left_to_the_chip():
    assert shrunk(IMPORTS + "text_id(name)", built=run_built(SCREEN)).split("\n")[::2] == [
        "from fuss_firmware.built import text_id",
        "text_id(name)",
    ]


def test_a_branch_for_another_screen_may_name_what_this_one_lacks():
    assert last_line("if SMALL:\n  a()\nelse:\n  tile('only.in_colour')") == "a()"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("translate('play.wonn')", 'no text "play.wonn"; did you mean "play.won"'),
        ("translate('play.won' if x else 'lost')", 'no text "lost"'),
        ("text_ids('roll', 'red pink')", 'no text "roll.pink"'),
        ("tile('marks.lvel')", 'no tile "marks.lvel"'),
        ("picture('moon')", 'no picture "moon"'),
        ("setting('volume')", 'no setting "volume"'),
        ("glyphs('☃')", 'no glyph "☃"'),
        ("tile()", "missing 1 required"),
    ],
)
def test_a_missing_name_stops_the_build_at_its_line(call, message):
    with pytest.raises(FussError, match=f"^main.py, line 3: .*{message}"):
        last_line(call)
