"""The game's texts. They stay on the drive, and each is read when it is said."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.built import TEXTS_SIZE


class Words:
    def __init__(self) -> None:
        self._file = open(drive.TEXTS_FILE, "rb")  # noqa: SIM115 - for as long as the game runs
        self.language = 0

    def __call__(self, name: str | int) -> bytes:
        """The build has turned each name into the text's place in the file."""
        self._file.seek(self.language * TEXTS_SIZE + name)  # type: ignore[operator]
        return drive.chunk(self._file)
