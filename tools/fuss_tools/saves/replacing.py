"""Replacing a save on the laptop: what that loses, in words, and the copy that is kept of it."""

from pathlib import Path

from fuss_firmware.saves import losses
from fuss_firmware.saves.contents import Contents
from fuss_tools.errors import counted, listed
from fuss_tools.files.paths import dated_name
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.saves.reading import BLANK_SAVE, SAVE_SIZE

# Singular and plural, in the order in which messages list them.
_WORDS = {
    losses.SCORES: ("1 score", "{} scores"),
    losses.MEDALS: ("1 medal", "{} medals"),
    losses.NIGHT_BESTS: ("1 night's best", "{} nights' bests"),
    losses.PUZZLES: ("1 solved puzzle", "{} solved puzzles"),
    losses.LESSONS: ("1 finished lesson", "{} finished lessons"),
    losses.GAMES_PLAYED: ("1 game played", "{} games played"),
    losses.WAITING_GAME: ("a game in progress",),
    losses.INITIALS: ("the initials",),
    losses.SETTINGS: ("the settings",),
    losses.LATER_FACTS: ("what a later release stored",),
}


def what_is_lost(before: bytes, after: bytes) -> str:
    """Such as "2 scores and a game in progress", or nothing. `before` may be of any size."""
    return _in_words(losses.losses(Contents(before[:SAVE_SIZE]), Contents(after)))


def describe_save(sector: bytes) -> str:
    """In whole sentences. A save holds whatever erasing it would lose."""
    contents = Contents(sector)
    held = losses.losses(contents, Contents(BLANK_SAVE))
    count, boards = held.pop(losses.SCORES, 0), len(contents.tables)
    text = f"It holds {counted(count, 'score')} on {counted(boards, 'board')}."
    return f"{text} It also holds {_in_words(held)}." if held else text


def copy_path(sector: bytes, folder: Path) -> Path:
    return folder / "replaced-saves" / f"{dated_name(sector)}.bin"


def keep_replaced_save(sector: bytes, folder: Path) -> Path:
    copy = copy_path(sector, folder)
    write_whole(copy, sector)
    return copy


def _in_words(lost: dict[int, int]) -> str:
    parts = [
        words[0] if lost[kind] == 1 else words[-1].format(lost[kind])
        for kind, words in _WORDS.items()
        if kind in lost
    ]
    return listed(parts)
