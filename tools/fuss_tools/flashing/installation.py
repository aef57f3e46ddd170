"""What is on a drive now: which files are the game's, and which are the user's own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from fuss_firmware.drive import DEVICE_FILE, RELEASE_FILE, SAVE_FOLDER, UPDATE_GUARD
from fuss_tools.boards.added import AddedBoard, boards_in
from fuss_tools.build import output_folder
from fuss_tools.files.paths import digest, saved_files_folder
from fuss_tools.flashing.manifest import (
    MANIFEST,
    Manifest,
    load_spare,
    parse_manifest,
    saved_in_damaged,
)
from fuss_tools.flashing.volume import TEMP_FILE, Volume, parent_folders

BOARDS_FOLDER = "fuss_boards"
GUARD_HEADER = b"# FUSS update guard"

_PACKAGE_FILE = "lib/fuss_firmware/__init__.py"


def in_game_folder(path: str) -> bool:
    return path.startswith(output_folder.FOLDERS)


def board_file(board: AddedBoard) -> str:
    return f"{BOARDS_FOLDER}/{board.file.lower()}"


class Installation:
    def __init__(self, root: Path) -> None:
        self.volume = Volume(root)
        self.manifest_damage = ""  # what is wrong with the manifest, and what was recovered
        content = self.volume.read(MANIFEST) if MANIFEST in self.volume else None
        manifest = None if content is None else parse_manifest(content, root)
        manifest = manifest or self._recover_manifest(content)
        self.has_manifest = manifest is not None
        self.manifest = manifest or Manifest()

    def _recover_manifest(self, damaged: bytes | None) -> Manifest | None:
        """A file that the recovered manifest does not list is saved before it is replaced."""
        copy = load_spare(self.volume.root)
        if damaged is None and not (copy and self.is_as_flashed(RELEASE_FILE, copy)):
            return None  # a copy made by hand has none
        fault = f"{MANIFEST} is {'missing' if damaged is None else 'damaged'}"
        saved = saved_in_damaged(damaged or b"")
        if copy:
            self.manifest_damage = f"{fault}; this computer's copy of it is used instead"
            return replace(copy, saved=copy.saved | saved)
        self.manifest_damage = (
            f"{fault}, and this computer has no copy of it, so `fuss flash --undo` may not put "
            f"everything back. {_saved_files_hint()}"
        )
        return Manifest(saved=saved)

    @cached_property
    def release(self) -> list[str]:
        """The version, the device's name and a hash, or nothing if no game is here."""
        content = self.volume.read(RELEASE_FILE) if RELEASE_FILE in self.volume else b""
        lines = content.decode(errors="replace").splitlines()
        return lines if len(lines) >= 2 and lines[0].startswith("FUSS ") else []

    @cached_property
    def has_guard(self) -> bool:
        return UPDATE_GUARD in self.volume and self.volume.read(UPDATE_GUARD).startswith(
            GUARD_HEADER
        )

    @property
    def is_unfinished(self) -> bool:
        return self.has_guard or not self.manifest.finished

    @cached_property
    def is_hand_copied(self) -> bool:
        """Whether the output of `fuss build` was copied here since the last `fuss flash`."""
        is_changed = bool(self.release) and not self.is_as_flashed(RELEASE_FILE)
        return is_changed and self.manifest.finished

    @cached_property
    def is_readable(self) -> bool:
        """A copy made by hand has no manifest to say so, but no other build keeps docstrings."""
        if not self.is_hand_copied:
            return self.manifest.readable
        return _PACKAGE_FILE in self.volume and self.volume.read(_PACKAGE_FILE).startswith(b'"""')

    def is_as_flashed(self, path: str, manifest: Manifest | None = None) -> bool:
        digests = (manifest or self.manifest).files.get(path, [])
        return bool(digests) and path in self.volume and digest(self.volume.read(path)) in digests

    @cached_property
    def game_files(self) -> set[str]:
        """What may be replaced or removed without a copy."""
        return set(filter(self._is_game_file, self.volume.sizes))

    def _is_game_file(self, path: str) -> bool:
        if path in self.manifest.files:
            if path.startswith(SAVE_FOLDER) or self.is_as_flashed(path):
                return True
            # It may be half written. On a readable drive, it may as well have been edited.
            if self.is_unfinished and in_game_folder(path) and not self.is_readable:
                return True
        if not self.is_hand_copied:
            return False
        if path == RELEASE_FILE or (path.startswith(SAVE_FOLDER) and path.endswith(".bin")):
            return True
        is_module = path.startswith("lib/") and output_folder.has_a_builds_name(path)
        return is_module and self._is_untouched_copy

    @cached_property
    def _is_untouched_copy(self) -> bool:
        names = filter(output_folder.has_a_builds_name, self.volume.sizes)
        return output_folder.is_untouched(
            {self.volume.real_name(n): self.volume.read(n) for n in names}
        )

    @cached_property
    def edited_files(self) -> set[str]:
        """The game's by name, but perhaps edited. They are saved, and an undo leaves them out."""
        return set(filter(self._is_edited, self.volume.sizes.keys() - self.game_files))

    def _is_edited(self, path: str) -> bool:
        known = self.is_hand_copied or path in self.manifest.files
        if path in output_folder.STARTERS:
            return known and output_folder.starts_the_game(self.volume.read(path))
        stem, _, suffix = path.rpartition(".")
        if stem in output_folder.LIBRARIES and self.is_hand_copied:
            return f"lib/fuss_firmware/__init__.{suffix}" in self.volume
        return known and (path == DEVICE_FILE or in_game_folder(path))

    @property
    def added_modules(self) -> set[str]:
        """The user's own files in the game's packages."""
        others = self.volume.sizes.keys() - self.game_files - self.edited_files
        return {path for path in others if path.startswith(output_folder.PACKAGES)}

    def conflicting_files(self, release: Iterable[str]) -> set[str]:
        """The user's own files that the release would replace, or that would run in its place."""
        names, folders = conflicting_names(release)
        ours = self.game_files | self.edited_files | ({UPDATE_GUARD} if self.has_guard else set())
        return {
            path
            for path in self.volume.sizes.keys() - ours
            if path in names or folders.intersection(parent_folders(path))
        }

    @cached_property
    def added_boards(self) -> list[AddedBoard]:
        """Their sources stay on the drive, so that any computer can update it."""
        return boards_in(self.volume.root / self.volume.real_name(BOARDS_FOLDER))

    @property
    def game_folders(self) -> set[str]:
        """An interrupted update can leave one empty, and even an empty folder shadows a module."""
        return {folder for folder in self.volume.folders if in_game_folder(f"{folder}/")}

    @property
    def leftovers(self) -> list[str]:
        """Our temporary file, and what macOS has left beside the game's files."""
        folders = (name.removesuffix("/") for name in output_folder.FOLDERS)
        ours = {*self.game_files, *folders, MANIFEST, TEMP_FILE, UPDATE_GUARD}
        leftovers = sorted(
            path
            for path in self.volume.macos_files
            if path.startswith((*output_folder.FOLDERS, f"{BOARDS_FOLDER}/"))
            or path.replace("._", "", 1) in ours
        )
        return [TEMP_FILE, *leftovers] if TEMP_FILE in self.volume else leftovers


def conflicting_names(release: Iterable[str]) -> tuple[set[str], set[str]]:
    """The files, and the folders, that cannot share a drive with the release.

    An import tries the top of the drive before lib/, and a folder before a .py before an .mpy.
    """
    names, folders = {UPDATE_GUARD}, set()
    for path in release:
        names.update([path, *parent_folders(path)])
        folders.add(path)
        if path.startswith("lib/") or path == DEVICE_FILE:
            module = path.rpartition(".")[0]
            at_top = module.removeprefix("lib/").partition("/")[0]
            folders.update([module, at_top])
            names.update(name + end for name in (module, at_top) for end in (".py", ".mpy"))
    return names, folders


def _saved_files_hint() -> str:
    folders = sorted(folder.name for folder in saved_files_folder().glob("[!.]*"))
    if not folders:
        return "Files of yours that it moved are in saved-files on the computer that installed it"
    latest = ", ".join(folders[-3:])
    return f"Files of yours that it moved may be in {saved_files_folder()}, such as in {latest}"
