"""The Python that goes on the drive: found, slimmed, and compiled if there is a compiler."""

import ast
import importlib.metadata
import io
import subprocess
import tempfile
import tokenize
from functools import cache
from pathlib import Path

import fuss_engine
import fuss_firmware
from fuss_tools.errors import FussError

_LIBRARIES = {
    "adafruit_display_text/__init__.py": "adafruit-circuitpython-display-text",
    "adafruit_display_text/label.py": "adafruit-circuitpython-display-text",
    "adafruit_ticks.py": "adafruit-circuitpython-ticks",
    "neopixel.py": "adafruit-circuitpython-neopixel",
}
_MPY_MAGIC = b"C\x06"  # CircuitPython 9 and 10 share this format


def module_sources() -> dict[str, Path]:
    """Each module's place under lib/, and its source."""
    sources = {}
    for package in (fuss_engine, fuss_firmware):
        folder = Path(str(package.__file__)).parent
        for path in sorted(folder.rglob("*.py")):
            if path.parent.name != "devices" and not path.name.startswith("."):
                sources[path.relative_to(folder.parent).as_posix()] = path
    for name, distribution in _LIBRARIES.items():
        sources[name] = Path(str(importlib.metadata.distribution(distribution).locate_file(name)))
    return sources


@cache
def slimmed(source: str) -> str:
    """Without what the chip would only parse and throw away. Line numbers and licences stay."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and "SPDX" not in token.string:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    for node in ast.walk(ast.parse(source)):
        for statement in _unneeded(node):
            first, last = statement.lineno, statement.end_lineno or statement.lineno
            is_whole_body = getattr(node, "body", None) == [statement]
            lines[first - 1 : last] = [""] * (last - first + 1)
            lines[first - 1] = " " * statement.col_offset + "pass" if is_whole_body else ""
    return "\n".join(lines)


def _unneeded(node: ast.AST) -> list[ast.stmt]:
    """Docstrings, and what only a type checker reads."""
    if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
        return []
    found: list[ast.stmt] = []
    for statement in node.body:
        match statement:
            case (
                ast.Expr(value=ast.Constant(value=str()))
                | ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[])
                | ast.Assign(targets=[ast.Name(id="TYPE_CHECKING")])
                | ast.ImportFrom(module="__future__")
            ):
                found.append(statement)
    return found


def library_files(mpy_cross: Path | None) -> dict[str, bytes]:
    files = {}
    for name, path in module_sources().items():
        source = slimmed(path.read_text(encoding="utf-8"))
        if mpy_cross:
            files[f"lib/{name[:-3]}.mpy"] = _compiled(mpy_cross, name, source)
        else:
            files[f"lib/{name}"] = source.encode()
    return files


def _compiled(mpy_cross: Path, name: str, source: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        given.write_text(source, encoding="utf-8")
        command = [str(mpy_cross.absolute()), "-s", name, "-o", str(made), str(given)]
        try:
            run = subprocess.run(command, capture_output=True, timeout=60, check=False)
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = getattr(error, "strerror", None) or "it does not finish"
            raise FussError(f"{mpy_cross}: this mpy-cross cannot be run: {cause}") from error
        if run.returncode or not made.exists():
            said = run.stderr.decode(errors="replace").strip() or "it wrote no file"
            raise FussError(f"{mpy_cross}: this mpy-cross could not compile {name}: {said}")
        compiled = made.read_bytes()
    if not compiled.startswith(_MPY_MAGIC):
        maker = "MicroPython" if compiled[:1] == b"M" else "another CircuitPython generation"
        raise FussError(
            f"{mpy_cross}: this mpy-cross is for {maker}, and the device would refuse its files. "
            "Use the one for CircuitPython 9 or 10 (mpy v6), or leave --mpy-cross out."
        )
    return compiled
