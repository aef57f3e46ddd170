"""Saves for tests."""

from fuss_firmware.saves import log, progress
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import shortest_log
from fuss_firmware.saves.score_entry import LETTERS, Entry
from fuss_firmware.saves.store import Store
from fuss_tools.saves.reading import sector_of


def entry(score, **fields):
    made = Entry()
    made.score, made.won = score, score >= 35
    vars(made).update(fields)
    return made.pack()


def with_scores(sector, plan, game=None):
    """With a full table for this board, that shows every kind of mark."""
    contents = Contents(sector)
    contents.tables[plan.identity] = b"".join(
        entry(
            71 - 7 * rank,
            initials=LETTERS[3 * rank : 3 * rank + 3],
            turns=9999 if rank == 0 else 120 - 11 * rank,
            dash=rank % 4 == 0,
            hinted=rank % 3 == 0,
            night=9999 * (rank % 5 == 0),
        )
        for rank in range(10)
    )
    contents.snapshot = game.snapshot() if game else None
    return sector_of(contents)


def worn(sector, room):
    """The same contents, behind so many records without effect that only `room` bytes are left."""
    image = shortest_log(Contents(sector))
    short, long = log.record(log.GAME_OVER), log.record(log.DROP_TABLE, b"old")
    spare, filling = log.SIZE - room - len(image), b""
    while (spare - len(filling)) % len(long):
        filling += short
    filling += long * ((spare - len(filling)) // len(long))
    return (log.header() + filling + image[log.HEADER_SIZE :]).ljust(log.SIZE, log.ERASED)


def with_estate_bests(sector, bests):
    """`bests` are winning scores without tips, by id."""
    nvm = bytearray(sector)
    store = Store(nvm, lambda: None)
    for number, score in bests.items():
        progress.record_estate(store, number, score, hinted=False)
        store = Store(nvm := bytearray(sector_of(store.contents)), lambda: None)
    return bytes(nvm)
