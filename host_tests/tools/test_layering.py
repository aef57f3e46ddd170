import ast
from pathlib import Path

import pytest

import fuss_tools

# Each may import those before it, and none after.
LAYERS = ("hardware", "devices", "simulator", "emulator")


def imports_of(layer):
    for path in Path(fuss_tools.__file__).with_name(layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (prefix + alias.name for alias in node.names)


@pytest.mark.parametrize("height", range(len(LAYERS) - 1))
def test_imports_run_one_way(height):
    above = tuple(f"fuss_tools.{layer}" for layer in LAYERS[height + 1 :])
    assert [name for name in imports_of(LAYERS[height]) if name.startswith(above)] == []


def test_the_hardwares_facts_owe_nothing_to_the_rest_of_the_project():
    ours = {tuple(name.split(".")[:2]) for name in imports_of("hardware") if "fuss_" in name}
    assert ours == {("fuss_tools", "hardware")}
