import json
from pathlib import Path

import pytest

from fuss_tools.cli import main

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.toml")))
def test_worked_case(name, capsys):
    assert main(["replay", "--json", str(CASES / name)]) == 0
    assert json.loads(capsys.readouterr().out) == EXPECTED[name]
