"""The output of `fuss build`: recognising an earlier one, and replacing it."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from fuss_firmware.drive import DEVICE_FILE, GAME_FOLDER, RELEASE_FILE, SAVE_FOLDER
from fuss_tools.build import modules
from fuss_tools.build.release import release_checksum
from fuss_tools.errors import FussError, say, some_of
from fuss_tools.files.paths import dated_name, saved_files_folder
from fuss_tools.files.safe_writing import one_writer, write_whole, writing
from fuss_tools.outputs.guard import Guard, Kind

STARTERS = ("code.py", "boot.py")
PACKAGES = ("lib/fuss_engine/", "lib/fuss_firmware/")
FOLDERS = (*PACKAGES, GAME_FOLDER, SAVE_FOLDER)
LIBRARIES = tuple(f"lib/{path.removesuffix('.py')}" for path in modules.LIBRARIES)

_DRAFTS_PREFIX = ".fuss-"
_CHECKED_AS_A_WHOLE = Kind("part of a build", lambda _: True)


def starts_the_game(program: bytes) -> bool:
    return b"from fuss_firmware" in program


def has_a_builds_name(path: str) -> bool:
    stem, _, suffix = path.rpartition(".")
    is_ours = path in (*STARTERS, DEVICE_FILE) or stem in LIBRARIES or path.startswith(FOLDERS)
    return is_ours and suffix in ("py", "mpy", "bin", "json", "txt") and "/." not in path


def is_untouched(build: Mapping[str, bytes]) -> bool:
    """By the checksum in its release file. The spare copy of the save may have been used."""
    files = {
        path: b"\xff" * len(content) if path.startswith(SAVE_FOLDER) else content
        for path, content in build.items()
        if path != RELEASE_FILE
    }
    return release_checksum(files).encode() in build.get(RELEASE_FILE, b"").splitlines()


def write_build(out: Path, files: Mapping[str, bytes], guard: Guard) -> None:
    if (out / "boot_out.txt").exists():
        raise FussError(f"{out} is a CircuitPython drive; `fuss flash` updates one safely")
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        with one_writer(out):
            _clear_drafts(out)
            _replace_build(out, files, guard)


def _clear_drafts(out: Path) -> None:
    """Those of a build that was killed. No other is running, since this one holds the lock."""
    for scratch in out.glob(f"{_DRAFTS_PREFIX}????????"):
        is_folder = scratch.is_dir() and not scratch.is_symlink()
        if is_folder and all(
            file.name.isdecimal() and file.is_file() for file in scratch.iterdir()
        ):
            shutil.rmtree(scratch)


def _replace_build(out: Path, files: Mapping[str, bytes], guard: Guard) -> None:
    old = _earlier_build(out, files)
    untouched = is_untouched(old)
    # A stale .py would even win over a new .mpy, but a stale text may be a person's notes.
    stale = [name for name in old if name not in files and (untouched or not name.endswith(".txt"))]
    changed = [name for name in files if old.get(name) != files[name]]
    for name in (*stale, *changed):
        guard.check(out / name, _CHECKED_AS_A_WHOLE, "--out")
    if not untouched:
        _save({name: old[name] for name in (*stale, *changed) if name in old})
    with tempfile.TemporaryDirectory(dir=out, prefix=_DRAFTS_PREFIX) as scratch:
        drafts = {name: Path(scratch, str(number)) for number, name in enumerate(changed)}
        for name, draft in drafts.items():
            with writing(out / name):
                draft.write_bytes(files[name])
        for name in sorted(changed, key=lambda name: name != RELEASE_FILE):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            drafts[name].replace(out / name)
    for name in stale:
        (out / name).unlink()
        with contextlib.suppress(OSError):  # even an empty folder would shadow a module
            os.removedirs((out / name).parent)


def _earlier_build(out: Path, files: Mapping[str, bytes]) -> dict[str, bytes]:
    old = {name: (out / name).read_bytes() for name in files if (out / name).is_file()}
    is_build = old.get(RELEASE_FILE, b"").startswith(b"FUSS ")
    for name, content in old.items():
        if not is_build or (name in STARTERS and not starts_the_game(content)):
            raise FussError(f"{out} already holds {name}, from no build; choose an empty folder")
    for path in (*out.glob("fuss*/**/*"), *out.glob("lib/**/*")) if is_build else ():
        if has_a_builds_name(name := path.relative_to(out).as_posix()) and path.is_file():
            old[name] = path.read_bytes()
    return old


def _save(files: Mapping[str, bytes]) -> None:
    folder = saved_files_folder() / dated_name(repr(sorted(files.items())).encode())
    for name, content in files.items():
        write_whole(folder / name, content)
    if files:
        say(f"The earlier build was edited. Saved a copy of {some_of(list(files))} in {folder}")
