"""MicroPython for the browser: fetched from npm by the lock file here, prepared once, and cached.

`python -m fuss_tools.web.runtime` does that in advance.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import filelock

from fuss_tools.errors import FussError
from fuss_tools.files.paths import cache_folder, digest
from fuss_tools.files.safe_writing import writing

_HERE = Path(__file__).parent
_NPM_FILES = ("package.json", "package-lock.json")
_MICROPYTHON = Path("node_modules/@micropython/micropython-webassembly-pyscript")
_WASM, _LOADER = "micropython.wasm", "micropython.mjs"
_OLDEST_NODE = 18

# Asyncify lets the firmware be suspended in mid-call. Python's exceptions pass through invoke_*.
_ASYNCIFY = (
    "--asyncify",
    "--pass-arg=asyncify-imports@env.mp_js_time_ms,env.invoke_*",
    "-O1",
    "--enable-bulk-memory",
    "--enable-bulk-memory-opt",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-sign-ext",
)
# Emscripten has a hook for supplying the binary, which MicroPython's loader does not pass on.
_UNHOOKED, _HOOKED = "let Module={", "let Module={instantiateWasm:options.instantiateWasm,"


def prepared() -> Path:
    """The folder with the runtime and the bundler."""
    recipe = (_HERE / _NPM_FILES[1]).read_bytes() + repr((_ASYNCIFY, _HOOKED)).encode()
    folder = cache_folder() / "web" / digest(recipe)
    if not (folder / _WASM).is_file():
        _check_node()
        with writing(folder), filelock.FileLock(folder.with_suffix(".lock")):
            if not (folder / _WASM).is_file():
                print("Preparing MicroPython for the browser, once...", file=sys.stderr)
                _prepare(folder)
    return folder


def wasm() -> bytes:
    return (prepared() / _WASM).read_bytes()


def bundle(entry: Path) -> str:
    """One script, from this module and all that it imports, "micropython" included."""
    return _run(
        "bundle the page's script",
        prepared(),
        *("node", "node_modules/esbuild/bin/esbuild", str(entry), "--bundle", "--minify"),
        *("--format=esm", "--charset=utf8", f"--alias:micropython=./{_LOADER}"),
        *(f"--external:{name}" for name in ("fs", "module", "path", "url")),  # for Node.js only
    )


def licences() -> str:
    return (_HERE / "LICENSES.txt").read_text(encoding="utf-8")


def _prepare(folder: Path) -> None:
    """The binary gets its name last, so a folder that has it is complete."""
    folder.mkdir(exist_ok=True)
    for name in _NPM_FILES:
        shutil.copyfile(_HERE / name, folder / name)
    _run("fetch MicroPython from npm", folder, "npm", "ci", "--ignore-scripts", "--no-audit")
    loader = (folder / _MICROPYTHON / _LOADER).read_text(encoding="utf-8")
    assert loader.count(_UNHOOKED) == 1, "the lock file names a MicroPython with another loader"
    (folder / _LOADER).write_text(loader.replace(_UNHOOKED, _HOOKED), encoding="utf-8")
    optimiser = ("node", "node_modules/binaryen/bin/wasm-opt", str(_MICROPYTHON / _WASM))
    _run("prepare MicroPython", folder, *optimiser, *_ASYNCIFY, "--output", "draft.wasm")
    shutil.rmtree(folder / "node_modules/binaryen")  # 100 MB, no longer needed
    (folder / "draft.wasm").replace(folder / _WASM)


def _check_node() -> None:
    version = _run("ask Node.js for its version", _HERE, "node", "--version").strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < _OLDEST_NODE:
        raise FussError(f"the page needs Node.js {_OLDEST_NODE} or newer, and this is {version}")


def _run(purpose: str, folder: Path, program: str, *arguments: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise FussError(
            f"making the page needs Node.js with npm, and there is no `{program}` on the PATH. "
            "Install it from nodejs.org; no other command needs it"
        )
    run = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if run.returncode:
        raise FussError(f"could not {purpose}. {program} said:\n{run.stderr.strip()[-1500:]}")
    return run.stdout
