import pytest

from fuss_tools.errors import FussError
from tools.build.shrinker.running import run_both_ways, shrunk

BOX = """
class Box:
 def __init__(self):
  self._width, self.height = 2, 4
 def area(self):
  return self._width * self.height
"""


def test_every_class_uses_the_same_short_names():
    source = shrunk(BOX + BOX.replace("Box", "Bag").replace("_width", "_depth"))
    assert (source.count("._a"), source.count(".height")) == (4, 4)


def test_a_public_module_keeps_them():
    assert "._width" in shrunk(BOX, public=["main.py"])


@pytest.mark.parametrize(
    "use",
    [
        "out = Box()._width * 4",
        "out = getattr(Box(), '_width') * 4",
        "class Big(Box):\n def area(self):\n  return self._width * 4\nout = Big().area()",
    ],
)
def test_one_that_is_reached_from_outside_its_class_keeps_its_name(use):
    assert run_both_ways("from other import Box\n" + use, other=BOX) == 8


@pytest.mark.parametrize("name", ["_lid", "_a"])
def test_a_subclass_never_overwrites_one_of_its_base(name):
    tin = f"class Tin(Box):\n def shut(self):\n  self.{name} = 0\n  return self.area()\n"
    assert run_both_ways(f"from other import Box\n{tin}out = Tin().shut()", other=BOX) == 8


@pytest.mark.parametrize(
    "body",
    [
        " _size = [8]\n def get(self):\n  return self._size[0]",
        " def _size(self):\n  return 8\n def get(self):\n  return self._size()",
        " def _size(self):\n  return 8\n get = _size",
    ],
)
def test_what_the_body_of_a_class_defines_is_still_found(body):
    assert run_both_ways(f"class Box:\n{body}\nout = Box().get()") == 8


def test_two_bases_whose_short_names_would_clash_are_refused():
    with pytest.raises(FussError, match="line 6: the build cannot shrink"):
        shrunk(BOX + "class Both(Box, dict): pass")
