"""File operations on a device's drive. Each has reached the device when it returns."""

import contextlib
import errno
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from fuss_tools.flashing.circuitpython import BOOT_OUT

if sys.platform == "darwin":
    import fcntl

TEMP_FILE = "fuss_draft.tmp"

_SYSTEM_FOLDERS = ("system volume information", "$recycle.bin")
_SYSTEM_NAMES = (*_SYSTEM_FOLDERS, "._", ".ds_store", ".fseventsd", ".spotlight", ".trash")
_CORRUPTION_ERRORS = (errno.EIO, errno.EINVAL)  # Windows reports a corrupt folder as the second
_LARGEST_FILLER = 64 << 10


class Volume:
    """FAT ignores letter case, so paths are known in lower case, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.sizes: dict[str, int] = {}
        self.folders: set[str] = set()
        self.macos_files: set[str] = set()  # ._* and .DS_Store
        self.hidden: set[str] = set()  # files and folders that are not looked into
        self.unreadable: set[str] = set()
        self._real_names: dict[str, str] = {}
        self._contents: dict[str, bytes] = {}
        self._list("")

    def _list(self, folder: str) -> None:
        with os.scandir(self.root / folder) as listing:
            entries = list(listing)
        for entry in entries:
            name, path = entry.name.lower(), folder + entry.name
            self._real_names[path.lower()] = path
            if name.startswith("._") or name == ".ds_store":
                self.macos_files.add(path.lower())
            elif name.startswith(".") or name in _SYSTEM_FOLDERS:
                self.hidden.add(path.lower())
            else:
                self._add_entry(entry, path)

    def _add_entry(self, entry: os.DirEntry[str], path: str) -> None:
        try:
            if entry.is_dir(follow_symlinks=False):
                self._list(f"{path}/")
                self.folders.add(path.lower())
            else:
                self.sizes[path.lower()] = entry.stat().st_size
        except FileNotFoundError:
            pass  # it vanished during the listing
        except OSError as error:
            if error.errno not in _CORRUPTION_ERRORS:
                raise
            self.unreadable.add(path.lower())

    def __contains__(self, path: str) -> bool:
        return path.lower() in self.sizes

    def real_name(self, path: str) -> str:
        """The path in the letter case that it has on the drive."""
        return self._real_names.get(path.lower(), path)

    def read(self, path: str) -> bytes:
        if path not in self._contents:
            self._contents[path] = self._full_path(path).read_bytes()
        return self._contents[path]

    def holds(self, path: str, content: bytes) -> bool:
        return self.sizes.get(path.lower()) == len(content) and self.read(path.lower()) == content

    def folders_within(self, names: Iterable[str]) -> set[str]:
        """The folders that have one of these paths, or lie inside one that has."""
        tops = set(names)
        return {path for path in self.folders if tops.intersection([path, *parent_folders(path)])}

    def is_read_only(self) -> bool:
        return not os.access(self.root, os.W_OK)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.root).free

    def cluster_size(self) -> int:
        if sys.platform == "win32":
            return 1024 if shutil.disk_usage(self.root).total <= 2 << 20 else 4096
        return os.statvfs(self.root).f_frsize

    def write(self, path: str, content: bytes) -> None:
        """In place: a power cut can leave a part of the file."""
        target = self._make_parents(path)
        _write_through(target, content)
        if _read_through(target) != content:
            raise OSError(errno.EIO, f"{path} reads back differently from what was written")
        self._record_write(path, content)

    def write_atomic(self, path: str, content: bytes) -> None:
        """A power cut leaves the old file or the new one. Slower, as it takes a rename."""
        self.write(TEMP_FILE, content)
        target = self._make_parents(path)
        self._full_path(TEMP_FILE).replace(target)
        _flush_folder(target.parent)
        self._forget(TEMP_FILE)
        self._record_write(path, content)

    def write_contiguous(self, path: str, content: bytes) -> None:
        """In one run of clusters, as far as that can be had without the raw drive.

        Systems fill the gaps that removed files have left, so a filler takes those first.
        """
        if path in self:
            self.remove(path)
        spare = self.free_bytes() - len(content) - 4 * self.cluster_size()
        self.write(TEMP_FILE, bytes(max(0, min(spare, _LARGEST_FILLER))))
        self.write(path, content)
        self.remove(TEMP_FILE)

    def remove(self, path: str) -> None:
        target = self._full_path(path)
        target.unlink(missing_ok=True)
        self._remove_macos_file(target)
        _flush_folder(target.parent)
        self._forget(path)
        self.macos_files.discard(path)

    def remove_if_empty(self, folder: str) -> None:
        inside = f"{folder}/"
        if folder not in self.folders or any(
            path.startswith(inside) for path in (*self.sizes, *self.folders)
        ):
            return
        for path in sorted(self.macos_files):
            if path.startswith(inside):
                self.remove(path)
        target = self._full_path(folder)
        if not any(target.iterdir()):  # hidden files are not listed, and not ours to remove
            target.rmdir()
            self._remove_macos_file(target)
            _flush_folder(target.parent)
            self.folders.remove(folder)
            self._forget(folder)

    def _full_path(self, path: str) -> Path:
        # An unplugged drive can leave its mount point behind, as a folder on the computer's disk.
        if not (self.root / BOOT_OUT).exists():
            raise OSError(errno.ENODEV, "the drive has gone")
        return self.root / self.real_name(path)

    def _make_parents(self, path: str) -> Path:
        parent, _, name = path.rpartition("/")
        if parent and parent.lower() not in self.folders:
            folder = self._make_parents(parent)
            folder.mkdir(exist_ok=True)
            self._remove_macos_file(folder)
            self.folders.add(parent.lower())
        real_name = f"{self.real_name(parent)}/{name}" if parent else name
        self._real_names.setdefault(path.lower(), real_name)
        return self._full_path(path)

    def _record_write(self, path: str, content: bytes) -> None:
        self._remove_macos_file(self._full_path(path))
        self.sizes[path.lower()] = len(content)
        self._contents[path.lower()] = content

    def _forget(self, path: str) -> None:
        for table in (self.sizes, self._contents, self._real_names):
            table.pop(path, None)

    @staticmethod
    def _remove_macos_file(target: Path) -> None:
        """macOS can add a 4 KB `._` file for each file, which would soon fill the drive."""
        macos_file = target.with_name(f"._{target.name}")
        if os.path.lexists(macos_file):
            with contextlib.suppress(OSError):
                macos_file.unlink()


def is_system_file(path: str) -> bool:
    """An index, the trash, or the like."""
    return any(name.startswith(_SYSTEM_NAMES) for name in path.lower().split("/"))


def parent_folders(path: str) -> list[str]:
    """Innermost first."""
    return [str(folder) for folder in PurePosixPath(path).parents[:-1]]


def _write_through(target: Path, content: bytes) -> None:
    with target.open("wb") as file:
        file.write(content)
        file.flush()
        _flush(file.fileno())


def _read_through(target: Path) -> bytes:
    """From the device itself, where the system can be told to bypass its cache."""
    with target.open("rb") as file:
        if sys.platform == "linux":
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        elif sys.platform == "darwin":
            fcntl.fcntl(file, fcntl.F_NOCACHE, 1)
        return file.read()


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync alone may leave the data in a cache
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    if sys.platform == "win32":  # it cannot open a folder, and writes removable drives through
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _flush(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)
