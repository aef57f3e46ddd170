"""Building the release to install: readable, compiled, or as .py if no compiler can be had."""

from collections.abc import Sequence
from pathlib import Path

from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release, size_on_drive
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, say
from fuss_tools.flashing.downloads import DownloadError, pinned_compiler


def build_readable(device: Device, boards: Sequence[Plan]) -> dict[str, bytes]:
    release = build_release(device, boards, readable=True)
    needed, capacity = size_on_drive(release), len(device.product.drive)
    if needed > capacity:
        raise FussError(
            f"the drive of {device.board_id} is too small for the readable build: it holds "
            f"{capacity // 1024} KB, and the build takes {needed // 1024} KB. Nothing was changed. "
            "Leave --readable out"
        )
    return release


class Builder:
    """Uses the given mpy-cross. Without one, it tries the download once, then does without."""

    def __init__(self, mpy_cross: Path | None, offline: bool) -> None:
        self.mpy_cross, self.offline = mpy_cross, offline
        self._tried_download = False

    def build(self, device: Device, boards: Sequence[Plan] = ()) -> dict[str, bytes]:
        # This comes first, so that a fault in a board is not blamed on the downloaded compiler.
        release = build_release(device, boards, self.mpy_cross)
        if self.mpy_cross or self._tried_download:
            return release
        self._tried_download = True
        try:
            return self._build_with_download(device, boards)
        except DownloadError as error:
            say(f"No mpy-cross ({error}): using .py files, which start more slowly.")
            return release

    def _build_with_download(self, device: Device, boards: Sequence[Plan]) -> dict[str, bytes]:
        compiler = pinned_compiler(self.offline)
        try:
            release = build_release(device, boards, compiler)
        except FussError as error:
            compiler.unlink()  # the next run downloads it again
            raise DownloadError(f"the downloaded one does not work: {error}") from error
        self.mpy_cross = compiler
        return release
