"""The player's settings, as settings.toml describes them."""

from __future__ import annotations

from fuss_firmware.built import SETTING_DEFAULTS, SETTING_VALUES


class Settings:
    def __init__(self, stored: bytes) -> None:
        """Bytes that a later release added are kept, and those that an earlier lacked are set."""
        self.record = bytearray(stored + SETTING_DEFAULTS[len(stored) :])

    def __getitem__(self, setting: int) -> int:
        return SETTING_VALUES[setting][self.choice(setting)]

    def choice(self, setting: int) -> int:
        chosen = self.record[setting]
        return chosen if chosen < len(SETTING_VALUES[setting]) else SETTING_DEFAULTS[setting]

    def turn(self, setting: int, step: int) -> None:
        self.record[setting] = (self.choice(setting) + step) % len(SETTING_VALUES[setting])
