"""The racer, with its weights left on the drive, as the texts are. They would take 6 KB."""

from __future__ import annotations

import struct

from fuss_engine.coach.racer import Racer
from fuss_firmware import drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.coach.evaluation import Network


class StoredRacer(Racer):
    def load(self) -> Network:
        file = open(drive.RACER_FILE, "rb")  # noqa: SIM115 - for as long as it thinks
        for _ in self.position.players:  # the facts for one player come first
            facts = drive.read_chunk(file)
        numbers = struct.unpack("<%di" % (len(facts) // 4), facts)
        start, zero, output_weights = numbers[0], numbers[1], numbers[2:]
        units = len(output_weights) - 1

        def read_row(feature: int) -> bytes:
            file.seek(start + feature * units)
            return file.read(units)

        return read_row, zero, output_weights
