"""The racer's weights, as `fuss_firmware.assets.racer` reads them."""

import struct

from fuss_engine.coach.weights import racer_duo, racer_solo
from fuss_tools.build.packing import chunks

_NETWORKS = (racer_solo.NETWORK, racer_duo.NETWORK)


def racer_file() -> bytes:
    """For one player and for two: where its rows start, its zero and its output weights.

    The rows follow.
    """
    start, facts, rows = len(chunks([_facts(0, *it[1:]) for it in _NETWORKS])), [], b""
    for pages, zero, output_weights in _NETWORKS:
        facts.append(_facts(start + len(rows), zero, output_weights))
        rows += b"".join(pages)
    return chunks(facts) + rows


def _facts(start: int, zero: int, output_weights: tuple[int, ...]) -> bytes:
    return struct.pack(f"<{2 + len(output_weights)}i", start, zero, *output_weights)
