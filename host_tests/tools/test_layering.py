"""Imports between the folders of fuss_tools run one way."""

import ast
import graphlib
from collections import defaultdict
from pathlib import Path

import fuss_tools

ROOT = Path(fuss_tools.__file__).parent


def imports_by_folder():
    """Also those inside functions. A loose module counts as a folder."""
    imports = defaultdict(set)
    for path in ROOT.rglob("*.py"):
        folder = path.relative_to(ROOT).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imports[folder] |= {prefix + alias.name for alias in node.names}
    return imports


def test_no_folders_import_each_other_in_a_circle():
    graph = {
        folder: {name.split(".")[1] for name in names if name.startswith("fuss_tools.")} - {folder}
        for folder, names in imports_by_folder().items()
    }
    order = list(graphlib.TopologicalSorter(graph).static_order())  # a CycleError names a circle
    assert order.index("hardware") < order.index("devices") < order.index("simulator")
    assert order.index("simulator") < order.index("emulator")


def test_the_hardwares_facts_owe_nothing_to_the_rest_of_the_project():
    ours = [name for name in imports_by_folder()["hardware"] if name.startswith("fuss_")]
    assert [name for name in ours if not name.startswith("fuss_tools.hardware.")] == []
