"""What a save holds, read and rebuilt with the firmware's own code, and what replacing it loses."""

from collections.abc import Sequence

from fuss_firmware.drive import estate_of
from fuss_firmware.game.last_game import Result
from fuss_firmware.game.replay import replay, restored
from fuss_firmware.game.saved import is_finished
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, losses, progress, scores
from fuss_firmware.saves.contents import ID_SIZE, Contents
from fuss_firmware.saves.rewrite import is_flawless, shortest_log
from fuss_firmware.saves.score_entry import Entry
from fuss_tools.art.font import decode
from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, counted, listed
from fuss_tools.files.reading import Table
from fuss_tools.files.settings import settings_record

SAVE_SIZE = log.SIZE
BLANK_SAVE = log.ERASED * SAVE_SIZE

_FACTS_OF_A_GAME = (log.DUO_SETUP, log.RESUME, log.LAST_GAME)

# Singular and plural, in the order in which messages list them.
_LOSS_WORDS = {
    losses.SCORES: ("1 score", "{} scores"),
    losses.MEDALS: ("1 medal", "{} medals"),
    losses.ESTATES: ("1 estate's best", "{} estates' bests"),
    losses.NIGHT_BESTS: ("1 night's best", "{} nights' bests"),
    losses.PUZZLES: ("1 solved puzzle", "{} solved puzzles"),
    losses.LESSONS: ("1 finished lesson", "{} finished lessons"),
    losses.GAMES_PLAYED: ("1 game played", "{} games played"),
    losses.WAITING_GAME: ("a game in progress",),
    losses.INITIALS: ("the initials",),
    losses.SETTINGS: ("the settings",),
    losses.LATER_FACTS: ("what a later release stored",),
}


def _contents(sector: bytes, origin: str) -> Contents:
    contents = Contents(sector)
    if contents.from_newer_release:
        raise FussError(
            f"{origin} is in format {contents.format}, from a newer release; update FUSS"
        )
    return contents


def check_size(sector: bytes, origin: str) -> None:
    if len(sector) != SAVE_SIZE:
        raise FussError(
            f"{origin} is not a whole FUSS save: it has {len(sector)} bytes, not {SAVE_SIZE}"
        )


def check_save(sector: bytes, origin: str) -> None:
    """A save that has lost its header still counts, if anything in it can be read."""
    check_size(sector, origin)
    contents = _contents(sector, origin)
    if contents.format is None and contents.is_empty():
        raise FussError(f"{origin} is not a FUSS save: nothing in it can be read as one")


def sector_of(contents: Contents) -> bytes:
    image = shortest_log(contents)
    if len(image) > SAVE_SIZE:
        raise FussError("the save holds more than there is room for")
    return image.ljust(SAVE_SIZE, log.ERASED)


def repaired(sector: bytes) -> bytes:
    """A save without its damage. The handheld would mistake that for an unfinished compaction."""
    return sector if is_flawless(sector) else sector_of(Contents(sector))


def count_of_games(contents: Contents) -> bytes:
    """The first bytes of the PLAYED fact."""
    return progress.games_played(contents).to_bytes(log.COUNT_SIZE, "little")


def with_game_of(sector: bytes, other: Contents) -> bytes:
    """With the other save's game, or with none, in place of its own. Its facts come with it."""
    contents = Contents(sector)
    for tag in _FACTS_OF_A_GAME:
        if contents.fact(tag) != other.fact(tag):
            contents.apply(tag, other.fact(tag))
    counted_mark = other.fact(log.PLAYED)[log.COUNT_SIZE :]
    if contents.fact(log.PLAYED)[log.COUNT_SIZE :] != counted_mark:
        contents.apply(log.PLAYED, count_of_games(contents) + counted_mark)
    contents.snapshot, contents.moves = other.snapshot, other.moves
    return sector_of(contents)


def resume_place(screen: str, *arguments: int) -> bytes:
    return screen.encode() + b"\0" + bytes(arguments)


def resuming(sector: bytes, screen: str, *arguments: int) -> bytes:
    """A save with which the firmware starts on this screen, once."""
    contents = Contents(sector)
    contents.apply(log.RESUME, resume_place(screen, *arguments))
    return sector_of(contents)


def scores_in(sector: bytes, added: Sequence[Plan] = ()) -> list[Table]:
    """Every score, by board and then by rank. An unknown board is shown by its id."""
    tables = _contents(sector, "the save").tables
    plans: dict[bytes, Plan | None] = {}
    for known in (*shipped_boards(), *added):
        plans.setdefault(known.identity, known)
    rows = []
    for board_id in dict.fromkeys([*plans, *sorted(tables)]):
        plan = plans.get(board_id)
        for rank, entry in enumerate(map(Entry, scores.split(tables.get(board_id, b""))), 1):
            rows.append(
                {
                    "board": plan.key if plan else board_id.hex(),
                    "board_name": plan.name if plan else None,
                    "rank": rank,
                    "initials": decode(entry.initials),
                    "score": entry.score,
                    "won": entry.won,
                    "turns": entry.turns,
                    "dash": entry.dash,
                    "gentle": entry.gentle,
                    "hints": entry.hinted,
                    "night": entry.night or None,
                }
            )
    return rows


def estate_bests_in(sector: bytes) -> dict[int, tuple[int, bool]]:
    """For each estate that has been won, by its id: the best score, and whether it took a tip."""
    stored = progress.estate_bests(_contents(sector, "the save"))
    won = (estate for estate, best in enumerate(stored) if best)
    return {estate: progress.estate_best(stored, estate) for estate in won}


def awaits_score(sector: bytes) -> bool:
    """Whether a game that can score has ended, and its player has not yet gone on to store it."""
    contents = _contents(sector, "the save")
    if not is_finished(contents):
        return False
    result = Result(contents.fact(log.LAST_GAME))
    return not result.is_practice and (result.entry.won or not estate_of(result.board_id))


def save_holding(game: Game | None, chosen: bytes | None = None) -> bytes:
    """The sector of a handheld that has been set up, and has this game to continue."""
    contents = Contents(BLANK_SAVE)
    contents.apply(log.SETTINGS, chosen or settings_record())
    contents.snapshot = game.snapshot() if game else None
    return sector_of(contents)


def game_in(sector: bytes, plans: Sequence[Plan]) -> Game | None:
    """The game that Continue would offer."""
    contents = Contents(sector)
    for plan in plans:
        if contents.snapshot and contents.snapshot[:ID_SIZE] == plan.identity:
            game = restored(contents.snapshot, plan.board)
            replay(game, contents.moves)
            return game
    return None


def what_is_lost(before: bytes, after: bytes) -> str:
    """Such as "2 scores and a game in progress", or nothing. `before` may be of any size."""
    return _losses_in_words(losses.losses(Contents(before[:SAVE_SIZE]), Contents(after)))


def describe_save(sector: bytes) -> str:
    """In whole sentences. A save holds whatever erasing it would lose."""
    contents = Contents(sector)
    held = losses.losses(contents, Contents(BLANK_SAVE))
    count, boards = held.pop(losses.SCORES, 0), len(contents.tables)
    text = f"It holds {counted(count, 'score')} on {counted(boards, 'board')}."
    return f"{text} It also holds {_losses_in_words(held)}." if held else text


def _losses_in_words(lost: dict[int, int]) -> str:
    parts = [
        words[0] if lost[kind] == 1 else words[-1].format(lost[kind])
        for kind, words in _LOSS_WORDS.items()
        if kind in lost
    ]
    return listed(parts)
