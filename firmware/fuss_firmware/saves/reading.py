"""Finding the records and the moves in a sector, however damaged it is."""

from __future__ import annotations

from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fuss_firmware.saves.contents import Contents

    # A record's tag and payload, and where it starts and ends.
    Found = tuple[int, bytes, int, int]


def read_into(contents: Contents, sector: bytes) -> None:
    moves_start = 0
    for tag, payload, _, end in records_in(sector):
        contents.apply(tag, payload)
        if tag == log.GAME:
            moves_start = end
    if contents.snapshot:
        contents.moves = run_of_moves(sector, moves_start)
        contents.run_is_open = moves_start + 2 * len(contents.moves) == log.used(sector)


def defragment(contents: Contents) -> None:
    """Reading scatters the tables over the chip's heap. Fresh copies lie side by side."""
    contents.packed_facts = _copy(contents.packed_facts)
    contents.tables = {_copy(key): _copy(table) for key, table in contents.tables.items()}


def _copy(data: bytes) -> bytes:
    return bytes(memoryview(data))


def records_in(sector: bytes) -> Iterator[Found]:
    """The formats share no tag, so a sector that has lost its header is read as both."""
    number = log.format_of(sector)
    if number != log.FORMAT and log.used(sector):
        from fuss_firmware.saves import format_1

        yield from format_1.records(sector)
    if number != 1:
        yield from _records(sector)


def _records(sector: bytes) -> Iterator[Found]:
    """Each whole record. Moves and damage are stepped over."""
    at, end = log.HEADER_SIZE, min(log.used(sector), len(sector) - 1)
    while at < end:
        if log.SCORE <= sector[at] < 0xFF:
            body = sector[at : at + 2 + (sector[at + 1] | 1)]
            after = at + len(body) + log.CHECKSUM_SIZE
            if log.with_checksum(body) == sector[at:after]:
                yield body[0], body[2 : 2 + body[1]], at, after
                at = after
                continue
        at += 2


def run_of_moves(sector: bytes, start: int) -> bytes:
    """The codes of the whole moves from `start` up to the first thing that is not one."""
    codes = bytearray()
    for at in range(start, len(sector), 2):
        if sector[at] >= log.MOVE_CODES or sector[at : at + 2] != log.move(sector[at], len(codes)):
            break
        codes.append(sector[at])
    return bytes(codes)
