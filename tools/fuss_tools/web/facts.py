"""The data about the game that is built into the page, for its Python and its JavaScript."""

import io
from collections.abc import Sequence
from typing import Any

from fuss_firmware.assets import puzzle_tables
from fuss_firmware.saves import log, losses, scores
from fuss_firmware.saves.contents import ID_SIZE
from fuss_tools.boards.plan import Plan
from fuss_tools.devices import Device
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings, settings_record
from fuss_tools.puzzles.shipped import TABLES
from fuss_tools.saves.reading import resume_place
from fuss_tools.simulator.machine import font_facts

_ENDING = "fuss_firmware.screens.ending"
# In the order in which they are listed, each with its text under [web].
_LOSS_TEXTS = (
    (losses.SCORES, "lost.scores"),
    (losses.MEDALS, "lost.medals"),
    (losses.NIGHT_BESTS, "lost.nights"),
    (losses.PUZZLES, "lost.puzzles"),
    (losses.LESSONS, "lost.lessons"),
    (losses.GAMES_PLAYED, "lost.played"),
    (losses.WAITING_GAME, "lost.game"),
    (losses.INITIALS, "lost.initials"),
    (losses.SETTINGS, "lost.settings"),
    (losses.LATER_FACTS, "lost.later"),
)


def for_chip(device: Device) -> dict[str, Any]:
    return {
        "screen": (device.screen.width, device.screen.height),
        "pins": device.pins,
        "font": font_facts(device),
        "save_size": log.SIZE,
        "id_size": ID_SIZE,
        "settings_tag": log.SETTINGS,
        "resume_tag": log.RESUME,
        "ending": _ENDING,
        "ending_place": resume_place(_ENDING).hex(),
        "language_byte": settings()["language"].byte,
        "first_settings": [list(settings_record(language=each.code)) for each in languages()],
    }


def for_shell(device: Device, plans: Sequence[Plan]) -> dict[str, Any]:
    """`Facts` in shell/types.d.ts."""
    return {
        "chip": for_chip(device),
        "ledCount": device.values["LED_COUNT"],
        "saveSize": log.SIZE,
        "languages": [{"code": each.code, "words": each.web} for each in languages()],
        "lossTexts": _LOSS_TEXTS,
        "challengePlace": resume_place("fuss_firmware.screens.challenge").hex(),
        "lastNight": scores.NIGHTS - 1,
        "puzzlePlaces": {
            number: resume_place("fuss_firmware.modes.puzzle", number).hex()
            for number in puzzle_tables.listing(io.BytesIO(TABLES.read_bytes()))[0]
        },
        "boards": [
            {
                "key": plan.key,
                "id": plan.identity.hex(),
                "names": [plan.title(each.code) for each in languages()],
            }
            for plan in plans
        ],
    }
