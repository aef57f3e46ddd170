"""`make play` recovers from a .venv that cannot work."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# Like the real one, `venv` writes pyvenv.cfg before it adds pip, and keeps a python that is there.
PYTHON = """\
import os, sys
version, has_pip = {version}, {has_pip}
if sys.argv[1] == "-c":
    sys.version_info, sys.modules["pip"] = version, sys if has_pip else None
    exec(sys.argv[2])
elif sys.argv[2] == "venv":
    if "--clear" in sys.argv:
        os.system("rm -rf .venv")
    os.makedirs(".venv/bin", exist_ok=True)
    open(".venv/pyvenv.cfg", "w").close()
    if not os.path.lexists(".venv/bin/python"):
        os.symlink(sys.argv[0], ".venv/bin/python")
    sys.exit(not has_pip)
elif has_pip and version >= (3, 11):
    with open(".venv/bin/fuss", "w") as script:
        script.write("#!/bin/sh\\n.venv/bin/python -c 'print(42)'")
    os.chmod(".venv/bin/fuss", 0o755)
else:
    sys.exit("pip failed")
"""

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("make"), reason="needs make, and runs scripts"
)


@pytest.fixture
def python(tmp_path):
    def install(name, version=(3, 11), has_pip=True):
        path = tmp_path / name
        path.write_text(f"#!{sys.executable} -S\n" + PYTHON.format(**locals()))
        path.chmod(0o755)
        return path

    return install


@pytest.fixture
def make_play(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    return lambda python: subprocess.run(
        ["make", "play", f"PYTHON={python}"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )


def test_a_venv_whose_set_up_failed_is_made_anew_and_a_good_one_is_kept(python, make_play):
    assert make_play(python("without-pip", has_pip=False)).returncode
    good = python("good")
    assert make_play(good).stdout.endswith("42\n")
    assert make_play(good).stdout.split() == [".venv/bin/fuss", "play", "42"]


def test_an_old_python_is_named_and_its_venv_is_made_anew(python, make_play, tmp_path):
    old = python("old", version=(3, 9))
    subprocess.run([old, "-m", "venv", ".venv"], cwd=tmp_path, check=True)
    assert "needs Python 3.11 or newer" in make_play(old).stderr
    assert make_play(python("good")).stdout.endswith("42\n")


def test_a_venv_whose_python_has_gone_is_made_anew(python, make_play):
    make_play(first := python("first"))
    first.unlink()
    assert make_play(python("second")).stdout.endswith("42\n")
