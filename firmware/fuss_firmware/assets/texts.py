"""The game's texts. They stay on the drive, and each is read when it is shown."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.built import LANGUAGE_SIZE, READABLE

language = 0  # the number of its file in languages/. The console sets it.
_file = open(drive.TEXTS_FILE, "rb")  # noqa: SIM115 - for as long as the game runs


def translate(text: str | int) -> bytes:
    """By its "section.key" in quotes, which a usual build looks up, or by its `built.text_id`."""
    if READABLE and isinstance(text, str):
        from fuss_firmware.built import text_id

        text = text_id(text)
    _file.seek(language * LANGUAGE_SIZE + int(text))
    return drive.read_chunk(_file)
