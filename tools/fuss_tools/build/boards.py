"""Boards as the device reads them (`fuss_firmware.assets.boards`)."""

import itertools
import struct
from collections.abc import Sequence
from functools import cache

from fuss_firmware.assets import formats
from fuss_firmware.buttons import DIRECTIONS
from fuss_firmware.drive import BOARDS_FILE, board_path
from fuss_tools.art.font import encode_name
from fuss_tools.art.map_background import draw_estate
from fuss_tools.boards.keys import drawn_keys
from fuss_tools.boards.plan import Plan
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.build.packing import TiledMap, chunks, packed, tiled
from fuss_tools.devices import Screen
from fuss_tools.files.languages import languages
from fuss_tools.rating.games import difficulty
from fuss_tools.rating.pars import stored_pars

_NAME_COLUMNS = 16


def names(plan: Plan) -> bytes:
    titles = (plan.title(language.code) for language in languages())
    return b"\n".join(encode_name(title, _NAME_COLUMNS) or b"?" for title in titles)


@cache
def _map(plan: Plan, screen: Screen, lesson: bool) -> TiledMap:
    return tiled(draw_estate(plan, lay_out(plan, screen, lesson), screen.small, screen.mono))


def _exits(keys: dict[int, int]) -> bytes:
    row, taken = bytearray([formats.NOTHING] * len(DIRECTIONS)), set[int]()
    for key, end in keys.items():
        row[key] = end + formats.SPARE_KEY if end in taken else end
        taken.add(end)
    return bytes(row)


@cache
def board_file(plan: Plan, screen: Screen, lesson: bool = False) -> bytes:
    centres = b"".join(struct.pack("<HH", *at) for at in lay_out(plan, screen, lesson).centres)
    exits = b"".join(map(_exits, drawn_keys(plan, screen, lesson)))
    facts = chunks([names(plan), bytes(plan.medals), stored_pars(plan), centres, exits])
    return facts + packed(plan.table) + _map(plan, screen, lesson).content


def board_files(
    plans: Sequence[Plan], lessons: Sequence[Plan], others: Sequence[Plan], screen: Screen
) -> dict[str, bytes]:
    """Each board's file, and their list, which starts with the sizes of the device's buffers.

    Those must also hold the `lessons` and the `others`, which have files of their own.
    """
    every_plan = (*plans, *lessons, *others)
    maps = [_map(plan, screen, plan in lessons).tiles for plan in every_plan]
    strips = bytes(map(max, itertools.zip_longest(*maps, fillvalue=0)))
    parts = [struct.pack("<H", max(len(plan.table) for plan in every_plan)), strips]
    for plan in plans:
        facts = bytes(
            [plan.players, plan.reds, plan.start, difficulty(plan.win_rate), *plan.medals]
        )
        parts += [plan.identity + facts + stored_pars(plan), names(plan)]
    files = {board_path(plan.identity): board_file(plan, screen) for plan in plans}
    return {**files, BOARDS_FILE: chunks(parts)}
