"""The names that `fuss_firmware.built` looks up, and the file in which it finds them."""

import io
import json
import runpy
import struct
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import fuss_firmware
from fuss_firmware import buttons
from fuss_tools.art.font import BUTTON_SYMBOLS, CHARACTERS, encode
from fuss_tools.build.lessons import lesson_file
from fuss_tools.build.packing import chunks
from fuss_tools.build.pictures import art_file
from fuss_tools.build.texts import ON_THE_PAGE, language_text, line, text_file
from fuss_tools.devices import Screen
from fuss_tools.errors import FussError, did_you_mean
from fuss_tools.files.languages import languages
from fuss_tools.files.paths import BOARDS
from fuss_tools.files.settings import settings, settings_record
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Record

FIRMWARE = Path(fuss_firmware.__file__).parent
_BUCKETS = 256
_FEWEST_COLUMNS = 25  # of any screen
_FIXED_TITLE_ROWS = ("continue", "why_lost", "tour", "solo", "two_players")
_SIX_BUTTONS = "_six"  # ends the name of a text's twin for devices that lack X and Y


@cache
def names_file(screen: Screen, readable: bool) -> bytes:
    """A hash table: where each bucket starts, and then each as JSON."""
    buckets: list[dict[str, object]] = [{} for _ in range(_BUCKETS)]
    for kind, values in _names(screen, readable).items():
        for name, value in values.items():
            key = f"{kind} {name}"
            buckets[zlib.crc32(key.encode()) % _BUCKETS][key] = value
    starts, content = b"", b""
    for bucket in buckets:
        starts += struct.pack("<H", 2 * _BUCKETS + len(content))
        content += chunks([json.dumps(bucket, separators=(",", ":"), ensure_ascii=False).encode()])
    return starts + content


def run_built(screen: Screen) -> dict[str, Any]:
    """What the firmware's own module offers on a usual drive, but with fuller error messages."""
    file = io.BytesIO(names_file(screen, readable=False))
    found = runpy.run_path(str(FIRMWARE / "built.py"), {"open": lambda *_: file})

    def call_with_hint(function: Callable[..., object], *arguments: object) -> object:
        try:
            return function(*arguments)
        except KeyError as error:
            kind, _, name = error.args[0].partition(" ")
            hint = did_you_mean(name, _names(screen, readable=False)[kind])
            raise LookupError(f'there is no {kind} "{name}"{hint}') from error

    return {
        name: partial(call_with_hint, value) if callable(value) else value
        for name, value in found.items()
        if not name.startswith("_") and (name.isupper() or callable(value))
    }


def _names(screen: Screen, readable: bool) -> dict[str, dict[str, Any]]:
    flags = {"small": screen.small, "tiny": screen.tiny, "mono": screen.mono, "readable": readable}
    flags |= {"touch": screen.touch, "web": screen.web}
    return {
        "flag": flags,
        "text": text_file(screen).places,
        "glyph": {character: encode(character)[0] for character in CHARACTERS},
        "picture": art_file(screen).places,
        "tile": art_file(screen).tiles,
        "setting": {key: row.byte for key, row in settings().items()},
        "table": _tables(screen),
    }


def _tables(screen: Screen) -> dict[str, object]:
    places = text_file(screen).places

    def text_id(name: str) -> int:
        if name not in places:
            raise FussError(f"{languages()[0].code}.toml: the text {name} is missing")
        return places[name]

    by_byte = sorted(settings().values(), key=lambda row: row.byte)

    def choices(setting: str) -> list[int]:
        if setting == "language":
            return [text_id(language_text(language)) for language in languages()]
        return [text_id(f"choice.{choice}") for choice in settings()[setting].choices]

    return {
        "language_size": text_file(screen).block_size,
        "language_prompt": list(_language_prompt()),
        "language_names": choices("language"),
        "button_symbols": list(encode("".join(BUTTON_SYMBOLS[name] for name in buttons.NAMES))),
        "modes": _modules_in("modes"),
        # Each text that has a twin for six buttons, and that twin.
        "six_button_texts": [
            (text_id(name.removesuffix(_SIX_BUTTONS)), text_id(name))
            for name in places
            if name.endswith(_SIX_BUTTONS)
        ],
        # A heading and a text.
        "help_pages": [
            (text_id(f"help_heading.{page}"), text_id(f"help.{page}")) for page in _keys("help")
        ],
        # Each screen or mode that has a label under [title]: that label, and its name.
        "title_rows": [(text_id(f"title.{key}"), key) for key in _screens_on_the_title()],
        # A board's id, the actions and the rolls.
        "demo_games": [
            (
                list(record.plan.identity),
                [turn.action for turn in record.turns],
                [turn.roll for turn in record.turns if turn.roll is not None],
            )
            for record in demos()
        ],
        "demo_count": len(demos()),
        # A title, a place in the file of lessons, and an id.
        "lessons": lesson_file(screen).index,
        "setting_defaults": list(settings_record()),
        "setting_values": [list(row.choices.values()) for row in by_byte],
        # In the menu's order: a byte, a label, a note, and the labels of the choices.
        "setting_rows": [
            (row.byte, text_id(f"setting.{key}"), text_id(f"setting_note.{key}"), choices(key))
            for key, row in settings().items()
        ],
    }


@cache
def demos() -> tuple[Record, ...]:
    """Each is for one player on a shipped board, and on `all` takes the order that auto would."""
    return tuple(map(read_record, sorted((BOARDS / "demos").glob("*.toml"))))


def _screens_on_the_title() -> list[str]:
    keys = [key for key in _keys("title") if key not in _FIXED_TITLE_ROWS]
    screens = _modules_in("screens") + _modules_in("modes")
    for key in keys:
        if key not in screens:
            raise FussError(f"title.{key} names no screen or mode{did_you_mean(key, screens)}")
    return keys


def _modules_in(folder: str) -> list[str]:
    return sorted(path.stem for path in (FIRMWARE / folder).glob("[!._]*.py"))


def _keys(section: str) -> list[str]:
    names = [
        name for name in languages()[0].texts if not name.endswith((_SIX_BUTTONS, ON_THE_PAGE))
    ]
    return [name.partition(".")[2] for name in names if name.startswith(f"{section}.")]


def _language_prompt() -> bytes:
    """The word for "language" in as many languages as fit."""
    words = [language.texts["language.word"] for language in languages()]
    while len(" · ".join(words)) > _FEWEST_COLUMNS:
        words.pop()
    return line(" · ".join(words), _FEWEST_COLUMNS)
