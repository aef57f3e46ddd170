"""Boards and lessons as the device reads them."""

import struct
import tomllib
from collections.abc import Sequence
from functools import cache

from fuss_firmware.drive import NO_EXIT, board_path
from fuss_firmware.saves.game import Game
from fuss_tools.art.estate import draw_estate
from fuss_tools.art.font import encode_name
from fuss_tools.boards.handheld import DIRECTIONS, direction_keys
from fuss_tools.boards.layout import TILE, lay_out
from fuss_tools.boards.plan import Plan
from fuss_tools.build.packing import LANGUAGES, chunks, tiled
from fuss_tools.build.texts import line, paragraph
from fuss_tools.devices import Screen
from fuss_tools.paths import BOARDS
from fuss_tools.records.files import record_from
from fuss_tools.records.record import Record
from fuss_tools.typed_files import Table

_NAME_COLUMNS = 16
_LESSON_TITLE_COLUMNS = 20
_CAPTION_ROWS = 3
_NOTHING = 255
_GENTLE_FAIR_TOUGH = (20, 8, 4)  # the least that the careful bot wins on such a board, in percent


def difficulty(plan: Plan) -> int:
    """1 for gentle up to 4 for hard, or 0 for a board that was never rated."""
    rate = plan.win_rate
    return 0 if rate is None else 1 + sum(rate < least for least in _GENTLE_FAIR_TOUGH)


def _names(plan: Plan) -> list[bytes]:
    return [encode_name(plan.title(language), _NAME_COLUMNS) or b"?" for language in LANGUAGES]


@cache
def _board_file(plan: Plan, screen: Screen, lesson: bool = False) -> bytes:
    layout = lay_out(plan, screen, lesson)
    centres = b"".join(struct.pack("<HH", *centre) for centre in layout.centres)
    keys = [direction_keys(plan, space) or {} for space in range(len(plan.names))]
    exits = bytes(leads.get(direction, NO_EXIT) for leads in keys for direction in DIRECTIONS)
    facts = chunks([plan.table, *_names(plan), centres, exits])
    return facts + tiled(draw_estate(plan, layout, screen.mono), TILE)


def board_files(plans: Sequence[Plan], screen: Screen) -> dict[str, bytes]:
    files = {board_path(plan.identity): _board_file(plan, screen) for plan in plans}
    files["fuss/boards.bin"] = b"".join(
        chunks([plan.identity + bytes([plan.players, plan.reds, difficulty(plan)]), *_names(plan)])
        for plan in plans
    )
    return files


def lessons() -> list[tuple[Table, Record]]:
    """Each lesson's table, and its turns as a record, which proves that they keep to the rules."""
    found = []
    for path in sorted((BOARDS / "lessons").glob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        turns = [step["turn"] for step in table["steps"] if "turn" in step]
        found.append((table, record_from({**table, "turns": turns}, path)))
    return found


def lesson_files(screen: Screen) -> dict[str, bytes]:
    files, titles = {}, []
    for index, (table, record) in enumerate(lessons()):
        titles += [line(table["title"][language], _LESSON_TITLE_COLUMNS) for language in LANGUAGES]
        parts, turns = [Game(record.plan.identity, record.start, 0).snapshot()], iter(record.turns)
        for step in table["steps"]:
            turn = next(turns) if "turn" in step else None
            facts = (turn.action, turn.passed, turn.roll) if turn else (None,) * 3
            parts.append(bytes(_NOTHING if fact is None else fact for fact in facts))
            parts += [paragraph(step[language], screen, _CAPTION_ROWS) for language in LANGUAGES]
        files[f"fuss/lessons/{index}.bin"] = _board_file(record.plan, screen, lesson=True)
        files[f"fuss/lessons/{index}-steps.bin"] = chunks(parts)
    return {**files, "fuss/lessons.bin": chunks(titles)}
