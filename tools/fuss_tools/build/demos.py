"""The games that the title plays by itself, as `fuss_firmware.modes.demo` takes them."""

from functools import cache

from fuss_tools.files.paths import BOARDS
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Record


@cache
def demos() -> tuple[Record, ...]:
    """Each is for one player on a shipped board, and on `all` takes the order that auto would."""
    return tuple(map(read_record, sorted((BOARDS / "demos").glob("*.toml"))))


def demo_games() -> tuple[tuple[bytes, bytes, bytes], ...]:
    return tuple(
        (
            record.plan.identity,
            bytes(turn.action for turn in record.turns),
            bytes(turn.roll for turn in record.turns if turn.roll is not None),
        )
        for record in demos()
    )
