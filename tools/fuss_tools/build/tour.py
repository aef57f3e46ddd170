"""The estates, as `fuss_firmware.assets.estates` reads them."""

import itertools
import struct
from dataclasses import replace
from functools import cache

from fuss_firmware.assets.formats import ESTATE
from fuss_tools.boards.plan import Plan
from fuss_tools.build.boards import board_file, names
from fuss_tools.build.packing import chunks
from fuss_tools.devices import Screen
from fuss_tools.records.record import Record
from fuss_tools.records.tour import tour


@cache
def tour_streets() -> tuple[Plan, ...]:
    return tuple(dict.fromkeys(_streets(estate.plan) for estate in tour()))


@cache
def tour_file(screen: Screen) -> bytes:
    """The ids, the medals and where each estate is; then the estates; and then their streets."""
    plans = [estate.plan for estate in tour()]
    ids = bytes(plan.estate for plan in plans)
    medals = bytes(score for plan in plans for score in plan.medals)
    sizes = [len(chunks([ids, medals, bytes(2 * len(plans))]))]
    sizes += [len(_estate(estate, 0)) for estate in tour()]
    *places, first_street = itertools.accumulate(sizes)
    files = [board_file(streets, screen) for streets in tour_streets()]
    starts = itertools.accumulate(map(len, files), initial=first_street)
    start_of = dict(zip(tour_streets(), starts, strict=False))
    estates = [_estate(estate, start_of[_streets(estate.plan)]) for estate in tour()]
    index = chunks([ids, medals, struct.pack(f"<{len(places)}H", *places)])
    return b"".join([index, *estates, *files])


@cache
def _streets(plan: Plan) -> Plan:
    """Without all in which estates may differ."""
    bare = plan.with_reds([])
    return replace(
        bare, name="", key="", translations=(), start=0, estate=0, stated_medals=(0, 0, 0)
    )


def _estate(estate: Record, streets_at: int) -> bytes:
    plan, rules = estate.plan, estate.start.house_rules
    facts = struct.pack(ESTATE, plan.players, rules.dawn, rules.resting, plan.start, streets_at)
    houses = bytes(map(_streets(plan).names.index, plan.names[: plan.reds]))
    return chunks([facts, houses, names(plan)])
