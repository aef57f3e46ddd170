import re

import pytest

from fuss_tools.build.modules import own_sources
from fuss_tools.build.texts import line, paragraph
from fuss_tools.devices import find_device
from fuss_tools.files.languages import languages

SCREEN = find_device("macropad").screen


def test_a_text_that_does_not_fit_or_lacks_a_glyph_is_refused():
    with pytest.raises(ValueError, match="takes 6 columns"):
        line("four{red}", 5)
    with pytest.raises(ValueError, match="takes 2 rows"):
        paragraph("word " * 6, SCREEN, 1)
    with pytest.raises(ValueError, match="no 'ж'"):
        line("жук", 9)


def test_two_presses_stay_on_one_line():
    assert paragraph("x" * 23 + " Ⓐ Ⓐ", SCREEN, 2).split(b"\n")[1] == line("Ⓐ Ⓐ", 3)


def test_every_text_is_said_somewhere():
    code = "".join(path.read_text(encoding="utf-8") for path in own_sources().values())
    listed_by_the_build = "language title lesson help help_heading setting setting_note choice"
    sections = {*re.findall(r'text_ids\(\s*"(\w+)"', code), *listed_by_the_build.split()}
    unused = [
        name
        for name in languages()[0].texts
        if '"' + re.sub("_six$|_web$", "", name) + '"' not in code
    ]
    assert [name for name in unused if name.partition(".")[0] not in sections] == []
