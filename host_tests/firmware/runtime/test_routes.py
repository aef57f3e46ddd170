"""Modules are loaded by name, where neither ruff nor mypy sees a slip."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import fuss_firmware

SOURCE = "".join(
    path.read_text(encoding="utf-8") for path in Path(fuss_firmware.__file__).parent.rglob("*.py")
)


@pytest.mark.parametrize(
    ("pattern", "packages"),
    [
        (r'\bgo\("(\w+)"', ["fuss_firmware.screens.", "fuss_firmware.modes."]),
        (r'\b_effect\("(\w+)"', ["fuss_firmware.play.effects."]),
        (r'"(fuss_(?:firmware|engine)(?:\.\w+)+)"', [""]),
    ],
)
def test_each_module_that_is_named_in_quotes_exists(pattern, packages):
    names = set(re.findall(pattern, SOURCE))
    missing = [name for name in names if not any(find_spec(place + name) for place in packages)]
    assert (missing, len(names) > 2) == ([], True)
