"""Runs files from the simulated drive with a module table of their own."""

import __future__

import builtins
from collections.abc import Sequence
from functools import cache, partial
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from fuss_tools.simulator.chip import Chip
from fuss_tools.simulator.modules import built_in_modules

_SEARCH_PATH = ("", "lib/")
_IMPORT_MS = 1  # any import takes longer on the chip, and keys are scanned meanwhile


@cache
def _compiled(source: bytes, path: str) -> CodeType:
    # CircuitPython never evaluates an annotation.
    code: CodeType = compile(source, path, "exec", __future__.annotations.compiler_flag)
    return code


class Interpreter:
    def __init__(self, chip: Chip) -> None:
        self.modules: dict[str, ModuleType] = {}
        self._chip, self._files = chip, chip.drive.files
        implementation = SimpleNamespace(name="circuitpython", version=(10, 2, 1))
        self._built_in = {
            **built_in_modules(chip),
            "sys": SimpleNamespace(
                modules=self.modules, stdout=chip.serial, implementation=implementation
            ),
            "__future__": __future__,
        }
        self._builtins = {
            **vars(builtins),
            "__import__": self._import,
            "open": chip.drive.open,
            "print": partial(print, file=chip.serial),
        }

    def run(self, *candidates: str) -> None:
        """Run the first of these files that exists."""
        for path in candidates:
            if path in self._files:
                self._execute(ModuleType("__main__"), path)
                return

    def _execute(self, module: ModuleType, path: str) -> None:
        vars(module)["__builtins__"] = self._builtins
        exec(_compiled(self._files[path], path), vars(module))

    def _import(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        fromlist: Sequence[str] = (),
        _level: int = 0,
    ) -> Any:
        module = self._load(name)
        for member in fromlist or ():
            if not hasattr(module, member):
                self._load(f"{name}.{member}")
        return module if fromlist else self._load(name.partition(".")[0])

    def _load(self, name: str) -> Any:
        if name in self._built_in or name in self.modules:
            return self._built_in.get(name) or self.modules[name]
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        stem = name.replace(".", "/")
        paths = [f"{top}{stem}{end}" for top in _SEARCH_PATH for end in ("/__init__.py", ".py")]
        path = next((path for path in paths if path in self._files), None)
        folders = tuple(f"{top}{stem}/" for top in _SEARCH_PATH)
        if path is None and not any(file.startswith(folders) for file in self._files):
            raise ImportError(f"no module named '{name}'")
        self._chip.now += _IMPORT_MS
        module = self.modules[name] = ModuleType(name)
        try:
            if path:  # a package needs no __init__.py
                self._execute(module, path)
        except BaseException:
            del self.modules[name]
            raise
        if parent:
            setattr(parent, leaf, module)
        return module
